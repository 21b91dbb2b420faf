/* Gathering the texts of functions, from strings or from a file, into batches. */
#include "functions/batches.h"
#include "functions/table.h"
#include "io/input.h"

#include <string.h>

spg_status spgi_read_strings(const char *const *texts, int64_t count, spgi_store *store,
                             spgi_sums *sums)
{
    spgi_batch_reader *batches;
    SPGI_TRY(spgi_batch_reader_new(store, sums, &batches));
    for (int64_t begin = 0, end = 0; begin < count; begin = end) {
        for (size_t bytes = 0; end < count && bytes < SPGI_BATCH_BYTES; end++) {
            if (!texts || !texts[end])
                return SPGI_INVALID("the text of function %" PRId64 " is NULL", end);
            bytes += strlen(texts[end]) + 1;
        }
        spgi_text_place fault;
        const spg_status status = spgi_read_batch(batches, texts + begin, end - begin, &fault);
        if (status != SPG_OK)
            return SPGI_FAIL(status,
                             "function %" PRId64 ", line %" PRId64 ", column %" PRId64 ": %s",
                             begin + fault.text, fault.line, fault.column, spg_last_error());
        if (begin == 0 && end < count)
            spgi_compile_ahead(store);
    }
    return SPG_OK;
}

/* Appends lines while a bracket is open. `*first_line` is 0 after the last expression. */
static spg_status next_expression(spgi_input *input, spgi_text *expression, int64_t *first_line)
{
    int64_t open = 0;
    for (*first_line = 0; *first_line == 0 || open > 0;) {
        char *line;
        SPGI_TRY(spgi_input_line(input, &line));
        if (!line)
            break;
        line[strcspn(line, "#")] = '\0';
        if (*first_line == 0 && !*spgi_skip_blanks(line))
            continue;
        spgi_text_add(expression, *first_line ? "\n" : "");
        spgi_text_add(expression, line);
        *first_line = *first_line ? *first_line : input->line;
        for (; *line; line++)
            open += (*line == '(') - (*line == ')');
    }
    return spgi_text_check(expression);
}

typedef struct file_batch {
    spgi_text *expressions; /* each with its NUL */
    spgi_text *first_lines; /* int64_t */
    spgi_text *texts;       /* const char * */
} file_batch;

static spg_status next_batch(spgi_input *input, const file_batch *batch)
{
    batch->expressions->length = batch->first_lines->length = batch->texts->length = 0;
    while (batch->expressions->length < SPGI_BATCH_BYTES) {
        int64_t first_line;
        SPGI_TRY(next_expression(input, batch->expressions, &first_line));
        if (first_line == 0)
            break;
        spgi_text_append(batch->expressions, "", 1);
        spgi_text_append(batch->first_lines, &first_line, sizeof first_line);
    }
    SPGI_TRY(SPGI_CHECK_TEXTS(batch->expressions, batch->first_lines));
    const char *text = batch->expressions->data;
    for (int64_t i = 0; i < SPGI_ITEM_COUNT(int64_t, *batch->first_lines); i++) {
        spgi_text_append(batch->texts, (const void *)&text, sizeof text);
        text += strlen(text) + 1;
    }
    return spgi_text_check(batch->texts);
}

static spg_status read_lines(spgi_batch_reader *batches, const char *name, const file_batch *batch)
{
    spgi_text_place fault;
    const spg_status status = spgi_read_batch(batches, SPGI_ITEMS(const char *, *batch->texts),
                                              SPGI_ITEM_COUNT(const char *, *batch->texts), &fault);
    if (status == SPG_OK)
        return SPG_OK;
    const int64_t first_line = SPGI_ITEMS(int64_t, *batch->first_lines)[fault.text];
    if (fault.line > 1)
        spgi_set_message("%s (the expression starts on line %" PRId64 ")", spg_last_error(),
                         first_line);
    return SPGI_FAIL(status, "%s:%" PRId64 ":%" PRId64 ": %s", name, first_line + fault.line - 1,
                     fault.column, spg_last_error());
}

spg_status spgi_read_file(const char *path, spgi_store *store, spgi_sums *sums)
{
    const file_batch batch = {spgi_scratch_text(), spgi_scratch_text(), spgi_scratch_text()};
    if (!batch.expressions || !batch.first_lines || !batch.texts)
        return SPG_ERROR_OUT_OF_MEMORY;
    spgi_batch_reader *batches;
    spgi_input *input;
    SPGI_TRY(spgi_batch_reader_new(store, sums, &batches));
    SPGI_TRY(spgi_input_open(path, &input));
    SPGI_TRY(next_batch(input, &batch));
    if (batch.texts->length == 0)
        return SPGI_FAIL(SPG_ERROR_PARSE, "%s:1: the file is empty, or holds only comments",
                         input->name);
    for (bool is_first = true; batch.texts->length > 0; is_first = false) {
        SPGI_TRY(read_lines(batches, input->name, &batch));
        SPGI_TRY(next_batch(input, &batch));
        if (is_first && batch.texts->length > 0)
            spgi_compile_ahead(store);
    }
    return SPG_OK;
}
