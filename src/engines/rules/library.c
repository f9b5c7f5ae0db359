#include "engines/rules/library.h"

sl_rule_library *sl_rule_library_new(sl_runtime *runtime, const sl_model *model,
                                     const sl_scenario *base, sl_error **error)
{
    sl_outline *outline = sl_outline_new(runtime, model, base, error);
    if (outline == NULL)
        return NULL;
    size_t count = sl_model_variable_count(model);
    g_autoptr(sl_rule_library) library = g_new(sl_rule_library, 1);
    *library = (sl_rule_library){outline, g_new(sl_target, count)};
    for (size_t i = 0; i < count; i++)
        sl_target_init(&library->targets[i]);

    g_auto(sl_settings) settings;
    sl_settings_init(&settings);
    for (size_t i = 0; i < count; i++) {
        sl_settings_resolve_base(&settings, outline, i);
        if (!sl_target_prepare(&library->targets[i], outline, i, &settings, 1, error))
            return NULL;
    }
    return g_steal_pointer(&library);
}

void sl_rule_library_free(sl_rule_library *library)
{
    if (library == NULL)
        return;
    for (size_t i = 0; i < sl_model_variable_count(library->outline->model); i++)
        sl_target_clear(&library->targets[i]);
    sl_unperturbed_free(library->unperturbed);
    sl_outline_free(library->outline);
    g_free(library->targets);
    g_free(library);
}
