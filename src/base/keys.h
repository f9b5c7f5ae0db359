/* Orders and hashes of plain keys, for GLib's containers and for qsort(). */
#pragma once

#include <glib.h>
#include <stdint.h>
#include <string.h>

/* For elements that are pointers to text. */
static inline int sl_compare_texts(gconstpointer left, gconstpointer right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

/* For elements that are a uint32_t, or start with one. */
static inline int sl_compare_uint32(gconstpointer left_element, gconstpointer right_element)
{
    uint32_t left = *(const uint32_t *)left_element;
    uint32_t right = *(const uint32_t *)right_element;
    return (left > right) - (left < right);
}

/* For 64 bits that stand in place of a pointer, of which g_direct_hash() would drop half. */
static inline guint sl_hash_packed_key(gconstpointer key)
{
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15;
    return (guint)(GPOINTER_TO_SIZE(key) * golden_ratio >> 32);
}

/* Equal numbers, also 0 and -0, have equal keys. */
static inline size_t sl_key_of_number(double number)
{
    uint64_t bits;
    memcpy(&bits, &(double){number + 0.0}, sizeof bits);
    return bits ^ bits >> 32;
}

/* For pointers to a double, of which g_double_hash() would drop the fraction. */
static inline guint sl_hash_number(gconstpointer number)
{
    return sl_hash_packed_key(GSIZE_TO_POINTER(sl_key_of_number(*(const double *)number)));
}
