/*
 * Finds the items of an array, which its owner keeps, by their hashes. A look-up touches one cache
 * line where a GHashTable touches three, which decides how fast large tables are read.
 *
 *     sl_hash_probe probe = sl_hash_probe_start(&index, hash);
 *     for (size_t item; sl_hash_probe_next(&probe, &item);) { compare it }
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint32_t hash;
    uint32_t item; /* from 1; 0 in a free slot */
} sl_hash_slot;

typedef struct {
    sl_hash_slot *slots;
    size_t mask; /* their number, a power of two, less 1 */
    size_t count;
} sl_hash_index;

typedef struct {
    const sl_hash_index *index;
    uint32_t hash;
    size_t slot;
} sl_hash_probe;

void sl_hash_index_init(sl_hash_index *index);
void sl_hash_index_clear(sl_hash_index *index);

/* The lowest bits of the hash must be as good as the others. */
void sl_hash_index_add(sl_hash_index *index, uint32_t hash, size_t item);

static inline sl_hash_probe sl_hash_probe_start(const sl_hash_index *index, uint32_t hash)
{
    return (sl_hash_probe){index, hash, hash};
}

/* Goes on to the next item that has the hash, and says whether there is one. */
static inline bool sl_hash_probe_next(sl_hash_probe *probe, size_t *item)
{
    for (;;) {
        sl_hash_slot slot = probe->index->slots[probe->slot++ & probe->index->mask];
        if (slot.item == 0)
            return false;
        *item = slot.item - 1;
        if (slot.hash == probe->hash)
            return true;
    }
}
