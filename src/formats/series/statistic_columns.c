#include "formats/series/statistic_columns.h"

#include "formats/series/sample_names.h"

static GRegex *new_word_pattern(const char *words)
{
    g_autofree char *pattern = g_strdup_printf("(?<![[:alnum:]])(%s)(?![[:alnum:]])", words);
    return g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL);
}

/* A heading without the word and without punctuation, or NULL if it lacks the word. */
static char *rest_beside(const GRegex *word, const char *heading)
{
    if (!g_regex_match(word, heading, 0, NULL))
        return NULL;
    char *rest = g_regex_replace_literal(word, heading, -1, 0, "", 0, NULL);
    char *end = rest;
    for (const char *letter = rest; *letter != '\0'; letter++) {
        if (!g_ascii_ispunct(*letter) && *letter != ' ')
            *end++ = g_ascii_tolower(*letter);
    }
    *end = '\0';
    return rest;
}

static void mark_tests(const sl_sheet *sheet, bool *is_statistic)
{
    g_autoptr(GRegex) test = new_word_pattern("lfcse|[pq][ ._-]?val(ue)?|padj|fdr|stdev|stderr");
    for (size_t column = 0; column < sl_sheet_column_count(sheet); column++)
        is_statistic[column] |= g_regex_match(test, sl_sheet_column_name(sheet, column), 0, NULL);
}

/* "SD" is also a medium, "SEM" a cell line and "N" normal tissue, so "2h_SD" needs a "2h_mean". */
static void mark_deviations(const sl_sheet *sheet, bool *is_statistic)
{
    g_autoptr(GRegex) mean = new_word_pattern("mean|avg|average");
    g_autoptr(sl_names) averaged = sl_names_new();
    for (size_t column = 0; column < sl_sheet_column_count(sheet); column++) {
        g_autofree char *rest = rest_beside(mean, sl_sheet_column_name(sheet, column));
        if (rest != NULL)
            sl_names_add(averaged, rest);
    }
    if (sl_names_count(averaged) == 0)
        return;

    g_autoptr(GRegex) deviation = new_word_pattern("sd|std|se|sem|cv|var|n");
    for (size_t column = 0; column < sl_sheet_column_count(sheet); column++) {
        g_autofree char *rest = rest_beside(deviation, sl_sheet_column_name(sheet, column));
        is_statistic[column] |= rest != NULL && sl_names_find(averaged, rest) != SL_NOT_FOUND;
    }
}

/* Fold changes are the measurements themselves where a matrix has no others. */
static void mark_fold_changes(const sl_sheet *sheet, bool *is_statistic)
{
    g_autoptr(GRegex) change = new_word_pattern("log2?fc|log2foldchange");
    g_autoptr(GString) ignored = g_string_new(NULL);
    size_t count = sl_sheet_column_count(sheet);
    bool has_others = false;
    for (size_t column = 1; column < count && !has_others; column++) {
        const char *heading = sl_sheet_column_name(sheet, column);
        sl_time time;
        has_others = !is_statistic[column] && !g_regex_match(change, heading, 0, NULL) &&
                     sl_sample_name_parse(heading, &time, ignored, ignored);
    }
    for (size_t column = 0; has_others && column < count; column++)
        is_statistic[column] |= g_regex_match(change, sl_sheet_column_name(sheet, column), 0, NULL);
}

bool *sl_statistic_columns_find(const sl_sheet *sheet)
{
    bool *is_statistic = g_new0(bool, sl_sheet_column_count(sheet));
    mark_tests(sheet, is_statistic);
    mark_deviations(sheet, is_statistic);
    mark_fold_changes(sheet, is_statistic);
    return is_statistic;
}
