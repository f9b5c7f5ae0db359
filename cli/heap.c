#include "heap.h"

#include <malloc.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

enum {
    HUGE_PAGE = 2 << 20,
    SMALL_JOB = 1 << 20,
    LARGEST_IN_HEAP = 32 << 20, /* the most that the C library goes up to by itself */
};

/*
 * Faults on new pages take a quarter of a job of some milliseconds. So freed memory is kept, and
 * the start of the heap gets huge pages, beyond what a small job needs.
 */
void heap_prepare(void)
{
    (void)mallopt(M_MMAP_THRESHOLD, LARGEST_IN_HEAP);
    (void)mallopt(M_TRIM_THRESHOLD, 2 * LARGEST_IN_HEAP);

    const size_t size = LARGEST_IN_HEAP / 2;
    char *start = malloc(SMALL_JOB + HUGE_PAGE + size);
    if (start == NULL)
        return;
    size_t to_boundary = -(uintptr_t)(start + SMALL_JOB) % HUGE_PAGE;
    (void)madvise(start + SMALL_JOB + to_boundary, size, MADV_HUGEPAGE);
    free(start);
}
