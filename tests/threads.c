/* Threads that share contexts and handles. A wrong result shows here, and a race under TSan. */
#include "support/programs.h"
#include "support/tables.h"

#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

enum { CROWD = 4, ROUNDS = 5, SIDE = 4, ROWS = SIDE * SIDE };

typedef struct shared {
    spg_context *context;
    spg_device_info device;
    spg_type type;
    spg_matrix *A;
    spg_vector *ones;
    spg_functions *table;
    const char *path; /* of A */
} shared;

typedef struct worker {
    pthread_t thread;
    const shared *all;
    int number;
    char failure[512];
} worker;

/* The harness's checks are for the main thread alone. The pause lets another thread in, without
 * which the locks of the calls before and after would order an unguarded access, and hide it. */
#define NEED(condition) \
    do { \
        if (!(condition)) { \
            snprintf(me->failure, sizeof me->failure, "%s: %.200s", #condition, spg_last_error()); \
            return false; \
        } \
        nanosleep(&(struct timespec){.tv_nsec = 200000}, NULL); \
    } while (0)

/* Times ones, the Laplacian gives 2 at a corner and 1 along an edge. */
static bool multiplies(worker *me, spg_context *context, const spg_matrix *A, const spg_vector *x)
{
    spg_vector *y;
    double norm = 0;
    NEED(!spg_vector_create(context, me->all->type, ROWS, NULL, &y));
    NEED(!spg_spmv(SPG_OP_NONE, spg_scalar_real(1), A, x, spg_scalar_real(0), y));
    NEED(!spg_nrm2(y, &norm) && !spg_vector_destroy(y));
    NEED(fabs(norm * norm - (4 * 4 + 4 * (SIDE - 2))) < 1e-4);
    return true;
}

static bool uses_shared_handles(worker *me)
{
    const shared *const all = me->all;
    spg_context_info counters;
    spg_tune_info tuning;
    spg_functions_info facts;
    spg_derivative *hessian;
    spg_buffer *values;
    NEED(!spg_matrix_retain(all->A) && !spg_matrix_get_buffers(all->A, NULL, NULL, &values));
    NEED(!(me->number % 2 ? spg_matrix_tune(all->A, NULL) : spg_matrix_untune(all->A)));
    NEED(!spg_buffer_mark_written(values) && !spg_matrix_refresh(all->A));
    NEED(!spg_matrix_get_tune_info(all->A, SPG_OP_NONE, &tuning, sizeof tuning));
    NEED(!spg_buffer_destroy(values) && !spg_matrix_destroy(all->A));
    NEED(!spg_functions_hessian(all->table, &hessian) && !spg_derivative_destroy(hessian));
    NEED(!spg_functions_get_info(all->table, &facts, sizeof facts) && facts.variable_count == 2);
    NEED(!spg_context_get_info(all->context, &counters, sizeof counters));
    NEED(!spg_context_trim(all->context));
    return multiplies(me, all->context, all->A, all->ones);
}

static bool uses_its_own_context(worker *me)
{
    spg_context *context;
    spg_matrix *A;
    spg_vector *x;
    NEED(!spg_context_create(me->all->device.id, NULL, &context));
    NEED(!spg_matrix_load(context, me->all->path, me->all->type, SPG_I32, &A));
    NEED(!spg_vector_create(context, me->all->type, ROWS, NULL, &x));
    NEED(!spg_fill(spg_scalar_real(1), x));
    return multiplies(me, context, A, x) && !spg_context_destroy(context) &&
           !spg_matrix_destroy(A) && !spg_vector_destroy(x);
}

static bool keeps_its_own_message(worker *me)
{
    char expected[32];
    char message[100];
    spg_buffer *none;
    snprintf(expected, sizeof expected, "count %d is", -1 - me->number);
    NEED(spg_buffer_create(me->all->context, SPG_U8, -1 - me->number, NULL, &none));
    NEED(!spg_context_get_error(me->all->context, message, sizeof message));
    NEED(strstr(spg_last_error(), expected) && strstr(message, "is negative"));
    return true;
}

static void *work(void *self)
{
    bool right = uses_its_own_context(self);
    for (int round = 0; right && round < ROUNDS; round++)
        right = uses_shared_handles(self) && keeps_its_own_message(self);
    return right ? self : NULL;
}

static void threads_share_handles(spg_context *context)
{
    const type_pair types = usable_pair(context, 0);
    const reference A = laplacian(SIDE);
    const shared all = {context,
                        device_of(context),
                        types.value,
                        to_device(context, &A, types, SPG_CSR, 0),
                        make_vector(context, types.value, ROWS, repeated(1, ROWS)),
                        make_table(context, types.value, (const char *[]){"sin(x0*x1)"}, 1, NULL),
                        scratch_path("A.mtx")};
    OK(spg_matrix_save(all.A, all.path));
    worker workers[CROWD];
    int started = 0;
    for (; started < CROWD; started++) {
        workers[started] = (worker){.all = &all, .number = started};
        if (pthread_create(&workers[started].thread, NULL, work, &workers[started]) != 0)
            break;
    }
    int right = 0;
    for (int i = 0; i < started; i++) {
        void *result = NULL;
        right += pthread_join(workers[i].thread, &result) == 0 && result;
        if (!result)
            note("%s", workers[i].failure);
    }
    CHECK(right == CROWD);
}

const test_case test_cases[] = {CASE(threads_share_handles, 0), {0}};
