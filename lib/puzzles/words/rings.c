/* Linking words into rings. A word's key for a position is its hash without the letter there. */
#include "rings.h"

#include "base/bytes.h"

enum { SLOTS_PER_MEMBER = 3, LOOKAHEAD = 32 };

bool psi_rings_match(const psi_rings *rings, uint32_t a, uint32_t b, uint32_t position)
{
    if (a >= rings->count) return false;
    const char *one = rings->members[a].text, *other = rings->members[b].text;
    for (uint32_t i = 0, x, y; i < rings->length; i++) {
        one += psi_letter_read(one, &x);
        other += psi_letter_read(other, &y);
        if ((x != y) & (i != position)) return false;
    }
    return true;
}

typedef struct cursor {
    uint32_t offset; /* of a member's next letter */
    uint32_t key;
} cursor;

/* `slots` is a hash table of each ring's latest member + 1. Joining after that keeps a ring in the order of the list.
 */
static void link_position(const psi_rings *rings, cursor *cursors, uint32_t *slots, uint32_t position, uint32_t weight)
{
    uint32_t count = rings->count, slot_count = SLOTS_PER_MEMBER * count, *next = psi_rings_at(rings, position);
    for (uint32_t member = 0, letter; member < count; member++) {
        const psi_member *word = &rings->members[member];
        psi_prefetch(rings->members[PSI_MIN(member + LOOKAHEAD, count - 1)].text + position);
        cursors[member].offset += (uint32_t)psi_letter_read(word->text + cursors[member].offset, &letter);
        cursors[member].key = (uint32_t)(psi_mix(word->hash - letter * weight) >> 32);
    }
    memset(slots, 0, slot_count * sizeof *slots);
    for (uint32_t member = 0; member < count; member++) {
        psi_prefetch(&slots[psi_hash_slot(cursors[PSI_MIN(member + LOOKAHEAD, count - 1)].key, slot_count)]);
        uint32_t key = cursors[member].key, slot = psi_hash_slot(key, slot_count), held;
        while ((held = slots[slot]) &&
               !(cursors[held - 1].key == key && psi_rings_match(rings, held - 1, member, position)))
            slot = slot + 1 < slot_count ? slot + 1 : 0;
        slots[slot] = member + 1;
        next[member] = held ? next[held - 1] : member;
        if (held) next[held - 1] = member;
    }
}

ps_status psi_rings_link(psi_rings *rings, psi_memory *memory)
{
    cursor *cursors = NULL;
    uint32_t *slots = NULL;
    rings->stride = rings->count;
    PSI_TRY(psi_allocate(memory, &rings->links, (uint64_t)rings->stride * rings->length));
    PSI_TRY(psi_zeroed(memory, &cursors, rings->count));
    PSI_TRY(psi_allocate(memory, &slots, SLOTS_PER_MEMBER * rings->count));
    for (uint32_t position = 0, weight = PSI_WEIGHT; position < rings->length; position++, weight *= PSI_WEIGHT)
        link_position(rings, cursors, slots, position, weight);
    psi_free(memory, &slots);
    psi_free(memory, &cursors);
    return PS_OK;
}

/* Each slot of a hash table is itself a place on a ring, after the members, so that joining needs no branch. */
ps_status psi_rings_link_loosely(psi_rings *rings, psi_memory *memory)
{
    uint32_t count = rings->count, slot_count = 2 * count, stride = count + slot_count;
    rings->stride = stride;
    PSI_TRY(psi_allocate(memory, &rings->links, (uint64_t)stride * rings->length));
    for (uint32_t slot = count; slot < stride; slot++) rings->links[slot] = slot;
    for (uint32_t position = 1; position < rings->length; position++)
        memcpy(psi_rings_at(rings, position) + count, rings->links + count, slot_count * sizeof *rings->links);

    for (uint32_t member = 0; member < count; member++) {
        psi_member word = rings->members[member];
        uint32_t letter, weight = PSI_WEIGHT;
        for (uint32_t *next = rings->links; *word.text; next += stride, weight *= PSI_WEIGHT) {
            word.text += psi_letter_read(word.text, &letter);
            uint32_t *slot = next + count + psi_hash_slot(word.hash - letter * weight, slot_count);
            next[member] = *slot;
            *slot = member;
        }
    }
    return PS_OK;
}
