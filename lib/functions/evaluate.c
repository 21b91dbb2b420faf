/* Calling a table's functions: from a user's kernel, and in bulk. */
#include "functions/table.h"
#include "jit/binding.h"
#include "jit/entry.h"
#include "jit/launch.h"
#include "ops/spmv/spmv.h"
#include "primitives/primitives.h"

/* A shorter list is over before sorting it would be. Compiled shapes are fewer than RARE_SHAPE. */
enum { LEAST_SORTED_LIST = 4096, KEY_BITS = 8, RARE_SHAPE = (1 << KEY_BITS) - 1 };

/* Pieces for each work-item of the second pass, which mostly has nothing to do. */
enum { REDONE_BY_EACH = 16 };

static spg_status bind_arrays(spgi_binding *binding, const spg_arg *arg)
{
    const spg_functions *const functions = arg->object;
    SPGI_TRY(
        spgi_bind_check_types(binding, "the table", functions->store->type, binding->index_type));
    spgi_bind_view_begin(binding, "spg_make_functions_in");
    for (int32_t i = 0; i <= SPGI_CONSTANTS; i++)
        SPGI_TRY(spgi_bind_buffer(binding, functions->arrays[i], false));
    SPGI_TRY(spgi_bind_buffer(binding, spgi_parameters_of(functions->store), false));
    spgi_bind_integer(binding, SPG_I32, spgi_sum_count(functions->sums));
    spgi_bind_integer(binding, SPG_I32, functions->store->variable_count);
    spgi_bind_integer(binding, SPG_I64, functions->fingerprint);
    spgi_bind_view_end(binding);
    return SPG_OK;
}

static spg_status bind_with_report(spgi_binding *binding, const spg_arg *arg)
{
    const spg_functions *functions = arg->object;
    SPGI_TRY(spgi_check_member(binding->context, functions, "the table"));
    SPGI_TRY(spgi_functions_callable(functions, &functions));
    SPGI_TRY(spgi_read_weights(functions->store));
    const spg_arg report = spg_arg_report();
    spgi_bind_view_begin(binding, "spg_watch_functions_");
    SPGI_TRY(bind_arrays(binding, &(spg_arg){.object = functions}));
    SPGI_TRY(((const spgi_arg_kind *)report.tag)->bind(binding, &report));
    spgi_bind_view_end(binding);
    return SPG_OK;
}

spg_arg spg_in_functions(const spg_functions *functions)
{
    static const spgi_arg_kind kind = {bind_with_report};
    return (spg_arg){.tag = &kind, .object = functions};
}

/* For kernels that cannot go wrong, and so spare the next wait a look at the report. */
static spg_arg in_trusted(const spg_functions *functions)
{
    static const spgi_arg_kind kind = {bind_arrays};
    return (spg_arg){.tag = &kind, .object = functions};
}

static spg_status add_to_program(spg_program *program, const char *name,
                                 const spg_functions *functions)
{
    spgi_text *const source = spgi_scratch_text();
    if (!source)
        return SPG_ERROR_OUT_OF_MEMORY;
    spgi_text_format(source,
                     "#include \"functions/call.h\"\n#define SPG_OWN_(spg_stem) spg_stem##%s\n%s"
                     "SPG_DEFINE_CALL_(spg_call_%s, spg_piece_of_%s, spg_careful_%s, ",
                     name, functions->body.data, name, name, name);
    spgi_write_integer(source, functions->fingerprint);
    spgi_text_format(source,
                     ")\n#define %s(f, i, x) spg_call_%s(f, i, (x).spg_elements_, spg_length(x))\n",
                     name, name);
    SPGI_TRY(spgi_text_check(source));
    return spg_program_add_source(program, "<functions>", source->data);
}

static spg_status add_to_users_program(spg_program *program, const char *name,
                                       const spg_functions *functions)
{
    SPGI_REQUIRE(name);
    SPGI_TRY(spgi_check_member(functions->object.context, program, "the program"));
    if (!spgi_is_identifier(name) || spgi_starts_with_any_case(name, "spg_"))
        return SPGI_INVALID(
            "\"%s\" cannot name a table: use a C name that does not start with spg_", name);
    SPGI_TRY(spgi_functions_callable(functions, &functions));
    return add_to_program(program, name, functions);
}

