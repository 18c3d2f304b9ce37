/* Linking words into rings, a position at a time: each word is hashed without its letter there, and joins the ring of
   the latest word with that key. */
#include "rings.h"

#include "base/bytes.h"

enum { SLOTS_PER_MEMBER = 2 };

typedef struct scratch {
    uint32_t *offsets; /* of each member's next letter */
    uint32_t *keys;
    uint32_t *slots; /* a member + 1, or 0 */
} scratch;

bool psi_rings_match(const psi_rings *rings, uint32_t a, uint32_t b, uint32_t position)
{
    const char *one = rings->members[a].text, *other = rings->members[b].text;
    for (uint32_t i = 0, x, y; i < rings->length; i++) {
        one += psi_letter_read(one, &x);
        other += psi_letter_read(other, &y);
        if ((x != y) & (i != position)) return false;
    }
    return true;
}

PSI_INLINE void link_position(const psi_rings *rings, scratch work, uint32_t position, uint32_t weight, bool loose)
{
    uint32_t count = rings->count, slot_count = SLOTS_PER_MEMBER * count, *next = psi_rings_at(rings, position);
    const psi_member *members = rings->members;
    memset(work.slots, 0, slot_count * sizeof *work.slots);
    for (uint32_t member = 0, letter; member < count; member++) {
        work.offsets[member] += (uint32_t)psi_letter_read(members[member].text + work.offsets[member], &letter);
        uint32_t key = members[member].hash - letter * weight;
        if (!loose) key = work.keys[member] = (uint32_t)(psi_mix(key) >> 32); /* probing needs a better spread */
        uint32_t slot = psi_hash_slot(key, slot_count), held;
        while ((held = work.slots[slot], !loose) && held &&
               !(work.keys[held - 1] == key && psi_rings_match(rings, held - 1, member, position)))
            slot = slot + 1 < slot_count ? slot + 1 : 0;
        uint32_t latest = PSI_MIN(held - 1, member); /* itself, if it is the first */
        work.slots[slot] = member + 1;
        next[member] = member;
        next[member] = next[latest];
        next[latest] = member;
    }
}

ps_status psi_rings_link(psi_rings *rings, psi_memory *memory)
{
    size_t count = rings->count;
    scratch work = {0};
    PSI_TRY(psi_allocate(memory, &rings->links, (uint64_t)count * rings->length));
    PSI_TRY(psi_zeroed(memory, &work.offsets, (uint64_t)count * (2 + SLOTS_PER_MEMBER)));
    work.keys = work.offsets + count;
    work.slots = work.keys + count;
    for (uint32_t position = 0, weight = PSI_WEIGHT; position < rings->length; position++, weight *= PSI_WEIGHT) {
        if (rings->loose) link_position(rings, work, position, weight, true);
        else link_position(rings, work, position, weight, false);
    }
    psi_free(memory, &work.offsets);
    return PS_OK;
}
