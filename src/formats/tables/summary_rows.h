/* Rows such as "Total" and "Mean" among measurements. Only the sheet reader uses this. */
#pragma once

#include "formats/tables/row_reader.h"
#include "formats/tables/sheet.h"

typedef struct {
    size_t count;
    size_t first_line;
    sl_names *recurring; /* labels that several rows have; NULL while there are none */
    bool was_summary;    /* the row before */
    bool repeats_label;  /* the row before had a summary's label, and so has this */
} sl_summary_rows;

void sl_summary_rows_clear(sl_summary_rows *rows);

/* Whether the current row is one, which then is counted. Call it for every row, in order. */
bool sl_summary_rows_take(sl_summary_rows *rows, const sl_row_reader *reader, sl_row_labels labels);

void sl_summary_rows_add(sl_summary_rows *rows, size_t line);
