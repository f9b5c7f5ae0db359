/* Trees are compiled for each depth and width, so that their nodes stay in registers. */
#include "engines/rules/code.h"

enum { VECTORS = SL_RULE_LANES / SL_VECTOR_LANES };

typedef struct {
    char *slots;
    uint32_t parity;
    size_t vectors; /* of a slot, that are in use */
} memory;

static inline sl_doubles *slot_at(memory state, sl_operand operand)
{
    return (sl_doubles *)(state.slots + (operand ^ state.parity));
}

static inline sl_doubles mix(sl_doubles share, sl_doubles low, sl_doubles high)
{
    return low + share * (high - low);
}

/* Gives the chance of a coin whose factors start at `factor`, and returns where they end. */
SL_INLINED const sl_operand *multiply_factors(memory state, sl_rule_coin coin,
                                              const sl_operand *factor, sl_doubles *chance)
{
    const sl_operand *complements = factor + coin.plain_count;
    const sl_operand *end = complements + coin.complement_count;
    sl_doubles product[VECTORS];
    if (factor < complements) {
        const sl_doubles *first = slot_at(state, *factor++);
        SL_FOR_UNROLLED(i, state.vectors)
            product[i] = first[i];
    } else {
        SL_FOR_UNROLLED(i, state.vectors)
            product[i] = (sl_doubles){0} + 1;
    }
    for (; factor < complements; factor++) {
        const sl_doubles *value = slot_at(state, *factor);
        SL_FOR_UNROLLED(i, state.vectors)
            product[i] *= value[i];
    }
    for (; factor < end; factor++) {
        const sl_doubles *value = slot_at(state, *factor);
        SL_FOR_UNROLLED(i, state.vectors)
            product[i] -= product[i] * value[i];
    }
    SL_FOR_UNROLLED(i, state.vectors)
        chance[i] = product[i];
    return end;
}

/* What a tree works on. Its sort is known when the kernel is compiled. */
typedef struct {
    const sl_doubles *value;
    const sl_doubles *chances[SL_MOST_COINS];
    const double *numbers;
    size_t vectors;
    bool is_by_lane;
    bool has_one_rate;
} tree_input;

/* The expected value over the first coin, for one pair of lines. */
SL_INLINED sl_doubles mix_pair(const sl_doubles *numbers, size_t pair, bool has_one_rate,
                               sl_doubles chance, sl_doubles x)
{
    const sl_doubles *lines = numbers + 4 * pair;
    if (has_one_rate && pair > 0)
        return (numbers[2] * x + lines[1]) + chance * lines[3];
    return mix(chance, lines[0] * x + lines[1], lines[2] * x + lines[3]);
}

SL_INLINED void mix_lines(sl_doubles *result, const tree_input *tree, size_t depth)
{
    size_t line_count = (size_t)1 << depth;
    size_t lane_number_count = tree->is_by_lane ? 2 * line_count : 0;
    sl_doubles numbers[2 * SL_MOST_LINES];
    SL_FOR_UNROLLED(k, 2 * line_count)
        numbers[k] = tree->numbers[k] - (sl_doubles){0};

    SL_FOR_UNROLLED(i, tree->vectors) {
        SL_FOR_UNROLLED(k, lane_number_count)
            numbers[k] = ((const sl_doubles *)tree->numbers)[k * VECTORS + i];
        sl_doubles x = tree->value[i];
        sl_doubles nodes[SL_MOST_LINES / 2] = {numbers[0] * x + numbers[1]};
        SL_FOR_UNROLLED(k, line_count / 2)
            nodes[k] = mix_pair(numbers, k, tree->has_one_rate, tree->chances[0][i], x);
        SL_FOR_UNROLLED(k, line_count / 4)
            nodes[k] = mix(tree->chances[1][i], nodes[2 * k], nodes[2 * k + 1]);
        result[i] = depth == 3 ? mix(tree->chances[2][i], nodes[0], nodes[1]) : nodes[0];
    }
}

