/*
 * Lanes that have the same rules share one update, whatever their numbers. Added or removed rules
 * make variants, each with its own update, and every lane takes the result of its own. An added
 * rule whose source no other rule reads is independent of them, so one variant serves all such
 * sources, which are gathered into one slot.
 */
#include "engines/rules/target.h"

#include "engines/rules/lines.h"

typedef struct {
    sl_target *target;
    const sl_outline *outline;
    size_t variable;
    sl_settings *lanes;
    size_t lane_count;
} preparation;

typedef struct {
    const sl_settings *stand_ins[SL_RULE_LANES]; /* of each lane: its own, if it is a member */
    bool is_member[SL_RULE_LANES];
    bool has_equal_numbers;
} variant;

void sl_target_init(sl_target *target)
{
    *target = (sl_target){
        .instructions = g_array_new(FALSE, FALSE, sizeof(sl_rule_instruction)),
        .numbers = g_array_new(FALSE, FALSE, sizeof(double)),
        .holds = g_array_new(FALSE, FALSE, sizeof(sl_lane_hold)),
    };
}

void sl_target_clear(sl_target *target)
{
    g_array_unref(target->instructions);
    g_array_unref(target->numbers);
    g_array_unref(target->holds);
}

static bool reads(const sl_move *move, size_t source)
{
    if (move->condition == NULL)
        return move->source == source;
    for (size_t i = 0; i < move->condition->count; i++) {
        const sl_term *term = &move->condition->terms[i];
        if (term->kind == SL_TERM_VARIABLE && term->variable == source)
            return true;
    }
    return false;
}

/* Gives the last rule of a lane, if it is an added and independent one, the gather as its source.
 */
static void gather_source(const preparation *work, size_t lane)
{
    const sl_settings *settings = &work->lanes[lane];
    size_t count = settings->moves->len;
    if (count == 0 || sl_settings_move(settings, count - 1)->condition != NULL)
        return;
    sl_move *added = sl_settings_move(settings, count - 1);
    for (size_t i = 0; i + 1 < count; i++)
        if (reads(sl_settings_move(settings, i), added->source))
            return;

    sl_target *target = work->target;
    for (size_t other = 0; !target->has_gather && other < SL_RULE_LANES; other++)
        target->gathered[other] = SL_ALWAYS;
    target->has_gather = true;
    target->gathered[lane] = added->source;
    added->source = sl_model_variable_count(work->outline->model);
}

static bool has_same_rules(const sl_settings *left, const sl_settings *right)
{
    if (left->moves->len != right->moves->len)
        return false;
    for (size_t i = 0; i < left->moves->len; i++)
        if (sl_settings_move(left, i)->condition != sl_settings_move(right, i)->condition ||
            sl_settings_move(left, i)->source != sl_settings_move(right, i)->source)
            return false;
    return true;
}

static bool has_rules_of_model(const preparation *work, const sl_settings *settings)
{
    const GArray *rules = work->outline->interactions[work->variable].rules;
    if (settings->moves->len != rules->len)
        return false;
    for (size_t i = 0; i < rules->len; i++)
        if (sl_settings_move(settings, i)->condition !=
            sl_model_rule(work->outline->model, g_array_index(rules, size_t, i))->condition)
            return false;
    return true;
}

static bool has_same_numbers(const sl_settings *left, const sl_settings *right)
{
    for (size_t i = 0; i < left->moves->len; i++)
        if (sl_settings_move(left, i)->rate != sl_settings_move(right, i)->rate ||
            sl_settings_move(left, i)->towards != sl_settings_move(right, i)->towards)
            return false;
    return left->decay == right->decay && left->initial == right->initial;
}

static double *add_numbers(sl_target *target, size_t count)
{
    g_array_set_size(target->numbers, target->numbers->len + (guint)count);
    return &g_array_index(target->numbers, double, target->numbers->len - count);
}

/* The first temporary is kept for the result of the variants so far. */
static void add_update(const preparation *work, const variant *lanes, const sl_update *update)
{
    sl_target *target = work->target;
    for (size_t i = 0; i < update->instructions->len; i++) {
        sl_rule_instruction instruction =
            g_array_index(update->instructions, sl_rule_instruction, i);
        instruction.result++;
        for (size_t k = 0; k < instruction.operand_count; k++)
            instruction.operands[k] += (instruction.operands[k] & SL_TEMPORARY) != 0;
        sl_lines_append(target->numbers, &instruction, update, lanes->stand_ins,
                        lanes->has_equal_numbers ? 1 : SL_RULE_LANES);
        g_array_append_val(target->instructions, instruction);
    }
    target->temporary_count = MAX(target->temporary_count, update->temporary_count + 1);
}

