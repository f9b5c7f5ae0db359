#include "formats/tables/sheet_layout.h"

#include "base/limits.h"
#include "formats/tables/row_reader.h"

enum { TITLE_ROWS = 8 };

typedef struct {
    size_t cell_count;
    size_t used_count;
    size_t filled_count;
    bool passes_test;
    bool was_comment;
    bool is_sure_header; /* by its own words */
    bool ends_in_value;
} row_shape;

static size_t sample_rows(const sl_input *input, char separator, sl_row_test test, bool has_header,
                          row_shape *shapes, bool *is_too_wide)
{
    static const char *const corners[] = {"", "gene", "symbol", "probe", "object", "id", "name"};
    g_auto(sl_row_reader) reader;
    sl_row_reader_init(&reader, input, separator);
    reader.has_header = has_header;
    size_t count = 0;
    for (; count < SL_SAMPLED_ROWS && sl_row_reader_next(&reader); count++) {
        row_shape *shape = &shapes[count];
        *shape = (row_shape){.cell_count = reader.cell_count, .used_count = reader.used_count};
        for (size_t i = 0; i < reader.used_count; i++)
            shape->filled_count += reader.cells[i][0] != '\0';
        shape->passes_test = test == NULL || test(reader.cells, reader.used_count);
        if (count >= TITLE_ROWS)
            continue;
        const char *last = reader.cells[reader.used_count - 1];
        shape->was_comment = reader.was_comment;
        shape->is_sure_header =
            test != NULL ? shape->passes_test
                         : sl_cells_include(corners, G_N_ELEMENTS(corners), reader.cells[0]);
        shape->ends_in_value = !g_ascii_isalpha(last[0]) || sl_cell_is_missing(last);
    }
    *is_too_wide = reader.fault == SL_ROW_TOO_WIDE;
    return count;
}

/* Whether a comment, or a title with a comma in it, has the true header below it. */
static bool precedes_header(const row_shape *shapes, size_t count, size_t row)
{
    if (row + 2 >= MIN(count, TITLE_ROWS))
        return false;
    const row_shape *next = &shapes[row + 1];
    return (shapes[row].was_comment || shapes[row].used_count < next->used_count) &&
           next->passes_test &&
           (next->is_sure_header ||
            (!next->ends_in_value && shapes[row + 2].ends_in_value && !shapes[row].is_sure_header));
}

/* A title may pass the test too, but it is much shorter than the rows below it. */
static size_t find_header(const row_shape *shapes, size_t count)
{
    size_t first_passing = SL_NOT_FOUND;
    for (size_t row = 0; row < count; row++) {
        if (!shapes[row].passes_test || precedes_header(shapes, count, row))
            continue;
        first_passing = MIN(first_passing, row);
        size_t longer_rows = 0;
        for (size_t below = row + 1; below < count; below++)
            longer_rows += shapes[below].filled_count > shapes[row].filled_count + 1 ||
                           (shapes[below].filled_count > 1 && shapes[row].used_count == 1);
        if (2 * longer_rows <= count - row - 1)
            return row;
    }
    return first_passing;
}

static sl_sheet_layout try_separator(const sl_input *input, char separator, sl_row_test test,
                                     bool has_header)
{
    row_shape shapes[SL_SAMPLED_ROWS];
    sl_sheet_layout found = {.separator = separator};
    size_t count = sample_rows(input, separator, test, has_header, shapes, &found.is_too_wide);
    found.row_count = count;
    for (size_t row = 0; row < count; row++)
        found.split_rows += shapes[row].cell_count > 1;
    found.header_row = has_header ? find_header(shapes, count) : 0;
    if (found.header_row >= count)
        return found;

    size_t width = has_header ? shapes[found.header_row].used_count : SL_MAX_COLUMNS;
    /* With commas, one cell too many is more likely a decimal comma. */
    found.omits_first_name = has_header && separator != ',' && found.header_row + 1 < count;
    for (size_t row = found.header_row + 1; row < count; row++)
        found.omits_first_name &= shapes[row].used_count == width + 1;
    found.is_regular = width > 1 && found.header_row + 1 < count;
    width += found.omits_first_name;

    for (size_t row = found.header_row; row < count; row++) {
        found.fitting_rows += shapes[row].cell_count > 1 && shapes[row].used_count <= width &&
                              (has_header || shapes[row].passes_test);
        found.is_regular &= row == found.header_row || shapes[row].cell_count == width;
    }
    return found;
}

sl_sheet_layout sl_sheet_layout_find(const sl_input *input, sl_row_test test, bool has_header)
{
    sl_sheet_layout best = try_separator(input, '\t', test, has_header);
    size_t split_rows = best.split_rows;
    for (const char *separator = ";,"; *separator != '\0' && !best.is_too_wide; separator++) {
        sl_sheet_layout other = try_separator(input, *separator, test, has_header);
        split_rows = MAX(split_rows, other.split_rows);
        if (other.fitting_rows > best.fitting_rows || best.header_row == SL_NOT_FOUND ||
            other.is_too_wide)
            best = other;
    }
    if (best.is_too_wide)
        return best;

    /* Names often hold spaces, so these separate only where nothing else does. */
    if (has_header ? 2 * split_rows >= best.row_count : test == NULL || best.fitting_rows > 0)
        return best;
    sl_sheet_layout spaced = try_separator(input, ' ', test, has_header);
    return (has_header ? spaced.is_regular : spaced.fitting_rows > 0) ? spaced : best;
}
