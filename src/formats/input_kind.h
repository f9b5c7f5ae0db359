/* What an input holds, for commands that take any. */
#pragma once

#include "formats/input.h"

typedef enum {
    SL_INPUT_MODEL,
    SL_INPUT_EXPERIMENT,
    SL_INPUT_NETWORK,
    SL_INPUT_SERIES_OR_CONTEXT, /* any other table */
    SL_INPUT_UNKNOWN,
} sl_input_kind;

sl_input_kind sl_input_kind_of(const sl_input *input);
