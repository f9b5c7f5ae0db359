/* What a file that is no model holds, and what looks wrong in it. */
#pragma once

#include "model/contexts/context.h"
#include "model/measurements/experiment.h"
#include "model/measurements/series.h"
#include "model/network/network.h"
#include "model/table.h"

bool sl_network_info(const sl_network *network, sl_table *table, sl_error **error);
bool sl_experiment_info(const sl_experiment *experiment, sl_table *table, sl_error **error);
bool sl_series_info(const sl_series_set *set, bool is_matrix, sl_table *table, sl_error **error);
bool sl_context_info(const sl_context *context, sl_table *table, sl_error **error);
