/* One interaction made ready for a batch: its code with the numbers of every lane filled in. */
#pragma once

#include "engines/rules/settings.h"

typedef struct {
    GArray *instructions; /* sl_rule_instruction; the last gives the new value */
    GArray *numbers;      /* double */
    size_t temporary_count;
    GArray *holds;             /* sl_lane_hold; the last wins */
    bool is_same_in_all_lanes; /* then its holds are for all lanes */
    double initial[SL_RULE_LANES];

    /* The source of an added rule in each lane. The operand after the last variable reads these. */
    bool has_gather;
    size_t gathered[SL_RULE_LANES];
} sl_target;

void sl_target_init(sl_target *target);
void sl_target_clear(sl_target *target);

/* From the settings of each lane, which it may change. */
bool sl_target_prepare(sl_target *target, const sl_outline *outline, size_t variable,
                       sl_settings *lanes, size_t lane_count, sl_error **error);
