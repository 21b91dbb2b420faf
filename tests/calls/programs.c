/* Users' programs, and tables of functions. */
#include "support/programs.h"
#include "calls/areas.h"

#include <stdio.h>
#include <string.h>

static const char source[] =
    "typedef struct pair { spg_i32 first, second; } pair;\n"
    "SPG_FUNCTION void step(spg_vector_inout y)\n"
    "{ if (spg_global_id() < spg_length(y)) SPG_AT(y, spg_global_id()) += STEP; }\n"
    "SPG_FUNCTION void take_all(spg_csr_in A, spg_csr_inout B, spg_vector_in x,\n"
    "    spg_vector_inout y, spg_dense_in C, spg_dense_inout D, SPG_GLOBAL const spg_value *e,\n"
    "    SPG_GLOBAL spg_value *f, spg_sparse_vector_in g, spg_sparse_vector_inout h) {}\n"
    "SPG_FUNCTION void take_more(spg_value a, spg_real b, spg_index c, spg_i32 d, spg_i64 e,\n"
    "    spg_u32 f, spg_u64 g, float h, spg_real i, spg_team team, spg_report report, pair j,\n"
    "    SPG_GLOBAL const pair *k, SPG_GLOBAL pair *l, SPG_LOCAL float *m) {}\n";

static void *a_new_program(form wanted)
{
    spg_program *program;
    OK(spg_program_create(wanted.context, wanted.type, wanted.index_type, &program));
    OK(spg_program_define_integer(program, "STEP", 2));
    OK(spg_program_add_source(program, "calls.cl", source));
    return program;
}

static const char sum_long_enough_to_split[] =
    "x0*x1+x1*x2+x2*x3+x3*x4+x4*x5+x0*x2+x1*x3+x2*x4+x3*x5+x0*x3+x1*x4+x2*x5+x0*x4+x1*x5+x0*x5+"
    "x0*x0+x1*x1+x2*x2+x0+x1+x2+x3+x4+x5+x0+x1+x2+x3+x4+x5+x0+x1+x2+x3+x4+x5";

static const char *const texts[ORDER] = {
    "k*sin(x0)*x1", "k*sin(x1)*x2",           "x2 > 0 ? x3**2 : exp(x4)",
    "x5",           sum_long_enough_to_split, "1"};

static spg_functions_options *table_options(bool may_spoil)
{
    static const char *const parameters[] = {"k"};
    static spg_functions_options chosen;
    spg_functions_options_init(&chosen, sizeof chosen);
    chosen.parameter_names = may_spoil ? given(parameters) : parameters;
    chosen.parameter_count = may_spoil ? count(1) : 1;
    chosen.base = may_spoil ? base() : 0;
    return may_spoil ? options(&chosen) : &chosen;
}

static void *a_table(form wanted)
{
    spg_functions *table;
    OK(spg_functions_from_strings(wanted.context, wanted.type, texts, ORDER, table_options(false),
                                  &table));
    return table;
}

#define THE_PROGRAM operand(a_new_program, ALONE)

void programs(spg_context *context)
{
    TRY(spg_program_create(THE_CONTEXT, value_type(), index_type(), NEW));
    TRY(spg_program_add_source(THE_PROGRAM, given("more.cl"), given("")));
    TRY(spg_program_add_include(THE_PROGRAM, given("more.h"), given("")));
    TRY(spg_program_add_dispatcher(THE_PROGRAM, given("void run(spg_vector_inout y)"),
                                   given((const char *[]){given("step")}), count32(1)));
    TRY(spg_program_add_functions(THE_PROGRAM, given("table"), operand(a_table, ALONE | CONTEXT)));
    TRY(spg_program_set_checked(THE_PROGRAM, 1));
    TRY(spg_program_define_integer(THE_PROGRAM, given("STEP"), 3));
    TRY(spg_program_define_real(THE_PROGRAM, given("STEP"), 0.5));
    TRY(spg_program_define_text(THE_PROGRAM, given("MORE"), given("1 + 1")));
    TRY(spg_program_retain(operand(a_new_program, ALONE | RETAINED)));
    TRY(spg_program_destroy(operand(a_new_program, KIND | DESTROYED)));
    TRY(spg_launch_options_init(INTO(spg_launch_options)));
}

