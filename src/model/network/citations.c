#include "model/network/citations.h"

#include <stdint.h>

const sl_scores sl_default_scores = {
    .throughput_cut = 111,
    .low_throughput = {0.80, 0.90, 0.95, 0.95},
    .high_throughput = {0.25, 0.50, 0.75, 0.85},
};

/* What each high-throughput publication adds to low-throughput ones, and up to where. */
static const double mixed_bonus = 0.05;
static const double mixed_ceiling = 0.95;

typedef struct {
    uint32_t publication;
    uint32_t first_node; /* the lower index, as a pair counts once in either direction */
    uint32_t second_node;
    uint32_t edge; /* UINT32_MAX for none */
} finding;

struct sl_citations {
    GHashTable *numbers; /* from the key of a publication to its number, from 1 */
    sl_names *other_names;
    GArray *findings;
};

typedef struct {
    uint32_t low_throughput;
    uint32_t high_throughput;
    uint32_t last_counted;
} support;

sl_citations *sl_citations_new(void)
{
    sl_citations *citations = g_new(sl_citations, 1);
    citations->numbers = g_hash_table_new(NULL, NULL);
    citations->other_names = sl_names_new();
    citations->findings = g_array_new(FALSE, FALSE, sizeof(finding));
    return citations;
}

void sl_citations_free(sl_citations *citations)
{
    if (citations == NULL)
        return;
    g_hash_table_unref(citations->numbers);
    sl_names_free(citations->other_names);
    g_array_unref(citations->findings);
    g_free(citations);
}

/* A PubMed id is its own key, which spares millions of comparisons of text. */
static void *key_of(sl_citations *citations, const char *publication)
{
    enum { MOST_DIGITS = 9, FIRST_OTHER_KEY = 1000000000 };
    size_t id = 0;
    size_t length = 0;
    for (; length < MOST_DIGITS && g_ascii_isdigit(publication[length]); length++)
        id = 10 * id + (size_t)(publication[length] - '0');
    if (publication[length] != '\0')
        id = FIRST_OTHER_KEY + sl_names_add(citations->other_names, publication);
    return GSIZE_TO_POINTER(id);
}

void sl_citations_add(sl_citations *citations, const char *publication, size_t source,
                      size_t target, size_t edge)
{
    void *key = key_of(citations, publication);
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(citations->numbers, key));
    if (number == 0) {
        number = g_hash_table_size(citations->numbers) + 1;
        g_hash_table_insert(citations->numbers, key, GUINT_TO_POINTER(number));
    }
    finding found = {number, (uint32_t)MIN(source, target), (uint32_t)MAX(source, target),
                     (uint32_t)edge};
    g_array_append_val(citations->findings, found);
}

/* A copy of the findings in which those of publication n lie from ends[n - 1] up to ends[n]. */
static finding *group_findings(const sl_citations *citations, size_t *ends)
{
    const finding *findings = (const finding *)citations->findings->data;
    for (size_t index = 0; index < citations->findings->len; index++)
        ends[findings[index].publication + 1]++;
    for (size_t number = 1; number <= g_hash_table_size(citations->numbers); number++)
        ends[number + 1] += ends[number];

    finding *grouped = g_new0(finding, citations->findings->len + 1);
    for (size_t index = 0; index < citations->findings->len; index++)
        grouped[ends[findings[index].publication]++] = findings[index];
    return grouped;
}

static bool is_high_throughput(const finding *findings, size_t count, size_t cut)
{
    if (count <= cut)
        return false;
    g_autoptr(GHashTable) pairs = g_hash_table_new(NULL, NULL);
    for (size_t index = 0; index < count && g_hash_table_size(pairs) <= cut; index++) {
        const finding *found = &findings[index];
        size_t pair =
            (size_t)found->second_node * (found->second_node + 1U) / 2 + found->first_node;
        g_hash_table_add(pairs, GSIZE_TO_POINTER(pair));
    }
    return g_hash_table_size(pairs) > cut;
}

static double confidence_of(support counts, const sl_scores *scores)
{
    if (counts.low_throughput == 0)
        return scores->high_throughput[CLAMP(counts.high_throughput, 1, SL_SCORED_COUNTS) - 1];
    double score = scores->low_throughput[MIN(counts.low_throughput, SL_SCORED_COUNTS) - 1];
    return MAX(score, MIN(score + mixed_bonus * counts.high_throughput, mixed_ceiling));
}

void sl_citations_score(sl_citations *citations, const sl_scores *scores, sl_network *network)
{
    g_autofree support *supports = g_new0(support, network->edges->len + 1);
    size_t publication_count = g_hash_table_size(citations->numbers);
    g_autofree size_t *ends = g_new0(size_t, publication_count + 2);
    g_autofree finding *grouped = group_findings(citations, ends);

    for (uint32_t publication = 1; publication <= publication_count; publication++) {
        const finding *findings = grouped + ends[publication - 1];
        size_t count = ends[publication] - ends[publication - 1];
        bool is_high = is_high_throughput(findings, count, scores->throughput_cut);
        for (size_t index = 0; index < count; index++) {
            uint32_t edge = findings[index].edge;
            if (edge == UINT32_MAX || supports[edge].last_counted == publication)
                continue;
            supports[edge].last_counted = publication;
            supports[edge].high_throughput += is_high;
            supports[edge].low_throughput += !is_high;
        }
    }
    for (size_t edge = 0; edge < network->edges->len; edge++)
        g_array_index(network->edges, sl_edge, edge).confidence =
            confidence_of(supports[edge], scores);
    network->has_confidences = true;
}
