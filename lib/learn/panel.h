/* The arrays of Newton's method, and its steps on the device, for several classifiers side by side.
 * newton.c decides which step comes when. */
#ifndef SPGI_PANEL_H
#define SPGI_PANEL_H

#include "learn/newton_shared.h"
#include "learn/problem.h"

/* Xᵀ and the squares of its entries, in CSR, which every panel shares. */
typedef struct spgi_transposes {
    spg_matrix plain, squared;
    spgi_sample_sizes sizes;
} spgi_transposes;

/* The scope owns its arrays. */
typedef struct spgi_panel {
    const spgi_problem *problem;
    const spgi_transposes *transposes;
    int32_t width, lanes, shares;
    double diagonal_share;
    int64_t sample_plane, feature_plane; /* from one array to the next */
    spg_buffer *by_sample, *by_feature, *parts, *totals_on_device, *controls_on_device;
    double controls[CONTROLS][WIDEST_PANEL]; /* a probe and a survey send these */
    double totals[PANEL_SUMS][WIDEST_PANEL]; /* and each step fetches its own */
} spgi_panel;

/* Refuses a sample that is not finite. */
spg_status spgi_transposes_new(const spgi_problem *problem, spgi_transposes *transposes);

/* The most classifiers that a panel has room for. */
int32_t spgi_panel_room(const spgi_problem *problem);

/* The direction leads to the classifiers' start, so the first step is 1. */
spg_status spgi_panel_new(const spgi_problem *problem, const spgi_transposes *transposes,
                          const spgi_classifier *classifiers, int32_t width, spgi_panel **panel);

/* A panel for a problem with other features, which shares the arrays of the samples. */
spg_status spgi_panel_narrow(const spgi_panel *whole, const spgi_problem *problem,
                             const spgi_transposes *transposes, spgi_panel **panel);

/* Takes the step, measures the gap there, and starts on the next direction. */
spg_status spgi_panel_survey(spgi_panel *panel);

/* Iterations `first` to `first + count` of conjugate gradients. Fetches EVEN_RESIDUAL, which is 0
 * for a column that has met the goal or can go no further. */
spg_status spgi_panel_iterate(spgi_panel *panel, int64_t first, int64_t count, double goal);

/* Multiplies X by the direction, which probes and the next survey need. */
spg_status spgi_panel_aim(spgi_panel *panel);
spg_status spgi_panel_probe(spgi_panel *panel);

/* Copies the results of the last survey. */
spg_status spgi_panel_deliver(const spgi_panel *panel, spgi_classifier *classifiers);

/* w·x for every sample and classifier at the last survey, row-major, in scratch memory. */
spg_status spgi_panel_fetch_scores(const spgi_panel *panel, double **scores);

#endif
