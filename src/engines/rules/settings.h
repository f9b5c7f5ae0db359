/* What one scenario makes of one interaction: its rules, their numbers, and its fixes. */
#pragma once

#include "engines/rules/outline.h"

typedef struct {
    const sl_formula *condition; /* NULL for an added rule */
    size_t source;               /* of an added rule; may be SL_ALWAYS */
    double rate;
    double towards;
} sl_move;

typedef struct {
    size_t first_step;
    size_t last_step;
    double value;
    size_t lane;
} sl_lane_hold;

typedef struct {
    double initial;
    double decay;
    GArray *moves; /* sl_move: the model's rules that are left, and then those added */
    GArray *holds; /* sl_lane_hold; where they overlap, the last wins */
} sl_settings;

void sl_settings_init(sl_settings *settings);
void sl_settings_clear(sl_settings *settings);

static inline sl_move *sl_settings_move(const sl_settings *settings, size_t index)
{
    return &g_array_index(settings->moves, sl_move, index);
}

/* Under the base scenario alone. */
void sl_settings_resolve_base(sl_settings *settings, const sl_outline *outline, size_t variable);

/* Fills the settings of each lane. */
void sl_settings_resolve_lanes(sl_settings *settings, const sl_outline *outline, size_t variable,
                               const sl_lane_changes *lanes);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sl_settings, sl_settings_clear)
