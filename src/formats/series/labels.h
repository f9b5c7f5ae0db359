/* What laboratories write above their columns: times, sample names and headings. */
#pragma once

#include "base/error.h"

typedef struct {
    double value;
    double seconds;       /* in its unit; 0 if it has none */
    bool may_be_positive; /* the minus of "Day-2" may be a hyphen */
} sl_time;

/* Reads a time such as "4", "t4", "0,5", "30 min", "2h", "1:30" or "day 3". */
bool sl_time_require(const char *text, sl_place place, sl_time *time, sl_error **error);

/* A text that reads back as this time. Release with g_free(). */
char *sl_time_to_text(sl_time time);

/*
 * Takes apart a sample's name such as "OA1_TNF_2h_rep1", and appends to the two strings. What is
 * neither its time nor its replicate names its series. False if it holds no time, or two.
 */
bool sl_sample_name_parse(const char *name, sl_time *time, GString *series, GString *replicate);

typedef enum {
    SL_HEADING_NONE,
    SL_HEADING_SAMPLE,
    SL_HEADING_TIME,
    SL_HEADING_SERIES,
    SL_HEADING_CONDITION,
    SL_HEADING_REPLICATE,
    SL_HEADING_ROLES
} sl_column_role;

/* What a column with a heading such as "Time (h)", "patient" or "stimulus" tells of a sample. */
sl_column_role sl_heading_role(const char *heading);

/* Whether a heading such as "gene_id" or "Symbol" stands above the names of genes or probes. */
bool sl_heading_names_genes(const char *heading);
