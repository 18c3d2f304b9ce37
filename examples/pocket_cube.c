/* Solves the 2x2x2 cube in the fewest turns, with a pattern database that is built once and kept in a file. */
#include "rules/pocket_cube.h"
#include "must.h"

#include <string.h>

/* Forgets which of the last four pieces is which. That leaves 153,090 patterns of the 3,674,160 cubes, and any turns
   that solve a cube also solve its pattern. */
static cube pattern_of(cube whole)
{
    for (int corner = 0; corner < CORNERS; corner++)
        if (whole.piece[corner] > 3) whole.piece[corner] = 3;
    return whole;
}

static ps_table *load_or_build(const char *file)
{
    ps_space patterns = pocket_cube;
    patterns.identity = 0xc0be0001; /* change it with the rules or the pattern, and old files are refused */
    ps_table *table;
    if (ps_table_load(&patterns, file, NULL, &table) == PS_OK) return table;

    printf("building the database (%s)\n", ps_last_error());
    cube goal = pattern_of(solved_cube);
    must(ps_table_from_goals(&patterns, &goal, 1, NULL, &table));
    must(ps_table_save(table, file));
    return table;
}

static double turns_for_pattern(const void *state, const void *goal, void *context)
{
    (void)goal;
    cube pattern = pattern_of(*(const cube *)state);
    return ps_table_distance(context, &pattern);
}

static const char *const turn_names[] = {"U", "U2", "U'", "R", "R2", "R'", "F", "F2", "F'"};

static bool turn_by_name(cube *at, const char *name)
{
    int move = 0;
    while (move < 9 && strcmp(name, turn_names[move]) != 0) move++;
    if (move == 9) return false;
    for (int n = 0; n <= move % 3; n++) *at = quarter_turn(*at, move / 3);
    return true;
}

int main(int argc, char **argv)
{
    cube start = solved_cube;
    bool understood = argc > 1;
    for (int i = 2; understood && i < argc; i++) understood = turn_by_name(&start, argv[i]);
    if (!understood) {
        fputs("usage: pocket_cube DATABASE_FILE [TURN...], where a turn is U, R or F, alone or with 2 or '\n", stderr);
        return 2;
    }

    ps_table *table = load_or_build(argv[1]);
    ps_space space = pocket_cube;
    space.heuristic = turns_for_pattern;
    space.context = table;
    ps_result path;
    must(ps_idastar(&space, &start, &solved_cube, NULL, &path));

    printf("solved in %zu turns:", path.length);
    for (size_t i = 0; i < path.length; i++) printf(" %s", turn_names[path.moves[i]]);
    puts("");
    ps_result_free(&path);
    ps_table_free(table);
}
