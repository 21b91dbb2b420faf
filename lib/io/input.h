/* Reading a text file line by line: plain or gzip'd, with any line ending, with or without a BOM.
 */
#ifndef SPGI_INPUT_H
#define SPGI_INPUT_H

#include "core/object.h"

typedef struct spgi_input {
    spgi_object object;
    char *name;    /* for messages */
    int64_t line;  /* the number of the line last returned */
    int64_t bytes; /* an upper bound on the text's length; -1 if there is none */
    void *stream;
    spgi_text buffer;
    size_t next; /* where the unread part of the buffer starts */
    bool drained;
} spgi_input;

/* "-" is standard input. The scope owns the result. */
spg_status spgi_input_open(const char *path, spgi_input **input);

/* The next line without its ending, valid until the next call; NULL after the last. */
spg_status spgi_input_line(spgi_input *input, char **line);

/* Fails with "FILE:LINE: " before the message. */
#define SPGI_FAIL_AT(input, status, ...) \
    (spgi_set_message(__VA_ARGS__), \
     SPGI_FAIL(status, "%s:%" PRId64 ": %s", (input)->name, (input)->line, spg_last_error()))

static inline bool spgi_is_blank(char c) { return c == ' ' || c == '\t' || c == '\f' || c == '\v'; }

static inline const char *spgi_skip_blanks(const char *text)
{
    while (spgi_is_blank(*text))
        text++;
    return text;
}

/* How much of the word at `text` to quote in a message. */
int32_t spgi_word_length(const char *text);

/* For a word that was refused: the cause in words if it holds a character that a reader of the
 * message could not see or tell from the right one, and otherwise NULL. */
const char *spgi_find_lookalike(const char *text, size_t length);

/* Fails for a word that is not `what`, naming the usual causes. */
spg_status spgi_fail_word(const spgi_input *input, const char *word, const char *what);

#endif
