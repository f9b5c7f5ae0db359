#include "base/number.h"

#include <float.h>
#include <math.h>
#include <stdint.h>
#include <string.h>

#include <glib.h>

#include "base/short_decimal.h"

/*
 * Results are mostly numbers, and printf takes longer to write one than an engine to compute it.
 * So the digits come from one multiplication. The twelfth may round the other way at a near tie.
 */
enum { DIGITS = 12 };

static double times_power_of_ten(double value, int exponent)
{
    for (; exponent > SL_LARGEST_EXACT_POWER; exponent -= SL_LARGEST_EXACT_POWER)
        value *= sl_powers_of_ten[SL_LARGEST_EXACT_POWER];
    for (; exponent < -SL_LARGEST_EXACT_POWER; exponent += SL_LARGEST_EXACT_POWER)
        value /= sl_powers_of_ten[SL_LARGEST_EXACT_POWER];
    return exponent >= 0 ? value * sl_powers_of_ten[exponent] : value / sl_powers_of_ten[-exponent];
}

static inline char *write_digits(char *text, uint64_t digits, int count)
{
    static const char pairs[] = "0001020304050607080910111213141516171819202122232425262728293031"
                                "3233343536373839404142434445464748495051525354555657585960616263"
                                "6465666768697071727374757677787980818283848586878889909192939495"
                                "96979899";
    int left = count;
    for (; left >= 2; left -= 2, digits /= 100)
        memcpy(text + left - 2, pairs + 2 * (digits % 100), 2);
    if (left == 1)
        *text = (char)('0' + digits);
    return text + count;
}

static char *write_whole(char *text, uint64_t value)
{
    int count = 1;
    for (uint64_t rest = value; rest >= 10; rest /= 10)
        count++;
    return write_digits(text, value, count);
}

/* As ilogb(), without the cost of a call. */
static int binary_exponent(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return value >= DBL_MIN ? (int)(bits >> (DBL_MANT_DIG - 1)) - (DBL_MAX_EXP - 1) : ilogb(value);
}

/* The leading digits of a positive number, and the power of ten of the first. */
static int leading_digits(double value, char digits[DIGITS])
{
    int exponent = (binary_exponent(value) * 78913) >> 18; /* times log10(2), rounded down */

    double scaled = times_power_of_ten(value, DIGITS - 1 - exponent) + 0.5;
    if (scaled >= 1e12)
        scaled = times_power_of_ten(value, DIGITS - 1 - ++exponent) + 0.5;

    /* Two halves are two short chains of divisions that run side by side. */
    uint64_t whole = (uint64_t)scaled;
    write_digits(digits, whole / 1000000, DIGITS / 2);
    write_digits(digits + DIGITS / 2, whole % 1000000, DIGITS / 2);
    return exponent;
}

static char *write_fraction(char *text, double value)
{
    char digits[2 * DIGITS] = {0};
    int exponent = leading_digits(value, digits);
    int count = DIGITS;
    while (digits[count - 1] == '0')
        count--;

    if (exponent < 0 && exponent >= -4) {
        static const char zeros[] = {'0', '.', '0', '0', '0'};
        memcpy(text, zeros, sizeof zeros);
        memcpy(text + 1 - exponent, digits, DIGITS);
        return text + 1 - exponent + count;
    }

    bool is_scientific = exponent < 0 || exponent >= DIGITS;
    int before_point = is_scientific ? 1 : exponent + 1;
    memcpy(text, digits, DIGITS);
    text[before_point] = '.';
    memcpy(text + before_point + 1, digits + before_point, DIGITS);
    text += count > before_point ? count + 1 : before_point;
    if (!is_scientific)
        return text;
    *text++ = 'e';
    *text++ = exponent < 0 ? '-' : '+';
    return write_digits(text, (uint64_t)abs(exponent), abs(exponent) < 100 ? 2 : 3);
}

size_t sl_number_format(double value, char *text)
{
    if (!isfinite(value))
        return g_strlcpy(text,
                         isnan(value) ? "NA"
                         : value > 0  ? "Inf"
                                      : "-Inf",
                         SL_NUMBER_TEXT_SIZE);

    char *end = text;
    if (value < 0)
        *end++ = '-';
    value = fabs(value);
    if (value < 1e15 && value == (double)(int64_t)value)
        return (size_t)(write_whole(end, (uint64_t)value) - text);
    return (size_t)(write_fraction(end, value) - text);
}

sl_number_text sl_number_brief(double value, int significant_digits)
{
    char format[16];
    g_snprintf(format, sizeof format, "%%.%dg", significant_digits);
    sl_number_text result;
    g_ascii_formatd(result.text, sizeof result.text, format, value + 0.0); /* not -0 */
    return result;
}

sl_number_text sl_number_exact(double value)
{
    sl_number_text result = sl_number_brief(value, 15);
    return g_ascii_strtod(result.text, NULL) == value ? result : sl_number_brief(value, 17);
}

bool sl_number_parse(const char *text, double *value)
{
    if (sl_number_parse_short(text, value))
        return true;
    char *end;
    *value = g_ascii_strtod(text, &end);
    return end != text && *end == '\0' && isfinite(*value) && strpbrk(text, "xX") == NULL;
}

bool sl_number_parse_typed(const char *text, double *value)
{
    g_autofree char *plain = g_strdelimit(g_strdup(text), ",", '.');
    return sl_number_parse(g_strstrip(plain), value);
}
