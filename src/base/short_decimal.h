/* The quick way to read most numbers. Inline, as it runs for each cell of large tables. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { SL_LARGEST_EXACT_POWER = 22 };

static const double sl_powers_of_ten[SL_LARGEST_EXACT_POWER + 1] = {
    1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
    1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

static inline const char *sl_read_digits(const char *text, uint64_t *digits)
{
    for (; *text >= '0' && *text <= '9'; text++)
        *digits = 10 * *digits + (uint64_t)(*text - '0');
    return text;
}

/*
 * Tables are mostly short decimals, on which strtod() would take half the time of reading them.
 * Their digits and their power of ten are both exact, so one division rounds as it does.
 */
static inline bool sl_number_parse_short(const char *text, double *value)
{
    enum { MOST_EXACT_DIGITS = 15 };
    const char *start = text + (*text == '-');
    uint64_t digits = 0;
    const char *point = sl_read_digits(start, &digits);
    const char *end = *point == '.' ? sl_read_digits(point + 1, &digits) : point;
    if (*end != '\0' || point == start || end - start > MOST_EXACT_DIGITS)
        return false;
    double size = (double)(int64_t)digits;
    if (end > point)
        size /= sl_powers_of_ten[end - point - 1];
    *value = start > text ? -size : size;
    return true;
}
