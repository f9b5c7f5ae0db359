/* The fixes, stimuli and knock-outs of a Boolean model and a scenario, as one list. */
#pragma once

#include "model/scenarios/scenario.h"

/* A variable, or the stimulus of its protein, is on or off over a range of steps. */
typedef struct {
    size_t variable;
    size_t first_step, last_step;
    bool is_stimulus;
    bool value;
} sl_window;

/*
 * Replaces the contents of `windows`; where two overlap, the later wins. `parameters` are the
 * values under the scenario. Without proteins, a stimulus is a fix. Fails at a value between off
 * and on.
 */
bool sl_windows_collect(const sl_model *model, const sl_scenario *scenario,
                        const double *parameters, bool has_proteins, GArray *windows,
                        sl_error **error);
