/* The numbers of a tree's lines, from the rates and target values of its rules. */
#pragma once

#include "engines/rules/settings.h"

/*
 * Appends them to `numbers`, and makes an instruction of the update read them there. `width` is
 * the number of settings: 1, or one for each lane.
 */
void sl_lines_append(GArray *numbers, sl_rule_instruction *instruction, const sl_update *update,
                     const sl_settings *const *lanes, size_t width);
