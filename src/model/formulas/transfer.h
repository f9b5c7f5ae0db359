/* The settings of one `hill(...)` in a fuzzy model. */
#pragma once

#include "model/formulas/quantity.h"

typedef enum {
    SL_TRANSFER_H,
    SL_TRANSFER_N,
    SL_TRANSFER_GAIN,
    SL_TRANSFER_SETTINGS,
} sl_transfer_kind;

typedef struct {
    sl_quantity *h;    /* about where it is half way */
    sl_quantity *n;    /* its steepness */
    sl_quantity *gain; /* its value at 1 */
    size_t line;
} sl_transfer;

/* By kind. The names end in NULL. Within the bounds, h^n stays far from the ends of a double. */
extern const char *const sl_transfer_names[];
extern const double sl_transfer_defaults[SL_TRANSFER_SETTINGS];
extern const double sl_transfer_lowest[SL_TRANSFER_SETTINGS];
extern const double sl_transfer_highest[SL_TRANSFER_SETTINGS];

sl_quantity **sl_transfer_setting(sl_transfer *transfer, sl_transfer_kind kind);
