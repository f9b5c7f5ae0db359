/*
 * What can be knocked out. In a rule model the components are the partners of the interactions;
 * in other models each variable is one.
 */
#pragma once

#include "model/model.h"

typedef struct {
    sl_names *names;      /* sorted in a rule model, else in the order of the variables */
    GPtrArray *variables; /* for each component, a GArray of size_t */
} sl_components;

sl_components *sl_components_new(const sl_model *model);
void sl_components_free(sl_components *components);

/* The index of a component as users name it, failing with the nearest name and no place. */
bool sl_components_require(const sl_components *components, const sl_model *model, const char *name,
                           size_t *index, sl_error **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sl_components, sl_components_free)