spg_status spg_program_add_functions(spg_program *program, const char *name,
                                     const spg_functions *functions)
{
    SPGI_REQUIRE(functions);
    return SPGI_SCOPED(functions->object.context, add_to_users_program(program, name, functions));
}

static spg_status launch(const spg_functions *functions, spg_type index_type, const char *kernel,
                         int64_t count, const spg_arg *args, int32_t arg_count)
{
    /* The program is a cache, and no part of the table's value. */
    spg_program **const program = &((spg_functions *)functions)->programs[index_type == SPG_I64];
    if (!*program) {
        SPGI_TRY(spg_program_create(functions->object.context, functions->store->type, index_type,
                                    program));
        spg_status status = add_to_program(*program, "table", functions);
        if (status == SPG_OK)
            status = spg_program_add_source(*program, "<evaluate>",
                                            "#include \"functions/evaluate.cl\"\n");
        if (status != SPG_OK) {
            spgi_drop(*program);
            *program = NULL;
            return status;
        }
    }
    return count > 0 ? spg_launch(*program, kernel, count, args, arg_count, NULL) : SPG_OK;
}

static spg_status check_vectors(const spg_functions *functions, const spg_vector *x,
                                const spg_vector *y, int64_t count)
{
    const spgi_store *const store = functions->store;
    SPGI_TRY(spgi_check_vector(functions->object.context, x, "x", store->type, -1));
    SPGI_TRY(spgi_check_vector(functions->object.context, y, "y", store->type, count));
    if (x->data.count < store->variable_count)
        return SPGI_INVALID("x has %" PRId64 " elements, and the table has %" PRId64 " variables",
                            x->data.count, store->variable_count);
    SPGI_TRY(spgi_check_apart(store->parameters, "the parameters", y, "y"));
    return spgi_check_apart(x, "x", y, "y");
}

static spg_status add_terms(const spg_functions *functions, spg_vector *y)
{
    SPGI_TRY(spgi_spmv(SPG_OP_NONE, spg_scalar_real(1), functions->adder, functions->terms,
                       spg_scalar_real(1), y));
    const spgi_kernel kernel = {"functions/finish.cl", "redo_overflowed_sums",
                                .value_type = y->data.type, .index_type = SPG_I32};
    return SPGI_LAUNCH(functions->object.context, &kernel, y->data.count,
                       spg_in_matrix(functions->adder), spg_in_buffer(&functions->terms->data),
                       spg_in_buffer(&functions->lowered_terms->data), spg_inout_vector(y));
}

static spg_arg inout_terms(spg_vector *terms, spg_type type)
{
    return spgi_inout_optional(terms ? &terms->data : NULL, type);
}

/* A GPU is not waited for: it gets the second pass in any case, and finds out for itself. A CPU is
 * asked, which costs about as much as a launch, and mostly spares a compile. */
static spg_status find_doubt(const spg_functions *functions, int32_t stamp, bool *in_doubt)
{
    const spg_context *const context = functions->object.context;
    int32_t last = stamp;
    if (context->info.kind != SPG_DEVICE_GPU)
        SPGI_TRY(context->backend->read(context->device, spgi_buffer_address(functions->doubted),
                                        &last, sizeof last));
    *in_doubt = last >= stamp;
    return SPG_OK;
}

static spgi_kernel careful_kernel(const spg_functions *functions, const char *name)
{
    return (spgi_kernel){"functions/redo.cl", name, functions->store->type, SPG_I32,
                         .constants = {{"USED", functions->careful.limit},
                                       {"DEPTH", functions->careful.depth},
                                       {"MAY_KINK", functions->careful.may_kink},
                                       {"EACH", REDONE_BY_EACH}}};
}

