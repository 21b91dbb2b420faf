#include "io/input.h"

#include "os/os.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { CHUNK_BYTES = 1 << 18, DEFLATE_MAX_RATIO = 1032, LONGEST_QUOTE = 40, TAR_MARK_AT = 257 };

static void dispose_input(void *self)
{
    spgi_input *const input = self;
    if (input->stream)
        gzclose(input->stream);
    spgi_text_free(&input->buffer);
    free(input->name);
}

static spg_status fail_to_read(const spgi_input *input, int32_t code)
{
    if (code == Z_MEM_ERROR)
        return SPGI_NO_HOST_MEMORY();
    if (code == Z_ERRNO)
        return SPGI_FAIL(SPG_ERROR_IO, "%s: %s", input->name, spgi_errno_text(errno));
    return SPGI_FAIL(SPG_ERROR_PARSE, "%s:%" PRId64 ": the gzip data %s", input->name,
                     input->line + 1, code == Z_BUF_ERROR ? "is cut short" : "is damaged");
}

/* Drops the lines already returned, and reads another chunk. */
static spg_status refill(spgi_input *input)
{
    spgi_text *const buffer = &input->buffer;
    if (input->next > 0)
        memmove(buffer->data, buffer->data + input->next, buffer->length - input->next);
    buffer->length -= input->next;
    input->next = 0;
    char *const room = spgi_text_extend(buffer, CHUNK_BYTES);
    if (!room)
        return SPGI_NO_HOST_MEMORY();
    const int32_t got = gzread(input->stream, room, CHUNK_BYTES);
    buffer->length -= (size_t)(CHUNK_BYTES - (got > 0 ? got : 0));
    buffer->data[buffer->length] = '\0';
    input->drained = got < CHUNK_BYTES;
    int code = Z_OK;
    gzerror(input->stream, &code);
    return code == Z_OK ? SPG_OK : fail_to_read(input, code);
}

static bool has_mark(const spgi_text *start, size_t at, const char *mark)
{
    return start->length >= at + strlen(mark) && memcmp(start->data + at, mark, strlen(mark)) == 0;
}

/* Names the kinds of file that people mistake for the text inside them. */
static spg_status check_start(spgi_input *input)
{
    static const struct {
        const char *mark;
        const char *advice;
    } kinds[] = {
        {"PK\3\4", "a zip archive: unpack it, and name the file inside"},
        {"BZh", "compressed with bzip2: unpack it, or use gzip"},
        {"\3757zXZ", "compressed with xz: unpack it, or use gzip"},
        {"\x28\xB5\x2F\xFD", "compressed with zstd: unpack it, or use gzip"},
        {"MATLAB ", "a MATLAB file, not text"},
        {"\xFF\xFE", "UTF-16 text: save it as UTF-8 or ASCII"},
        {"\xFE\xFF", "UTF-16 text: save it as UTF-8 or ASCII"},
    };
    /* Text can spell the mark by chance, but has no zero byte before it. */
    if (has_mark(&input->buffer, TAR_MARK_AT, "ustar") && strlen(input->buffer.data) < TAR_MARK_AT)
        return SPGI_FAIL(SPG_ERROR_PARSE,
                         "%s:1: this is a tar archive: unpack it, and name the file inside",
                         input->name);
    for (int32_t i = 0; i < SPGI_COUNT(kinds); i++)
        if (has_mark(&input->buffer, 0, kinds[i].mark))
            return SPGI_FAIL(SPG_ERROR_PARSE, "%s:1: this is %s", input->name, kinds[i].advice);
    if (has_mark(&input->buffer, 0, "\xEF\xBB\xBF"))
        input->next = 3;
    return SPG_OK;
}

