#include "engines/rules/program.h"

#include <string.h>

enum { IS_CHANGED = 1, CAN_DIFFER = 2, HAS_SLOT = 4 };
enum { PAIR_BYTES = 2 * SL_RULE_SLOT_BYTES };

static const sl_model *model_of(const sl_rule_program *program)
{
    return program->library->outline->model;
}

static void free_target(void *target)
{
    sl_target_clear(target);
    g_free(target);
}

sl_rule_program *sl_rule_program_new(const sl_rule_library *library)
{
    const sl_model *model = library->outline->model;
    sl_rule_program *program = g_new(sl_rule_program, 1);
    *program = (sl_rule_program){
        .computed = g_array_new(FALSE, FALSE, sizeof(sl_computed)),
        .held = g_array_new(FALSE, FALSE, sizeof(size_t)),
        .from_slots = g_array_new(FALSE, FALSE, sizeof(sl_rule_copy)),
        .from_unperturbed = g_array_new(FALSE, FALSE, sizeof(sl_rule_copy)),
        .slot_of = g_new(uint32_t, sl_model_variable_count(model)),
        .library = library,
        .marks = g_new(guint8, sl_model_variable_count(model)),
        .queue = g_array_new(FALSE, FALSE, sizeof(size_t)),
        .own_targets = g_ptr_array_new_with_free_func(free_target),
        .instructions = g_array_new(FALSE, FALSE, sizeof(sl_rule_instruction)),
        .broadcasts = g_array_new(FALSE, FALSE, sizeof(sl_rule_copy)),
    };
    sl_lane_changes_init(&program->lanes, model);
    for (size_t lane = 0; lane < SL_RULE_LANES; lane++)
        sl_settings_init(&program->settings[lane]);
    return program;
}

void sl_rule_program_free(sl_rule_program *program)
{
    for (size_t lane = 0; lane < SL_RULE_LANES; lane++)
        sl_settings_clear(&program->settings[lane]);
    sl_lane_changes_clear(&program->lanes);
    g_aligned_free(program->machine.slots);
    g_array_unref(program->computed);
    g_array_unref(program->held);
    g_array_unref(program->from_slots);
    g_array_unref(program->from_unperturbed);
    g_array_unref(program->queue);
    g_array_unref(program->instructions);
    g_array_unref(program->broadcasts);
    g_ptr_array_unref(program->own_targets);
    g_free(program->slot_of);
    g_free(program->marks);
    g_free(program);
}

static void mark(sl_rule_program *program, size_t variable, guint8 marks)
{
    if (!(program->marks[variable] & CAN_DIFFER))
        g_array_append_val(program->queue, variable);
    program->marks[variable] |= marks;
}

static bool uses_any(const sl_quantity *quantity, const bool *parameters)
{
    for (size_t i = 0; i < quantity->count; i++)
        if (quantity->terms[i].operation == SL_QUANTITY_PARAMETER &&
            parameters[quantity->terms[i].parameter])
            return true;
    return false;
}

static void mark_users_of_parameters(sl_rule_program *program)
{
    const sl_model *model = model_of(program);
    const sl_lane_changes *lanes = &program->lanes;
    const sl_lane_changes *base = &program->library->outline->base_changes;
    g_autofree bool *differs = g_new0(bool, model->parameters->len);
    bool any_differs = false;
    bool decay_differs = false;
    for (size_t lane = 0; lane < lanes->lane_count; lane++) {
        decay_differs |= lanes->decay[lane] != base->decay[0];
        for (size_t i = 0; i < model->parameters->len; i++) {
            differs[i] |= lanes->parameters[lane][i] != base->parameters[0][i];
            any_differs |= differs[i];
        }
    }
    if (!any_differs && !decay_differs)
        return;

    for (size_t i = 0; i < sl_model_variable_count(model); i++)
        if (decay_differs || uses_any(sl_model_variable(model, i)->initial, differs))
            mark(program, i, IS_CHANGED | CAN_DIFFER);
    for (size_t i = 0; i < model->fixes->len; i++)
        if (uses_any(sl_model_fix(model, i)->value, differs))
            mark(program, sl_model_fix(model, i)->variable, IS_CHANGED | CAN_DIFFER);
    for (size_t i = 0; i < model->rules->len; i++) {
        const sl_rule *rule = sl_model_rule(model, i);
        if (uses_any(rule->rate, differs) || uses_any(rule->towards, differs))
            mark(program, rule->target, IS_CHANGED | CAN_DIFFER);
    }
}

