/* What the headings of an expression matrix say of its columns. */
#pragma once

#include "formats/series/samples.h"
#include "formats/tables/sheet.h"

/* The first column after the first that is headed as genes, or SL_NOT_FOUND. */
size_t sl_matrix_find_gene_heading(const sl_sheet *sheet);

/* The samples that the headings name. Columns that describe or sum up the genes are none. */
sl_samples *sl_matrix_headings_read(sl_runtime *runtime, const sl_sheet *sheet, sl_error **error);
