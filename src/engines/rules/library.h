/* What all batches share: the targets that their scenarios leave alone, and the unperturbed run. */
#pragma once

#include "engines/rules/unperturbed.h"

typedef struct {
    sl_outline *outline;
    sl_target *targets;          /* as they are under the base scenario */
    sl_unperturbed *unperturbed; /* owned; NULL if everything is to be computed */
} sl_rule_library;

/* The model and the base scenario must outlive it. */
sl_rule_library *sl_rule_library_new(sl_runtime *runtime, const sl_model *model,
                                     const sl_scenario *base, sl_error **error);
void sl_rule_library_free(sl_rule_library *library);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sl_rule_library, sl_rule_library_free)
