#include "formats/tables/summary_rows.h"

#include "formats/tables/cells.h"

void sl_summary_rows_add(sl_summary_rows *rows, size_t line)
{
    rows->was_summary = true;
    if (rows->count++ == 0)
        rows->first_line = line;
}

bool sl_summary_rows_take(sl_summary_rows *rows, const sl_row_reader *reader)
{
    const char *const *label = reader->cells;
    while (**label == '\0')
        label++;
    bool is_labelled =
        sl_is_summary_label(*label) || (rows->was_summary && sl_may_be_summary_label(*label));
    bool continues_series = rows->repeats_label;
    rows->repeats_label = is_labelled && sl_row_reader_next_includes(reader, *label);
    rows->was_summary = false;
    if (is_labelled && !continues_series && !rows->repeats_label)
        sl_summary_rows_add(rows, reader->line);
    return rows->was_summary;
}
