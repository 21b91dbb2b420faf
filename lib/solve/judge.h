/* Judging a solution: what is measured of it, and what is good enough. */
#ifndef SPGI_JUDGE_H
#define SPGI_JUDGE_H

#include "solve/residual.h"

#include <float.h>

/* With r = b − A·x, s = |A|·|x| + |b|, D the rows' largest entries and C the columns' norms. */
typedef struct spgi_quality {
    double residual;     /* ‖r‖ / ‖b‖ */
    double equilibrated; /* ‖D⁻¹r‖ / ‖D⁻¹b‖ */
    double backward; /* the larger of ‖r‖ / ‖s‖ and ‖D⁻¹r‖ / ‖D⁻¹s‖; NaN for a callback */
    double componentwise;   /* ‖r / s‖, which no scaling of rows or columns changes */
    double normal;          /* least squares: ‖C⁻¹Aᴴr‖ / ‖r‖; otherwise NaN */
    double normal_backward; /* likewise: ‖C⁻¹Aᴴr‖ / ‖C⁻¹|A|ᵀs‖ */
    double noise;           /* ε·‖s‖ / ‖b‖ */
    double even_noise;      /* ε·‖D⁻¹s‖ / ‖D⁻¹b‖ */
    double correction; /* ‖δx‖ / ‖x‖ of the last step; infinite unless it did what was asked */
    double norm;       /* ‖r‖ */
    bool hides_rows; /* r lies in rows too light for the normal equations to see */
} spgi_quality;

/* Which test the system with its rows equilibrated must pass. */
typedef enum spgi_row_test {
    SPGI_NO_ROW_TEST,
    SPGI_HALF_THE_DIGITS, /* the root of the tolerance */
    SPGI_ALL_THE_DIGITS
} spgi_row_test;

typedef struct spgi_judge {
    const spg_operator *A;
    const spgi_lines *lines;
    const spg_solve_options *options;
    spgi_row_test row_test;
    const spg_buffer *weights; /* C⁻¹ if a least-squares solution will do, and otherwise NULL */
    bool polishes; /* a step is cheap, and worth taking for the componentwise error alone */
    double rows;   /* on all ranks */
} spgi_judge;

/* One right-hand side, and what has become of it. */
typedef struct spgi_column {
    spg_vector b, x; /* views */
    int64_t number;
    double b_norm;
    spgi_quality quality;
    spgi_quality best;     /* each measure's least before the last step */
    bool well_conditioned; /* a factor's first solution needed little correction */
    int64_t iterations;
    int32_t steps;
    double forecast; /* the iterations expected in all, if the method was left for those */
    bool gave_up;    /* the method did, for lack of patience */
    bool done;
    bool at_limit;     /* x misses the tolerance, and is as good as the arithmetic allows */
    bool inconsistent; /* b is not in the range of A, and x is the least-squares solution */
    spg_status status;
    char message[200]; /* for a status other than SPG_OK */
} spgi_column;

static inline double spgi_epsilon(spg_type type)
{
    return spgi_is_double(type) ? DBL_EPSILON : FLT_EPSILON;
}

/* The quality of an x that is not known, of 0 for a b of 0, and of 0 for any other b. */
spgi_quality spgi_unknown_quality(void);
spgi_quality spgi_exact_quality(void);
spgi_quality spgi_quality_of_zero(double b_norm);

/* Leaves b − A·x in r, and sets the column's quality, all but the correction. */
spg_status spgi_measure(const spgi_judge *judge, spgi_column *column, spg_vector *r);

/* Decides whether the column is done, and with what status. A status that the method left there
 * stands, unless x is good. */
void spgi_decide(const spgi_judge *judge, spgi_column *column);

/* The larger of the residuals that count; infinite if it is not known. */
double spgi_miss(spgi_row_test row_test, const spgi_quality *quality);

/* By how much the next run of a method should reduce r, and how far the normal residual. */
double spgi_goal(const spgi_judge *judge, const spgi_column *column, bool has_null_space);
double spgi_normal_goal(const spgi_judge *judge);

#endif
