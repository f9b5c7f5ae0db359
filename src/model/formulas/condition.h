/* Reasoning on the conditions of rules, which hold only constants, variables, NOT, AND and OR. */
#pragma once

#include "model/formulas/formula.h"

typedef enum { SL_TRUTH_FALSE, SL_TRUTH_TRUE, SL_TRUTH_OPEN } sl_truth;

/* A variable with its polarity: twice its index, plus 1 if it is negated. */
typedef uint32_t sl_literal_code;

static inline sl_literal_code sl_literal_code_of(size_t variable, bool is_negated)
{
    return (sl_literal_code)(2 * variable + is_negated);
}

/* A copy in which variables whose truth is known are replaced, and constants are folded away. */
sl_formula *sl_condition_restrict(const sl_formula *condition, const sl_truth *truths);

/* The same for one variable; SIZE_MAX for none. */
sl_formula *sl_condition_given(const sl_formula *condition, size_t variable, bool value);

/* Appends the literals of a plain conjunction to `literals`. False for any other condition. */
bool sl_condition_literals(const sl_formula *condition, GArray *literals);

/*
 * Splits a condition into conjunctions that exclude each other, and gives each as a GArray of
 * literals. Stops after `most` of them. Sets `*is_whole` to whether nothing was left out, which is
 * also false if the search was given up as too long.
 */
GPtrArray *sl_condition_split(const sl_formula *condition, size_t most, bool *is_whole);
