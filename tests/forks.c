/* The child of a fork is told that it has no device, and its parent goes on unharmed. */
#include "support/reference.h"

#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 20 };

static bool names_fork(spg_status status)
{
    return status == SPG_ERROR_DEVICE_LOST && strstr(spg_last_error(), "fork");
}

/* The number of the first call that goes wrong, or 0. */
static int call_in_child(spg_context *context, spg_matrix *A, spg_vector *x, spg_vector *y)
{
    float host[2];
    char message[200] = "";
    spg_context *another;
    spg_context_info info;
    spg_device_info device;
    if (!names_fork(spg_spmv(SPG_OP_NONE, spg_scalar_real(1), A, x, spg_scalar_real(0), y)))
        return 1;
    if (!names_fork(spg_dense_download(y, host)) || !names_fork(spg_context_finish(context)))
        return 2;
    if (!names_fork(spg_context_create(NULL, NULL, &another)) ||
        !names_fork(spg_device_get_info(0, &device, sizeof device)) ||
        !names_fork(spg_context_get_info(context, &info, sizeof info)))
        return 3;
    if (spg_context_get_error(context, message, sizeof message) || !strstr(message, "fork"))
        return 4;
    return spg_matrix_destroy(A) || spg_vector_destroy(x) || spg_context_destroy(context) ? 5 : 0;
}

static void a_forked_child_gets_an_error(spg_context *context)
{
    spg_matrix *A;
    OK(spg_matrix_from_csr(context, SPG_F32, SPG_I32, 0, 2, 2, 2, (int32_t[]){0, 1, 2},
                           (int32_t[]){1, 0}, (float[]){2, 3}, &A));
    spg_vector *const x = make_vector(context, SPG_F32, 2, (number[]){1, 10});
    spg_vector *const y = make_vector(context, SPG_F32, 2, NULL);
    OK(spg_spmv(SPG_OP_NONE, spg_scalar_real(1), own(A), x, spg_scalar_real(0), y));
    const pid_t child = fork();
    if (child == 0) {
        alarm(PATIENCE_SECONDS);
        _exit(call_in_child(context, A, x, y));
    }
    int status = -1;
    CHECK(child > 0 && waitpid(child, &status, 0) == child);
    if (status != 0)
        FAIL("the child %s %d", WIFEXITED(status) ? "failed at step" : "was ended by signal",
             WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status));
    OK(spg_spmv(SPG_OP_NONE, spg_scalar_real(1), A, x, spg_scalar_real(1), y));
    CHECK_EQUAL(download(y), ((number[]){40, 6}), 2);
}

const test_case test_cases[] = {CASE(a_forked_child_gets_an_error, 0), {0}};
