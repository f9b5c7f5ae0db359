#include "model/formulas/condition.h"

/* Bounds on a split, which keep it under a second, in little memory and within the stack. */
enum { MOST_TERMS_VISITED = 20000000, MOST_TERMS_HELD = 4000000, DEEPEST_SPLIT = 2000 };

/* A subformula once it is folded: a constant, or open with its terms in the output from `start`. */
typedef struct {
    sl_truth truth;
    size_t start;
} folded;

typedef struct {
    const sl_truth *truths; /* or NULL, and then only `variable` is known */
    size_t variable;
    bool value;
} knowledge;

static sl_truth truth_of(const knowledge *known, size_t variable)
{
    if (known->truths != NULL)
        return known->truths[variable];
    return variable == known->variable ? (sl_truth)known->value : SL_TRUTH_OPEN;
}

static sl_truth fold_junction(sl_formula *output, const sl_term *term, const folded *operands)
{
    sl_truth deciding = term->kind == SL_TERM_OR ? SL_TRUTH_TRUE : SL_TRUTH_FALSE;
    size_t open_count = 0;
    for (size_t i = 0; i < term->operand_count; i++) {
        if (operands[i].truth == deciding) {
            output->count = operands[0].start;
            return deciding;
        }
        open_count += operands[i].truth == SL_TRUTH_OPEN;
    }
    if (open_count == 0)
        return (sl_truth)!deciding;
    sl_formula_push_junction(output, term->kind, open_count);
    return SL_TRUTH_OPEN;
}

static sl_truth fold_term(sl_formula *output, const sl_term *term, const folded *operands,
                          const knowledge *known)
{
    sl_truth truth;
    switch (term->kind) {
    case SL_TERM_AND:
    case SL_TERM_OR:
        return fold_junction(output, term, operands);
    case SL_TERM_NOT:
        truth = operands[0].truth == SL_TRUTH_OPEN ? SL_TRUTH_OPEN : (sl_truth)!operands[0].truth;
        break;
    case SL_TERM_VARIABLE:
        truth = truth_of(known, term->variable);
        break;
    default:
        return term->kind == SL_TERM_TRUE ? SL_TRUTH_TRUE : SL_TRUTH_FALSE;
    }
    if (truth == SL_TRUTH_OPEN)
        sl_formula_push(output, *term);
    return truth;
}

static sl_formula *fold(const sl_formula *condition, const knowledge *known)
{
    sl_formula *output = sl_formula_new();
    g_autofree folded *stack = g_new0(folded, condition->count);
    size_t depth = 0;
    for (size_t i = 0; i < condition->count; i++) {
        const sl_term *term = &condition->terms[i];
        depth -= term->operand_count;
        if (term->operand_count == 0)
            stack[depth].start = output->count;
        stack[depth].truth = fold_term(output, term, &stack[depth], known);
        depth++;
    }
    if (stack[0].truth != SL_TRUTH_OPEN)
        sl_formula_push_constant(output, stack[0].truth == SL_TRUTH_TRUE);
    return output;
}

sl_formula *sl_condition_restrict(const sl_formula *condition, const sl_truth *truths)
{
    return fold(condition, &(knowledge){.truths = truths});
}

sl_formula *sl_condition_given(const sl_formula *condition, size_t variable, bool value)
{
    return fold(condition, &(knowledge){.variable = variable, .value = value});
}

bool sl_condition_literals(const sl_formula *condition, GArray *literals)
{
    for (size_t i = 0; i < condition->count; i++) {
        const sl_term *term = &condition->terms[i];
        if (term->kind == SL_TERM_VARIABLE) {
            bool is_negated = i + 1 < condition->count && term[1].kind == SL_TERM_NOT;
            sl_literal_code literal = sl_literal_code_of(term->variable, is_negated);
            g_array_append_val(literals, literal);
            i += is_negated;
        } else if (term->kind != SL_TERM_AND && term->kind != SL_TERM_TRUE) {
            return false;
        }
    }
    return true;
}

typedef struct {
    GPtrArray *conjunctions;
    GArray *path;
    size_t most;
    size_t terms_visited;
    size_t terms_held; /* by the conditions along the path */
} splitter;

/* False if something was left out. The condition is folded, so its first term is a variable. */
static bool split(splitter *state, const sl_formula *condition)
{
    if (sl_formula_is_constant(condition, false))
        return true;
    state->terms_visited += condition->count;
    if (state->conjunctions->len == state->most || state->terms_visited > MOST_TERMS_VISITED ||
        state->terms_held > MOST_TERMS_HELD || state->path->len > DEEPEST_SPLIT)
        return false;
    if (sl_formula_is_constant(condition, true)) {
        g_ptr_array_add(state->conjunctions, g_array_copy(state->path));
        return true;
    }

    size_t variable = condition->terms[0].variable;
    bool is_whole = true;
    for (int is_negated = 0; is_whole && is_negated <= 1; is_negated++) {
        sl_literal_code literal = sl_literal_code_of(variable, is_negated);
        g_autoptr(sl_formula) rest = sl_condition_given(condition, variable, !is_negated);
        g_array_append_val(state->path, literal);
        state->terms_held += rest->count;
        is_whole = split(state, rest);
        state->terms_held -= rest->count;
        g_array_set_size(state->path, state->path->len - 1);
    }
    return is_whole;
}

GPtrArray *sl_condition_split(const sl_formula *condition, size_t most, bool *is_whole)
{
    g_autoptr(GArray) path = g_array_new(FALSE, FALSE, sizeof(sl_literal_code));
    g_autoptr(sl_formula) folded_condition = sl_condition_given(condition, SIZE_MAX, false);
    splitter state = {
        .conjunctions = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref),
        .path = path,
        .most = most,
    };
    *is_whole = split(&state, folded_condition);
    return state.conjunctions;
}
