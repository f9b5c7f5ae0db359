#include "formats/models/boolean/sbml_transition.h"

#include <math.h>

#include "base/number.h"
#include "formats/models/boolean/mathml.h"
#include "formats/models/boolean/notes.h"

struct sl_sbml_transition {
    sl_sbml_species *species;
    GArray *outputs;        /* size_t */
    GHashTable *thresholds; /* by the ids of its inputs */
    size_t input_count;
    size_t last_input;

    /* The conditions of the terms that give each level, side by side. */
    sl_formula *conditions[2];
    size_t condition_counts[2];
    bool has_terms, default_level, term_level;

    sl_mathml *math;
    bool is_in_term, is_in_math, is_in_token;
    GString *token; /* the text of a <ci> or <cn> */
};

sl_sbml_transition *sl_sbml_transition_new(sl_sbml_species *species)
{
    sl_sbml_transition *self = g_new(sl_sbml_transition, 1);
    *self = (sl_sbml_transition){
        .species = species,
        .outputs = g_array_new(FALSE, FALSE, sizeof(size_t)),
        .thresholds = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .conditions = {sl_formula_new(), sl_formula_new()},
        .math = sl_mathml_new(),
        .token = g_string_new(NULL),
    };
    return self;
}

void sl_sbml_transition_free(sl_sbml_transition *self)
{
    g_array_unref(self->outputs);
    g_hash_table_unref(self->thresholds);
    sl_formula_free(self->conditions[0]);
    sl_formula_free(self->conditions[1]);
    sl_mathml_free(self->math);
    g_string_free(self->token, TRUE);
    g_free(self);
}

static bool open_connection(sl_sbml_transition *self, const sl_xml *xml, const char **attributes,
                            size_t *variable, sl_error **error)
{
    if (!sl_species_mention(self->species, xml, sl_xml_attribute(attributes, "qualitativeSpecies"),
                            variable, error))
        return false;
    if (sl_xml_attribute_is(attributes, "transitionEffect", "consumption") ||
        sl_xml_attribute_is(attributes, "transitionEffect", "production"))
        return sl_fail(error, SL_ERROR_INPUT,
                       "this transition moves tokens, so the model is a Petri net; export it as "
                       "a logical model");
    return true;
}

static bool open_input(sl_sbml_transition *self, const sl_xml *xml, const char **attributes,
                       sl_error **error)
{
    const char *id = sl_xml_attribute(attributes, "id");
    double threshold;
    if (!open_connection(self, xml, attributes, &self->last_input, error) ||
        !sl_sbml_read_level(attributes, "thresholdLevel", &threshold, error))
        return false;
    self->input_count++;
    if (id != NULL && !isnan(threshold))
        g_hash_table_insert(self->thresholds, g_strdup(id),
                            g_memdup2(&threshold, sizeof threshold));
    return true;
}

static bool open_output(sl_sbml_transition *self, const sl_xml *xml, const char **attributes,
                        sl_error **error)
{
    size_t variable;
    if (!open_connection(self, xml, attributes, &variable, error))
        return false;
    if (sl_species_facts_of(self->species, variable)->has_transition)
        return sl_fail(error, SL_ERROR_INPUT,
                       "second transition for '%s'; remove one or join their function terms",
                       sl_model_variable_name(self->species->model, variable));
    sl_species_facts_of(self->species, variable)->has_transition = true;
    g_array_append_val(self->outputs, variable);
    return true;
}

static bool open_term(sl_sbml_transition *self, const char **attributes, bool *result,
                      sl_error **error)
{
    double level;
    if (!sl_sbml_read_level(attributes, "resultLevel", &level, error))
        return false;
    self->has_terms = true;
    *result = level == 1;
    return !isnan(level) || sl_fail(error, SL_ERROR_INPUT, "this term has no resultLevel; add it");
}

static bool close_term(sl_sbml_transition *self, sl_error **error)
{
    self->is_in_term = false;
    self->condition_counts[self->term_level]++;
    return sl_mathml_finish(self->math, self->conditions[self->term_level], error);
}

