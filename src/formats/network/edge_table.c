/* Tables with a row per edge: our own, Pathway Commons' extended SIF and OmniPath's. */
#include <math.h>

#include "base/number.h"
#include "formats/network/reader.h"
#include "formats/tables/sheet.h"

/* What each column may be called, the preferred name first. */
static const char *const source_names[] = {"source",    "participant_a",     "from",
                                           "regulator", "source_genesymbol", NULL};
static const char *const target_names[] = {"target", "participant_b", "to", "target_genesymbol",
                                           NULL};
static const char *const sign_names[] = {"sign", "interaction_type", "interaction", "effect", "mor",
                                         NULL};
static const char *const confidence_names[] = {"confidence", "weight", "score", NULL};
static const char *const publication_names[] = {"interaction_pubmed_id", "references",
                                                "publications", "pubmed", NULL};

/* Each is SL_NOT_FOUND if the table lacks it. */
typedef struct {
    size_t source, target, sign, confidence, publications;

    /* OmniPath's. */
    size_t source_symbol, target_symbol, type, is_directed;
    size_t is_stimulation, is_inhibition, consensus_stimulation, consensus_inhibition;
} columns;

static bool is_header(const char *const *cells, size_t count)
{
    double sign;
    return count >= 2 && !sl_number_parse(cells[1], &sign) &&
           sl_cells_include_any(cells, count, source_names) &&
           sl_cells_include_any(cells, count, target_names);
}

static sl_sheet *open_table(const sl_input *input, sl_error **error)
{
    return sl_sheet_open(input, is_header, "the columns 'source', 'sign' and 'target'", error);
}

bool sl_input_is_edge_table(const sl_input *input)
{
    g_autoptr(sl_sheet) sheet = open_table(input, NULL);
    return sheet != NULL;
}

static bool find_columns(const sl_sheet *sheet, columns *found, sl_error **error)
{
    *found = (columns){
        .source = sl_sheet_find_any_column(sheet, source_names),
        .target = sl_sheet_find_any_column(sheet, target_names),
        .sign = sl_sheet_find_any_column(sheet, sign_names),
        .confidence = sl_sheet_find_any_column(sheet, confidence_names),
        .publications = sl_sheet_find_any_column(sheet, publication_names),
        .source_symbol = sl_sheet_find_column(sheet, "source_genesymbol"),
        .target_symbol = sl_sheet_find_column(sheet, "target_genesymbol"),
        .type = sl_sheet_find_column(sheet, "type"),
        .is_directed = sl_sheet_find_column(sheet, "is_directed"),
        .is_stimulation = sl_sheet_find_column(sheet, "is_stimulation"),
        .is_inhibition = sl_sheet_find_column(sheet, "is_inhibition"),
        .consensus_stimulation = sl_sheet_find_column(sheet, "consensus_stimulation"),
        .consensus_inhibition = sl_sheet_find_column(sheet, "consensus_inhibition"),
    };
    size_t chosen[] = {found->source, found->target, found->sign, found->confidence,
                       found->publications};
    for (size_t i = 0; i < G_N_ELEMENTS(chosen); i++)
        if (!sl_sheet_check_unique(sheet, chosen[i], error))
            return false;
    bool has_flags = found->is_stimulation != SL_NOT_FOUND ||
                     found->consensus_stimulation != SL_NOT_FOUND ||
                     found->is_directed != SL_NOT_FOUND;
    if (found->sign == SL_NOT_FOUND && !has_flags)
        found->sign = found->type;

    /* A column that we don't know may well hold the signs, which must not be lost. */
    size_t known_count =
        2 + (found->confidence != SL_NOT_FOUND) + (found->publications != SL_NOT_FOUND);
    known_count += sl_sheet_column_name(sheet, 0)[0] == '\0';
    if (found->sign == SL_NOT_FOUND && !has_flags && sl_sheet_column_count(sheet) > known_count)
        return sl_fail_at(error, sl_sheet_place(sheet),
                          "there is no column 'sign'; give that name to the column of signs, or "
                          "add one with 0 where the sign is not known");
    if (found->confidence != SL_NOT_FOUND)
        found->publications = SL_NOT_FOUND;
    return true;
}

/* Leaves `flag` as it is for a missing value. */
static bool read_flag(const sl_sheet *sheet, size_t column, bool *flag, sl_error **error)
{
    static const char *const spellings[] = {"1",   "0",   "true", "false", "1.0",
                                            "0.0", "1,0", "0,0",  "yes",   "no"};
    const char *cell = sl_sheet_cell(sheet, column);
    if (cell[0] == '\0')
        return true;
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        if (g_ascii_strcasecmp(cell, spellings[i]) == 0) {
            *flag = i % 2 == 0;
            return true;
        }
    }
    return sl_cell_is_missing(cell) ||
           sl_fail_at(error, sl_sheet_place(sheet), "'%s' in column '%s' is no flag; write 1 or 0",
                      cell, sl_sheet_column_name(sheet, column));
}

/* With evidence for both signs the better supported one holds, and on a tie it is unknown. */
static bool read_flags(const sl_sheet *sheet, const columns *at, sl_interaction *interaction,
                       sl_error **error)
{
    bool is_directed = true;
    bool stimulates = false;
    bool inhibits = false;
    bool mostly_stimulates = false;
    bool mostly_inhibits = false;
    if (!read_flag(sheet, at->is_directed, &is_directed, error) ||
        !read_flag(sheet, at->is_stimulation, &stimulates, error) ||
        !read_flag(sheet, at->is_inhibition, &inhibits, error) ||
        !read_flag(sheet, at->consensus_stimulation, &mostly_stimulates, error) ||
        !read_flag(sheet, at->consensus_inhibition, &mostly_inhibits, error))
        return false;
    interaction->is_undirected = !is_directed;
    interaction->sign =
        stimulates != inhibits ? stimulates - inhibits : mostly_stimulates - mostly_inhibits;
    return true;
}