SL_INLINED void run_tree(memory state, const sl_rule_instruction *tree, const double *numbers,
                         size_t depth, bool is_by_lane)
{
    tree_input input = {
        slot_at(state, tree->operands[0]), {NULL}, numbers, state.vectors, is_by_lane};
    sl_doubles products[SL_MOST_COINS][VECTORS];
    const sl_operand *factor = tree->operands + 1;
    SL_FOR_UNROLLED(level, depth) {
        sl_rule_coin coin = tree->coins[level];
        bool fits_registers = depth == 1 || SL_VECTOR_BYTES == 64;
        if (!fits_registers && coin.plain_count == 1 && coin.complement_count == 0) {
            input.chances[level] = slot_at(state, *factor++);
        } else {
            factor = multiply_factors(state, coin, factor, products[level]);
            input.chances[level] = products[level];
        }
    }

    sl_doubles *result = slot_at(state, tree->result);
    if (depth > 1 && tree->has_one_rate) {
        input.has_one_rate = true;
        mix_lines(result, &input, depth);
    } else {
        mix_lines(result, &input, depth);
    }
}

SL_INLINED void run_tree_of_any_depth(memory state, const sl_rule_instruction *tree,
                                      const double *numbers, bool is_by_lane)
{
    if (tree->depth == 1)
        run_tree(state, tree, numbers, 1, is_by_lane);
    else if (tree->depth == 2)
        run_tree(state, tree, numbers, 2, is_by_lane);
    else if (tree->depth == 3)
        run_tree(state, tree, numbers, 3, is_by_lane);
    else
        run_tree(state, tree, numbers, 0, is_by_lane);
}

SL_INLINED void run_arithmetic(memory state, const sl_rule_instruction *instruction,
                               const double *numbers)
{
    const sl_doubles one = (sl_doubles){0} + 1;
    sl_doubles *result = slot_at(state, instruction->result);
    const sl_doubles *x = slot_at(state, instruction->operands[0]);
    const sl_doubles *y = slot_at(state, instruction->operands[1]);
    const sl_doubles *z = slot_at(state, instruction->operands[2]);
    switch (instruction->operation) {
    case SL_OP_MIX:
        SL_FOR_UNROLLED(i, state.vectors)
            result[i] = mix(x[i], y[i], z[i]);
        break;
    case SL_OP_BOTH:
        SL_FOR_UNROLLED(i, state.vectors)
            result[i] = x[i] * y[i];
        break;
    case SL_OP_FIRST_ONLY:
        SL_FOR_UNROLLED(i, state.vectors)
            result[i] = x[i] - x[i] * y[i];
        break;
    case SL_OP_EITHER:
        SL_FOR_UNROLLED(i, state.vectors)
            result[i] = mix(x[i], y[i], one);
        break;
    case SL_OP_MULTIPLY_ADD:
        SL_FOR_UNROLLED(i, state.vectors)
            result[i] = x[i] * y[i] + z[i];
        break;
    case SL_OP_ROUND_TO_ONE:
        SL_FOR_UNROLLED(i, state.vectors)
            result[i] = sl_doubles_select((sl_words)(x[i] > 1 - 1e-14), one, x[i]);
        break;
    default: /* SL_OP_LANE_CHOICE */
        SL_FOR_UNROLLED(i, state.vectors)
            result[i] =
                sl_doubles_select((sl_words)(((const sl_doubles *)numbers)[i] > 0), y[i], x[i]);
    }
}

SL_INLINED void run_program(const sl_rule_machine *machine, memory state)
{
    const double *numbers = machine->numbers;
    const sl_rule_instruction *end = machine->instructions + machine->instruction_count;
    for (const sl_rule_instruction *next = machine->instructions; next < end; next++) {
        if (next->operation == SL_OP_TREE)
            run_tree_of_any_depth(state, next, numbers + next->lines, false);
        else if (next->operation == SL_OP_LANE_TREE)
            run_tree_of_any_depth(state, next, numbers + next->lines, true);
        else
            run_arithmetic(state, next, numbers + next->lines);
    }
}

void SL_KERNEL(sl_rule_step)(const sl_rule_machine *machine, uint32_t parity)
{
    if (machine->lane_count <= SL_VECTOR_LANES)
        run_program(machine, (memory){machine->slots, parity, 1});
    else
        run_program(machine, (memory){machine->slots, parity, VECTORS});
}

void SL_KERNEL(sl_rule_broadcast)(const sl_rule_machine *machine, uint32_t parity,
                                  const double *unperturbed)
{
    memory state = {machine->slots, parity};
    for (size_t k = 0; k < machine->broadcast_count; k++) {
        sl_rule_copy copy = machine->broadcasts[k];
        sl_doubles *slot = slot_at(state, copy.to);
        sl_doubles value = (sl_doubles){0} + unperturbed[copy.from];
        SL_FOR_UNROLLED(i, VECTORS)
            slot[i] = value;
    }
}