static void mark_what_can_differ(sl_rule_program *program)
{
    memset(program->marks, program->library->unperturbed == NULL ? CAN_DIFFER : 0,
           sl_model_variable_count(model_of(program)));
    g_array_set_size(program->queue, 0);
    mark_users_of_parameters(program);
    const GArray *changes = program->lanes.changes;
    for (size_t i = 0; i < changes->len; i++)
        mark(program, g_array_index(changes, sl_lane_change, i).variable, IS_CHANGED | CAN_DIFFER);

    for (size_t next = 0; next < program->queue->len; next++) {
        size_t variable = g_array_index(program->queue, size_t, next);
        const GArray *dependents = program->library->unperturbed->interactions[variable].dependents;
        for (size_t i = 0; i < dependents->len; i++)
            mark(program, g_array_index(dependents, size_t, i), CAN_DIFFER);
    }
}

static uint32_t new_slot(sl_rule_program *program)
{
    return PAIR_BYTES * program->slot_count++;
}

/* Gives a variable a slot, and sees to it that the slot gets filled. */
static uint32_t need(sl_rule_program *program, size_t variable)
{
    if (program->marks[variable] & HAS_SLOT)
        return program->slot_of[variable];
    program->marks[variable] |= HAS_SLOT;
    program->slot_of[variable] = new_slot(program);

    sl_rule_copy broadcast = {(uint32_t)variable, program->slot_of[variable]};
    if (program->marks[variable] & CAN_DIFFER)
        g_array_append_val(program->queue, variable);
    else
        g_array_append_val(program->broadcasts, broadcast);
    return program->slot_of[variable];
}

static const sl_target *shared_target(const sl_rule_program *program, size_t variable)
{
    const sl_target *whole = &program->library->targets[variable];
    if (program->library->unperturbed == NULL)
        return whole;
    const sl_unperturbed_entry *entry = &program->library->unperturbed->interactions[variable];
    for (size_t i = 0; i < entry->still_sources->len; i++)
        if (program->marks[g_array_index(entry->still_sources, size_t, i)] & CAN_DIFFER)
            return whole;
    return entry->still_sources->len > 0 ? &entry->lean_target : whole;
}

static const sl_target *target_for(sl_rule_program *program, size_t variable, sl_error **error)
{
    if (!(program->marks[variable] & IS_CHANGED))
        return shared_target(program, variable);

    if (program->own_target_count == program->own_targets->len) {
        sl_target *fresh = g_new(sl_target, 1);
        sl_target_init(fresh);
        g_ptr_array_add(program->own_targets, fresh);
    }
    sl_target *target = g_ptr_array_index(program->own_targets, program->own_target_count++);
    const sl_outline *outline = program->library->outline;
    sl_settings_resolve_lanes(program->settings, outline, variable, &program->lanes);
    bool is_prepared = sl_target_prepare(target, outline, variable, program->settings,
                                         program->lanes.lane_count, error);
    return is_prepared ? target : NULL;
}

static uint32_t add_gather(sl_rule_program *program, const sl_target *target)
{
    uint32_t slot = new_slot(program);
    for (size_t lane = 0; lane < SL_RULE_LANES; lane++) {
        size_t source = target->gathered[lane];
        uint32_t lane_offset = (uint32_t)(lane * sizeof(double));
        if (source == SL_ALWAYS)
            continue;
        bool can_differ = program->marks[source] & CAN_DIFFER;
        sl_rule_copy copy = {can_differ ? need(program, source) + lane_offset : (uint32_t)source,
                             slot + lane_offset};
        g_array_append_val(can_differ ? program->from_slots : program->from_unperturbed, copy);
    }
    return slot;
}

/* Works back from the watched variables to all that they need. */
static bool collect_targets(sl_rule_program *program, sl_error **error)
{
    size_t variable_count = sl_model_variable_count(model_of(program));
    for (size_t next = 0; next < program->queue->len; next++) {
        size_t variable = g_array_index(program->queue, size_t, next);
        const sl_target *target = target_for(program, variable, error);
        if (target == NULL)
            return false;
        sl_computed computed = {.target = target, .slot = program->slot_of[variable]};
        if (target->has_gather)
            computed.gather_slot = add_gather(program, target);
        if (target->holds->len > 0)
            g_array_append_val(program->held, next);
        g_array_append_val(program->computed, computed);

        const sl_rule_instruction *code = (const sl_rule_instruction *)target->instructions->data;
        for (size_t i = 0; i < target->instructions->len; i++)
            for (size_t k = 0; k < code[i].operand_count; k++)
                if (code[i].operands[k] < variable_count)
                    need(program, code[i].operands[k]);
    }
    return true;
}

