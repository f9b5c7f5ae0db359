#include "formats/tables/cells.h"

#include <string.h>

#include <glib.h>

bool sl_cells_include(const char *const *cells, size_t count, const char *name)
{
    /* This runs for each cell of large tables, and the first letter mostly decides. */
    enum { CASE_BIT = 'a' - 'A' };
    for (size_t i = 0; i < count; i++)
        if ((cells[i][0] | CASE_BIT) == (name[0] | CASE_BIT) &&
            g_ascii_strcasecmp(cells[i], name) == 0)
            return true;
    return false;
}

bool sl_cells_include_any(const char *const *cells, size_t count, const char *const *names)
{
    for (; *names != NULL; names++)
        if (sl_cells_include(cells, count, *names))
            return true;
    return false;
}

bool sl_cell_is_missing(const char *cell)
{
    static const char *const spellings[] = {
        "",  "na", "nan", "n/a", "#n/a",   "n.a.",   "<na>",    "null", "none", "nd", "n.d.",
        "-", "--", "?",   ".",   "\u2013", "\u2014", "missing", "#nv",  "#n/d", "n/d"};
    return sl_cells_include(spellings, G_N_ELEMENTS(spellings), cell);
}

bool sl_name_is_missing(const char *cell)
{
    static const char *const spellings[] = {"",     "nan",  "n/a", "#n/a",
                                            "<na>", "null", "#nv", "#n/d"};
    if (g_ascii_isalnum(cell[0]) && cell[0] != 'n' && cell[0] != 'N') /* unlike any of them */
        return false;
    return g_str_equal(cell, "NA") || sl_cells_include(spellings, G_N_ELEMENTS(spellings), cell);
}

/* Whether `labels`, each between bars, include a cell in any case and before any ":" or ".". */
static bool is_label_among(const char *cell, const char *labels)
{
    char label[sizeof "|__alignment_not_unique:|"] = "|";
    size_t length = 1;
    for (; *cell != '\0' && *cell != '|' && length + 2 < sizeof label; cell++)
        label[length++] = g_ascii_tolower(*cell);
    length -= label[length - 1] == ':' || label[length - 1] == '.';
    label[length] = '|';
    return *cell == '\0' && strstr(labels, label) != NULL;
}

bool sl_is_summary_label(const char *cell)
{
    static const char labels[] =
        "|total|totals|subtotal|grand total|column total|total counts|total reads|library size"
        "|sum|sums|colsums|count|mean|means|colmeans|average|avg|median|min|minimum|maximum"
        "|stdev|std dev|standard deviation|variance"
        /* as spreadsheets in other languages have them */
        "|gesamt|gesamtergebnis|summe|mittelwert|somme|moyenne|suma|promedio|totale|totaal"
        /* the reads that HTSeq and STAR could give to no gene */
        "|__no_feature|__ambiguous|__too_low_aqual|__not_aligned|__alignment_not_unique"
        "|n_unmapped|n_multimapping|n_nofeature|n_ambiguous|";
    /* This runs for each row, and most start with a number or a name that has one. */
    return strpbrk(cell, G_CSET_DIGITS) == NULL && is_label_among(cell, labels);
}

bool sl_may_be_summary_label(const char *cell)
{
    return is_label_among(cell, "|max|sd|s.d|std|se|sem|var|cv|n|25%|50%|75%|");
}