static spg_status evaluate_inner_sums(const spg_functions *functions, const spg_vector *x)
{
    const spg_buffer variables = spgi_buffer_part(&x->data, 0, functions->store->variable_count);
    spg_buffer copy = spgi_buffer_part(functions->point, 0, variables.count);
    SPGI_TRY(spgi_buffer_copy(&variables, &copy));
    const spgi_words ends = spgi_words_of(&functions->level_ends);
    for (int64_t i = 1; i < ends.count; i++)
        SPGI_TRY(launch(functions->inner, SPG_I32, "evaluate_inner_sums",
                        ends.at[i] - ends.at[i - 1],
                        SPGI_ARGS(in_trusted(functions->inner), spg_arg_i32(ends.at[i - 1]),
                                  spg_arg_i32(ends.at[i]), spg_inout_buffer(functions->point))));
    return SPG_OK;
}

static spg_status redo_inner_sums(const spg_functions *functions, int32_t stamp)
{
    const spgi_kernel kernel = careful_kernel(functions->inner, "redo_inner_sums");
    const spgi_words ends = spgi_words_of(&functions->level_ends);
    const int32_t sides = spgi_sides_of(functions);
    for (int64_t i = 1; i < ends.count; i++)
        SPGI_TRY(SPGI_LAUNCH(
            functions->object.context, &kernel, (ends.at[i] - ends.at[i - 1]) * (sides + 1LL),
            in_trusted(functions->inner), spg_arg_i32(ends.at[i - 1]), spg_arg_i32(ends.at[i]),
            spg_in_buffer(functions->point), spg_inout_buffer(functions->kept), spg_arg_i32(sides),
            spg_in_buffer(functions->doubted), spg_arg_i32(stamp)));
    return SPG_OK;
}

static spg_status redo_pieces(const spg_functions *functions, const spg_buffer *point,
                              spg_vector *y, int32_t stamp)
{
    if (functions->inner)
        SPGI_TRY(redo_inner_sums(functions, stamp));
    const spg_buffer *const targets = functions->arrays[SPGI_TARGETS];
    const spg_type type = y->data.type;
    const spgi_kernel kernel = careful_kernel(functions, "redo_pieces");
    return SPGI_LAUNCH(
        functions->object.context, &kernel, spgi_ceil_div(targets->count, REDONE_BY_EACH),
        in_trusted(functions), spg_in_buffer(targets), spg_arg_i32((int32_t)targets->count),
        spg_in_buffer(point), spgi_in_optional(functions->kept, type),
        spg_arg_i32(spgi_sides_of(functions)), spg_inout_buffer(&y->data),
        inout_terms(functions->terms, type), inout_terms(functions->lowered_terms, type),
        spg_in_buffer(functions->doubted), spg_arg_i32(stamp));
}

static spg_status evaluate(const spg_functions *functions, const spg_buffer *point,
                           const spg_vector *x, spg_vector *y)
{
    const spg_buffer *const targets = functions->arrays[SPGI_TARGETS];
    /* A rising stamp spares clearing the last. One that comes again costs a needless look. */
    const int32_t stamp = (int32_t)(++((spg_functions *)functions)->stamp % INT32_MAX);
    SPGI_TRY(spgi_read_weights(functions->store));
    if (functions->inner)
        SPGI_TRY(evaluate_inner_sums(functions, x));
    if (functions->adder)
        SPGI_TRY(spgi_buffer_fill(&y->data, 0));
    SPGI_TRY(
        launch(functions, SPG_I32, "evaluate_pieces", targets->count,
               SPGI_ARGS(in_trusted(functions), spg_in_buffer(targets),
                         spg_arg_i32((int32_t)targets->count), spg_in_buffer(point),
                         spg_inout_buffer(&y->data), inout_terms(functions->terms, y->data.type),
                         spg_inout_buffer(functions->doubted), spg_arg_i32(stamp))));
    bool in_doubt;
    SPGI_TRY(find_doubt(functions, stamp, &in_doubt));
    if (in_doubt)
        SPGI_TRY(redo_pieces(functions, point, y, stamp));
    return functions->adder ? add_terms(functions, y) : SPG_OK;
}

/* The later passes compile on other threads, while this one compiles the table's own kernel. */
static spg_status evaluate_first(const spg_functions *functions, const spg_buffer *point,
                                 const spg_vector *x, spg_vector *y)
{
    SPGI_PREPARE_ANYWAY(functions->object.context, redo_pieces(functions, point, y, 0));
    if (functions->adder)
        SPGI_PREPARE_ANYWAY(functions->object.context, add_terms(functions, y));
    return evaluate(functions, point, x, y);
}

