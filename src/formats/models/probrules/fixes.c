#include "formats/models/probrules/fixes.h"

#include "formats/syntax/quantity_text.h"

static bool is_prolog_variable(const sl_lexer *lexer)
{
    char first = lexer->text->str[0];
    return lexer->kind == SL_TOKEN_WORD && (first == '_' || g_ascii_isupper(first));
}

/* Narrows the steps of a fix by the rest of a goal such as `T > 75`. */
static bool read_comparison(sl_lexer *lexer, sl_fix *fix, sl_error **error)
{
    bool is_strict = sl_lexer_is(lexer, ">") || sl_lexer_is(lexer, "<");
    bool is_equality = sl_lexer_is(lexer, "=") || sl_lexer_is(lexer, "==");
    bool bounds_below = is_equality || sl_lexer_is(lexer, ">") || sl_lexer_is(lexer, ">=");
    bool bounds_above = is_equality || sl_lexer_is(lexer, "<") || sl_lexer_is(lexer, "=<");
    if (!bounds_below && !bounds_above)
        return sl_lexer_fail(lexer, "one of >, >=, <, =< and =", error);
    sl_lexer_advance(lexer);

    size_t step;
    if (!sl_lexer_take_count(lexer, "a step", 0, G_MAXINT, &step, error))
        return false;
    if (bounds_below)
        fix->first_step = MAX(fix->first_step, step + is_strict);
    if (bounds_above)
        fix->last_step = MIN(fix->last_step, MAX(step, 1) - (is_strict || step == 0));
    return true;
}

/* Takes a partner of a fix and its comma. A Prolog variable stands for any, and gives "". */
static char *take_pattern(sl_lexer *lexer, sl_error **error)
{
    bool is_any = is_prolog_variable(lexer);
    g_autofree char *partner = sl_lexer_take_name(lexer, "a component", error);
    if (partner == NULL || !sl_lexer_expect(lexer, ",", error))
        return NULL;
    return g_strdup(is_any ? "" : partner);
}

static void add_fix(sl_model *model, sl_fix fix, size_t variable)
{
    if (fix.first_step > fix.last_step)
        return;
    fix.variable = variable;
    fix.value = sl_quantity_copy(fix.value);
    g_array_append_val(model->fixes, fix);
}

static bool add_fixes(sl_model *model, sl_fix fix, const char *first, const char *second,
                      sl_error **error)
{
    g_autofree char *pattern = g_strconcat(first, ":", second, NULL);
    if (*first != '\0' && *second != '\0') {
        size_t variable;
        if (!sl_model_require_variable(model, pattern, &variable, error))
            return false;
        add_fix(model, fix, variable);
        return true;
    }

    bool is_partner = false;
    for (size_t i = 0; i < sl_model_variable_count(model); i++) {
        g_auto(GStrv) partners = g_strsplit(sl_model_variable_name(model, i), ":", 2);
        if ((*first == '\0' || g_str_equal(first, partners[0])) &&
            (*second == '\0' || g_str_equal(second, partners[1])))
            add_fix(model, fix, i);
        is_partner |= (*first == '\0' && *second == '\0') ||
                      g_strv_contains((const char *const *)partners, *first ? first : second);
    }
    return is_partner ||
           sl_fail(error, SL_ERROR_INPUT, "no interaction has the partner '%s%s'; check the name",
                   first, second);
}

/* The steps and value of a fix: `T) :- T > 75, T < 150, on`. ProbRules fixes from step 1. */
static sl_quantity *read_fix_body(sl_lexer *lexer, sl_model *model, sl_fix *fix, sl_error **error)
{
    if (is_prolog_variable(lexer)) {
        sl_lexer_advance(lexer);
    } else {
        if (!sl_lexer_take_count(lexer, "T or a step", 0, G_MAXINT, &fix->last_step, error))
            return NULL;
        fix->first_step = MAX(fix->last_step, 1);
    }
    if (!sl_lexer_expect(lexer, ")", error) || !sl_lexer_expect(lexer, ":-", error))
        return NULL;

    while (is_prolog_variable(lexer)) {
        sl_lexer_advance(lexer);
        if (!read_comparison(lexer, fix, error) || !sl_lexer_expect(lexer, ",", error))
            return NULL;
    }
    return sl_quantity_parse(lexer, model->parameter_names, error);
}

bool sl_probrules_read_fix(sl_lexer *lexer, sl_model *model, sl_error **error)
{
    sl_place place = lexer->place;
    if (!sl_lexer_expect(lexer, "(", error))
        return false;
    g_autofree char *first = take_pattern(lexer, error);
    g_autofree char *second = first != NULL ? take_pattern(lexer, error) : NULL;
    if (second == NULL)
        return false;

    sl_fix fix = {.first_step = 1, .last_step = SL_FOREVER, .line = place.line};
    g_autoptr(sl_quantity) value = read_fix_body(lexer, model, &fix, error);
    fix.value = value;
    return value != NULL &&
           (add_fixes(model, fix, first, second, error) || sl_error_locate(error, place));
}
