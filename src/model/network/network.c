#include "model/network/network.h"

#include "base/keys.h"

#include <string.h>

static uint32_t hash_edge(size_t source, int sign, size_t target)
{
    return sl_hash_packed_key(GSIZE_TO_POINTER(source << 33 | target << 2 | (size_t)(sign + 1)));
}

sl_network *sl_network_new(void)
{
    sl_network *network = g_new0(sl_network, 1);
    network->nodes = sl_names_new();
    network->edges = g_array_new(FALSE, FALSE, sizeof(sl_edge));
    sl_hash_index_init(&network->edge_index);
    network->strings = g_string_chunk_new(1024);
    return network;
}

void sl_network_free(sl_network *network)
{
    if (network == NULL)
        return;
    sl_names_free(network->nodes);
    g_array_unref(network->edges);
    sl_hash_index_clear(&network->edge_index);
    g_string_chunk_free(network->strings);
    g_free(network);
}

const sl_edge *sl_network_find_edge(const sl_network *network, size_t source, int sign,
                                    size_t target)
{
    sl_hash_probe probe =
        sl_hash_probe_start(&network->edge_index, hash_edge(source, sign, target));
    for (size_t index; sl_hash_probe_next(&probe, &index);) {
        const sl_edge *edge = sl_network_edge(network, index);
        if (edge->source == source && edge->sign == sign && edge->target == target)
            return edge;
    }
    return NULL;
}

size_t sl_network_add_edge(sl_network *network, sl_edge edge)
{
    if (edge.via != NULL)
        edge.via = g_string_chunk_insert(network->strings, edge.via);

    const sl_edge *known = sl_network_find_edge(network, edge.source, edge.sign, edge.target);
    size_t index =
        known != NULL ? (size_t)(known - sl_network_edge(network, 0)) : network->edges->len;
    if (known == NULL) {
        sl_hash_index_add(&network->edge_index, hash_edge(edge.source, edge.sign, edge.target),
                          index);
        g_array_append_val(network->edges, edge);
    } else if (edge.confidence > known->confidence) {
        g_array_index(network->edges, sl_edge, index) = edge;
    }
    return index;
}

bool sl_is_gate_name(const char *name)
{
    if (g_ascii_strncasecmp(name, "and", 3) != 0)
        return false;
    const char *digits = name + 3;
    return digits[0] != '\0' && digits[strspn(digits, G_CSET_DIGITS)] == '\0';
}

bool sl_network_is_gate(const sl_network *network, size_t node)
{
    return sl_is_gate_name(sl_names_at(network->nodes, node));
}

/* The edges at each node, as lists: from first[node] on through next[edge] to SL_NOT_FOUND. */
typedef struct {
    size_t *first;
    size_t *next;
} edge_lists;

static edge_lists list_edges(const sl_network *network, bool is_by_target)
{
    size_t node_count = sl_names_count(network->nodes);
    edge_lists lists = {g_new(size_t, node_count + 1), g_new(size_t, network->edges->len + 1)};
    for (size_t node = 0; node < node_count; node++)
        lists.first[node] = SL_NOT_FOUND;
    for (size_t index = network->edges->len; index-- > 0;) {
        const sl_edge *edge = sl_network_edge(network, index);
        size_t node = is_by_target ? edge->target : edge->source;
        lists.next[index] = lists.first[node];
        lists.first[node] = index;
    }
    return lists;
}