static bool read_sign(const sl_sheet *sheet, const columns *at, sl_interaction *interaction,
                      sl_error **error)
{
    if (at->sign == SL_NOT_FOUND)
        return read_flags(sheet, at, interaction, error);
    const char *cell = sl_sheet_cell(sheet, at->sign);
    if (sl_name_is_missing(cell))
        return true;
    if (interaction->target[0] == '\0')
        return sl_fail_at(error, sl_sheet_place(sheet), "this edge has no target; name one");
    return sl_interaction_parse_sign(interaction, cell) ||
           sl_fail_on_sign(error, sl_sheet_place(sheet), cell);
}

static const char *name_in(const sl_sheet *sheet, size_t preferred, size_t otherwise)
{
    const char *name = sl_sheet_cell(sheet, preferred);
    return !sl_name_is_missing(name) ? name : sl_sheet_cell(sheet, otherwise);
}

/*
 * Names that a look-up did not find would all become one node, and join unrelated paths. NA alone
 * is also a name, of neuraminidase and noradrenaline.
 */
static bool check_end(const sl_sheet *sheet, const char *name, sl_error **error)
{
    return name[0] == '\0' || g_str_equal(name, "NA") || !sl_name_is_missing(name) ||
           sl_fail_at(error, sl_sheet_place(sheet),
                      "'%s' stands for a missing name; remove this edge, or call its node "
                      "something else",
                      name);
}

static bool read_row(sl_sheet *sheet, const columns *at, sl_network_reader *reader,
                     sl_error **error)
{
    sl_interaction interaction = {
        .source = name_in(sheet, at->source_symbol, at->source),
        .target = name_in(sheet, at->target_symbol, at->target),
        .type = sl_sheet_cell(sheet, at->type),
        .confidence = NAN,
        .publications =
            at->publications != SL_NOT_FOUND ? sl_sheet_cell(sheet, at->publications) : NULL,
    };
    /* A row of a node without edges, after R has filled its empty cells. */
    if (at->sign != SL_NOT_FOUND && sl_name_is_missing(interaction.target) &&
        sl_name_is_missing(sl_sheet_cell(sheet, at->sign)))
        interaction.target = "";
    return check_end(sheet, interaction.source, error) &&
           check_end(sheet, interaction.target, error) &&
           read_sign(sheet, at, &interaction, error) &&
           (at->confidence == SL_NOT_FOUND ||
            sl_sheet_number(sheet, at->confidence, &interaction.confidence, error)) &&
           sl_network_reader_add(reader, &interaction, sl_sheet_place(sheet), error);
}

/* Pathway Commons describes its nodes in a second table below the edges. */
static bool starts_node_section(const sl_sheet *sheet)
{
    return g_ascii_strcasecmp(sl_sheet_cell(sheet, 1), "PARTICIPANT_TYPE") == 0;
}

bool sl_edge_table_read(const sl_input *input, sl_network_reader *reader, sl_error **error)
{
    g_autoptr(sl_sheet) sheet = open_table(input, error);
    columns at;
    if (sheet == NULL || !find_columns(sheet, &at, error))
        return false;
    while (sl_sheet_next(sheet) && !starts_node_section(sheet))
        if (!read_row(sheet, &at, reader, error))
            return false;
    return sl_sheet_finish(sheet, error);
}

static bool has_compressed_edges(const sl_network *network)
{
    for (size_t index = 0; index < network->edges->len; index++)
        if (sl_network_edge(network, index)->via != NULL)
            return true;
    return false;
}

bool sl_network_to_table(const sl_network *network, sl_table *table, sl_error **error)
{
    bool has_via = has_compressed_edges(network);
    sl_table_add_column(table, "source", SL_COLUMN_TEXT);
    sl_table_add_column(table, "sign", SL_COLUMN_INTEGER);
    sl_table_add_column(table, "target", SL_COLUMN_TEXT);
    sl_table_add_column(table, "confidence", SL_COLUMN_NUMBER);
    if (has_via)
        sl_table_add_column(table, "via", SL_COLUMN_TEXT);

    for (size_t index = 0; index < network->edges->len; index++) {
        const sl_edge *edge = sl_network_edge(network, index);
        sl_table_put_text(table, sl_names_at(network->nodes, edge->source));
        sl_table_put_number(table, edge->sign);
        sl_table_put_text(table, sl_names_at(network->nodes, edge->target));
        sl_table_put_number(table, edge->confidence);
        if (has_via)
            sl_table_put_text(table, edge->via != NULL ? edge->via : "");
        if (!sl_table_end_row(table, error))
            return false;
    }
    return true;
}

bool sl_lone_nodes_to_table(const sl_network *network, sl_table *table, sl_error **error)
{
    g_autofree bool *is_linked = sl_linked_nodes(network);
    for (size_t node = 0; node < sl_names_count(network->nodes); node++) {
        if (is_linked[node])
            continue;
        sl_table_put_text(table, sl_names_at(network->nodes, node));
        for (size_t column = 1; column < sl_table_column_count(table); column++) {
            if (sl_table_column_type(table, column) == SL_COLUMN_TEXT)
                sl_table_put_text(table, "");
            else
                sl_table_put_number(table, NAN);
        }
        if (!sl_table_end_row(table, error))
            return false;
    }
    return true;
}
