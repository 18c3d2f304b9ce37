/* Solves a collection of Sokoban levels, each for as few pushes as it can find in the time.

       sokoban FILE [SECONDS]

   A level is a run of rows in the usual marks: # wall, @ player, $ box, . place, * box in a place, + player in a place,
   and a space, - or _ for the floor. Any other line, such as a title, ends it. A solution is in LURD letters, with
   capitals for pushes. */
#include "rules/sokoban.h"

#include <stdio.h>
#include <stdlib.h>

enum { LONGEST_LINE = 4096, MOST_ROWS = SOKOBAN_SIDE - 2 };

/* Prints the walk to a cell, and a push from there. */
static void print_push(const warehouse *house, const cell *boxes, cell player, int move)
{
    uint8_t map[SOKOBAN_CELLS], ways[SOKOBAN_CELLS] = {0};
    cell reached[SOKOBAN_CELLS];
    char letters[SOKOBAN_CELLS + 2], *first = letters + SOKOBAN_CELLS;
    put_boxes(house, boxes, map);
    walk_from(map, player, ways, reached);
    first[0] = "LURD"[move % 4], first[1] = '\0';
    for (int at = move / 4 - sokoban_step[move % 4]; at != player; at -= sokoban_step[ways[at] - 1])
        *--first = "lurd"[ways[at] - 1];
    fputs(first, stdout);
}

/* Gives the exit status that the level calls for. */
static int solve(const char *const *rows, int row_count, double seconds)
{
    static warehouse house;
    position start = {0};
    const char *fault = sokoban_level(rows, row_count, &house, &start);
    if (fault) return printf("not a level: %s\n", fault), 2;

    ps_space space = sokoban_space(&house);
    ps_result path;
    ps_status status = ps_anytime(&space, &start, NULL, &(ps_options){.max_seconds = seconds}, &path);
    if (status != PS_OK) printf("%s", status == PS_NO_PATH ? "no solution" : ps_last_error());
    else if (path.optimal) printf("%zu pushes, the fewest: ", path.length);
    else printf("%zu pushes, where at least %.0f are needed: ", path.length, ceil(path.stats.lower_bound));
    for (size_t i = 0; status == PS_OK && i < path.length; i++)
        print_push(&house, (const cell *)ps_result_state(&path, i) + 1,
                   i ? (cell)(path.moves[i - 1] / 4) : start.player, path.moves[i]);
    putchar('\n');
    ps_result_free(&path);
    return status != PS_OK;
}

/* Trims a line, and says whether it is a row: one that is all marks, and begins and ends in a wall or a placed box. */
static bool is_row(char *line)
{
    if (strncmp(line, "\xef\xbb\xbf", 3) == 0) memmove(line, line + 3, strlen(line + 2));
    size_t length = strlen(line);
    while (length && strchr(" \t\r\n", line[length - 1])) line[--length] = '\0';
    char first = line[strspn(line, " -_")];
    return (first == '#' || first == '*') && strchr(line, '#') && !line[strspn(line, "#@$.*+ -_")];
}

int main(int argc, char **argv)
{
    static char text[MOST_ROWS][SOKOBAN_SIDE], line[LONGEST_LINE];
    const char *rows[MOST_ROWS];
    char *rest = "";
    double seconds = argc > 2 ? strtod(argv[2], &rest) : 10;
    if (argc < 2 || argc > 3 || *rest || !(seconds > 0))
        return fputs("usage: sokoban FILE [SECONDS for each level]\n", stderr), 2;
    FILE *file = fopen(argv[1], "r");
    if (!file) return perror(argv[1]), 2;

    int levels = 0, row_count = 0, worst = 0;
    bool fits = true, has_pieces = false;
    for (int number = 1, more = 1; more; number++) {
        more = fgets(line, sizeof line, file) != NULL;
        if (more && is_row(line)) {
            fits &= row_count < MOST_ROWS && strlen(line) <= MOST_ROWS;
            has_pieces |= strpbrk(line, "@$.+") != NULL;
            if (fits) rows[row_count] = memcpy(text[row_count], line, strlen(line) + 1);
            row_count++;
            continue;
        }
        if (has_pieces) { /* a rule of # alone is no level */
            printf("Level %d, line %d: ", ++levels, number - row_count);
            int status = fits ? solve(rows, row_count, seconds)
                              : (printf("it is larger than %d by %d\n", MOST_ROWS, MOST_ROWS), 2);
            if (status > worst) worst = status;
            fflush(stdout);
        }
        row_count = 0, fits = true, has_pieces = false;
    }
    fclose(file);
    return levels ? worst : (fprintf(stderr, "%s has no level in the usual marks\n", argv[1]), 2);
}
