/* Where a table stands in its text, judged by the first rows. Only the sheet reader uses this. */
#pragma once

#include "formats/tables/sheet.h"

enum { SL_SAMPLED_ROWS = 200 };

typedef struct {
    char separator;
    size_t header_row;     /* SL_NOT_FOUND if there is none */
    size_t row_count;      /* that were looked at */
    size_t split_rows;     /* that have the separator */
    size_t fitting_rows;   /* that are split, and no longer than the header */
    bool is_regular;       /* all rows below the header are as long as it is */
    bool is_too_wide;      /* so this is the separator, and reading will say what is wrong */
    bool omits_first_name; /* R writes no heading over its row names */
} sl_sheet_layout;

/* `test` may be NULL. It picks the header, or else the rows that show the separator. */
sl_sheet_layout sl_sheet_layout_find(const sl_input *input, sl_row_test test, bool has_header);
