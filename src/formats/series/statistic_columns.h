/* Columns of a matrix that have a time in their heading, but hold statistics of other columns. */
#pragma once

#include "formats/tables/sheet.h"

/* For each column, whether it is one such as "padj_2h". Release with g_free(). */
bool *sl_statistic_columns_find(const sl_sheet *sheet);
