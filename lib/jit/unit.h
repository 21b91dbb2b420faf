/* A translation unit put together from several files. We expand includes and remember where each
 * line came from ourselves, because not every compiler takes headers or honours #line. */
#ifndef SPGI_UNIT_H
#define SPGI_UNIT_H

#include "core/object.h"

/* The text of the include `name`, or NULL if the owner has none. */
typedef const char *(*spgi_include_finder)(const void *owner, const char *name);

typedef struct spgi_unit {
    spgi_object object;
    spgi_text source;
    spgi_text origins; /* an array of where each run of lines came from */
    spgi_text names;   /* the origins' file names */
    int32_t lines;
    spgi_include_finder find_include; /* asked before the embedded files; may be NULL */
    const void *owner;
    const char *undefine, *define; /* the directives for a user's constants; may be NULL */
    bool is_users; /* of the embedded files it may include the installed headers alone */
} spgi_unit;

spg_status spgi_unit_new(spgi_unit **unit);

/* Adds a file, with the includes that it names and we know. Others are left to the compiler. */
void spgi_unit_add(spgi_unit *unit, const char *name, const char *text);
spg_status spgi_unit_add_embedded(spgi_unit *unit, const char *name);

/* Reports memory that ran out on the way. */
spg_status spgi_unit_check(const spgi_unit *unit);

/* Copies a compiler's log with each place rewritten as the original "file:line". */
void spgi_unit_translate_log(const spgi_unit *unit, const char *log, spgi_text *translated);

#endif
