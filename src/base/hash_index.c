#include "base/hash_index.h"

#include <glib.h>

enum { FIRST_SLOT_COUNT = 16, MANY_SLOTS = 1 << 18 };

void sl_hash_index_init(sl_hash_index *index)
{
    *index = (sl_hash_index){g_new0(sl_hash_slot, FIRST_SLOT_COUNT), FIRST_SLOT_COUNT - 1};
}

void sl_hash_index_clear(sl_hash_index *index)
{
    g_free(index->slots);
}

static void place(const sl_hash_index *index, sl_hash_slot filled)
{
    size_t slot = filled.hash & index->mask;
    while (index->slots[slot].item != 0)
        slot = (slot + 1) & index->mask;
    index->slots[slot] = filled;
}

static void grow(sl_hash_index *index)
{
    g_autofree sl_hash_slot *old_slots = index->slots;
    size_t old_count = index->mask + 1;
    size_t count = old_count * (old_count < MANY_SLOTS ? 4 : 2);
    index->slots = g_new0(sl_hash_slot, count);
    index->mask = count - 1;

    /* Moved together first, as a branch on each slot could not be predicted. */
    size_t filled_count = 0;
    for (size_t slot = 0; slot < old_count; slot++) {
        old_slots[filled_count] = old_slots[slot];
        filled_count += old_slots[slot].item != 0;
    }
    for (size_t slot = 0; slot < filled_count; slot++)
        place(index, old_slots[slot]);
}

void sl_hash_index_add(sl_hash_index *index, uint32_t hash, size_t item)
{
    if (2 * ++index->count > index->mask)
        grow(index);
    place(index, (sl_hash_slot){hash, (uint32_t)item + 1});
}
