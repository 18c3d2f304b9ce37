/* Linking words into buckets. A word's key for a position is its hash without the letter there.
   The hash tables here are scratch space that groups words by key, in linear time; no public call does that. */
#include "buckets.h"

#include "base/bytes.h"

enum { SLOTS_PER_MEMBER = 3, LOOKAHEAD = 32 };

bool psi_buckets_match(const psi_buckets *buckets, uint32_t a, uint32_t b, uint32_t position)
{
    if (a >= buckets->count) return false;
    const char *one = buckets->members[a].text, *other = buckets->members[b].text;
    for (uint32_t i = 0, x, y; i < buckets->length; i++) {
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

/* `slots` is a hash table of each bucket's latest member + 1. Joining after that keeps a bucket in the order of the
   list. */
static void link_position(const psi_buckets *buckets, cursor *cursors, uint32_t *slots, uint32_t position,
                          uint32_t weight)
{
    uint32_t count = buckets->count, slot_count = SLOTS_PER_MEMBER * count, *next = psi_buckets_at(buckets, position);
    for (uint32_t member = 0, letter; member < count; member++) {
        const psi_member *word = &buckets->members[member];
        psi_prefetch(buckets->members[PSI_MIN(member + LOOKAHEAD, count - 1)].text + position);
        cursors[member].offset += (uint32_t)psi_letter_read(word->text + cursors[member].offset, &letter);
        cursors[member].key = (uint32_t)(psi_mix(word->hash - letter * weight) >> 32);
    }
    memset(slots, 0, slot_count * sizeof *slots);
    for (uint32_t member = 0; member < count; member++) {
        psi_prefetch(&slots[psi_hash_slot(cursors[PSI_MIN(member + LOOKAHEAD, count - 1)].key, slot_count)]);
        uint32_t key = cursors[member].key, slot = psi_hash_slot(key, slot_count), held;
        while ((held = slots[slot]) &&
               !(cursors[held - 1].key == key && psi_buckets_match(buckets, held - 1, member, position)))
            slot = slot + 1 < slot_count ? slot + 1 : 0;
        slots[slot] = member + 1;
        next[member] = held ? next[held - 1] : member;
        if (held) next[held - 1] = member;
    }
}

ps_status psi_buckets_link(psi_buckets *buckets, psi_memory *memory)
{
    cursor *cursors = NULL;
    uint32_t *slots = NULL;
    buckets->stride = buckets->count;
    PSI_TRY(psi_allocate(memory, &buckets->links, (uint64_t)buckets->stride * buckets->length));
    PSI_TRY(psi_zeroed(memory, &cursors, buckets->count));
    PSI_TRY(psi_allocate(memory, &slots, SLOTS_PER_MEMBER * buckets->count));
    for (uint32_t position = 0, weight = PSI_WEIGHT; position < buckets->length; position++, weight *= PSI_WEIGHT)
        link_position(buckets, cursors, slots, position, weight);
    psi_free(memory, &slots);
    psi_free(memory, &cursors);
    return PS_OK;
}

/* Each slot of a hash table is itself a place on a bucket, after the members, so that joining needs no branch. */
ps_status psi_buckets_link_loosely(psi_buckets *buckets, psi_memory *memory)
{
    uint32_t count = buckets->count, slot_count = 2 * count, stride = count + slot_count;
    buckets->stride = stride;
    PSI_TRY(psi_allocate(memory, &buckets->links, (uint64_t)stride * buckets->length));
    for (uint32_t slot = count; slot < stride; slot++) buckets->links[slot] = slot;
    for (uint32_t position = 1; position < buckets->length; position++)
        memcpy(psi_buckets_at(buckets, position) + count, buckets->links + count, slot_count * sizeof *buckets->links);

    for (uint32_t member = 0; member < count; member++) {
        psi_member word = buckets->members[member];
        uint32_t letter, weight = PSI_WEIGHT;
        for (uint32_t *next = buckets->links; *word.text; next += stride, weight *= PSI_WEIGHT) {
            word.text += psi_letter_read(word.text, &letter);
            uint32_t *slot = next + count + psi_hash_slot(word.hash - letter * weight, slot_count);
            next[member] = *slot;
            *slot = member;
        }
    }
    return PS_OK;
}
