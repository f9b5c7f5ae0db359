#include "model/scenarios/components.h"

#include "base/keys.h"

#include <string.h>

static char **partners_of(const sl_model *model, size_t variable)
{
    int most_partners = model->kind == SL_MODEL_RULES ? 2 : 1;
    return g_strsplit(sl_model_variable_name(model, variable), ":", most_partners);
}

static sl_names *component_names(const sl_model *model)
{
    g_autoptr(GPtrArray) partners = g_ptr_array_new_with_free_func(g_free);
    for (size_t variable = 0; variable < sl_model_variable_count(model); variable++) {
        g_autofree char **found = partners_of(model, variable);
        for (char **partner = found; *partner != NULL; partner++)
            g_ptr_array_add(partners, *partner);
    }
    if (model->kind == SL_MODEL_RULES)
        g_ptr_array_sort(partners, sl_compare_texts);

    sl_names *names = sl_names_new();
    for (size_t i = 0; i < partners->len; i++)
        sl_names_add(names, g_ptr_array_index(partners, i));
    return names;
}

sl_components *sl_components_new(const sl_model *model)
{
    sl_components *components = g_new(sl_components, 1);
    components->names = component_names(model);
    components->variables = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (size_t i = 0; i < sl_names_count(components->names); i++)
        g_ptr_array_add(components->variables, g_array_new(FALSE, FALSE, sizeof(size_t)));

    for (size_t variable = 0; variable < sl_model_variable_count(model); variable++) {
        g_auto(GStrv) partners = partners_of(model, variable);
        for (size_t i = 0; partners[i] != NULL; i++) {
            if (i > 0 && g_str_equal(partners[i], partners[0]))
                continue;
            size_t component = sl_names_find(components->names, partners[i]);
            g_array_append_val(g_ptr_array_index(components->variables, component), variable);
        }
    }
    return components;
}

bool sl_components_require(const sl_components *components, const sl_model *model, const char *name,
                           size_t *index, sl_error **error)
{
    return model->kind == SL_MODEL_RULES
               ? sl_names_require(components->names, name, "component", index, error)
               : sl_model_require_variable(model, name, index, error);
}

void sl_components_free(sl_components *components)
{
    if (components == NULL)
        return;
    sl_names_free(components->names);
    g_ptr_array_unref(components->variables);
    g_free(components);
}
