#include "formats/tables/table_writer.h"

#include <math.h>
#include <string.h>

#include <csv.h>
#include <jansson.h>

#include "base/names.h"
#include "base/number.h"

struct sl_table_writer {
    sl_output *output;
    sl_table_format format;
    GString *text;
    size_t rows_written;
    GPtrArray *json_keys; /* GString: what precedes the value of each column */
};

bool sl_table_format_of(const char *path, sl_table_format *format, sl_error **error)
{
    static const struct {
        const char *extension;
        sl_table_format format;
    } known[] = {{"", SL_TABLE_TSV},      {".tsv", SL_TABLE_TSV}, {".txt", SL_TABLE_TSV},
                 {".tab", SL_TABLE_TSV},  {".out", SL_TABLE_TSV}, {".csv", SL_TABLE_CSV},
                 {".json", SL_TABLE_JSON}};

    g_autofree char *name = g_path_get_basename(path);
    const char *extension = strrchr(name, '.');
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++) {
        *format = known[i].format;
        if (g_ascii_strcasecmp(extension != NULL ? extension : "", known[i].extension) == 0)
            return true;
    }
    return sl_fail(error, SL_ERROR_USAGE,
                   "cannot write a table as '%s'; end the name in .tsv, .csv or .json", path);
}

bool sl_needs_formula_guard(const char *text)
{
    text += strspn(text, "'");
    bool starts_formula = *text == '=' || *text == '+' || *text == '-' || *text == '@';
    double number;
    return starts_formula && text[1] != '\0' && !sl_number_parse(text, &number);
}

/* Makes room at the end of the text, for the caller to fill and then commit. */
static char *reserve(GString *text, size_t size)
{
    size_t length = text->len;
    if (length + size >= text->allocated_len) {
        g_string_set_size(text, length + size);
        text->len = length;
    }
    return text->str + length;
}

static void append_delimited_text(GString *text, const char *cell, char separator)
{
    g_autofree char *guarded = sl_needs_formula_guard(cell) ? g_strconcat("'", cell, NULL) : NULL;
    if (guarded != NULL)
        cell = guarded;

    size_t plain_length = strcspn(cell, separator == ',' ? ",\t\n\r\"" : "\t\n\r\"");
    if (cell[plain_length] == '\0' && cell[0] != '#') {
        memcpy(reserve(text, plain_length), cell, plain_length);
        text->len += plain_length;
        return;
    }
    size_t length = strlen(cell);
    size_t room = 2 * length + 2;
    char *end = reserve(text, room);
    text->len += csv_write(end, room, cell, length);
}

static void append_delimited_row(GString *text, const sl_table *table, size_t row,
                                 const sl_column_type *types, char separator)
{
    size_t column_count = sl_table_column_count(table);
    const double *numbers = sl_table_row(table, row);
    for (size_t column = 0; column < column_count; column++) {
        if (types[column] == SL_COLUMN_TEXT)
            append_delimited_text(text, sl_table_text(table, row, column), separator);

        char *end = reserve(text, SL_NUMBER_TEXT_SIZE + 1);
        if (types[column] == SL_COLUMN_STATE)
            *end++ = "01*"[(numbers[column] != 0) + (isnan(numbers[column]) != 0)];
        else if (types[column] != SL_COLUMN_TEXT)
            end += sl_number_format(numbers[column], end);
        *end++ = separator;
        text->len = (size_t)(end - text->str);
    }
    text->str[text->len - 1] = '\n';
    text->str[text->len] = '\0';
}

static int append_json(const char *bytes, size_t size, void *text)
{
    g_string_append_len(text, bytes, (gssize)size);
    return 0;
}

/* A cell may hold the name of a file, which need not be UTF-8 as JSON must. */
static void append_json_text(GString *text, const char *cell)
{
    g_autofree char *valid = g_utf8_make_valid(cell, -1);
    json_t *string = json_string_nocheck(valid);
    json_dump_callback(string, append_json, text, JSON_ENCODE_ANY);
    json_decref(string);
}

static void free_string(void *string)
{
    g_string_free(string, TRUE);
}

/* An object has each key once, so a variable named "time" beside the time becomes "time.1". */
static GPtrArray *make_json_keys(const sl_table *table)
{
    GPtrArray *keys = g_ptr_array_new_with_free_func(free_string);
    g_autoptr(sl_names) names = sl_names_new();
    for (size_t column = 0; column < sl_table_column_count(table); column++) {
        const char *name = sl_table_column_name(table, column);
        sl_names_add(names, name);
        for (size_t number = 1; sl_names_count(names) == column; number++) {
            g_autofree char *numbered = g_strdup_printf("%s.%zu", name, number);
            sl_names_add(names, numbered);
        }
        GString *key = g_string_new(column == 0 ? "{" : ", ");
        append_json_text(key, sl_names_at(names, column));
        g_ptr_array_add(keys, g_string_append(key, ": "));
    }
    return keys;
}

