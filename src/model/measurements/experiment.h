/* Measurements under treatments, as a MIDAS file holds them. Nothing is averaged or dropped. */
#pragma once

#include "base/hash_index.h"
#include "base/names.h"

#include <glib.h>
#include <stdbool.h>

/* What a header says of a treatment. Most say nothing, and the network decides (binding.h). */
typedef enum { SL_ROLE_UNSTATED, SL_ROLE_STIMULUS, SL_ROLE_INHIBITOR } sl_role;

typedef struct {
    sl_role role;
    char *subject; /* the name in the header, without "TR:" and the role */
} sl_treatment;

typedef struct {
    size_t condition; /* rows with the same cell line and doses share one */
    size_t number;    /* its place among the file's rows of data, from 1 */
    size_t line;      /* in the file, for messages */
} sl_experiment_row;

typedef struct sl_experiment {
    char *path;
    sl_names *cell_lines; /* empty if the file names none */
    sl_names *treatments; /* an inhibitor's name ends in 'i' */
    GArray *headers;      /* of sl_treatment, per treatment */
    sl_names *readouts;

    size_t condition_count;
    GArray *doses;           /* of double, conditions by treatments */
    GArray *condition_lines; /* of size_t, per condition: its cell line, or 0 if there is none */

    GArray *rows;   /* of sl_experiment_row */
    GArray *times;  /* of double, rows by readouts: each readout may have a time of its own */
    GArray *values; /* of double, rows by readouts; NAN where nothing was measured */

    sl_hash_index condition_index; /* private */
} sl_experiment;

sl_experiment *sl_experiment_new(const char *path);
void sl_experiment_free(sl_experiment *experiment);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sl_experiment, sl_experiment_free)

/* The same cell lines, treatments and readouts, and no rows. */
sl_experiment *sl_experiment_new_like(const sl_experiment *experiment);

/* All treatments come before the first condition. False if this one is there already. */
bool sl_experiment_add_treatment(sl_experiment *experiment, const char *subject, sl_role role);

/* The condition with this cell line and these doses (one per treatment), added if it is new. */
size_t sl_experiment_add_condition(sl_experiment *experiment, size_t cell_line,
                                   const double *doses);

/* Copies `times` and `values`, which have one entry per readout. */
void sl_experiment_add_row(sl_experiment *experiment, sl_experiment_row row, const double *times,
                           const double *values);

const sl_treatment *sl_experiment_treatment(const sl_experiment *experiment, size_t treatment);
const sl_experiment_row *sl_experiment_row_at(const sl_experiment *experiment, size_t row);
const double *sl_experiment_doses(const sl_experiment *experiment, size_t condition);
const double *sl_experiment_times(const sl_experiment *experiment, size_t row);
const double *sl_experiment_values(const sl_experiment *experiment, size_t row);

/* Orders two doubles; and sorts an array of them, leaving each once. */
int sl_compare_times(gconstpointer left, gconstpointer right);
void sl_times_make_distinct(GArray *times);

/* The distinct times, ascending: a new array of double. */
GArray *sl_experiment_distinct_times(const sl_experiment *experiment);

/* Whether there is one time, or one after 0; if so, `time` is set to it. */
bool sl_experiment_is_steady_state(const sl_experiment *experiment, double *time);

/* Such as "tgfa+mek12i" or "egf=0.5"; "none" without a treatment. Release with g_free(). */
char *sl_experiment_describe_condition(const sl_experiment *experiment, size_t condition);

/*
 * The rows of one cell line, or those under a treatment that stands for one, which then is no
 * treatment any more. With NULL, all rows; that fails if they are of several cell lines.
 */
sl_experiment *sl_experiment_select(const sl_experiment *experiment, const char *cell_line,
                                    sl_error **error);

/* A copy with the readouts of these names, which end in NULL. */
sl_experiment *sl_experiment_select_readouts(const sl_experiment *all, const char *const *names,
                                             sl_error **error);

/* Fails, listing the times, unless some row has this one. */
bool sl_experiment_require_time(const sl_experiment *experiment, double time, sl_error **error);