static spg_launch_options *launch_options(void)
{
    static spg_launch_options chosen;
    spg_launch_options_init(&chosen, sizeof chosen);
    chosen.group_size = count32(0);
    chosen.team_width = count32(0);
    return options(&chosen);
}

/* A program that keeps its kernels from trial to trial. */
static spg_program *kept_program;

static void *a_warm_program(form wanted)
{
    (void)wanted;
    OK(spg_program_retain(kept_program));
    return kept_program;
}

static spg_arg step_argument(void)
{
    return spoils("an argument is all zeros") ? (spg_arg){0}
                                              : spg_inout_vector(operand(a_vector, WRITTEN));
}

void launches(spg_context *context)
{
    const int fits = MATCHED & ~SIZE;
    const int any_type = ALONE | CONTEXT;
    if (context)
        kept_program =
            own(a_new_program((form){context, usable(context, SPG_F64), SPG_I32, ORDER}));
    TRY_AS(COLD, spg_launch(operand(a_new_program, 0), "step", ORDER,
                            ARGS(spg_inout_vector(operand(a_vector, WRITTEN))), NULL));
    TRY(spg_launch(operand(a_warm_program, ALONE), given("step"), count(ORDER),
                   given((spg_arg[]){step_argument()}), count32(1), launch_options()));
    TRY(spg_launch_groups(operand(a_warm_program, ALONE), given("step"), count(ORDER),
                          given((spg_arg[]){step_argument()}), count32(1), launch_options()));
    TRY(spg_launch(
        kept_program, "take_all", 1,
        ARGS(spg_in_matrix(operand(a_matrix, fits | INDEX)),
             spg_inout_matrix(operand(a_matrix, fits | INDEX)),
             spg_in_vector(operand(a_vector, fits)), spg_inout_vector(operand(a_vector, fits)),
             spg_in_dense(operand(a_square, fits)), spg_inout_dense(operand(a_square, fits)),
             spg_in_buffer(operand(a_buffer, any_type)),
             spg_inout_buffer(operand(a_buffer, any_type)),
             spg_in_sparse_vector(operand(a_sparse_vector, fits)),
             spg_inout_sparse_vector(operand(a_sparse_vector, fits))),
        NULL));
    TRY(spg_launch(
        kept_program, "take_more", 1,
        ARGS(spg_arg_value(scalar(1)), spg_arg_real(1),
             spg_arg_index(spoils("an index is too wide") ? INT64_MAX : 1), spg_arg_i32(1),
             spg_arg_i64(1), spg_arg_u32(1), spg_arg_u64(1), spg_arg_f32(1),
             right_form().type == SPG_F64 ? spg_arg_f64(1) : spg_arg_f32(1), spg_arg_team(),
             spg_arg_report(), spg_arg_struct(given("pair"), size(8), given((int32_t[2]){0})),
             spg_in_structs(given("pair"), size(8), operand(a_buffer, any_type)),
             spg_inout_structs(given("pair"), size(8), operand(a_buffer, any_type)),
             spg_arg_local(choice(SPG_F32), count(4))),
        NULL));
    TRY(spg_program_get_kernel_info(operand(a_warm_program, ALONE), given("step"),
                                    given((spg_arg[]){step_argument()}), count32(1),
                                    launch_options(), INTO(spg_kernel_info)));
    TRY(spg_program_get_log(operand(a_warm_program, ALONE), given("step"),
                            given((spg_arg[]){step_argument()}), count32(1), launch_options(),
                            room(MISSING | VARYING), 100));
    TRY(spg_program_tune(
        operand(a_warm_program, ALONE), given("step"), given((spg_arg[]){step_argument()}),
        count32(1),
        (spg_variant *)given((spg_variant[]){{"STEP=2", count(ORDER), .group_size = count32(0)}}),
        count32(1), room(MISSING)));
}

