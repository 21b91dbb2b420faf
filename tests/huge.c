/* A matrix whose count of entries is just short of what 32-bit indices hold. */
#include "support/reference.h"

#define ENTRIES ((int64_t)INT32_MAX - 126)

enum { WIDTH = 1000, ROWS = ENTRIES / WIDTH + 1 };

/* Full rows of ones, but for the last, which is cut short. */
static const char *const source =
    "SPG_FUNCTION void fill(SPG_GLOBAL spg_i32 *starts, SPG_GLOBAL spg_i32 *cols,\n"
    "                       SPG_GLOBAL float *values, spg_i64 count, spg_i32 width)\n"
    "{\n"
    "    const spg_i64 k = spg_global_id();\n"
    "    if (k >= count)\n"
    "        return;\n"
    "    cols[k] = (spg_i32)(k % width);\n"
    "    values[k] = 1;\n"
    "    if (k % width == width - 1 || k == count - 1)\n"
    "        starts[k / width + 1] = (spg_i32)(k + 1);\n"
    "}\n";

static spg_matrix *make_matrix(spg_context *context)
{
    spg_buffer *const starts = make_buffer(context, SPG_I32, ROWS + 1, NULL);
    spg_buffer *const cols = make_buffer(context, SPG_I32, ENTRIES, NULL);
    spg_buffer *const values = make_buffer(context, SPG_F32, ENTRIES, NULL);
    const spg_arg args[] = {spg_inout_buffer(starts), spg_inout_buffer(cols),
                            spg_inout_buffer(values), spg_arg_i64(ENTRIES), spg_arg_i32(WIDTH)};
    spg_program *program;
    spg_matrix *A;
    OK(spg_program_create(context, SPG_F32, SPG_I32, &program));
    OK(spg_program_add_source(own(program), "fill.cl", source));
    OK(spg_launch(program, "fill", ENTRIES, args, COUNT(args), NULL));
    OK(spg_matrix_borrow(SPG_CSR, 0, ROWS, WIDTH, starts, cols, values, SPG_BORROW_CHECKED, &A));
    return own(A);
}

static void products_reach_the_last_entry(spg_context *context)
{
    need_full_size();
    const spg_device_info device = device_of(context);
    if (device.kind != SPG_DEVICE_GPU || device.memory_bytes < 20 * ENTRIES ||
        device.max_allocation_bytes < 5 * ENTRIES)
        skip("this needs a GPU with 43 GB of memory");
    spg_matrix *const A = make_matrix(context);
    spg_vector *const x = make_vector(context, SPG_F32, WIDTH, repeated(1, WIDTH));
    spg_vector *const y = make_vector(context, SPG_F32, ROWS, NULL);
    number *const expected = repeated(WIDTH, ROWS);
    expected[ROWS - 1] = ENTRIES % WIDTH;
    spg_tune_options options;
    OK(spg_tune_options_init(&options, sizeof options));
    for (int i = 0; (options.layout = spg_layout_name(i)); i++) {
        note("%s", options.layout);
        OK(spg_matrix_untune(A));
        OK(spg_matrix_tune(A, &options));
        OK(spg_fill(spg_scalar_real(-1), y));
        OK(spg_spmv(SPG_OP_NONE, spg_scalar_real(1), A, x, spg_scalar_real(0), y));
        CHECK_EQUAL(download(y), expected, ROWS);
    }
    OK(spg_fill(spg_scalar_real(1), y));
    OK(spg_spmv(SPG_OP_TRANSPOSE, spg_scalar_real(1), A, y, spg_scalar_real(0), x));
    for (int j = 0; j < WIDTH; j++)
        expected[j] = j < ENTRIES % WIDTH ? ROWS : ROWS - 1;
    CHECK_EQUAL(download(x), expected, WIDTH);
}

const test_case test_cases[] = {CASE(products_reach_the_last_entry, 0), {0}};
