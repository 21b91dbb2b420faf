/* The matching of rows to columns with the largest product of entries: the assignment problem for
 * the costs −log|a(i, j)|, by shortest augmenting paths. Its dual variables u and v keep every
 * reduced cost −log|a(i, j)| − u(i) − v(j) at 0 or more, and are the logarithms of a scaling. Duff
 * and Koster (2001). */
#include "analysis/matching.h"

#include <math.h>

enum { NONE = -1, SETTLED = -2, REPORT_PERIOD = 256 };

/* A reduced cost within the slack counts as 0. A pivot a few percent off the best is as good, and
 * ending a search at once keeps it from wandering over the many ties of a mesh. Searches through
 * dense rows would take quadratic time, so the slack grows whenever they have read the matrix many
 * more times. */
#define FIRST_SLACK 0.05
enum { READINGS = 64, SLACK_GROWTH = 3, SMALL_MATRIX = 100000 };

typedef struct search {
    const spgi_host_rows *rows;
    const float *logs;
    const bool *left_out;
    spgi_matching m;
    double *distances; /* of each column; infinite between searches */
    int32_t *from_rows;
    int32_t *heap, heap_size;
    int32_t *places; /* in the heap, or NONE or SETTLED */
    int32_t *touched, touched_count;
    int32_t *cursors; /* in each row */
    int32_t end;      /* the nearest free column so far */
    double slack;
    int64_t entries_read;
} search;

static double reduced_cost(const search *s, int32_t row, int64_t k)
{
    const int32_t col = s->rows->cols[k];
    if (s->left_out && (s->left_out[row] || s->left_out[col]))
        return INFINITY;
    const double cost = -(double)s->logs[k] - s->m.row_logs[row] - s->m.col_logs[col];
    return cost > 0 ? cost : 0;
}

static void link(search *s, int32_t row, int32_t col)
{
    s->m.col_of_row[row] = col;
    s->m.row_of_col[col] = row;
}

/* Scales the largest entry of each row to 1, and then of each column. */
static void start_duals(search *s)
{
    const spgi_host_rows *const rows = s->rows;
    for (int32_t row = 0; row < rows->count; row++) {
        double largest = -INFINITY;
        for (int32_t pass = 0; pass < 2 && !(s->left_out && s->left_out[row]); pass++)
            for (int64_t k = rows->starts[row]; k < rows->starts[row + 1]; k++) {
                const int32_t col = rows->cols[k];
                if (s->left_out && s->left_out[col])
                    continue;
                if (pass == 0 && s->logs[k] > largest)
                    largest = s->logs[k];
                if (pass == 1 && largest - s->logs[k] < s->distances[col])
                    s->distances[col] = largest - s->logs[k];
            }
        s->m.row_logs[row] = isfinite(largest) ? -largest : 0;
    }
    for (int32_t col = 0; col < rows->count; col++) {
        s->m.col_logs[col] = isfinite(s->distances[col]) ? s->distances[col] : 0;
        s->distances[col] = INFINITY;
    }
}

/* The diagonal comes first, since it keeps a symmetric pattern symmetric. */
static void match_greedily(search *s)
{
    const spgi_host_rows *const rows = s->rows;
    for (int32_t pass = 0; pass < 2; pass++)
        for (int32_t row = 0; row < rows->count; row++) {
            if (s->left_out && s->left_out[row])
                link(s, row, row);
            for (int64_t k = rows->starts[row];
                 k < rows->starts[row + 1] && s->m.col_of_row[row] == NONE; k++)
                if ((pass == 1 || rows->cols[k] == row) && s->m.row_of_col[rows->cols[k]] == NONE &&
                    reduced_cost(s, row, k) <= FIRST_SLACK)
                    link(s, row, rows->cols[k]);
        }
}

static void put(search *s, int32_t place, int32_t col)
{
    s->heap[place] = col;
    s->places[col] = place;
}

static void sift_up(search *s, int32_t place, int32_t col)
{
    for (; place > 0 && s->distances[s->heap[(place - 1) / 2]] > s->distances[col];
         place = (place - 1) / 2)
        put(s, place, s->heap[(place - 1) / 2]);
    put(s, place, col);
}

static int32_t pop_nearest(search *s)
{
    const int32_t nearest = s->heap[0];
    const int32_t last = s->heap[--s->heap_size];
    int32_t place = 0;
    for (int32_t child = 1; child < s->heap_size; place = child, child = 2 * child + 1) {
        child += child + 1 < s->heap_size &&
                 s->distances[s->heap[child + 1]] < s->distances[s->heap[child]];
        put(s, place, s->heap[child]);
    }
    sift_up(s, place, last);
    s->places[nearest] = SETTLED;
    return nearest;
}

