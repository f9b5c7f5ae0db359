/* Which columns of a table hold data, judged by the first rows. Only the sheet reader uses this. */
#pragma once

#include "formats/tables/sheet_layout.h"

typedef enum {
    SL_COLUMN_IS_READ,
    SL_COLUMN_IS_ASIDE, /* row numbers, or remarks for people */
    SL_COLUMN_IS_BLANK, /* a margin or a gap, where a value would be lost */
} sl_column_use;

/* Whether it is what pandas or R's readr make of an empty first heading. */
bool sl_heading_is_unnamed(const char *heading);

/* Whether the first heading is one such as "No.", and its column counts the rows. */
bool sl_heads_row_numbers(const sl_input *input, const sl_sheet_layout *layout,
                          const char *heading);

/* What each column is for, given all headings. Release with g_free(). */
sl_column_use *sl_column_uses_find(const sl_input *input, const sl_sheet_layout *layout,
                                   const GPtrArray *headings);
