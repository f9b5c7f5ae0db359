/* One synchronous step of a fuzzy model, for a batch of scenarios at once. */
#pragma once

#include "engines/fuzzy/program.h"

/* A row is one or the other wide. A few scenarios would leave most of a wide one unused. */
enum { SL_FUZZY_LANES = 32, SL_FUZZY_FEW_LANES = 8 };

/* One number in each scenario. */
typedef struct {
    _Alignas(SL_VECTOR_ALIGNMENT) double lane[SL_FUZZY_LANES];
} sl_fuzzy_setting;

/* A variable is activity * max(least, min(most, its function)). */
typedef struct {
    sl_fuzzy_setting least, most, activity;
} sl_fuzzy_controls;

/* The fields of sl_hill in each scenario. */
typedef struct {
    sl_fuzzy_setting scale, threshold, exponent;
    bool has_one_exponent;
} sl_fuzzy_transfer;

/* Controls and transfers are NULL unless some scenario changes them, which spares the cache. */
typedef struct {
    const sl_fuzzy_program *program;
    size_t width;
    double *rows;
    double *next;                  /* scratch, a row for each needed variable */
    sl_fuzzy_controls **controls;  /* by variable */
    sl_fuzzy_transfer **transfers; /* by transfer of the model */
} sl_fuzzy_state;

/*
 * Updates the variables that are due, from their functions or, at the start, their initial rows.
 * Lists those that changed, and returns their number.
 */
SL_KERNEL_DECLARE(size_t, sl_fuzzy_step,
                  (const sl_fuzzy_state *state, const uint32_t *due, size_t count, bool is_start,
                   uint32_t *changed));
