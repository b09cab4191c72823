#include "support/heap.h"

#include <malloc.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

enum {
    HUGE_PAGE = 2 << 20,
    RESERVE = 30 << 20, // glibc serves no larger block from its heap
};

void heap_expect_growth(void)
{
#ifdef __GLIBC__
    // With these the block below comes from the heap, and stays there for later allocations.
    mallopt(M_MMAP_THRESHOLD, RESERVE + HUGE_PAGE);
    mallopt(M_TRIM_THRESHOLD, 2 * RESERVE);
    char *block = malloc(RESERVE);
    if (block)
        madvise(block + (-(uintptr_t)block % HUGE_PAGE), RESERVE - HUGE_PAGE, MADV_HUGEPAGE);
    free(block);
#endif
}