static bool close_token(sl_sbml_transition *self, const sl_xml *xml, bool is_name, sl_error **error)
{
    const char *text = g_strstrip(self->token->str);
    const double *threshold = g_hash_table_lookup(self->thresholds, text);
    sl_level level = {0};
    if (!is_name) {
        if (!sl_number_parse(text, &level.constant))
            return sl_fail(error, SL_ERROR_INPUT, "'%s' is not a number; correct it", text);
    } else if (threshold != NULL &&
               sl_names_find(self->species->model->variable_names, text) == SL_NOT_FOUND) {
        level.constant = *threshold;
    } else {
        if (!sl_species_mention(self->species, xml, text, &level.variable, error))
            return false;
        level.is_variable = true;
        level.is_declared_boolean =
            sl_species_facts_of(self->species, level.variable)->is_declared_boolean;
    }
    return sl_mathml_add_level(self->math, level, error);
}

static bool is_token(const char *name)
{
    return g_str_equal(name, "ci") || g_str_equal(name, "cn");
}

bool sl_sbml_transition_open(sl_sbml_transition *self, const sl_xml *xml, const char *name,
                             const char **attributes, sl_error **error)
{
    if (self->is_in_math) {
        self->is_in_token = is_token(name);
        g_string_truncate(self->token, 0);
        return self->is_in_token || sl_mathml_open(self->math, name, error);
    }
    if (g_str_equal(name, "input"))
        return open_input(self, xml, attributes, error);
    if (g_str_equal(name, "output"))
        return open_output(self, xml, attributes, error);
    if (g_str_equal(name, "defaultTerm"))
        return open_term(self, attributes, &self->default_level, error);
    if (g_str_equal(name, "functionTerm")) {
        self->is_in_term = true;
        return open_term(self, attributes, &self->term_level, error);
    }
    self->is_in_math = self->is_in_term && g_str_equal(name, "math");
    return true;
}

bool sl_sbml_transition_close(sl_sbml_transition *self, const sl_xml *xml, const char *name,
                              sl_error **error)
{
    self->is_in_token = false;
    if (g_str_equal(name, "math"))
        self->is_in_math = false;
    else if (self->is_in_math)
        return is_token(name) ? close_token(self, xml, g_str_equal(name, "ci"), error)
                              : sl_mathml_close(self->math, name, error);
    else if (self->is_in_term && g_str_equal(name, "functionTerm"))
        return close_term(self, error);
    return true;
}

void sl_sbml_transition_add_text(sl_sbml_transition *self, const char *text, size_t length)
{
    if (self->is_in_token)
        g_string_append_len(self->token, text, (gssize)length);
}

/* Terms that give the default level change nothing, as no two terms may hold at once. */
static const sl_formula *join_terms(sl_sbml_transition *self)
{
    sl_formula *function = self->conditions[!self->default_level];
    size_t count = self->condition_counts[!self->default_level];
    if (count == 0) {
        sl_formula_push_constant(function, self->default_level);
        return function;
    }
    sl_formula_push_junction(function, SL_TERM_OR, count);
    if (self->default_level)
        sl_formula_push_not(function);
    return function;
}

static void forget(sl_sbml_transition *self)
{
    g_array_set_size(self->outputs, 0);
    g_hash_table_remove_all(self->thresholds);
    self->input_count = 0;
    self->conditions[0]->count = self->conditions[1]->count = 0;
    self->condition_counts[0] = self->condition_counts[1] = 0;
    self->has_terms = self->default_level = false;
}

bool sl_sbml_transition_finish(sl_sbml_transition *self, GString **notes, sl_error **error)
{
    if (self->outputs->len == 0)
        return sl_fail(error, SL_ERROR_INPUT, "this transition has no output; add one");

    const sl_formula *function = self->has_terms ? join_terms(self) : NULL;
    for (guint i = 0; i < self->outputs->len; i++) {
        size_t output = g_array_index(self->outputs, size_t, i);
        bool has_regulators = self->input_count > (self->last_input == output ? 1 : 0);
        if (!self->has_terms && has_regulators)
            return sl_fail(error, SL_ERROR_INPUT,
                           "'%s' has regulators but no function; add its function terms",
                           sl_model_variable_name(self->species->model, output));
        sl_variable *variable = sl_model_variable(self->species->model, output);
        variable->function = sl_formula_copy(function);
        sl_notes_move(notes, &variable->notes);
    }
    forget(self);
    return true;
}
