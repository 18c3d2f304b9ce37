/* Optimal solutions of Rubik's cube, through `expand`, against an IDA* written for it on the same tables. */
#include "bench.h"

#include "../examples/rules/rubiks_heuristic.h"

enum { MOST_SCRAMBLES = 12, NO_MOVE = -9 };

static ps_table *tables[TABLES];
static cube scrambles[MOST_SCRAMBLES];
static int scramble_count;

/* It asks each table only if the ones before did not prune. */
static bool descend(const cube *at, int turns_left, int last_move)
{
    if (turns_left == 0) return true;
    for (int move = 0; move < MOVES; move++) {
        if (!may_follow(move, last_move)) continue;
        if (ps_table_distance_at(tables[CORNER_TABLE], corners_after(at->order, at->twist, move)) >= turns_left)
            continue;
        cube next = turn(at, move);
        if (ps_table_distance_at(tables[FIRST_HALF], rank_edges(next.edges, NULL)) >= turns_left) continue;
        if (ps_table_distance_at(tables[SECOND_HALF], rank_edges(next.edges + HALF, NULL)) >= turns_left) continue;
        if (descend(&next, turns_left - 1, move)) return true;
    }
    return false;
}

static int64_t solve_theirs(void)
{
    int64_t digest = 0;
    for (const cube *start = scrambles; start < scrambles + scramble_count; start++) {
        int turns = (int)turns_needed(start, NULL, tables);
        while (!descend(start, turns, NO_MOVE)) turns++;
        digest = fold(digest, turns);
    }
    return digest;
}

static int64_t solve_ours(void)
{
    ps_space space = cube_space(tables);
    int64_t digest = 0;
    for (const cube *start = scrambles; start < scrambles + scramble_count && digest != WRONG; start++) {
        ps_result path;
        cube end = *start;
        ps_idastar(&space, start, &solved_cube, NULL, &path);
        for (size_t i = 0; i < path.length; i++) end = turn(&end, path.moves[i]);
        digest = memcmp(&end, &solved_cube, sizeof end) == 0 ? fold(digest, (int64_t)path.length) : WRONG;
        ps_result_free(&path);
    }
    return digest;
}

static bool solve(int count, int length)
{
    prepare_moves();
    for (int pattern = 0; pattern < TABLES; pattern++)
        if (build_pattern(pattern, &(ps_options){.threads = 2}, &tables[pattern]) != PS_OK)
            return verdict(false, false);
    for (scramble_count = 0; scramble_count < count; scramble_count++) {
        cube *at = &scrambles[scramble_count];
        *at = solved_cube;
        for (int made = 0, last_move = NO_MOVE; made < length;) {
            int move = (int)random_below(MOVES);
            if (may_follow(move, last_move)) *at = turn(at, last_move = move), made++;
        }
    }
    return race(solve_theirs, solve_ours, 1, 0);
}

static bool thirteen(void) { return solve(MOST_SCRAMBLES, 13); }
static bool fourteen(void) { return solve(4, 14); }

const workload cube_workloads[] = {{"cube-13", thirteen}, {"cube-14", fourteen}, {0}};