/* Slots come first, then the temporaries, then the numbers. */
static bool make_room(sl_rule_program *program, sl_error **error)
{
    size_t temporary_count = 0;
    size_t instruction_count = program->held->len;
    size_t number_count = (2 * program->held->len + 1) * SL_RULE_LANES;
    for (size_t i = 0; i < program->computed->len; i++) {
        const sl_target *target = g_array_index(program->computed, sl_computed, i).target;
        temporary_count = MAX(temporary_count, target->temporary_count);
        instruction_count += target->instructions->len;
        number_count += target->numbers->len;
    }
    size_t slot_bytes = (program->slot_count + temporary_count) * PAIR_BYTES;
    size_t size = slot_bytes + number_count * sizeof(double);
    if (size > G_MAXINT)
        return sl_fail(error, SL_ERROR_LIMIT, "%s is too large to run; watch fewer interactions",
                       model_of(program)->origin);

    if (size > program->memory_size) {
        g_aligned_free(program->machine.slots);
        program->memory_size = size + size / 4;
        program->machine.slots = g_aligned_alloc(1, program->memory_size, SL_VECTOR_ALIGNMENT);
    }
    program->numbers = (double *)(program->machine.slots + slot_bytes);
    program->lane_numbers_end = 0;
    program->shared_numbers_start = number_count;
    g_array_set_size(program->instructions, (guint)instruction_count);
    return true;
}

/* Numbers by lane fill the room from its start, which keeps them aligned; others from its end. */
static uint32_t place_numbers(sl_rule_program *program, const sl_rule_instruction *instruction,
                              const double *numbers)
{
    size_t count = sl_rule_number_count(instruction);
    size_t place = count >= SL_RULE_LANES ? (program->lane_numbers_end += count) - count
                                          : (program->shared_numbers_start -= count);
    if (numbers != NULL)
        memcpy(program->numbers + place, numbers, count * sizeof *numbers);
    return (uint32_t)place;
}

/* Temporaries take the half of each pair that is written, so no store aliases an old value. */
static uint32_t offset_of(const sl_rule_program *program, const sl_computed *computed,
                          sl_operand operand)
{
    if (operand & SL_TEMPORARY)
        return (program->slot_count + (operand & ~SL_TEMPORARY)) * PAIR_BYTES + SL_RULE_SLOT_BYTES;
    return operand < sl_model_variable_count(model_of(program)) ? program->slot_of[operand]
                                                                : computed->gather_slot;
}

static sl_rule_instruction *link_target(sl_rule_program *program, sl_computed *computed,
                                        sl_rule_instruction *linked)
{
    const sl_target *target = computed->target;
    for (size_t i = 0; i < target->instructions->len; i++, linked++) {
        *linked = g_array_index(target->instructions, sl_rule_instruction, i);
        linked->result = offset_of(program, computed, linked->result);
        for (size_t k = 0; k < linked->operand_count; k++)
            linked->operands[k] = offset_of(program, computed, linked->operands[k]);
        linked->lines =
            place_numbers(program, linked, &g_array_index(target->numbers, double, linked->lines));
    }
    if (target->holds->len > 0) {
        *linked = (sl_rule_instruction){SL_OP_LANE_TREE, 1, .operands = {linked[-1].result}};
        linked->lines = computed->hold_numbers = place_numbers(program, linked, NULL);
        linked++;
    }
    linked[-1].result = computed->slot ^ SL_RULE_SLOT_BYTES;
    return linked;
}

bool sl_rule_program_link(sl_rule_program *program, const sl_scenario *const *scenarios,
                          size_t count, const size_t *watched, size_t watched_count,
                          sl_error **error)
{
    sl_lane_changes_load(&program->lanes, program->library->outline->base, scenarios, count);
    mark_what_can_differ(program);

    GArray *lists[] = {program->queue,      program->computed,   program->held,
                       program->from_slots, program->broadcasts, program->from_unperturbed};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        g_array_set_size(lists[i], 0);
    program->slot_count = 0;
    program->own_target_count = 0;
    for (size_t i = 0; i < watched_count; i++)
        need(program, watched[i]);
    if (!collect_targets(program, error) || !make_room(program, error))
        return false;

    sl_rule_instruction *linked = (sl_rule_instruction *)program->instructions->data;
    program->machine.instructions = linked;
    for (size_t i = 0; i < program->computed->len; i++)
        linked = link_target(program, &g_array_index(program->computed, sl_computed, i), linked);
    program->machine.instruction_count = program->instructions->len;
    program->machine.numbers = program->numbers;
    program->machine.broadcasts = (const sl_rule_copy *)program->broadcasts->data;
    program->machine.broadcast_count = program->broadcasts->len;
    return true;
}
