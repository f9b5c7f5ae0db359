#include "engines/rules/lines.h"

static void evaluate_line(const sl_update *update, const sl_update_line *line,
                          const sl_settings *settings, double *slope, double *offset)
{
    if (line->is_fixed || line->rule_count == 0) {
        *slope = line->is_fixed ? line->slope : 1 - settings->decay;
        *offset = line->is_fixed ? line->offset : settings->decay * settings->initial;
        return;
    }
    /* Means are taken around the first rule, so that equal numbers have exactly that mean. */
    const uint32_t *active = &g_array_index(update->active_rules, uint32_t, line->first_rule);
    const sl_move *first = sl_settings_move(settings, active[0]);
    double rates = 0;
    double gains = 0;
    for (size_t i = 1; i < line->rule_count; i++) {
        const sl_move *move = sl_settings_move(settings, active[i]);
        rates += move->rate - first->rate;
        gains += move->rate * move->towards - first->rate * first->towards;
    }
    *slope = 1 - (first->rate + rates / line->rule_count);
    *offset = first->rate * first->towards + gains / line->rule_count;
}

static bool lanes_are_equal(const double *numbers, size_t slot_count)
{
    for (size_t i = 0; i < slot_count * SL_RULE_LANES; i++)
        if (numbers[i] != numbers[i - i % SL_RULE_LANES])
            return false;
    return true;
}

/* Gives a tree the cheaper form, if its rules have one rate. Each number has `width` lanes. */
static bool turn_into_shifts(double *numbers, size_t line_count, size_t width)
{
    for (size_t line = 2; line < line_count; line++)
        for (size_t lane = 0; lane < width; lane++)
            if (numbers[2 * line * width + lane] != numbers[2 * width + lane])
                return false;
    for (size_t line = 3; line < line_count; line += 2)
        for (size_t lane = 0; lane < width; lane++)
            numbers[(2 * line + 1) * width + lane] -= numbers[(2 * line - 1) * width + lane];
    return true;
}

void sl_lines_append(GArray *numbers, sl_rule_instruction *instruction, const sl_update *update,
                     const sl_settings *const *lanes, size_t width)
{
    size_t line_count = sl_rule_line_count(instruction);
    double own[2 * SL_MOST_LINES * SL_RULE_LANES];
    for (size_t i = 0; i < line_count; i++) {
        const sl_update_line *line =
            &g_array_index(update->lines, sl_update_line, instruction->lines + i);
        for (size_t lane = 0; lane < width; lane++)
            evaluate_line(update, line, lanes[lane], &own[2 * i * width + lane],
                          &own[(2 * i + 1) * width + lane]);
    }

    instruction->has_one_rate = turn_into_shifts(own, line_count, width);
    instruction->lines = numbers->len;
    if (width > 1 && !lanes_are_equal(own, 2 * line_count)) {
        instruction->operation = SL_OP_LANE_TREE;
        g_array_append_vals(numbers, own, (guint)(2 * line_count * width));
        return;
    }
    for (size_t i = 0; i < 2 * line_count; i++)
        g_array_append_val(numbers, own[i * width]);
}
