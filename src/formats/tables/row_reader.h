/* Splits delimited text into rows of trimmed cells. Only the sheet reader uses this. */
#pragma once

#include <csv.h>

#include "formats/input.h"

typedef enum { SL_ROW_FINE, SL_ROW_OPEN_QUOTE, SL_ROW_TOO_WIDE, SL_ROW_TOO_LONG } sl_row_fault;

typedef struct {
    char separator;
    bool has_header;    /* set before the first row, to find a header that is behind a `#` */
    bool was_comment;   /* the current row is such a header */
    size_t line;        /* where the current row starts */
    size_t cell_count;  /* as written */
    size_t used_count;  /* up to the last cell that is not empty */
    const char **cells; /* valid until the next row */
    sl_row_fault fault; /* why there is no next row */

    /* The rest belongs to row_reader.c. */
    struct csv_parser parser;
    const char *cursor;
    const char *end;
    size_t lines_read;
    bool row_has_ended;
    GString *cell_text;
    size_t cell_capacity;
} sl_row_reader;

void sl_row_reader_init(sl_row_reader *reader, const sl_input *input, char separator);
void sl_row_reader_clear(sl_row_reader *reader);

/* Moves to the next row that is neither empty nor a comment. */
bool sl_row_reader_next(sl_row_reader *reader);

/* Whether one of the next `row_count` rows has such a cell, in any letter case. */
bool sl_row_reader_finds_ahead(const sl_row_reader *reader, const char *cell, size_t row_count);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sl_row_reader, sl_row_reader_clear)