#define THE_TABLE operand(a_table, ALONE)

void function_tables(spg_context *context)
{
    if (context)
        need_f64(context); /* for a real operand of another type */
    const char *const path = scratch_file("calls.txt", "(k*x0 +\n x1)\nMax(x0, 1)\n");
    const int x = MATCHED & ~SIZE;
    TRY(spg_functions_options_init(INTO(spg_functions_options)));
    TRY(spg_functions_from_strings(THE_CONTEXT, value_type(), given(texts), count32(ORDER),
                                   table_options(true), NEW));
    TRY(spg_functions_load(THE_CONTEXT, given(path), value_type(), table_options(true), NEW));
    TRY(spg_functions_get_info(THE_TABLE, INTO(spg_functions_info)));
    TRY(spg_functions_retain(operand(a_table, ALONE | RETAINED)));
    TRY(spg_functions_destroy(operand(a_table, KIND | DESTROYED)));
    TRY(spg_functions_set_parameter(THE_TABLE, given("k"), 2));
    TRY(spg_functions_get_parameters(THE_TABLE, NEW));
    if (context) {
        const form wanted = {context, usable(context, SPG_F64), SPG_I32, ORDER};
        OK(spg_program_create(context, wanted.type, wanted.index_type, &kept_program));
        OK(spg_program_add_functions(own(kept_program), "table", own(a_table(wanted))));
        OK(spg_program_add_source(kept_program, "take.cl",
                                  "SPG_FUNCTION void take(spg_functions_in f) {}"));
    }
    TRY(spg_launch(kept_program, "take", 1, ARGS(spg_in_functions(operand(a_table, x))), NULL));
    TRY(spg_functions_eval(THE_TABLE, operand(a_vector, x),
                           operand(a_vector, MATCHED | WRITTEN | CLOBBERED)));
    TRY(spg_functions_eval_list(THE_TABLE, operand(a_list, ALONE | CONTEXT | SIZE),
                                operand(a_vector, x), operand(a_vector, MATCHED | WRITTEN)));
}

static void *a_hessian(form wanted)
{
    spg_functions *const table = a_table(wanted);
    spg_derivative *hessian;
    OK(spg_functions_hessian(table, &hessian));
    OK(spg_functions_destroy(table));
    return hessian;
}

/* So long a sum is evaluated apart from the term that holds it. */
static const char *text_with_inner_sum(void)
{
    static char text[2048];
    char *end = text + sprintf(text, "sqrt(1");
    for (int32_t i = 0; i < 130; i++)
        end += sprintf(end, "+x0*x1+x5");
    sprintf(end, ")");
    return text;
}

static void *a_table_with_inner_sum(form wanted)
{
    spg_functions *table;
    OK(spg_functions_from_strings(wanted.context, wanted.type,
                                  (const char *[]){text_with_inner_sum()}, 1, NULL, &table));
    return table;
}

void derivatives(spg_context *context)
{
    TRY(spg_functions_from_strings(THE_CONTEXT, value_type(),
                                   (const char *[]){text_with_inner_sum()}, 1, NULL, NEW));
    TRY(spg_functions_hessian(operand(a_table_with_inner_sum, ALONE), NEW));
    TRY(spg_program_add_functions(operand(a_new_program, ALONE | WRITTEN), "table",
                                  operand(a_table_with_inner_sum, ALONE)));
    TRY(spg_functions_weighted(THE_TABLE, operand(a_vector, MATCHED), NEW));
    TRY(spg_functions_gradient(THE_TABLE, NEW));
    TRY(spg_functions_jacobian(THE_TABLE, NEW));
    TRY(spg_functions_hessian(THE_TABLE, NEW));
    TRY(spg_derivative_get_matrix(operand(a_hessian, ALONE), NEW));
    TRY(spg_derivative_update(operand(a_hessian, ALONE | WRITTEN),
                              operand(a_vector, MATCHED & ~SIZE)));
    TRY(spg_derivative_destroy(operand(a_hessian, KIND | DESTROYED)));
}
