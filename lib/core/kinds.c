#include "core/kinds.h"

#include "core/status.h"

#define WORDS(name, words) [SPGI_KIND_##name] = (words),

spg_status spgi_check_kind(const void *handle, spgi_kind needed, const char *name)
{
    static const char *const words[SPGI_KIND_COUNT] = {SPGI_HANDLES(WORDS)};
    if (needed == SPGI_NO_KIND)
        return SPG_OK;
    const spgi_kind kind = *(const spgi_kind *)handle;
    if (kind == needed || kind == SPGI_NO_KIND)
        return SPG_OK;
    return SPGI_INVALID("%s is %s, where %s is needed", name,
                        (uint32_t)kind < SPGI_KIND_COUNT ? words[kind] : "no handle",
                        words[needed]);
}
