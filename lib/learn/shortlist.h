/* A working set of features, for an L1 penalty that will leave most weights at 0. Newton's method
 * takes its steps on a narrow panel of those features alone, and judges them on the whole. */
#ifndef SPGI_SHORTLIST_H
#define SPGI_SHORTLIST_H

#include "learn/panel.h"

typedef struct spgi_shortlist {
    spgi_panel *whole;
    bool *is_listed;
    int64_t *features; /* ascending, and then the bias */
    int64_t count;     /* without the bias */
} spgi_shortlist;

/* True on a CPU with more features than samples, where passes over w take most of the time. */
bool spgi_shortlist_pays(const spgi_problem *problem);

/* It starts empty. The scope owns its arrays. */
spg_status spgi_shortlist_new(spgi_panel *whole, spgi_shortlist *list);

/* After a survey of the whole, adds the features whose weights are not 0 and those that are pulled
 * hardest from it. `narrow` is the scope's, or NULL if the list has grown too long to pay. */
spg_status spgi_shortlist_narrow(spgi_shortlist *list, spgi_panel **narrow);

/* Copies the narrow panel's iterate and multipliers back. */
spg_status spgi_shortlist_widen(const spgi_shortlist *list, const spgi_panel *narrow);

#endif