static void edge_lists_clear(edge_lists *lists)
{
    g_free(lists->first);
    g_free(lists->next);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(edge_lists, edge_lists_clear)

void sl_network_reach(const sl_network *network, bool is_backwards, bool *reached)
{
    size_t node_count = sl_names_count(network->nodes);
    g_auto(edge_lists) lists = list_edges(network, is_backwards);
    g_autofree size_t *pending = g_new(size_t, node_count + 1);
    size_t pending_count = 0;

    for (size_t node = 0; node < node_count; node++)
        if (reached[node])
            pending[pending_count++] = node;
    while (pending_count > 0) {
        size_t node = pending[--pending_count];
        for (size_t index = lists.first[node]; index != SL_NOT_FOUND; index = lists.next[index]) {
            const sl_edge *edge = sl_network_edge(network, index);
            size_t neighbour = is_backwards ? edge->source : edge->target;
            if (!reached[neighbour])
                pending[pending_count++] = neighbour;
            reached[neighbour] = true;
        }
    }
}

/* Gives each edge out of a gate a counterpart from each of the gate's inputs, gates in turn too. */
static sl_network *bypass_gates(const sl_network *network)
{
    g_auto(edge_lists) incoming = list_edges(network, true);
    sl_network *bypassed = sl_network_new();
    for (size_t index = 0; index < network->edges->len; index++) {
        const sl_edge *edge = sl_network_edge(network, index);
        if (!sl_network_is_gate(network, edge->target))
            sl_network_add_edge(bypassed, *edge);
    }
    for (size_t index = 0; index < bypassed->edges->len; index++) {
        sl_edge output = *sl_network_edge(bypassed, index);
        if (!sl_network_is_gate(network, output.source))
            continue;
        for (size_t at = incoming.first[output.source]; at != SL_NOT_FOUND;
             at = incoming.next[at]) {
            sl_edge joined = *sl_network_edge(network, at);
            joined.target = output.target;
            joined.sign *= output.sign;
            joined.confidence = MIN(joined.confidence, output.confidence);
            sl_network_add_edge(bypassed, joined);
        }
    }
    return bypassed;
}

sl_network *sl_network_split_gates(const sl_network *network)
{
    size_t node_count = sl_names_count(network->nodes);
    g_autofree size_t *new_index = g_new(size_t, node_count + 1);
    sl_network *split = sl_network_new();
    split->has_confidences = network->has_confidences;
    for (size_t node = 0; node < node_count; node++)
        new_index[node] = sl_network_is_gate(network, node)
                              ? SL_NOT_FOUND
                              : sl_names_add(split->nodes, sl_names_at(network->nodes, node));

    g_autoptr(sl_network) bypassed = bypass_gates(network);
    for (size_t index = 0; index < bypassed->edges->len; index++) {
        sl_edge edge = *sl_network_edge(bypassed, index);
        edge.source = new_index[edge.source];
        edge.target = new_index[edge.target];
        if (edge.source != SL_NOT_FOUND)
            sl_network_add_edge(split, edge);
    }
    return split;
}

static int compare_edges(gconstpointer left_edge, gconstpointer right_edge)
{
    const sl_edge *left = left_edge;
    const sl_edge *right = right_edge;
    if (left->source != right->source)
        return left->source < right->source ? -1 : 1;
    if (left->target != right->target)
        return left->target < right->target ? -1 : 1;
    return right->sign - left->sign;
}

sl_network *sl_network_sorted(const sl_network *network)
{
    size_t node_count = sl_names_count(network->nodes);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t node = 0; node < node_count; node++)
        g_ptr_array_add(names, (gpointer)sl_names_at(network->nodes, node));
    g_ptr_array_sort(names, sl_compare_texts);

    sl_network *sorted = sl_network_new();
    sorted->has_confidences = network->has_confidences;
    g_autofree size_t *rank = g_new(size_t, node_count + 1);
    for (size_t place = 0; place < node_count; place++) {
        const char *name = g_ptr_array_index(names, place);
        rank[sl_names_find(network->nodes, name)] = sl_names_add(sorted->nodes, name);
    }

    g_autoptr(GArray) edges = g_array_copy(network->edges);
    for (size_t index = 0; index < edges->len; index++) {
        sl_edge *edge = &g_array_index(edges, sl_edge, index);
        edge->source = rank[edge->source];
        edge->target = rank[edge->target];
    }
    g_array_sort(edges, compare_edges);
    for (size_t index = 0; index < edges->len; index++)
        sl_network_add_edge(sorted, g_array_index(edges, sl_edge, index));
    return sorted;
}
