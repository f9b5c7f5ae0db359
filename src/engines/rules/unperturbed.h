/*
 * The unperturbed run, and the work that it saves a screen. An interaction is still if it is 0
 * throughout that run, or 1. As long as it stays so, the rules that it blocks never fire, and the
 * others need not ask it.
 */
#pragma once

#include "engines/rules/target.h"

typedef struct {
    GArray *dependents;    /* size_t: the interactions that can differ as soon as this one does */
    GArray *still_sources; /* size_t */
    sl_target lean_target; /* takes the still sources as given; prepared if there are any */
} sl_unperturbed_entry;

typedef struct {
    double *values; /* of all interactions, step after step */
    sl_unperturbed_entry *interactions;
    size_t count;
} sl_unperturbed;

/* Takes the values, also if it fails. */
sl_unperturbed *sl_unperturbed_new(const sl_outline *outline, double *values, size_t steps,
                                   sl_error **error);
void sl_unperturbed_free(sl_unperturbed *run);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sl_unperturbed, sl_unperturbed_free)
