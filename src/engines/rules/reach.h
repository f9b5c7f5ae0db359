/* Which interactions can differ from the unperturbed run under the scenarios of a batch. */
#pragma once

#include "engines/rules/library.h"

typedef enum {
    SL_IS_UNPERTURBED,
    SL_CAN_DIFFER, /* through its sources */
    SL_IS_CHANGED, /* by a scenario */
} sl_effect;

typedef struct {
    guint8 *effects; /* an sl_effect for each interaction */
    GArray *reached; /* size_t */
} sl_reach;

void sl_reach_init(sl_reach *reach, const sl_model *model);
void sl_reach_clear(sl_reach *reach);

void sl_reach_find(sl_reach *reach, const sl_rule_library *library, const sl_lane_changes *lanes);
