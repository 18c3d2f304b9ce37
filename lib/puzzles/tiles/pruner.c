#include "puzzles/tiles/pruner.h"

#include "base/bytes.h"

/* The sequences form a tree for each cell of the blank, grown breadth-first, with the links of Aho and Corasick.
   ps_explore cannot give those links, nor say which move met a duplicate. On Korf's 100 boards with the 6-6-3
   databases, the automaton saves 23% of the expansions and 17% of the time, against one of under 200 sequences. */
typedef struct sequence {
    uint8_t effect[PS_MAX_TILES_TABLE_CELLS]; /* where each cell's contents came from */
    uint8_t blank;
    bool needed;     /* on the way to a refusal that its tail would not make */
    uint32_t parent; /* without the last move */
    uint32_t tail;   /* without the first move; 0 for the empty sequence */
    uint32_t state;
    uint32_t after[PSI_WAYS];
} sequence;

typedef struct forest {
    const psi_grid *grid;
    sequence *sequences;
    uint32_t count, most, *index;
} forest;

/* The slot of the sequence with the same effect and the same end, or else an empty one. */
static uint32_t *find_slot(const forest *trees, const sequence *wanted)
{
    size_t key_size = offsetof(sequence, needed), slots = 2 * (size_t)trees->most;
    size_t slot = (size_t)((psi_bytes_hash(wanted, key_size) >> 32) * slots >> 32);
    while (trees->index[slot] && memcmp(&trees->sequences[trees->index[slot]], wanted, key_size) != 0)
        if (++slot == slots) slot = 0;
    return &trees->index[slot];
}

static uint32_t extend(forest *trees, uint32_t number, int way)
{
    sequence *from = &trees->sequences[number], next = *from;
    int cell = trees->grid->beside[from->blank][way];
    if (cell == PSI_NO_CELL) return 0;
    next.tail = from->tail ? trees->sequences[from->tail].after[way] : (uint32_t)cell + 1;
    if (!next.tail) return 0;
    next.effect[from->blank] = from->effect[cell];
    next.effect[cell] = from->effect[from->blank];
    next.blank = (uint8_t)cell;
    next.parent = number;
    next.needed = false;

    uint32_t *slot = find_slot(trees, &next);
    if (*slot) return from->needed = true, 0;
    if (trees->count == trees->most) return next.tail;
    trees->sequences[trees->count] = next;
    return *slot = trees->count++;
}

ps_status psi_pruner_build(const psi_grid *grid, uint32_t sequences, psi_memory *scratch, psi_memory *home,
                           psi_pruner_state **out)
{
    forest trees = {.grid = grid, .count = 1, .most = sequences};
    PSI_TRY(psi_zeroed(scratch, &trees.sequences, sequences));
    PSI_TRY(psi_zeroed(scratch, &trees.index, 2 * (size_t)sequences));
    sequence *all = trees.sequences;
    for (int blank = 0; blank < grid->cells; blank++) {
        sequence *root = &all[trees.count];
        *root = (sequence){.blank = (uint8_t)blank, .needed = true};
        for (int cell = 0; cell < grid->cells; cell++) root->effect[cell] = (uint8_t)cell;
        *find_slot(&trees, root) = trees.count++;
    }
    for (uint32_t i = 1; i < trees.count; i++)
        for (int way = 0; way < PSI_WAYS; way++) all[i].after[way] = extend(&trees, i, way);

    /* A sequence that is not needed behaves as its tail does, and shares its state. */
    uint32_t states = 1;
    for (uint32_t i = trees.count - 1; i > 0; i--) all[all[i].parent].needed |= all[i].needed;
    for (uint32_t i = 1; i < trees.count; i++) all[i].state = all[i].needed ? states++ : all[all[i].tail].state;
    PSI_TRY(psi_zeroed(home, out, states));
    for (uint32_t i = 1; i < trees.count; i++)
        for (int way = 0; way < PSI_WAYS && all[i].needed; way++)
            (*out)[all[i].state].after[way] = all[all[i].after[way]].state;
    psi_free(scratch, &trees.sequences);
    psi_free(scratch, &trees.index);
    return PS_OK;
}
