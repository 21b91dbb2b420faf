/* Distributed matrices, their products, and sums over the ranks. */
#include "mpi/ranks.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void check_product(ranks r, const spg_distributed *A, const reference *host, spg_type type,
                          spg_op op, part rows, part cols)
{
    const bool plain = op == SPG_OP_NONE;
    const part from = plain ? cols : rows;
    const part to = plain ? rows : cols;
    const number *const x = random_numbers(type, plain ? host->cols : host->rows);
    double *bound;
    const number *const expected = reference_multiply(host, op, x, &bound);
    spg_vector *const y = make_vector(r.context, type, to.count, repeated(NAN, to.count));
    OK(spg_operator_apply(product_of(A), op, own_part(r, type, x, from), y));
    CHECK_CLOSE(download(y), expected + to.first, to.count, bound + to.first, 4 * epsilon_of(type));
}

/* The rows and the columns are split differently, and the complex matrix comes from the device. */
ON_RANKS(products_match_the_reference)
{
    for (split how = EVEN; how <= UNEVEN; how++) {
        const spg_type type = how == EVEN ? SPG_F64 : SPG_C32;
        const reference host = random_matrix(type, 301, 187, 12);
        const part rows = part_of(r, how, host.rows, 1);
        const part cols = part_of(r, how == EVEN ? UNEVEN : EVEN, host.cols, 1);
        const reference mine = rows_of(&host, rows);
        spg_distributed *A = how == EVEN ? distribute(r, &host, type, rows, cols) : NULL;
        if (!A) {
            OK(spg_distributed_from_matrix(
                r.comm, to_device(r.context, &mine, (type_pair){type, SPG_I64}, SPG_CSR, 1),
                cols.count, &A));
            own(A);
        }
        spg_distributed_info info;
        OK(spg_distributed_get_info(A, &info, sizeof info));
        CHECK(info.rows == host.rows && info.cols == host.cols && info.nnz == host.nnz);
        CHECK(info.first_row == rows.first && info.own_rows == rows.count);
        CHECK(info.first_col == cols.first && info.own_cols == cols.count);
        for (spg_op op = SPG_OP_NONE; op <= SPG_OP_ADJOINT; op++) {
            note("split %d, op %d", how, op);
            check_product(r, A, &host, type, op, rows, cols);
        }
    }
}

static void double_the_values(spg_matrix *block)
{
    spg_buffer *values;
    spg_buffer_info info;
    spg_vector *all;
    OK(spg_matrix_get_buffers(block, NULL, NULL, &values));
    OK(spg_buffer_get_info(own(values), &info, sizeof info));
    OK(spg_vector_from_buffer(values, 0, info.count, &all));
    OK(spg_scal(spg_scalar_real(2), own(all)));
}

ON_RANKS(blocks_and_ghosts_make_the_product)
{
    const reference host = random_matrix(SPG_F64, 200, 200, 6);
    const part mine = part_of(r, UNEVEN, host.rows, 1);
    const spg_distributed *const A = distribute(r, &host, SPG_F64, mine, mine);
    const number *const x = random_numbers(SPG_F64, host.cols);
    spg_distributed_info info;
    spg_matrix *local;
    spg_matrix *ghost;
    OK(spg_distributed_get_info(A, &info, sizeof info));
    OK(spg_distributed_get_blocks(A, &local, &ghost));
    own(local), own(ghost);
    int64_t *const columns = allocate(info.ghosts, sizeof *columns);
    spg_vector *const ghosts = make_vector(r.context, SPG_F64, info.ghosts, x);
    OK(spg_distributed_get_ghost_columns(A, columns));
    OK(spg_distributed_exchange(A, own_part(r, SPG_F64, x, mine), ghosts));
    const number *const fetched = download(ghosts);
    for (int64_t i = 0; i < info.ghosts; i++)
        CHECK(fetched[i] == x[columns[i]] && (i == 0 || columns[i] > columns[i - 1]));

    const reference blocks[2] = {from_device(local), from_device(ghost)};
    number *const sum = reference_multiply(&blocks[0], SPG_OP_NONE, x + mine.first, NULL);
    const number *const rest = reference_multiply(&blocks[1], SPG_OP_NONE, fetched, NULL);
    for (int64_t i = 0; i < mine.count; i++)
        sum[i] += rest[i];
    CHECK_CLOSE(sum, reference_multiply(&host, SPG_OP_NONE, x, NULL) + mine.first, mine.count, NULL,
                1e-13);

    double_the_values(local);
    double_the_values(ghost);
    for (int64_t k = 0; k < host.nnz; k++)
        host.values[k] *= 2;
    check_product(r, A, &host, SPG_F64, SPG_OP_NONE, mine, mine);
}

