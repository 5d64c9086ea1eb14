#include "support/util/pages.h"

#include <glib.h>
#include <malloc.h>
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

constexpr int MMAP_THRESHOLD_BYTES = 1 << 20;
constexpr int HUGE_PAGE_BYTES = 2 << 20;
constexpr int HUGE_HEAP_BYTES = 12 << 20;

void prefer_huge_heap(void) {
    G_GNUC_UNUSED static char *volatile padding;
    char *start = sbrk(0);
    mallopt(M_TRIM_THRESHOLD, 2 * HUGE_HEAP_BYTES);
    mallopt(M_TOP_PAD, HUGE_HEAP_BYTES);
    mallopt(M_MMAP_THRESHOLD, HUGE_HEAP_BYTES);
    /* This block is never touched. It grows the heap, and pads it up to the first huge page boundary. */
    padding = g_malloc(mallinfo2().keepcost + HUGE_PAGE_BYTES - (uintptr_t)start % HUGE_PAGE_BYTES);
    char *page_start = start - (uintptr_t)start % getpagesize();
    madvise(page_start, (char *)sbrk(0) - page_start, MADV_HUGEPAGE);
    /* Once that part of the heap is full, large blocks use mmap, which avoids fragmentation. */
    mallopt(M_TOP_PAD, MMAP_THRESHOLD_BYTES);
    mallopt(M_MMAP_THRESHOLD, MMAP_THRESHOLD_BYTES);
}