/* A whole number among fractions gets a point, so that readers give its column one type. */
static char *write_json_number(char *end, double value, sl_column_type type)
{
    if (!isfinite(value))
        return stpcpy(end, "null");
    const char *start = end;
    end += sl_number_format(value, end);
    const char *rest = start + (*start == '-');
    while (rest < end && g_ascii_isdigit(*rest))
        rest++;
    return rest == end && type == SL_COLUMN_NUMBER ? stpcpy(end, ".0") : end;
}

static void append_json_row(const sl_table_writer *writer, const sl_table *table, size_t row,
                            const sl_column_type *types)
{
    GString *text = writer->text;
    const double *numbers = sl_table_row(table, row);
    for (size_t column = 0; column < writer->json_keys->len; column++) {
        const GString *key = g_ptr_array_index(writer->json_keys, column);
        char *end = reserve(text, key->len + SL_NUMBER_TEXT_SIZE + sizeof ".0");
        end = mempcpy(end, key->str, key->len);
        if (types[column] != SL_COLUMN_TEXT)
            end = write_json_number(end, numbers[column], types[column]);
        text->len = (size_t)(end - text->str);
        if (types[column] == SL_COLUMN_TEXT)
            append_json_text(text, sl_table_text(table, row, column));
    }
    g_string_append_c(text, '}');
}

static char separator_of(const sl_table_writer *writer)
{
    return writer->format == SL_TABLE_CSV ? ',' : '\t';
}

static void append_header(sl_table_writer *writer, const sl_table *table)
{
    if (writer->format == SL_TABLE_JSON) {
        g_string_append(writer->text, "[\n");
        writer->json_keys = make_json_keys(table);
        return;
    }
    for (size_t column = 0; column < sl_table_column_count(table); column++) {
        if (column > 0)
            g_string_append_c(writer->text, separator_of(writer));
        append_delimited_text(writer->text, sl_table_column_name(table, column),
                              separator_of(writer));
    }
    g_string_append_c(writer->text, '\n');
}

static void append_rows(sl_table_writer *writer, const sl_table *table, size_t first_row)
{
    sl_cells cells;
    sl_table_get_cells(table, &cells);
    const sl_column_type *types = cells.types;
    for (size_t row = first_row; row < sl_table_row_count(table); row++) {
        if (writer->rows_written++ == 0)
            append_header(writer, table);
        else if (writer->format == SL_TABLE_JSON)
            g_string_append(writer->text, ",\n");

        if (writer->format == SL_TABLE_JSON)
            append_json_row(writer, table, row, types);
        else
            append_delimited_row(writer->text, table, row, types, separator_of(writer));
    }
}

static void append_end(sl_table_writer *writer, const sl_table *table)
{
    if (writer->rows_written == 0)
        append_header(writer, table);
    if (writer->format == SL_TABLE_JSON)
        g_string_append(writer->text, "\n]\n");
    g_clear_pointer(&writer->json_keys, g_ptr_array_unref);
}

sl_table_writer *sl_table_writer_new(sl_output *output, sl_table_format format)
{
    sl_table_writer *writer = g_new(sl_table_writer, 1);
    *writer = (sl_table_writer){.output = output, .format = format, .text = g_string_new(NULL)};
    return writer;
}

void sl_table_writer_free(sl_table_writer *writer)
{
    if (writer == NULL)
        return;
    g_string_free(writer->text, TRUE);
    g_clear_pointer(&writer->json_keys, g_ptr_array_unref);
    g_free(writer);
}

static bool flush(sl_table_writer *writer, sl_error **error)
{
    bool is_written = sl_output_write(writer->output, writer->text->str, writer->text->len, error);
    g_string_truncate(writer->text, 0);
    return is_written;
}

bool sl_table_writer_add_rows(void *writer, const sl_table *table, size_t first_row,
                              sl_error **error)
{
    append_rows(writer, table, first_row);
    return flush(writer, error);
}

bool sl_table_writer_end(sl_table_writer *writer, const sl_table *table, sl_error **error)
{
    append_end(writer, table);
    return flush(writer, error);
}

void sl_table_append_to(const sl_table *table, sl_table_format format, GString *text)
{
    sl_table_writer writer = {.format = format, .text = text};
    append_rows(&writer, table, 0);
    append_end(&writer, table);
}

void sl_table_append_rows_to(const sl_table *table, GString *text)
{
    append_rows(&(sl_table_writer){.format = SL_TABLE_TSV, .text = text, .rows_written = 1}, table,
                0);
}
