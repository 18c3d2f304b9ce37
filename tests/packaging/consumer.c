/* A program that knows only the library's interface. Its argument is the version that it should find. */
#include <puzzlesearch.h>
#include <stdio.h>
#include <string.h>

static void add_one_or_double(const void *state, ps_edges *out, void *context)
{
    int number = *(const int *)state;
    (void)context;
    ps_emit(out, &(int){number + 1}, 0, 1);
    ps_emit(out, &(int){number * 2}, 1, 1);
}

int main(int argc, char **argv)
{
    const char *deadends[] = {"0201", "0101", "0102", "1212", "2002"};
    const char *words[] = {"hot", "dot", "dog", "lot", "log", "cog"};
    ps_space space = {.state_size = sizeof(int), .neighbors = add_one_or_double};
    ps_result path;
    ps_bfs(&space, &(int){1}, &(int){100}, &(ps_options){.threads = 2}, &path);

    char found[100];
    snprintf(found, sizeof found, "%d %d %d %zu", ps_open_lock(deadends, 5, "0202"),
             ps_word_ladder("hit", "cog", words, 6), ps_sliding_puzzle((int[]){4, 1, 2, 5, 0, 3}), path.length);
    ps_result_free(&path);
    printf("version %s found %s\n", ps_version(), found);
    return argc != 2 || strcmp(argv[1], ps_version()) != 0 || strcmp(found, "6 5 5 8") != 0;
}
