/* Puts a batch of scenarios into the lanes of a fuzzy state, and holds them from step to step. */
#pragma once

#include "engines/fuzzy/step.h"

typedef struct sl_fuzzy_batch sl_fuzzy_batch;

/* The plan and the program are borrowed. */
sl_fuzzy_batch *sl_fuzzy_batch_new(const sl_plan *plan, const sl_fuzzy_program *program);
void sl_fuzzy_batch_free(sl_fuzzy_batch *batch);

/* Gives the state, ready for its first step. It is the batch's own. */
const sl_fuzzy_state *sl_fuzzy_batch_load(sl_fuzzy_batch *batch,
                                          const sl_scenario *const *scenarios, size_t count);

/* Puts the fixes and stimuli of a step in force. Returns the next at which one starts or ends. */
size_t sl_fuzzy_batch_hold(sl_fuzzy_batch *batch, size_t step);
