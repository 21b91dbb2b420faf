/* Making sparse matrices, converting them, and taking them apart. */
#include "calls/areas.h"
#include "support/programs.h"

#define THE_MATRIX operand(a_matrix, ALONE)
#define SHAPE count(ORDER), count(ORDER)

enum { INDICES = ALONE | CONTEXT | INDEX | SIZE, VALUES = ALONE | CONTEXT | SIZE };

void imports_and_exports(spg_context *context)
{
    TRY(spg_matrix_from_csr(THE_CONTEXT, value_type(), index_type(), base(), SHAPE, count(ENTRIES),
                            given(host()->starts), given(host()->columns), given(host()->values),
                            NEW));
    TRY(spg_matrix_from_csc(THE_CONTEXT, value_type(), index_type(), base(), SHAPE, count(ENTRIES),
                            given(host()->starts), given(host()->columns), given(host()->values),
                            NEW));
    TRY(spg_matrix_from_coo(THE_CONTEXT, value_type(), index_type(), base(), SHAPE, count(3),
                            given((int32_t[]){1, 1, 1}), given((int32_t[]){2, 0, 2}),
                            given(host()->values), NEW));
    TRY(spg_matrix_to_csr(THE_MATRIX, index_type(), base(), room(0), room(0), room(0)));
    TRY(spg_matrix_to_csc(THE_MATRIX, index_type(), base(), room(0), room(0), room(0)));
    TRY(spg_matrix_to_coo(THE_MATRIX, index_type(), base(), room(0), room(0), room(0)));
    TRY(spg_matrix_borrow(FORMAT, base(), SHAPE, operand(some_starts, INDICES),
                          operand(some_columns, INDICES), operand(some_values, VALUES),
                          (uint32_t)choice(SPG_BORROW_CHECKED), NEW));
    TRY(spg_matrix_with_values(THE_MATRIX, operand(some_values, VALUES & ~MISSING), NEW));
    TRY(spg_matrix_with_values(THE_MATRIX, NULL, NEW));
    TRY(spg_matrix_transpose_view(THE_MATRIX, NEW));
    TRY(spg_matrix_get_buffers(THE_MATRIX, new_handle(0), new_handle(0), new_handle(0)));
    TRY(spg_matrix_get_info(THE_MATRIX, INTO(spg_matrix_info)));
    TRY(spg_matrix_retain(operand(a_matrix, ALONE | RETAINED)));
    TRY(spg_matrix_destroy(operand(a_matrix, KIND | DESTROYED)));
}

static const char *market_path;

static void *a_market_file(form wanted)
{
    (void)wanted;
    spg_market *file;
    OK(spg_market_open(market_path, &file));
    return file;
}

static int count_files(const char *pattern) { return files_matching(scratch_path(pattern)).count; }

void market_files(spg_context *context)
{
    const char *const path = market_path =
        scratch_file("in.mtx", "%%MatrixMarket matrix coordinate real symmetric\n3 3 3\n3 2 1\n"
                               "3 1 2\n2 2 3\n");
    const char *const saved = scratch_file("out.mtx", "");
    const char *const packed = scratch_file("out.mtx.gz", "");
    TRY(spg_matrix_load(THE_CONTEXT, given(path), value_type(), index_type(), NEW));
    TRY(spg_dense_load(THE_CONTEXT, given(path), value_type(), NEW));
    TRY(spg_matrix_save(THE_MATRIX, given(packed)));
    TRY(spg_dense_save(operand(a_square, ALONE), given(saved)));
    TRY(spg_matrix_save_as(THE_MATRIX, given(saved), choice(SPG_FIELD_INTEGER),
                           choice(SPG_SYMMETRIC)));
    TRY(spg_dense_save_as(operand(a_square, ALONE), given(saved), choice(SPG_FIELD_REAL),
                          choice(SPG_GENERAL)));
    CHECK(count_files("out*") == 2);
    TRY(spg_market_open(given(path), NEW));
    TRY(spg_market_get_info(operand(a_market_file, ALONE), INTO(spg_market_info)));
    TRY(spg_market_read_matrix(operand(a_market_file, ALONE | CONSUMED), THE_CONTEXT, value_type(),
                               index_type(), NEW));
    TRY(spg_market_read_dense(operand(a_market_file, ALONE | CONSUMED), THE_CONTEXT, value_type(),
                              NEW));
    TRY(spg_market_destroy(operand(a_market_file, KIND | DESTROYED)));
}

/* One assembly and its matrix serve every trial. */
static spg_assembly *assembled;
static spg_matrix *assembled_matrix;

static void *an_assembly(form wanted)
{
    (void)wanted;
    OK(spg_assembly_retain(assembled));
    return assembled;
}

static void *its_matrix(form wanted)
{
    spg_matrix *A;
    if (wanted.order != ORDER || wanted.context != right_form().context)
        return a_matrix(wanted);
    OK(spg_matrix_with_values(assembled_matrix, NULL, &A));
    return A;
}

static void assemble_once(spg_context *context)
{
    const form wanted = {context, usable(context, SPG_F64), SPG_I32, ORDER};
    OK(spg_matrix_assemble(SPG_CSR, 0, ORDER, ORDER, own(some_rows(wanted)),
                           own(some_columns(wanted)), own(some_values(wanted)), &assembled_matrix,
                           &assembled));
    own(assembled_matrix);
    own(assembled);
}

