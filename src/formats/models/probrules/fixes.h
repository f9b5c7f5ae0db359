/* The clauses of ProbRules that hold interactions at a value over some steps. */
#pragma once

#include "formats/syntax/lexer.h"
#include "model/model.h"

/* Reads what follows the word `fixed`, as in `(a, b, T) :- T > 75, on`. */
bool sl_probrules_read_fix(sl_lexer *lexer, sl_model *model, sl_error **error);