spg_status spgi_input_open(const char *path, spgi_input **input)
{
    SPGI_REQUIRE(path);
    spgi_input *const opened = SPGI_NEW(spgi_input, NULL, dispose_input);
    if (!opened)
        return SPG_ERROR_OUT_OF_MEMORY;
    opened->name = strdup(strcmp(path, "-") == 0 ? "standard input" : path);
    if (!opened->name)
        return SPGI_NO_HOST_MEMORY();
    int32_t descriptor;
    const int32_t error = spgi_file_open(path, &descriptor, &opened->bytes);
    if (error)
        return SPGI_FAIL(SPG_ERROR_IO, "%s: %s", opened->name, spgi_errno_text(error));
    opened->stream = gzdopen(descriptor, "rb");
    if (!opened->stream) {
        spgi_file_close(descriptor);
        return SPGI_NO_HOST_MEMORY();
    }
    gzbuffer(opened->stream, CHUNK_BYTES / 2);
    SPGI_TRY(refill(opened));
    if (opened->bytes > 0 && !gzdirect(opened->stream))
        opened->bytes *= DEFLATE_MAX_RATIO;
    *input = opened;
    return check_start(opened);
}

spg_status spgi_input_line(spgi_input *input, char **line)
{
    const spgi_text *const buffer = &input->buffer;
    size_t length = 0;
    for (;;) {
        length += strcspn(buffer->data + input->next + length, "\r\n");
        /* A carriage return at the very end may have a line feed still to come. */
        if (input->next + length + 1 < buffer->length || input->drained)
            break;
        SPGI_TRY(refill(input));
    }
    *line = input->next < buffer->length ? buffer->data + input->next : NULL;
    if (!*line)
        return SPG_OK;
    input->line++;
    input->next += length;
    if (input->next == buffer->length)
        return SPG_OK;
    char *const end = *line + length;
    if (*end == '\0')
        return SPGI_FAIL_AT(input, SPG_ERROR_PARSE, "a zero byte: this is not a text file");
    input->next += end[0] == '\r' && end[1] == '\n' ? 2 : 1;
    *end = '\0';
    return SPG_OK;
}

int32_t spgi_word_length(const char *text)
{
    int32_t length = 0;
    while (text[length] && !spgi_is_blank(text[length]) && length < LONGEST_QUOTE)
        length++;
    return length;
}

const char *spgi_find_lookalike(const char *text, size_t length)
{
    static const struct {
        const char *bytes;
        const char *cause;
    } lookalikes[] = {
        {"\xC2\xA0", "a no-break space stands where a plain one should"},
        {"\xE2\x80\xAF", "a no-break space stands where a plain one should"},
        {"\xE2\x88\x92", "a typographic minus sign stands where \"-\" should"},
        {"\xE2\x80\x93", "a typographic dash stands where \"-\" should"},
        {"\xEF\xBB\xBF", "a byte-order mark stands inside the text, as where files were joined"},
        {"\x1B[", "the text holds a terminal's colour codes"},
    };
    for (size_t at = 0; at < length; at++)
        for (int32_t i = 0; i < SPGI_COUNT(lookalikes); i++)
            if (strncmp(text + at, lookalikes[i].bytes, strlen(lookalikes[i].bytes)) == 0)
                return lookalikes[i].cause;
    return NULL;
}

spg_status spgi_fail_word(const spgi_input *input, const char *word, const char *what)
{
    const int32_t length = spgi_word_length(word);
    if (length == 0)
        return SPGI_FAIL_AT(input, SPG_ERROR_PARSE, "the line ends where %s should be", what);
    const char *const lookalike = spgi_find_lookalike(word, (size_t)length);
    if (lookalike)
        return SPGI_FAIL_AT(input, SPG_ERROR_PARSE, "%s", lookalike);
    const char *const advice =
        memchr(word, ',', (size_t)length) || memchr(word, ';', (size_t)length)
            ? "; write a decimal point, not a decimal comma, and only spaces between numbers"
            : "";
    return SPGI_FAIL_AT(input, SPG_ERROR_PARSE, "\"%.*s\" is not %s%s", length, word, what, advice);
}
