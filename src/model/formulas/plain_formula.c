#include "model/formulas/plain_formula.h"

#include "base/limits.h"

/* The operands of one operator, taken off the formula to which its replacement is added. */
typedef struct {
    sl_formula *target;
    size_t most_terms; /* in the target */
    sl_formula *operands;
    size_t *roots;
} expansion;

static expansion start_expansion(sl_formula *formula, size_t operand_count)
{
    expansion self = {formula, 0, sl_formula_new(), g_new(size_t, operand_count)};
    size_t start = formula->count;
    for (size_t i = operand_count; i-- > 0;) {
        self.roots[i] = start - 1;
        start -= formula->terms[start - 1].size;
    }
    for (size_t i = 0; i < operand_count; i++) {
        sl_formula_push_copy(self.operands, formula, self.roots[i]);
        self.roots[i] -= start;
    }
    self.most_terms = MAX(formula->count, start + SL_MAX_PLAIN_TERMS);
    formula->count = start;
    return self;
}

static bool is_too_long(const expansion *self)
{
    return self->target->count > self->most_terms;
}

static bool finish_expansion(expansion *self, sl_error **error)
{
    sl_formula_free(self->operands);
    g_free(self->roots);
    return !is_too_long(self) ||
           sl_fail(error, SL_ERROR_LIMIT,
                   "written out in AND, OR and NOT, this rule would have over %d terms; split it "
                   "among several variables",
                   SL_MAX_PLAIN_TERMS);
}

/*
 * That at least `wanted` of `count` operands hold, for `wanted` from 1 to `count`. Halving them
 * keeps this far shorter than a list of all the ways.
 */
static void push_at_least(expansion *self, size_t first, size_t count, size_t wanted)
{
    if (is_too_long(self)) {
        sl_formula_push_constant(self->target, false);
    } else if (wanted == 1 || wanted == count) {
        for (size_t i = first; i < first + count; i++)
            sl_formula_push_copy(self->target, self->operands, self->roots[i]);
        sl_formula_push_junction(self->target, wanted == 1 ? SL_TERM_OR : SL_TERM_AND, count);
    } else {
        size_t left = count / 2;
        size_t right = count - left;
        size_t fewest = wanted - MIN(wanted, right);
        size_t most = MIN(wanted, left);
        for (size_t on_left = fewest; on_left <= most; on_left++) {
            if (on_left > 0)
                push_at_least(self, first, left, on_left);
            if (on_left < wanted)
                push_at_least(self, first + left, right, wanted - on_left);
            sl_formula_push_junction(self->target, SL_TERM_AND,
                                     on_left > 0 && on_left < wanted ? 2 : 1);
        }
        sl_formula_push_junction(self->target, SL_TERM_OR, most - fewest + 1);
    }
}

static bool push_count(sl_formula *formula, const sl_term *term, sl_error **error)
{
    /* The count holds from `lowest` true operands up to, but without, `end`. */
    size_t count = term->operand_count;
    size_t lowest = (size_t)term->bound + 1;
    size_t end = count + 1;
    if (term->comparison == SL_COMPARE_BELOW || term->comparison == SL_COMPARE_EQUAL) {
        bool is_equal = term->comparison == SL_COMPARE_EQUAL;
        lowest = is_equal ? term->bound : 0;
        end = MIN(end, (size_t)term->bound + is_equal);
    }

    expansion self = start_expansion(formula, count);
    if (lowest >= end) {
        sl_formula_push_constant(formula, false);
        return finish_expansion(&self, error);
    }
    if (lowest > 0)
        push_at_least(&self, 0, count, lowest);
    if (end <= count) {
        push_at_least(&self, 0, count, end);
        sl_formula_push_not(formula);
    }
    sl_formula_push_junction(formula, SL_TERM_AND, (size_t)(lowest > 0) + (end <= count));
    return finish_expansion(&self, error);
}

sl_formula *sl_formula_without_counts(const sl_formula *formula, sl_error **error)
{
    g_autoptr(sl_formula) plain = sl_formula_new();
    for (size_t i = 0; i < formula->count; i++) {
        if (formula->terms[i].kind != SL_TERM_COUNT)
            sl_formula_push(plain, formula->terms[i]);
        else if (!push_count(plain, &formula->terms[i], error))
            return NULL;
    }
    return g_steal_pointer(&plain);
}

static void push_parity(expansion *self, size_t first, size_t count, bool is_odd)
{
    if (count == 0 || is_too_long(self)) {
        sl_formula_push_constant(self->target, !is_odd);
    } else if (count == 1) {
        sl_formula_push_copy(self->target, self->operands, self->roots[first]);
        if (!is_odd)
            sl_formula_push_not(self->target);
    } else {
        for (int is_left_odd = 1; is_left_odd >= 0; is_left_odd--) {
            push_parity(self, first, count / 2, is_left_odd);
            push_parity(self, first + count / 2, count - count / 2, is_odd != is_left_odd);
            sl_formula_push_junction(self->target, SL_TERM_AND, 2);
        }
        sl_formula_push_junction(self->target, SL_TERM_OR, 2);
    }
}

bool sl_formula_push_parity(sl_formula *formula, size_t operand_count, sl_error **error)
{
    expansion self = start_expansion(formula, operand_count);
    push_parity(&self, 0, operand_count, true);
    return finish_expansion(&self, error);
}
