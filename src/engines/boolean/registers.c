#include "engines/boolean/registers.h"

#include "model/boolean.h"

typedef struct {
    const sl_model *model;
    const sl_holds *holds;
    bool has_stimuli;
    sl_registers *registers;
} planner;

static sl_chain add_chain(planner *self, sl_register_kind kind, size_t gene, uint32_t length)
{
    uint32_t first = (uint32_t)sl_model_variable_count(self->model) + self->registers->cells->len;
    for (uint32_t depth = 1; depth <= length; depth++) {
        sl_register cell = {kind, (uint32_t)gene, depth};
        g_array_append_val(self->registers->cells, cell);
    }
    return (sl_chain){first, length};
}

static void add_gene_registers(planner *self, size_t gene, bool is_read, uint32_t lag)
{
    const uint32_t *steps = sl_model_variable(self->model, gene)->timing.steps;
    sl_gene_registers *own = &self->registers->genes[gene];
    sl_holds holds = self->holds[gene];
    if (holds.value != SL_HOLD_NONE)
        return;

    own->stimulus = add_chain(self, SL_REGISTER_STIMULUS, gene, self->has_stimuli);
    if (holds.protein == SL_HOLD_NONE && (is_read || self->has_stimuli)) {
        own->past_mrna = add_chain(self, SL_REGISTER_PAST_MRNA, gene,
                                   steps[SL_TIMING_TRANSLATION] + steps[SL_TIMING_PROTEIN] - 1);
        own->past_protein = add_chain(self, SL_REGISTER_PAST_PROTEIN, gene, lag);
    }
    if (sl_model_variable(self->model, gene)->function != NULL)
        own->transcripts = add_chain(self, SL_REGISTER_TRANSCRIPT, gene,
                                     steps[SL_TIMING_TRANSCRIPTION] + steps[SL_TIMING_MRNA] - 2);
    if (steps[SL_TIMING_LIMIT] > 0)
        own->ages = add_chain(self, SL_REGISTER_AGE, gene, MAX(steps[SL_TIMING_LIMIT] - 1, 1));
}

static void add_registers(planner *self)
{
    size_t count = sl_model_variable_count(self->model);
    g_autofree bool *is_read = g_new0(bool, count);
    g_autofree uint32_t *lags = g_new(uint32_t, count);
    sl_model_longest_lags(self->model, lags);

    uint32_t last_time = 0; /* that the clock must tell from all earlier ones */
    for (size_t gene = 0; gene < count; gene++) {
        const sl_formula *function = sl_model_variable(self->model, gene)->function;
        for (size_t i = 0; function != NULL && i < function->count; i++) {
            if (function->terms[i].kind == SL_TERM_VARIABLE)
                is_read[function->terms[i].variable] = true;
            if (function->terms[i].kind == SL_TERM_TIME)
                last_time = MAX(last_time, function->terms[i].bound);
        }
    }
    for (size_t gene = 0; gene < count; gene++) {
        add_gene_registers(self, gene, is_read[gene], lags[gene]);
        if (self->registers->genes[gene].ages.length > 0)
            last_time = MAX(last_time, 1);
    }
    if (last_time > 0)
        self->registers->clock = add_chain(self, SL_REGISTER_CLOCK, 0, g_bit_storage(last_time));
}

sl_registers *sl_registers_new(const sl_model *model, const sl_holds *holds, bool has_stimuli)
{
    sl_registers *registers = g_new0(sl_registers, 1);
    registers->cells = g_array_new(FALSE, FALSE, sizeof(sl_register));
    registers->genes = g_new0(sl_gene_registers, sl_model_variable_count(model));
    add_registers(&(planner){model, holds, has_stimuli, registers});
    return registers;
}

void sl_registers_free(sl_registers *registers)
{
    g_array_unref(registers->cells);
    g_free(registers->genes);
    g_free(registers);
}
