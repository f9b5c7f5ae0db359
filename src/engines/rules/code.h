/* The instructions of the rule engine. Each works on one value of every scenario in a batch. */
#pragma once

#include <stdint.h>

#include "base/lanes.h"

/* Enough to hide the cost of dispatch, and few enough to keep a model in the nearest cache. */
enum { SL_RULE_LANES = 32, SL_RULE_SLOT_BYTES = SL_RULE_LANES * sizeof(double) };

/*
 * With the operands x, y and z. Values stay within 0..1, and those that are exactly 0 or 1 stay
 * exact.
 *
 * A tree throws up to three independent coins, and has a line, slope * x + offset, for each
 * outcome; the first coin is the lowest bit of a line's number. It gives the expected value. Most
 * interactions need only this one instruction, which keeps dispatch and memory traffic low.
 *
 * Where its rules have one rate, as most do, all lines but the first have one slope. In every pair
 * of lines but the first, the second offset is then given as a shift from the first.
 */
typedef enum {
    SL_OP_TREE,
    SL_OP_LANE_TREE,    /* a tree that has other lines in every lane */
    SL_OP_MIX,          /* (1 - x) * y + x * z */
    SL_OP_BOTH,         /* x * y */
    SL_OP_FIRST_ONLY,   /* x * (1 - y) */
    SL_OP_EITHER,       /* x + (1 - x) * y */
    SL_OP_MULTIPLY_ADD, /* x * y + z */
    SL_OP_ROUND_TO_ONE, /* x, or 1 where a sum has missed 1 by its rounding errors */
    SL_OP_LANE_CHOICE,  /* y in the lanes whose number is 1, x in those where it is 0 */
} sl_rule_operation;

enum {
    SL_MOST_COINS = 3,
    SL_MOST_FACTORS = 4, /* of a coin */
    SL_MOST_LINES = 1 << SL_MOST_COINS,
    SL_MOST_OPERANDS = 1 + SL_MOST_COINS * SL_MOST_FACTORS,
};

/* An operand is a variable's index or a temporary; in a linked program, an offset in bytes. */
typedef uint32_t sl_operand;
#define SL_TEMPORARY ((sl_operand)1 << 31)

/* A coin's chance is the product of some operands and of the complements of those after them. */
typedef struct {
    uint8_t plain_count;
    uint8_t complement_count;
} sl_rule_coin;

typedef struct {
    uint8_t operation; /* sl_rule_operation */
    uint8_t operand_count;
    uint8_t depth; /* of a tree: how many coins it has */
    bool has_one_rate;
    sl_rule_coin coins[SL_MOST_COINS];
    sl_operand result;
    uint32_t lines;                        /* where its lines, or their numbers, start */
    sl_operand operands[SL_MOST_OPERANDS]; /* of a tree: x, and then the factors of each coin */
} sl_rule_instruction;

static inline size_t sl_rule_line_count(const sl_rule_instruction *instruction)
{
    bool is_tree =
        instruction->operation == SL_OP_TREE || instruction->operation == SL_OP_LANE_TREE;
    return is_tree ? (size_t)1 << instruction->depth : 0;
}

static inline size_t sl_rule_number_count(const sl_rule_instruction *instruction)
{
    if (instruction->operation == SL_OP_LANE_CHOICE)
        return SL_RULE_LANES;
    size_t width = instruction->operation == SL_OP_LANE_TREE ? SL_RULE_LANES : 1;
    return 2 * sl_rule_line_count(instruction) * width;
}

/* Copies one value to one lane, or to all. */
typedef struct {
    uint32_t from;
    uint32_t to;
} sl_rule_copy;

/*
 * Slots come in pairs, one for even steps and one for odd, so a step reads all old values while it
 * writes the new. Offsets are those of an even step; XOR with `parity` gives the current ones.
 */
typedef struct {
    char *slots;
    size_t lane_count;     /* the others may be left as they are */
    const double *numbers; /* slope and offset of each line: one of each, or a slot of each */
    const sl_rule_instruction *instructions;
    size_t instruction_count;
    const sl_rule_copy *broadcasts; /* from the unperturbed run's variables to whole slots */
    size_t broadcast_count;
} sl_rule_machine;

SL_KERNEL_DECLARE(void, sl_rule_step, (const sl_rule_machine *machine, uint32_t parity));
SL_KERNEL_DECLARE(void, sl_rule_broadcast,
                  (const sl_rule_machine *machine, uint32_t parity, const double *unperturbed));
