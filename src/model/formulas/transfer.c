#include "model/formulas/transfer.h"

const char *const sl_transfer_names[] = {"h", "n", "gain", NULL};
const double sl_transfer_defaults[] = {0.5, 2, 1};
const double sl_transfer_lowest[] = {0.001, 0.1, 0};
const double sl_transfer_highest[] = {1000, 50, 1};

sl_quantity **sl_transfer_setting(sl_transfer *transfer, sl_transfer_kind kind)
{
    if (kind == SL_TRANSFER_GAIN)
        return &transfer->gain;
    return kind == SL_TRANSFER_H ? &transfer->h : &transfer->n;
}
