#include "engines/fuzzy/step.h"

/* `vectors` is always a constant, so that arrays of this many live in registers. */
enum { MOST_VECTORS = SL_FUZZY_LANES / SL_VECTOR_LANES };

SL_INLINED sl_doubles vector_of(const sl_fuzzy_setting *setting, size_t index)
{
    return ((const sl_doubles *)setting->lane)[index];
}

/* Compilers turn these loops into the processor's minimum and maximum. */
SL_INLINED sl_doubles minimum(sl_doubles left, sl_doubles right)
{
    for (int lane = 0; lane < SL_VECTOR_LANES; lane++)
        left[lane] = left[lane] < right[lane] ? left[lane] : right[lane];
    return left;
}

SL_INLINED sl_doubles maximum(sl_doubles left, sl_doubles right)
{
    for (int lane = 0; lane < SL_VECTOR_LANES; lane++)
        left[lane] = left[lane] > right[lane] ? left[lane] : right[lane];
    return left;
}

/* For exponents that are not whole, or differ between lanes. */
static __attribute__((noinline)) void raise_lanes(const double *bases, size_t width,
                                                  double exponent, const sl_fuzzy_transfer *varied,
                                                  sl_fuzzy_setting *powers)
{
    for (size_t lane = 0; lane < width; lane++) {
        double own = varied != NULL ? varied->exponent.lane[lane] : exponent;
        powers->lane[lane] = bases[lane] > 0 ? pow(bases[lane], own) : 0;
    }
}

SL_INLINED void transfer(const sl_fuzzy_operation *operation, const sl_fuzzy_transfer *varied,
                         const sl_doubles *source, sl_doubles *values, size_t vectors)
{
    const sl_hill *hill = &operation->hill;
    int whole = varied == NULL || varied->has_one_exponent ? operation->whole_exponent : 0;
    if (whole == 2) {
        SL_FOR_UNROLLED(i, vectors)
            values[i] *= values[i];
    } else if (whole > 0) {
        for (int factor = 1; factor < whole; factor++) {
            SL_FOR_UNROLLED(i, vectors)
                values[i] *= source[i];
        }
    } else {
        sl_fuzzy_setting powers;
        raise_lanes((const double *)source, vectors * SL_VECTOR_LANES, hill->exponent, varied,
                    &powers);
        SL_FOR_UNROLLED(i, vectors)
            values[i] = vector_of(&powers, i);
    }

    if (varied == NULL) {
        SL_FOR_UNROLLED(i, vectors)
            values[i] = SL_HILL_OF_POWER(values[i], hill->scale, hill->threshold);
    } else {
        SL_FOR_UNROLLED(i, vectors)
            values[i] = SL_HILL_OF_POWER(values[i], vector_of(&varied->scale, i),
                                         vector_of(&varied->threshold, i));
    }
}

SL_INLINED void operate(const sl_fuzzy_state *state, const sl_fuzzy_operation *operation,
                        sl_doubles *result, size_t vectors)
{
    sl_doubles *rows = (sl_doubles *)state->rows;
    const sl_doubles *source = rows + operation->source * vectors;
    sl_doubles values[MOST_VECTORS];
    SL_FOR_UNROLLED(i, vectors)
        values[i] = source[i];
    if (operation->transfer != SL_FUZZY_NONE)
        transfer(operation, state->transfers[operation->transfer], source, values, vectors);
    if (operation->is_negated) {
        SL_FOR_UNROLLED(i, vectors)
            values[i] = 1 - values[i];
    }

    if (operation->join == SL_FUZZY_BEGIN) {
        SL_FOR_UNROLLED(i, vectors)
            result[i] = values[i];
    } else if (operation->join == SL_FUZZY_AND) {
        SL_FOR_UNROLLED(i, vectors)
            result[i] = minimum(result[i], values[i]);
    } else {
        SL_FOR_UNROLLED(i, vectors)
            result[i] = maximum(result[i], values[i]);
    }
    if (operation->target != SL_FUZZY_NONE) {
        SL_FOR_UNROLLED(i, vectors)
            rows[operation->target * vectors + i] = result[i];
    }
}

/* Rounding may take a transfer a hair past 1, which the minimum undoes. */
SL_INLINED void control(const sl_fuzzy_controls *controls, sl_doubles *result, size_t vectors)
{
    if (controls == NULL) {
        SL_FOR_UNROLLED(i, vectors)
            result[i] = minimum(result[i], (sl_doubles){0} + 1);
        return;
    }
    SL_FOR_UNROLLED(i, vectors) {
        sl_doubles capped = minimum(result[i], vector_of(&controls->most, i));
        result[i] =
            vector_of(&controls->activity, i) * maximum(capped, vector_of(&controls->least, i));
    }
}

SL_INLINED bool differ(const sl_doubles *left, const sl_doubles *right, size_t vectors)
{
    if (left[0][0] != right[0][0])
        return true; /* the usual case, which needs no slow reduction over the lanes */
    sl_words differences = {0};
    SL_FOR_UNROLLED(i, vectors)
        differences |= (sl_words)left[i] ^ (sl_words)right[i];
    uint64_t any = 0;
    for (int lane = 0; lane < SL_VECTOR_LANES; lane++)
        any |= differences[lane];
    return any != 0;
}

SL_INLINED size_t step(sl_fuzzy_state state, const uint32_t *due, size_t count, bool is_start,
                       uint32_t *changed, size_t vectors)
{
    const sl_fuzzy_operation *operations = (sl_fuzzy_operation *)state.program->operations->data;
    const sl_fuzzy_variable *variables = state.program->variables;
    sl_doubles *rows = (sl_doubles *)state.rows, *next = (sl_doubles *)state.next;
    size_t changed_count = 0;
    for (size_t index = 0; index < count; index++) {
        uint32_t variable = due[index];
        sl_doubles result[MOST_VECTORS];
        SL_FOR_UNROLLED(i, vectors)
            result[i] = rows[variables[variable].initial_row * vectors + i];
        uint32_t end = is_start ? 0 : variables[variable + 1].first_operation;
        for (uint32_t at = variables[variable].first_operation; at < end; at++)
            operate(&state, &operations[at], result, vectors);
        control(state.controls[variable], result, vectors);

        if (differ(result, rows + variable * vectors, vectors)) {
            SL_FOR_UNROLLED(i, vectors)
                next[changed_count * vectors + i] = result[i];
            changed[changed_count++] = variable;
        }
    }
    for (size_t index = 0; index < changed_count; index++) {
        sl_doubles *row = rows + changed[index] * vectors;
        SL_FOR_UNROLLED(i, vectors)
            row[i] = next[index * vectors + i];
    }
    return changed_count;
}

size_t SL_KERNEL(sl_fuzzy_step)(const sl_fuzzy_state *state, const uint32_t *due, size_t count,
                                bool is_start, uint32_t *changed)
{
    if (state->width == SL_FUZZY_LANES)
        return step(*state, due, count, is_start, changed, MOST_VECTORS);
    return step(*state, due, count, is_start, changed, SL_FUZZY_FEW_LANES / SL_VECTOR_LANES);
}