static sl_update *compile_variant(const preparation *work, const sl_settings *settings,
                                  sl_error **error)
{
    g_autoptr(GPtrArray) added = g_ptr_array_new_with_free_func((GDestroyNotify)sl_formula_free);
    g_autoptr(GPtrArray) conditions = g_ptr_array_new();
    for (size_t i = 0; i < settings->moves->len; i++) {
        const sl_move *move = sl_settings_move(settings, i);
        sl_formula *condition = (sl_formula *)move->condition;
        if (condition == NULL) {
            condition = sl_formula_new();
            if (move->source == SL_ALWAYS)
                sl_formula_push_constant(condition, true);
            else
                sl_formula_push_variable(condition, move->source);
            g_ptr_array_add(added, condition);
        }
        g_ptr_array_add(conditions, condition);
    }
    return sl_outline_compile(work->outline, work->variable, conditions, error);
}

/* Makes the first temporary take the last result in the lanes of a variant. */
static void choose_lanes(sl_target *target, const variant *lanes, bool is_first)
{
    sl_rule_instruction *last =
        &g_array_index(target->instructions, sl_rule_instruction, target->instructions->len - 1);
    if (is_first) {
        last->result = SL_TEMPORARY;
        return;
    }
    sl_rule_instruction choice = {
        .operation = SL_OP_LANE_CHOICE,
        .operand_count = 3,
        .result = SL_TEMPORARY,
        .lines = target->numbers->len,
        .operands = {SL_TEMPORARY, last->result, SL_TEMPORARY},
    };
    g_array_append_val(target->instructions, choice);
    double *shares = add_numbers(target, SL_RULE_LANES);
    for (size_t lane = 0; lane < SL_RULE_LANES; lane++)
        shares[lane] = lanes->is_member[lane];
}

/* Adds the variant of lane `first`, and marks all of its lanes as done. */
static bool add_variant(const preparation *work, size_t first, bool *is_done, sl_error **error)
{
    const sl_settings *settings = &work->lanes[first];
    variant lanes = {.has_equal_numbers = true};
    for (size_t lane = 0; lane < SL_RULE_LANES; lane++) {
        bool is_member = lane < work->lane_count && !is_done[lane] &&
                         has_same_rules(&work->lanes[lane], settings);
        lanes.is_member[lane] = is_member;
        lanes.stand_ins[lane] = &work->lanes[is_member ? lane : first];
        lanes.has_equal_numbers &= !is_member || has_same_numbers(&work->lanes[lane], settings);
        is_done[lane] |= is_member;
    }

    const sl_outline_entry *interaction = &work->outline->interactions[work->variable];
    bool is_as_in_model = has_rules_of_model(work, settings);
    g_autoptr(sl_update) own = is_as_in_model ? NULL : compile_variant(work, settings, error);
    if (!is_as_in_model && own == NULL)
        return false;
    add_update(work, &lanes, is_as_in_model ? interaction->update : own);
    choose_lanes(work->target, &lanes, first == 0);
    return true;
}

static void take_lanes(const preparation *work)
{
    sl_target *target = work->target;
    for (size_t lane = 0; lane < work->lane_count; lane++) {
        const sl_settings *settings = &work->lanes[lane];
        g_array_append_vals(target->holds, settings->holds->data, settings->holds->len);
        if (work->lane_count > 1)
            gather_source(work, lane);
    }
    for (size_t lane = 0; lane < SL_RULE_LANES; lane++)
        target->initial[lane] = work->lanes[lane < work->lane_count ? lane : 0].initial;
}

bool sl_target_prepare(sl_target *target, const sl_outline *outline, size_t variable,
                       sl_settings *lanes, size_t lane_count, sl_error **error)
{
    g_array_set_size(target->instructions, 0);
    g_array_set_size(target->numbers, 0);
    g_array_set_size(target->holds, 0);
    target->temporary_count = 0;
    target->has_gather = false;
    target->is_same_in_all_lanes = lane_count == 1;

    preparation work = {target, outline, variable, lanes, lane_count};
    take_lanes(&work);
    bool is_done[SL_RULE_LANES] = {false};
    for (size_t lane = 0; lane < lane_count; lane++)
        if (!is_done[lane] && !add_variant(&work, lane, is_done, error))
            return false;
    return true;
}
