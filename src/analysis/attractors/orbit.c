#include "analysis/attractors/orbit.h"

enum { POLL_MASK = 0xff };

sl_orbit *sl_orbit_new(const sl_circuit *circuit)
{
    sl_orbit *orbit = g_new(sl_orbit, 1);
    orbit->circuit = circuit;
    orbit->values = g_new0(uint8_t, sl_circuit_node_count(circuit));
    orbit->state = orbit->values + 1;
    orbit->next = g_new0(uint8_t, circuit->variable_count + 1);
    orbit->landmark = g_new0(uint8_t, circuit->variable_count + 1);
    orbit->least = g_new0(uint8_t, circuit->variable_count + 1);
    return orbit;
}

void sl_orbit_free(sl_orbit *orbit)
{
    if (orbit == NULL)
        return;
    g_free(orbit->values);
    g_free(orbit->next);
    g_free(orbit->landmark);
    g_free(orbit->least);
    g_free(orbit);
}

static uint8_t value_of(const uint8_t *values, sl_literal literal)
{
    return values[sl_literal_node(literal)] ^ sl_literal_is_negated(literal);
}

void sl_orbit_step(sl_orbit *orbit)
{
    const sl_circuit circuit = *orbit->circuit;
    uint8_t *values = orbit->values, *gates = orbit->state + circuit.variable_count;
    for (size_t i = 0; i < circuit.gate_count; i++)
        gates[i] =
            value_of(values, circuit.gates[i].left) & value_of(values, circuit.gates[i].right);
    for (size_t i = 0; i < circuit.variable_count; i++)
        orbit->next[i] = value_of(values, circuit.next[i]);
    memcpy(orbit->state, orbit->next, circuit.variable_count);
}

bool sl_orbit_go_round(sl_runtime *runtime, sl_orbit *orbit, uint64_t most_steps, uint64_t *length,
                       sl_error **error)
{
    size_t size = orbit->circuit->variable_count;
    memcpy(orbit->landmark, orbit->state, size);
    memcpy(orbit->least, orbit->state, size);
    for (*length = 1; *length <= most_steps; ++*length) {
        sl_orbit_step(orbit);
        if (memcmp(orbit->state, orbit->landmark, size) == 0) {
            memcpy(orbit->state, orbit->least, size);
            return true;
        }
        if (memcmp(orbit->state, orbit->least, size) < 0)
            memcpy(orbit->least, orbit->state, size);
        if ((*length & POLL_MASK) == 0 && !sl_runtime_poll(runtime, error))
            return false;
    }
    *length = 0;
    return true;
}

/* Brent's method: try to go round in each power of two of steps. */
bool sl_orbit_settle(sl_runtime *runtime, sl_orbit *orbit, uint64_t most_steps, uint64_t *length,
                     sl_error **error)
{
    *length = 0;
    for (uint64_t stride = 1; *length == 0 && stride <= most_steps; stride *= 2) {
        if (!sl_orbit_go_round(runtime, orbit, stride, length, error))
            return false;
    }
    return true;
}