static spg_program *appender;

static void *a_builder(form wanted)
{
    spg_builder *builder;
    OK(spg_builder_create(wanted.context, wanted.type, wanted.index_type, ORDER, ORDER, 4,
                          &builder));
    OK(LAUNCH(appender, "append", 1, spg_inout_builder(builder)));
    return builder;
}

void assembly(spg_context *context)
{
    if (context) {
        assemble_once(context);
        appender =
            make_program(context, usable_pair(context, 0),
                         "SPG_FUNCTION void append(spg_builder_inout to)\n"
                         "{ if (spg_global_id() < 4) spg_append(to, 1, spg_global_id() % 3, 2); }");
    }
    TRY(spg_matrix_assemble(FORMAT, base(), SHAPE, operand(some_rows, INDICES),
                            operand(some_columns, INDICES), operand(some_values, VALUES), NEW,
                            new_handle(0)));
    TRY(spg_matrix_reassemble(operand(an_assembly, ALONE), operand(some_values, MATCHED),
                              operand(its_matrix, VALUES | WRITTEN)));
    TRY(spg_assembly_retain(operand(an_assembly, ALONE | RETAINED)));
    TRY(spg_assembly_destroy(operand(an_assembly, KIND | DESTROYED)));
    TRY(spg_builder_create(THE_CONTEXT, value_type(), index_type(), SHAPE, count(4), NEW));
    TRY(spg_builder_retain(operand(a_builder, ALONE | RETAINED)));
    TRY(spg_builder_destroy(operand(a_builder, KIND | DESTROYED)));
    TRY(spg_builder_get_info(operand(a_builder, ALONE), INTO(spg_builder_info)));
    TRY(spg_builder_reset(operand(a_builder, ALONE), count(100)));
    TRY(spg_builder_finish(operand(a_builder, ALONE), FORMAT, NEW));
    if (!context || device_of(context).has_atomics64 || !device_of(context).has_f64)
        TRY(spg_builder_finish_into(operand(a_builder, ALONE), operand(a_matrix, MATCHED | INDEX)));
    TRY(spg_launch(appender, "append", 1,
                   ARGS(spg_inout_builder(operand(a_builder, ALONE | WRITTEN))), NULL));
}

/* Blocks and slices of one row are laid out as CSR is. */
void conversions(spg_context *context)
{
    TRY(spg_matrix_transpose(choice(SPG_OP_TRANSPOSE), THE_MATRIX, NEW));
    TRY(spg_matrix_convert(THE_MATRIX, choice(SPG_CSC), value_type(), index_type(), NEW));
    TRY(spg_buffer_convert(operand(a_buffer, ALONE), value_type(), NEW));
    TRY(spg_matrix_from_dense(operand(a_square, ALONE), FORMAT, index_type(), NEW));
    TRY(spg_matrix_to_dense(operand(a_matrix, MATCHED), operand(a_square, MATCHED | WRITTEN)));
    TRY(spg_matrix_export_coo(THE_MATRIX, base(), new_handle(0), new_handle(0), new_handle(0)));
    TRY(spg_matrix_export_bsr(THE_MATRIX, base(), count32(2), choice(SPG_ROW_MAJOR), NEW, NEW,
                              NEW));
    TRY(spg_matrix_export_sell(THE_MATRIX, base(), count32(4), NEW, NEW, NEW));
    TRY(spg_matrix_import_bsr(base(), SHAPE, count32(1), choice(SPG_ROW_MAJOR),
                              operand(some_starts, INDICES), operand(some_columns, INDICES),
                              operand(some_values, VALUES), NEW));
    TRY(spg_matrix_import_sell(base(), SHAPE, count32(1), operand(some_starts, INDICES),
                               operand(some_columns, INDICES), operand(some_values, VALUES), NEW));
}

void parts(spg_context *context)
{
    const int list = KIND | CONTEXT | INDEX;
    TRY(spg_matrix_submatrix(THE_MATRIX, base(), operand(a_list, list), operand(a_list, list),
                             NEW));
    TRY(spg_matrix_permute(THE_MATRIX, base(), operand(a_list, list | SIZE),
                           operand(a_list, list | SIZE), NEW));
    TRY(spg_matrix_block(THE_MATRIX, count(1), count(1), count(3), count(2), NEW));
    TRY(spg_matrix_tril(THE_MATRIX, INT64_MAX, NEW));
    TRY(spg_matrix_triu(THE_MATRIX, INT64_MIN, NEW));
    TRY(spg_matrix_diagonal(operand(a_matrix, MATCHED),
                            spoils("the diagonal is the most negative") ? INT64_MIN : 0,
                            operand(a_vector, MATCHED | WRITTEN)));
    TRY(spg_matrix_drop(THE_MATRIX, 1, NEW));
    TRY(spg_matrix_scale(operand(a_vector, OPTIONAL), operand(a_vector, OPTIONAL),
                         operand(a_matrix, MATCHED | WRITTEN)));
    for (int norm = SPG_NORM_FROBENIUS; norm <= SPG_NORM_MAX; norm++)
        TRY(spg_matrix_norm(choice(norm), THE_MATRIX, room(MISSING)));
}
