/* What a comma in a table's numbers means. Only the sheet reader uses this. */
#pragma once

#include "formats/input.h"

typedef enum {
    SL_COMMA_UNEXAMINED,
    SL_COMMA_IS_DECIMAL,
    SL_COMMA_GROUPS_THOUSANDS,
    SL_COMMA_IS_AMBIGUOUS,
} sl_comma_meaning;

/* The marks in the numbers of one table. They are examined when a number first depends on them. */
typedef struct {
    const sl_input *input;
    char separator;
    sl_comma_meaning comma;
} sl_number_marks;

/* Reads a number as it is typeset, with any marks between thousands, unless these are in doubt. */
bool sl_number_marks_parse(sl_number_marks *marks, const char *text, double *value);

/* Whether a text would be a number in a table with decimal commas. */
bool sl_may_be_number(const char *text);