/* True if the row has a free column within the slack, which ends the search. The row's next scan
 * starts from there, so that a dense row is not read from its start each time. */
static bool relax(search *s, int32_t row, double distance)
{
    const int64_t begin = s->rows->starts[row];
    const int32_t count = (int32_t)(s->rows->starts[row + 1] - begin);
    for (int32_t i = 0, at = s->cursors[row]; i < count; i++, at = at + 1 < count ? at + 1 : 0) {
        const int32_t col = s->rows->cols[begin + at];
        const double through = distance + reduced_cost(s, row, begin + at);
        s->entries_read++;
        if (!(through < s->distances[col]) || s->places[col] == SETTLED ||
            (s->end != NONE && through >= s->distances[s->end]))
            continue;
        if (s->distances[col] == INFINITY)
            s->touched[s->touched_count++] = col;
        s->distances[col] = through;
        s->from_rows[col] = row;
        if (s->m.row_of_col[col] != NONE) {
            sift_up(s, s->places[col] == NONE ? s->heap_size++ : s->places[col], col);
            continue;
        }
        s->end = col;
        s->cursors[row] = at;
        if (through <= distance + s->slack)
            return true;
    }
    return false;
}

/* Dijkstra's search from a free row. Returns how far the duals may move. */
static double search_from(search *s, int32_t root)
{
    s->heap_size = s->touched_count = 0;
    s->end = NONE;
    double distance = 0;
    for (int32_t row = root; !relax(s, row, distance); row = s->m.row_of_col[pop_nearest(s)]) {
        const double length = s->end == NONE ? INFINITY : s->distances[s->end];
        distance = s->heap_size > 0 ? s->distances[s->heap[0]] : INFINITY;
        if (distance + s->slack >= length)
            return fmin(distance, length);
    }
    return distance;
}

/* False if no free column can be reached. */
static bool augment(search *s, int32_t root)
{
    const double length = search_from(s, root);
    int32_t end = s->end;
    if (end == NONE)
        return false;
    s->m.row_logs[root] += length;
    for (int32_t i = 0; i < s->touched_count; i++) {
        const int32_t col = s->touched[i];
        if (s->places[col] == SETTLED) {
            s->m.col_logs[col] -= length - s->distances[col];
            s->m.row_logs[s->m.row_of_col[col]] += length - s->distances[col];
        }
        s->distances[col] = INFINITY;
        s->places[col] = NONE;
    }
    while (end != NONE) {
        const int32_t row = s->from_rows[end];
        const int32_t freed = s->m.col_of_row[row];
        link(s, row, end);
        end = freed;
    }
    return true;
}

spg_status spgi_match(spgi_job *job, const spgi_host_rows *rows, const float *logs,
                      const bool *left_out, spgi_matching *matching)
{
    const int64_t n = rows->count;
    int32_t *const ints = spgi_job_ints(job, 7 * n);
    double *const reals = spgi_arena_take(job->arena, 3 * n, sizeof *reals);
    if (!ints || !reals)
        return SPG_ERROR_OUT_OF_MEMORY;
    memset(ints, 0xFF, 3 * (size_t)n * sizeof *ints);
    search s = {rows,
                logs,
                left_out,
                {ints, ints + n, reals, reals + n, NONE},
                reals + 2 * n,
                .places = ints + 2 * n,
                .from_rows = ints + 3 * n,
                .heap = ints + 4 * n,
                .touched = ints + 5 * n,
                .cursors = ints + 6 * n,
                .slack = FIRST_SLACK};
    for (int64_t col = 0; col < n; col++)
        s.distances[col] = INFINITY;
    start_duals(&s);
    match_greedily(&s);
    for (int32_t row = 0, searches = 0; row < n && s.m.unmatched_row == NONE; row++) {
        if (s.m.col_of_row[row] != NONE)
            continue;
        if (searches++ % REPORT_PERIOD == 0)
            SPGI_TRY(spgi_job_report(job, "matching", (double)row / (double)n));
        if (!augment(&s, row))
            s.m.unmatched_row = row;
        if (s.entries_read > READINGS * (rows->starts[n] + SMALL_MATRIX)) {
            s.entries_read = 0;
            s.slack *= SLACK_GROWTH;
        }
    }
    *matching = s.m;
    return SPG_OK;
}
