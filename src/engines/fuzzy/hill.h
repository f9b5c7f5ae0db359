/*
 * The transfer function of fuzzy logic, gain * (1 + h^n) * x^n / (x^n + h^n), which rises from 0
 * at x = 0 to the gain at x = 1.
 */
#pragma once

#include <math.h>

#include "base/lanes.h"

/* The part of the function that does not depend on x. */
typedef struct {
    double scale;     /* gain * (1 + h^n) */
    double threshold; /* h^n */
    double exponent;  /* n */
} sl_hill;

static inline sl_hill sl_hill_prepare(double h, double n, double gain)
{
    double threshold = n == 2 ? h * h : pow(h, n);
    return (sl_hill){.scale = gain * (1 + threshold), .threshold = threshold, .exponent = n};
}

/* From x^n to the function's value. Each argument may be a number or a vector of any precision. */
#define SL_HILL_OF_POWER(power, scale, threshold) ((scale) * (power) / ((power) + (threshold)))

/* A state is steady once no node moves by this much, if that takes at most so many steps a node. */
#define SL_STEADY_TOLERANCE 1e-6
enum { SL_STEADY_STEPS_PER_NODE = 5 };
