/* Bit sets as plain arrays of words. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { SL_WORD_BITS = 64 };

static inline size_t sl_bits_words(size_t bit_count)
{
    return (bit_count + SL_WORD_BITS - 1) / SL_WORD_BITS;
}

static inline bool sl_bits_has(const uint64_t *bits, size_t index)
{
    return (bits[index / SL_WORD_BITS] >> (index % SL_WORD_BITS)) & 1;
}

static inline void sl_bits_add(uint64_t *bits, size_t index)
{
    bits[index / SL_WORD_BITS] |= (uint64_t)1 << (index % SL_WORD_BITS);
}

static inline void sl_bits_add_if(uint64_t *bits, size_t index, bool is_added)
{
    bits[index / SL_WORD_BITS] |= (uint64_t)is_added << (index % SL_WORD_BITS);
}

static inline void sl_bits_remove(uint64_t *bits, size_t index)
{
    bits[index / SL_WORD_BITS] &= ~((uint64_t)1 << (index % SL_WORD_BITS));
}

/* Those of the bits `first` to `end` - 1 that lie in a word, of which there must be one. */
static inline uint64_t sl_bits_range_mask(size_t word, size_t first, size_t end)
{
    size_t start = word * SL_WORD_BITS;
    uint64_t from_first = first > start ? UINT64_MAX << (first - start) : UINT64_MAX;
    uint64_t from_end = end - start < SL_WORD_BITS ? UINT64_MAX << (end - start) : 0;
    return from_first & ~from_end;
}

/* Makes it the set of 0 to bit_count - 1. */
static inline void sl_bits_fill(uint64_t *bits, size_t bit_count)
{
    for (size_t word = 0; word < bit_count / SL_WORD_BITS; word++)
        bits[word] = UINT64_MAX;
    if (bit_count % SL_WORD_BITS != 0)
        bits[bit_count / SL_WORD_BITS] = ((uint64_t)1 << (bit_count % SL_WORD_BITS)) - 1;
}

static inline void sl_bits_copy(uint64_t *bits, const uint64_t *other, size_t words)
{
    for (size_t word = 0; word < words; word++)
        bits[word] = other[word];
}

static inline void sl_bits_unite(uint64_t *bits, const uint64_t *other, size_t words)
{
    for (size_t word = 0; word < words; word++)
        bits[word] |= other[word];
}

static inline void sl_bits_intersect(uint64_t *bits, const uint64_t *other, size_t words)
{
    for (size_t word = 0; word < words; word++)
        bits[word] &= other[word];
}

static inline void sl_bits_subtract(uint64_t *bits, const uint64_t *other, size_t words)
{
    for (size_t word = 0; word < words; word++)
        bits[word] &= ~other[word];
}

static inline size_t sl_bits_count(const uint64_t *bits, size_t words)
{
    size_t count = 0;
    for (size_t word = 0; word < words; word++)
        count += (size_t)__builtin_popcountll(bits[word]);
    return count;
}

static inline size_t sl_bits_count_shared(const uint64_t *bits, const uint64_t *other, size_t words)
{
    size_t count = 0;
    for (size_t word = 0; word < words; word++)
        count += (size_t)__builtin_popcountll(bits[word] & other[word]);
    return count;
}

static inline bool sl_bits_is_empty(const uint64_t *bits, size_t words)
{
    uint64_t any = 0;
    for (size_t word = 0; word < words; word++)
        any |= bits[word];
    return any == 0;
}

static inline bool sl_bits_is_subset(const uint64_t *part, const uint64_t *whole, size_t words)
{
    uint64_t outside = 0;
    for (size_t word = 0; word < words; word++)
        outside |= part[word] & ~whole[word];
    return outside == 0;
}

/* The first member from `index` on, or SIZE_MAX. */
static inline size_t sl_bits_next(const uint64_t *bits, size_t words, size_t index)
{
    uint64_t from_index = UINT64_MAX << (index % SL_WORD_BITS);
    for (size_t word = index / SL_WORD_BITS; word < words; word++) {
        if ((bits[word] & from_index) != 0)
            return word * SL_WORD_BITS + (size_t)__builtin_ctzll(bits[word] & from_index);
        from_index = UINT64_MAX;
    }
    return SIZE_MAX;
}

/* Runs a statement for each member in order. The set may change on the way. */
#define SL_BITS_FOR_EACH(index, bits, words)                                                       \
    for (size_t index = sl_bits_next(bits, words, 0); (index) != SIZE_MAX;                         \
         (index) = sl_bits_next(bits, words, (index) + 1))

/* Runs a statement for each member of what is word number `word` of a set. This is quicker. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `index` is declared here. */
#define SL_WORD_FOR_EACH(index, members, word)                                                     \
    for (uint64_t index##_left = (members), index = 0;                                             \
         index##_left != 0 &&                                                                      \
         ((index) = (word)*SL_WORD_BITS + __builtin_ctzll(index##_left), true);                    \
         index##_left &= index##_left - 1)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Of two sets, the one with the first member that the other lacks comes first. */
static inline int sl_bits_compare(const uint64_t *first, const uint64_t *second, size_t words)
{
    for (size_t word = 0; word < words; word++) {
        uint64_t difference = first[word] ^ second[word];
        if (difference != 0)
            return (first[word] & difference & -difference) != 0 ? -1 : 1;
    }
    return 0;
}
