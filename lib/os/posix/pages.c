/* Large pages, which are beyond POSIX. */
#define _DEFAULT_SOURCE 1

#include "os/os.h"

#include <sys/mman.h>
#include <unistd.h>

void spgi_prefer_large_pages(void *memory, size_t size)
{
#ifdef MADV_HUGEPAGE
    if (size < (size_t)2 << 20)
        return;
    /* Advice on a part would split the mapping, which realloc could then only copy. */
    const size_t lead = (uintptr_t)memory % (size_t)sysconf(_SC_PAGESIZE);
    madvise((char *)memory - lead, lead + size, MADV_HUGEPAGE);
#else
    (void)memory, (void)size;
#endif
}
