/* Ending a draft. Each system has its own way to begin one. */
#include "os/native.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

int32_t spgi_draft_commit(spgi_draft *draft)
{
    int32_t error = draft->path ? spgi_draft_keep(draft) : 0;
    if (close(draft->descriptor) != 0 && !error)
        error = errno;
    draft->descriptor = -1;
    if (!error && draft->temporary)
        error = spgi_file_replace(draft->temporary, draft->path);
    if (!error) {
        free(draft->temporary);
        draft->temporary = NULL;
    }
    spgi_draft_abandon(draft);
    return error;
}

void spgi_draft_abandon(spgi_draft *draft)
{
    if (draft->descriptor >= 0)
        close(draft->descriptor);
    if (draft->temporary)
        spgi_file_remove(draft->temporary);
    free(draft->temporary);
    free(draft->path);
    *draft = (spgi_draft){.descriptor = -1};
}