/* Each rank owns 2^40 columns, of which its one row has the first of every rank. */
ON_RANKS(columns_may_need_64_bits)
{
    const int64_t wide = (int64_t)1 << 40;
    int64_t *const cols = allocate(r.count, sizeof *cols);
    for (int rank = 0; rank < r.count; rank++)
        cols[rank] = rank * wide + 1;
    const int64_t starts[] = {1, r.count + 1};
    spg_distributed *A;
    spg_distributed_info info;
    OK(spg_distributed_from_csr(r.comm, SPG_F64, 1, 1, wide, r.count, starts, cols,
                                pack_values(SPG_F64, r.count, repeated(1, r.count)), &A));
    OK(spg_distributed_get_info(own(A), &info, sizeof info));
    CHECK(info.cols == r.count * wide && info.first_col == r.rank * wide);
    CHECK(info.ghosts == r.count - 1 && info.neighbours == r.count - 1);
    OK(spg_distributed_get_ghost_columns(A, cols));
    for (int i = 0; i < r.count - 1; i++)
        CHECK(cols[i] == (i + (i >= r.rank)) * wide);
}

static void check_same_on_all(double value)
{
    double first = value;
    MPI_Bcast(&first, 1, MPI_DOUBLE, 0, MPI_COMM_WORLD);
    CHECK(first == value);
}

ON_RANKS(sums_have_the_same_bits_on_all)
{
    enum { N = 1000 };
    const part mine = part_of(r, UNEVEN, N, 1);
    number *const x = random_numbers(SPG_C64, N);
    const number *const y = random_numbers(SPG_C64, N);
    number expected = 0;
    for (int64_t i = 0; i < N; i++) {
        x[i] /= 3;
        expected += conj(x[i]) * y[i];
    }
    spg_scalar dot;
    OK(spg_comm_dot(r.comm, SPG_OP_ADJOINT, own_part(r, SPG_C64, x, mine),
                    own_part(r, SPG_C64, y, mine), &dot));
    CHECK(cabs(dot.real + dot.imag * I - expected) < 1e-11);
    check_same_on_all(dot.real);

    const double unscaled = norm_of(x, N);
    double norm;
    for (int64_t i = 0; i < N; i++)
        x[i] *= 1e300;
    OK(spg_comm_nrm2(r.comm, own_part(r, SPG_C64, x, mine), &norm));
    CHECK(fabs(norm / 1e300 / unscaled - 1) < 1e-13);
    check_same_on_all(norm);
}

static spg_device_info default_device(void)
{
    spg_comm *comm;
    spg_context *context;
    OK(spg_mpi_open(MPI_COMM_WORLD, NULL, &comm));
    OK(spg_comm_get_context(own(comm), &context));
    const spg_device_info device = device_of(context);
    OK(spg_context_destroy(context));
    return device;
}

/* tests/mpi.sh gives PoCL two devices for one run of this. */
ON_RANKS(ranks_take_the_devices_in_turn)
{
    const spg_device_info given = device_of(r.context);
    CHECK(setenv("SPARSEGPU_DEVICE", given.id, 1) == 0);
    CHECK(strcmp(default_device().id, given.id) == 0);

    spg_device_info alike[16];
    int32_t devices;
    int count = 0;
    OK(spg_device_count(&devices));
    for (int32_t i = 0; i < devices && count < COUNT(alike); i++) {
        OK(spg_device_get_info(i, &alike[count], sizeof *alike));
        count +=
            alike[count].backend == given.backend && strcmp(alike[count].name, given.name) == 0;
    }
    CHECK(count > 0 && setenv("SPARSEGPU_DEVICE", given.name, 1) == 0);
    const spg_device_info chosen = default_device();
    CHECK(chosen.backend != given.backend || strcmp(chosen.id, alike[r.rank % count].id) == 0);

    CHECK(setenv("SPARSEGPU_DEVICE", r.rank == r.count - 1 ? "no such" : given.id, 1) == 0);
    REFUSED(spg_mpi_open(MPI_COMM_WORLD, NULL, &(spg_comm *){NULL}), SPG_ERROR_NO_DEVICE,
            "no device matches \"no such\"");
    CHECK(setenv("SPARSEGPU_DEVICE", given.id, 1) == 0);
}
