/* Writing counts out in AND, OR and NOT, for the formats and semantics that have nothing else. */
#pragma once

#include "base/error.h"
#include "model/formulas/formula.h"

/*
 * A copy of a formula without SL_TERM_COUNT; all else stays as written. Fails, without a place, if
 * that would make it unreasonably long.
 */
sl_formula *sl_formula_without_counts(const sl_formula *formula, sl_error **error);

/* Joins the last subformulas by exclusive or. Fails in the same way. */
bool sl_formula_push_parity(sl_formula *formula, size_t operand_count, sl_error **error);
