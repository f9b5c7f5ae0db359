/* Sweeps as users write them: NAME=LO:HI:N, perhaps followed by `:log`. */
#pragma once

#include "model/scenarios/sweep.h"

/* The error has no place. */
bool sl_sweep_parse(const sl_model *model, const char *text, sl_sweep *sweep, sl_error **error);
