/* A solution as a strip of frames. Cells bring their own background and captions are mid-grey, so the picture reads on
   light and dark pages alike. */
#include "output.h"

#include <string.h>

enum { CELL = 30, CAPTION = 22, GAP = 18, MIN_FRAME_WIDTH = 80, PAGE_WIDTH = 900, MAX_DRAWN_CELLS = 20000 };

static void write_cell(FILE *file, const frame *now, int cell)
{
    const char *text = now->cells[cell];
    int x = cell % now->columns * CELL, y = CAPTION + cell / now->columns * CELL;
    const char *fill = cell == now->changed ? "#ffb833" : *text ? "#dbe4f0" : "none";
    fprintf(file, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" rx=\"4\" fill=\"%s\" stroke=\"#7d8590\"%s/>",
            x + 1, y + 1, CELL - 3, CELL - 3, fill, *text ? "" : " stroke-dasharray=\"2 3\"");
    if (!*text) return;
    fprintf(file, "<text x=\"%d\" y=\"%d\"%s>", x + CELL / 2, y + CELL / 2 + 5,
            strspn(text, "0123456789") > 2 ? " font-size=\"11\"" : "");
    write_text(file, XML, text);
    fputs("</text>", file);
}

static void write_frame(FILE *file, const frame *now, size_t step, int x, int y)
{
    fprintf(file, "<g transform=\"translate(%d %d)\"><text x=\"1\" y=\"15\" %s>", x, y,
            "font-size=\"12\" text-anchor=\"start\" fill=\"#757d87\"");
    if (step) fprintf(file, "%zu: %s", step, now->move);
    else fputs("start", file);
    fputs("</text>", file);
    for (int cell = 0; cell < now->rows * now->columns; cell++) write_cell(file, now, cell);
    fputs("</g>\n", file);
}

void write_svg(FILE *file, const puzzle *it, const ps_result *path)
{
    frame now;
    frame_of_step(it, path, 0, &now);
    /* A very long solution shows every so many steps, and its last. */
    size_t stride = 1 + path->length * (size_t)(now.rows * now.columns) / MAX_DRAWN_CELLS;
    int count = (int)((path->length + stride - 1) / stride) + 1;
    int width = (now.columns * CELL > MIN_FRAME_WIDTH ? now.columns * CELL : MIN_FRAME_WIDTH) + GAP;
    int height = CAPTION + now.rows * CELL + GAP / 2;
    int most_across = width < PAGE_WIDTH / 2 ? PAGE_WIDTH / width : 2;
    int down = (count + most_across - 1) / most_across, across = (count + down - 1) / down;

    fprintf(
        file,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\" "
        "font-family=\"sans-serif\" font-size=\"15\" font-weight=\"bold\" text-anchor=\"middle\" fill=\"#1f2328\">\n"
        "<title>A solution in %zu move%s</title>\n",
        across * width, down * height, across * width, down * height, path->length, plural(path->length));
    for (int i = 0; i < count; i++) {
        size_t step = i + 1 < count ? (size_t)i * stride : path->length;
        frame_of_step(it, path, step, &now);
        write_frame(file, &now, step, i % across * width + GAP / 2, i / across * height);
    }
    fputs("</svg>\n", file);
}
