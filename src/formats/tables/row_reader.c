#include "formats/tables/row_reader.h"

#include <string.h>

#include "base/limits.h"
#include "formats/tables/cells.h"
#include "formats/tables/table_writer.h"

#define NO_BREAK_SPACE "\xC2\xA0"

/* libcsv would take a tab for space even where it separates cells. */
static int is_plain_space(unsigned char letter)
{
    return letter == ' ';
}

static void start_at(sl_row_reader *reader, const char *cursor, const char *end, char separator)
{
    *reader = (sl_row_reader){
        .separator = separator,
        .cursor = cursor,
        .end = end,
        .cell_text = g_string_new(NULL),
    };
    csv_init(&reader->parser, CSV_EMPTY_IS_NULL);
    csv_set_delim(&reader->parser, (unsigned char)separator);
    csv_set_space_func(&reader->parser, is_plain_space);
    csv_set_blk_size(&reader->parser, 1 << 16);
}

void sl_row_reader_init(sl_row_reader *reader, const sl_input *input, char separator)
{
    start_at(reader, input->text, input->text + input->length, separator);
}

void sl_row_reader_clear(sl_row_reader *reader)
{
    csv_free(&reader->parser);
    g_string_free(reader->cell_text, TRUE);
    g_free(reader->cells);
}

static void add_cell(void *bytes, size_t length, void *data)
{
    sl_row_reader *reader = data;
    if (bytes == NULL && reader->separator == ' ')
        return; /* several spaces in a row */
    const char *start = length > 0 ? bytes : "";
    const char *end = start + length;
    while (start < end) {
        if (g_ascii_isspace(start[0]))
            start++;
        else if (g_ascii_isspace(end[-1]))
            end--;
        else if (end - start >= 2 && memcmp(start, NO_BREAK_SPACE, 2) == 0)
            start += 2;
        else if (end - start >= 2 && memcmp(end - 2, NO_BREAK_SPACE, 2) == 0)
            end -= 2;
        else
            break;
    }
    g_string_append_len(reader->cell_text, start, end - start);
    g_string_append_c(reader->cell_text, '\0');
    reader->cell_count++;
}

static void end_row(G_GNUC_UNUSED int terminator, void *data)
{
    sl_row_reader *reader = data;
    reader->row_has_ended = true;
}

/*
 * A row may well start with "#1" or "#N/A", so a `#` alone does not make a comment. Markdown's
 * fences and Excel's "sep=;" count as comments too.
 */
static bool is_comment(const sl_row_reader *reader, const char *line, size_t length)
{
    if (line[0] != '#')
        return (line[0] == '`' && g_str_has_prefix(line, "```")) ||
               (reader->lines_read == 1 && length == strlen("sep=;") &&
                g_str_has_prefix(line, "sep="));
    return line[1] == ' ' || line[1] == '#' || reader->separator == ' ' ||
           memchr(line, reader->separator, length) == NULL;
}

static size_t count_separators(const sl_row_reader *reader, const char *line)
{
    size_t count = 0;
    for (; *line != '\n' && *line != '\0'; line++)
        count += *line == reader->separator;
    return count;
}

/* The length of the "# " that NumPy and others put before a header; 0 for prose and for rows. */
static size_t header_mark_length(const sl_row_reader *reader, const char *line, size_t length)
{
    if (!reader->has_header || reader->line > 0 || line[0] != '#' || reader->separator == ' ')
        return 0;
    size_t mark = 1 + (line[1] == ' ');
    size_t separators = count_separators(reader, line);
    bool is_header = separators > 0 && strcspn(line + mark, " #\n") == length - mark &&
                     reader->cursor[0] != '#' &&
                     count_separators(reader, reader->cursor) == separators;
    return is_header ? mark : 0;
}

static bool parse_line(sl_row_reader *reader, const char *line, size_t length)
{
    csv_parse(&reader->parser, line, length, add_cell, end_row, reader);
    csv_parse(&reader->parser, "\n", 1, add_cell, end_row, reader);
    return csv_error(&reader->parser) == CSV_SUCCESS;
}

/* Feeds the parser line by line until a row ends, since a quoted cell may span several. */
static bool parse_row(sl_row_reader *reader)
{
    g_string_truncate(reader->cell_text, 0);
    reader->cell_count = 0;
    reader->row_has_ended = false;

    bool has_begun = false;
    size_t row_bytes = 0;
    while (!reader->row_has_ended && reader->cursor < reader->end) {
        const char *line = reader->cursor;
        size_t length = strcspn(line, "\n");
        reader->cursor = MIN(line + length + 1, reader->end);
        reader->lines_read++;
        if (!has_begun) {
            size_t mark = header_mark_length(reader, line, length);
            reader->was_comment = mark > 0;
            line += mark;
            length -= mark;
            if (strspn(line, " ") == length || is_comment(reader, line, length))
                continue;
            reader->line = reader->lines_read;
        }
        has_begun = true;
        row_bytes += length + 1;
        if (row_bytes > SL_MAX_ROW_BYTES || !parse_line(reader, line, length)) {
            reader->fault = SL_ROW_TOO_LONG;
            return false;
        }
    }
    if (has_begun && !reader->row_has_ended)
        reader->fault = SL_ROW_OPEN_QUOTE;
    else if (reader->cell_count > SL_MAX_COLUMNS)
        reader->fault = SL_ROW_TOO_WIDE;
    return has_begun && reader->fault == SL_ROW_FINE;
}

static void point_at_cells(sl_row_reader *reader)
{
    if (reader->cell_count > reader->cell_capacity) {
        reader->cell_capacity = reader->cell_count;
        reader->cells = g_renew(const char *, reader->cells, reader->cell_capacity);
    }
    reader->used_count = 0;
    const char *cell = reader->cell_text->str;
    for (size_t i = 0; i < reader->cell_count; i++) {
        bool is_guarded = cell[0] == '\'' && sl_needs_formula_guard(cell + 1);
        reader->cells[i] = is_guarded ? cell + 1 : cell;
        if (*cell != '\0')
            reader->used_count = i + 1;
        cell += strlen(cell) + 1;
    }
}

bool sl_row_reader_next(sl_row_reader *reader)
{
    while (reader->fault == SL_ROW_FINE && parse_row(reader)) {
        point_at_cells(reader);
        if (reader->used_count > 0)
            return true;
    }
    reader->cell_count = 0;
    reader->used_count = 0;
    return false;
}

bool sl_row_reader_next_includes(const sl_row_reader *reader, const char *cell)
{
    g_auto(sl_row_reader) ahead;
    start_at(&ahead, reader->cursor, reader->end, reader->separator);
    return sl_row_reader_next(&ahead) && sl_cells_include(ahead.cells, ahead.used_count, cell);
}
