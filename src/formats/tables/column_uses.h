/* Which columns of a table hold data, judged by the first rows. Only the sheet reader uses this. */
#pragma once

#include "formats/tables/sheet_layout.h"

typedef enum {
    SL_COLUMN_IS_READ,
    SL_COLUMN_IS_ASIDE, /* row numbers, or remarks for people */
    SL_COLUMN_IS_BLANK, /* a margin or a gap, where a value would be lost */
} sl_column_use;

/* Whether it says no more than an empty one, as "Unnamed: 0" does, or "No." above row numbers. */
bool sl_first_heading_is_void(const sl_input *input, const sl_sheet_layout *layout,
                              const char *heading);

/* What each column is for, given all headings. Release with g_free(). */
sl_column_use *sl_column_uses_find(const sl_input *input, const sl_sheet_layout *layout,
                                   const GPtrArray *headings);
