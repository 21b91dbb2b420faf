#include "io/output.h"

#include "os/os.h"

#include <errno.h>
#include <string.h>
#include <zlib.h>

enum { CHUNK_BYTES = 1 << 16, GZIP_WINDOW_BITS = 15 + 16, ZLIB_MEMORY_LEVEL = 8 };

struct spgi_output {
    spgi_object object;
    spgi_draft draft;
    spgi_text name;
    spgi_text pending;
    bool compresses;
    z_stream deflater;
};

static void dispose_output(void *self)
{
    spgi_output *const output = self;
    spgi_draft_abandon(&output->draft);
    if (output->compresses)
        deflateEnd(&output->deflater);
    spgi_text_free(&output->name);
    spgi_text_free(&output->pending);
}

static spg_status check(const spgi_output *output, int32_t error)
{
    if (!error)
        return SPG_OK;
    if (error == ENOMEM)
        return SPGI_NO_HOST_MEMORY();
    return SPGI_FAIL(SPG_ERROR_IO, "%s: %s", spgi_text_string(&output->name),
                     spgi_errno_text(error));
}

spg_status spgi_output_open(const char *path, spgi_output **output)
{
    SPGI_REQUIRE(path);
    spgi_output *const opened = SPGI_NEW(spgi_output, NULL, dispose_output);
    if (!opened)
        return SPG_ERROR_OUT_OF_MEMORY;
    spgi_text_add(&opened->name, strcmp(path, "-") == 0 ? "standard output" : path);
    SPGI_TRY(check(opened, spgi_draft_open(path, &opened->draft)));
    const char *const extension = strrchr(path, '.');
    if (extension && strcmp(extension, ".gz") == 0) {
        if (deflateInit2(&opened->deflater, Z_DEFAULT_COMPRESSION, Z_DEFLATED, GZIP_WINDOW_BITS,
                         ZLIB_MEMORY_LEVEL, Z_DEFAULT_STRATEGY) != Z_OK)
            return SPGI_NO_HOST_MEMORY();
        opened->compresses = true;
    }
    *output = opened;
    return SPG_OK;
}

spgi_text *spgi_output_text(spgi_output *output) { return &output->pending; }

static spg_status write_compressed(spgi_output *output, size_t size, bool last)
{
    z_stream *const deflater = &output->deflater;
    deflater->next_in = (Bytef *)output->pending.data;
    deflater->avail_in = (uInt)size;
    do {
        Bytef chunk[CHUNK_BYTES / 4];
        deflater->next_out = chunk;
        deflater->avail_out = sizeof chunk;
        deflate(deflater, last ? Z_FINISH : Z_NO_FLUSH);
        const size_t made = sizeof chunk - deflater->avail_out;
        deflater->next_out = NULL;
        SPGI_TRY(check(output, spgi_draft_write(&output->draft, chunk, made)));
    } while (deflater->avail_out == 0);
    return SPG_OK;
}

static spg_status write_pending(spgi_output *output, bool last)
{
    SPGI_TRY(spgi_text_check(&output->pending));
    const size_t size = output->pending.length;
    output->pending.length = 0;
    if (output->compresses)
        return write_compressed(output, size, last);
    return check(output, spgi_draft_write(&output->draft, output->pending.data, size));
}

spg_status spgi_output_pass(spgi_output *output)
{
    return output->pending.length < CHUNK_BYTES ? SPG_OK : write_pending(output, false);
}

spg_status spgi_output_commit(spgi_output *output)
{
    SPGI_TRY(write_pending(output, true));
    return check(output, spgi_draft_commit(&output->draft));
}
