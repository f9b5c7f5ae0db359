#include "formats/tables/summary_rows.h"

#include <string.h>

void sl_summary_rows_clear(sl_summary_rows *rows)
{
    sl_names_free(rows->recurring);
}

void sl_summary_rows_add(sl_summary_rows *rows, size_t line)
{
    rows->was_summary = true;
    if (rows->count++ == 0)
        rows->first_line = line;
}

/* Each label is sought once: it is then known to recur, or never comes again. */
static bool recurs(sl_summary_rows *rows, const sl_row_reader *reader, const char *label)
{
    if (rows->recurring != NULL && sl_names_match(rows->recurring, label) != SL_NOT_FOUND)
        return true;
    if (!sl_row_reader_finds_ahead(reader, label, SIZE_MAX))
        return false;
    if (rows->recurring == NULL)
        rows->recurring = sl_names_new();
    sl_names_add(rows->recurring, label);
    return true;
}

static bool has_time(const sl_row_reader *reader, sl_row_labels labels)
{
    return labels.time_column < reader->used_count &&
           strpbrk(reader->cells[labels.time_column], G_CSET_DIGITS) != NULL;
}

/* Means and deviations recur too, below each group of replicates, and are no further replicates. */
static bool may_name_samples(const sl_summary_rows *rows, const char *label, sl_row_labels labels)
{
    static const char *const kinds_of_sample[] = {"total", "min", "minimum", "maximum"};
    return labels.name_series ||
           (!rows->was_summary &&
            sl_cells_include(kinds_of_sample, G_N_ELEMENTS(kinds_of_sample), label));
}

bool sl_summary_rows_take(sl_summary_rows *rows, const sl_row_reader *reader, sl_row_labels labels)
{
    const char *const *first_filled = reader->cells;
    while (**first_filled == '\0')
        first_filled++;
    const char *label = *first_filled;
    bool is_labelled =
        sl_is_summary_label(label) || (rows->was_summary && sl_may_be_summary_label(label));
    if (is_labelled && has_time(reader, labels) && may_name_samples(rows, label, labels))
        is_labelled = !recurs(rows, reader, label);

    bool continues_series = rows->repeats_label;
    rows->repeats_label = is_labelled && sl_row_reader_finds_ahead(reader, label, 1);
    rows->was_summary = false;
    if (is_labelled && !continues_series && !rows->repeats_label)
        sl_summary_rows_add(rows, reader->line);
    return rows->was_summary;
}
