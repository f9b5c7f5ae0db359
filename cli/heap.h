#pragma once

/* Tunes the allocator for a process that runs one job. A library must leave that to its host. */
void heap_prepare(void);
