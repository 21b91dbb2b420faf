/* Large pages, which are beyond POSIX. */
#define _DEFAULT_SOURCE 1

#include "os/os.h"

#include <sys/mman.h>

void spgi_prefer_large_pages(void *memory, size_t size)
{
#ifdef MADV_HUGEPAGE
    const size_t page = (size_t)2 << 20;
    const size_t lead = (page - (uintptr_t)memory % page) % page;
    if (size >= lead + page)
        madvise((char *)memory + lead, (size - lead) / page * page, MADV_HUGEPAGE);
#else
    (void)memory, (void)size;
#endif
}
