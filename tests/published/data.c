#include "data.h"

#include <errno.h>
#include <stdlib.h>

FILE *data_open(const char *name)
{
    const char *folder = getenv("DATA");
    ck_assert_msg(folder && *folder, "DATA must name the folder of published figures");
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "r");
    ck_assert_msg(file != NULL, "%s: %s", path, strerror(errno));
    return file;
}

bool data_line(FILE *file, char *line, size_t size)
{
    while (fgets(line, (int)size, file)) {
        expect(strchr(line, '\n') || feof(file));
        line[strcspn(line, "\r\n")] = '\0';
        if (line[0] && line[0] != '#') return true;
    }
    return false;
}

size_t data_figures(const char *name, uint64_t figures[MAX_FIGURES])
{
    FILE *file = data_open("layers.txt");
    size_t count = 0;
    for (char line[4096]; count == 0 && data_line(file, line, sizeof line);) {
        if (strcmp(strtok(line, " "), name) != 0) continue;
        for (const char *figure; (figure = strtok(NULL, " "));) {
            expect(count < MAX_FIGURES);
            figures[count++] = strtoull(figure, NULL, 10);
        }
    }
    (void)fclose(file);
    ck_assert_msg(count > 0, "layers.txt has no row %s", name);
    return count;
}
