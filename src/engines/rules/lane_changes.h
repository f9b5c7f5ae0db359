/* The scenarios of a batch, sorted by the interaction that each of their changes acts on. */
#pragma once

#include "engines/rules/code.h"
#include "model/scenarios/scenario.h"

typedef struct {
    uint32_t variable;
    uint32_t lane;
    const sl_change *change;
} sl_lane_change;

typedef struct {
    const sl_model *model;
    size_t lane_count;
    GArray *changes; /* sl_lane_change, by variable, then by lane, then in the order given */
    double *parameters[SL_RULE_LANES];
    double decay[SL_RULE_LANES];
    sl_scenario *combined; /* scratch */
} sl_lane_changes;

void sl_lane_changes_init(sl_lane_changes *lanes, const sl_model *model);
void sl_lane_changes_clear(sl_lane_changes *lanes);

/* The base, which may be NULL, counts only for the parameters and the decay. */
void sl_lane_changes_load(sl_lane_changes *lanes, const sl_scenario *base,
                          const sl_scenario *const *scenarios, size_t count);

/* The changes of one variable, in all lanes. */
const sl_lane_change *sl_lane_changes_of(const sl_lane_changes *lanes, size_t variable,
                                         size_t *count);
