/* The names that laboratories give their samples. */
#pragma once

#include "formats/series/times.h"

/*
 * Takes apart a sample's name such as "OA1_TNF_2h_rep1", and appends to the two strings. What is
 * neither its time nor its replicate names its series. False if it holds no time, or two.
 */
bool sl_sample_name_parse(const char *name, sl_time *time, GString *series, GString *replicate);
