#include "base/pages.h"

#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

enum { SMALLEST_BLOCK = 4 << 20 };

void sl_prefer_huge_pages(void *block, size_t size)
{
    if (size < SMALLEST_BLOCK)
        return;
    size_t into_page = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
    (void)madvise((char *)block - into_page, size + into_page, MADV_HUGEPAGE);
}