spg_status spgi_rehearse_evaluation(const spg_functions *functions)
{
    spg_context *const context = functions->object.context;
    const spgi_store *const store = functions->store;
    spg_vector *x;
    spg_vector *y;
    SPGI_TRY(spgi_vector_new(context, store->type, store->variable_count, &x));
    SPGI_TRY(spgi_vector_new(context, store->type, spgi_sum_count(functions->sums), &y));
    const spg_buffer *const point = functions->inner ? functions->point : &x->data;
    SPGI_TRY(redo_pieces(functions, point, y, 0));
    if (functions->adder)
        (void)add_terms(functions, y); /* it may stop at a read */
    return y->data.count > 0 ? evaluate(functions, point, x, y) : SPG_OK;
}

spg_status spgi_functions_eval(const spg_functions *functions, const spg_vector *x, spg_vector *y)
{
    SPGI_TRY(check_vectors(functions, x, y, spgi_sum_count(functions->sums)));
    const spg_buffer *const point = functions->inner ? functions->point : &x->data;
    if (functions->programs[0])
        return evaluate(functions, point, x, y);
    return SPGI_DEFERRED(functions->object.context, evaluate_first(functions, point, x, y));
}

spg_status spg_functions_eval(const spg_functions *functions, const spg_vector *x, spg_vector *y)
{
    SPGI_REQUIRE(functions);
    return SPGI_SCOPED(functions->object.context, spgi_functions_eval(functions, x, y));
}

/* Inner sums are most of the work, and are evaluated for the whole table in any case. */
static spg_status pick_from_all(const spg_functions *functions, const spg_buffer *list,
                                const spg_vector *x, spg_vector *y)
{
    spg_context *const context = functions->object.context;
    spg_vector *all;
    SPGI_TRY(spgi_vector_new(context, y->data.type, spgi_sum_count(functions->sums), &all));
    SPGI_TRY(spgi_functions_eval(functions, x, all));
    const spgi_kernel kernel = {"functions/finish.cl", "pick_listed", y->data.type,
                                .index_type = list->type};
    return SPGI_LAUNCH(context, &kernel, list->count, spg_arg_report(), spg_in_buffer(&all->data),
                       spg_arg_i64(all->data.count), spg_in_buffer(list),
                       spg_inout_buffer(&y->data), spg_arg_i64(list->count));
}

static spg_status eval_list(const spg_functions *functions, const spg_buffer *list,
                            const spg_vector *x, spg_vector *y)
{
    spg_context *const context = functions->object.context;
    SPGI_TRY(spgi_check_member(context, list, "indices"));
    SPGI_TRY(spgi_check_index_type(list->type));
    SPGI_TRY(check_vectors(functions, x, y, list->count));
    if (functions->inner)
        return pick_from_all(functions, list, x, y);
    spgi_sorted grouped = {0};
    if (list->count >= LEAST_SORTED_LIST && functions->shape_count > 1) {
        spg_buffer *keys;
        SPGI_TRY(spgi_buffer_new(context, SPG_I32, list->count, &keys));
        SPGI_TRY(
            launch(functions, list->type, "key_by_shape", list->count,
                   SPGI_ARGS(in_trusted(functions), spg_in_buffer(list), spg_arg_i64(list->count),
                             spg_arg_i32(RARE_SHAPE), spg_inout_buffer(keys))));
        SPGI_TRY(spgi_sort(keys, KEY_BITS, NULL, list->type, &grouped));
    }
    return launch(functions, list->type, "evaluate_list", list->count,
                  SPGI_ARGS(spg_in_functions(functions), spg_in_buffer(list),
                            spgi_in_optional(grouped.payload, list->type), spg_in_vector(x),
                            spg_inout_vector(y)));
}

spg_status spg_functions_eval_list(const spg_functions *functions, const spg_buffer *indices,
                                   const spg_vector *x, spg_vector *y)
{
    SPGI_REQUIRE(functions);
    return SPGI_SCOPED(functions->object.context, eval_list(functions, indices, x, y));
}
