/* Quantities as text: numbers and names with + - * / and brackets. */
#pragma once

#include "base/names.h"
#include "formats/syntax/lexer.h"
#include "model/formulas/quantity.h"

/* Takes the tokens of one name, and gives the index of the parameter that it stands for. */
typedef bool (*sl_parameter_parser)(sl_lexer *lexer, void *context, size_t *parameter,
                                    sl_error **error);

/* Reads a quantity, and stops at the first token that can't continue it. */
sl_quantity *sl_quantity_parse_with(sl_lexer *lexer, sl_parameter_parser parse_parameter,
                                    void *context, sl_error **error);

/* The same over named parameters. */
sl_quantity *sl_quantity_parse(sl_lexer *lexer, sl_names *parameters, sl_error **error);

void sl_quantity_append(GString *text, const sl_quantity *quantity, const sl_dialect *dialect,
                        const sl_names *parameters);
