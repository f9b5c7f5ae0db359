/* Evenly spaced values for a parameter, or to hold a variable at. */
#pragma once

#include <math.h>

#include "model/scenarios/scenario.h"

typedef struct {
    sl_change_kind kind; /* SL_CHANGE_PARAMETER or SL_CHANGE_FIX */
    size_t subject;
    double first;
    double last;
    size_t count;
    bool is_logarithmic;
} sl_sweep;

static inline double sl_sweep_value(const sl_sweep *sweep, size_t index)
{
    if (index == 0 || index + 1 == sweep->count)
        return index == 0 ? sweep->first : sweep->last;
    double share = (double)index / (double)(sweep->count - 1);
    return sweep->is_logarithmic ? sweep->first * pow(sweep->last / sweep->first, share)
                                 : sweep->first + share * (sweep->last - sweep->first);
}
