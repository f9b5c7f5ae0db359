/* Confidences from the publications behind each edge (Liu et al. 2016). */
#pragma once

#include "model/network/network.h"

enum { SL_SCORED_COUNTS = 4 };

typedef struct {
    /* A publication behind more pairs of nodes than this is high-throughput. */
    size_t throughput_cut;

    /* The confidence that 1, 2, 3, and 4 or more publications of one kind give. */
    double low_throughput[SL_SCORED_COUNTS];
    double high_throughput[SL_SCORED_COUNTS];
} sl_scores;

extern const sl_scores sl_default_scores;

/* Which publications support which pairs of nodes. */
typedef struct sl_citations sl_citations;

sl_citations *sl_citations_new(void);
void sl_citations_free(sl_citations *citations);

/*
 * Records that a publication reports on two nodes. `edge` is the index of the edge that it
 * supports, or SL_NOT_FOUND: what is left out of a network still tells how large a study was.
 */
void sl_citations_add(sl_citations *citations, const char *publication, size_t source,
                      size_t target, size_t edge);

/* Sets each edge's confidence. One without a publication counts as one high-throughput finding. */
void sl_citations_score(sl_citations *citations, const sl_scores *scores, sl_network *network);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sl_citations, sl_citations_free)
