/* The one way to run a model of any kind: a batch of scenarios at a time, one in each lane. */
#pragma once

#include "base/random.h"
#include "base/runtime.h"
#include "model/scenarios/scenario.h"

/* What all runs of an engine share. All that it points to must outlive the engine. */
typedef struct {
    const sl_model *model;
    const sl_scenario *base; /* under every scenario; may be NULL */
    size_t steps;
    const size_t *watched; /* the variables to observe */
    size_t watched_count;
    uint64_t scenario_count; /* of a screen, or 0 */
    bool runs_many_batches;  /* as in a screen, so that it pays to prepare more */

    bool is_asynchronous;
    bool has_random_starts; /* of every variable that the scenario gives no initial value */
    bool observes_proteins; /* of the watched genes, in place of their mRNA */
    size_t runs;            /* of a random process, to average over; at least 1 */
} sl_plan;

/* Gets each step from 0 to the last. values[w][s] is watched variable w under scenario s. */
typedef bool (*sl_observer)(void *context, size_t step, const double *const *values,
                            sl_error **error);

typedef struct {
    const sl_scenario *const *scenarios; /* each on top of the plan's base */
    size_t count;                        /* from 1 to the engine's lanes */
    size_t runs;                         /* the plan's, or a share of them */
    sl_random *random;
    sl_runtime *runtime; /* for polling */
    sl_observer observe;
    void *context;
} sl_batch;

typedef struct sl_engine sl_engine;

/* The engine of each kind of model starts with this. It never changes, so threads may share it. */
struct sl_engine {
    sl_plan plan;
    size_t lanes;   /* scenarios in a full batch; the same on every processor */
    bool is_random; /* else every run is the same, and one is made */

    /* A runner is the scratch space of one thread. */
    void *(*new_runner)(const sl_engine *engine);
    bool (*run)(void *runner, const sl_batch *batch, sl_error **error);
    void (*free_runner)(void *runner);
    void (*free)(sl_engine *engine);
};

/* Compiles the plan's model. */
sl_engine *sl_engine_new(sl_runtime *runtime, const sl_plan *plan, sl_error **error);
void sl_engine_free(sl_engine *engine);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sl_engine, sl_engine_free)
