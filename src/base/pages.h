#pragma once

#include <stddef.h>

/* Filling a large block is mostly page faults, unless its pages are huge. Small ones are left. */
void sl_prefer_huge_pages(void *block, size_t size);
