/*
 * BoolNet's operators, which the formula parser hands on in Boolean models: `maj(a, b, c)`,
 * `sumgt(a, b, c, 1)`, `all[t = 1..3](a[-t])`, `timeis(4)` and the like.
 */
#pragma once

#include "formats/syntax/lexer.h"
#include "model/formulas/formula.h"

typedef struct {
    sl_lexer *lexer;
    sl_formula *formula;
    GArray *open_calls; /* NULL until the first */
} sl_operator_parser;

void sl_operator_parser_clear(sl_operator_parser *parser);

/* Whether the lexer is at an operator over formulas. */
bool sl_operator_starts(const sl_lexer *lexer);

/* Reads up to its first argument. */
bool sl_operator_open(sl_operator_parser *parser, sl_error **error);

/* After an argument, moves to the next one or closes the innermost operator and adds its term. */
bool sl_operator_continue(sl_operator_parser *parser, bool *is_closed, sl_error **error);

/* The same pair for a test of the time. */
bool sl_time_test_starts(const sl_lexer *lexer);
bool sl_time_test_parse(sl_operator_parser *parser, sl_error **error);

/* Reads the `[-3]`, if any, after the variable that was added last. */
bool sl_lag_parse(sl_operator_parser *parser, sl_error **error);

/* The name under which a term of SL_TERM_COUNT or SL_TERM_TIME is written. */
const char *sl_operator_name(const sl_term *term);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sl_operator_parser, sl_operator_parser_clear)
