/* Running your own kernels. Part of <sparsegpu.h>; <sparsegpu/device.h> is the device side.
 *
 * A kernel is a plain function in a program's source. Each launch generates the entry point around
 * it from the types of its arguments, compiles that variant if it is new, and queues it.
 *
 * A kernel can report an error, such as a write to an entry that is not stored. The first one comes
 * back once, as SPG_ERROR_OUT_OF_RANGE, from the context's next call that fetches anything from the
 * device, or from spg_context_finish. */
#ifndef SPARSEGPU_API_PROGRAM_H
#define SPARSEGPU_API_PROGRAM_H

#include "sparse_vector.h"

typedef struct spg_program spg_program;

/* The types become spg_value and spg_index in the source. */
SPG_API spg_status spg_program_create(spg_context *context, spg_type value_type,
                                      spg_type index_type, spg_program **program);

/* Sources are compiled as one, in the order given. `name` appears in compile errors. */
SPG_API spg_status spg_program_add_source(spg_program *program, const char *name, const char *text);

/* What #include "name" stands for, in place of any earlier include of that name. */
SPG_API spg_status spg_program_add_include(spg_program *program, const char *name,
                                           const char *text);

/* Generates a function that calls one of `stages`, chosen at run time. From the signature
 * "T name(parameters)" it makes "T name(spg_report, spg_i64 stage, parameters)", which a source
 * declares with #include "name.h" after the types that it uses. Any source may define a stage. A
 * stage out of range is reported, and gives zeros. Replaces an earlier dispatcher of that name. */
SPG_API spg_status spg_program_add_dispatcher(spg_program *program, const char *signature,
                                              const char *const *stages, int32_t stage_count);

/* In a checked program a bad index through any accessor is reported and touches nothing, and
 * spg_launch waits for the kernel so as to return that error itself. */
SPG_API spg_status spg_program_set_checked(spg_program *program, int32_t checked);

/* Bake a macro into the source, in place of any of that name. A real is an exact spg_real. */
SPG_API spg_status spg_program_define_integer(spg_program *program, const char *name,
                                              int64_t value);
SPG_API spg_status spg_program_define_real(spg_program *program, const char *name, double value);
SPG_API spg_status spg_program_define_text(spg_program *program, const char *name,
                                           const char *text);
SPG_API spg_status spg_program_retain(spg_program *program);
SPG_API spg_status spg_program_destroy(spg_program *program);

/* One argument of a launch. Make it with the functions below: its fields are private. It holds no
 * reference, so what it names must live until spg_launch returns. */
typedef struct spg_arg {
    const void *tag;
    const void *object;
    const char *type_name;
    int32_t type;
    int32_t writable;
    int64_t integer;
    double real;
    double imag;
    int64_t reserved[3];
} spg_arg;

/* The comments give the type of the kernel's parameter. */
SPG_API spg_arg spg_in_matrix(const spg_matrix *matrix); /* spg_csr_in or spg_csc_in */
SPG_API spg_arg spg_inout_matrix(spg_matrix *matrix);    /* spg_csr_inout or spg_csc_inout */
SPG_API spg_arg spg_in_vector(const spg_vector *vector); /* spg_vector_in */
SPG_API spg_arg spg_inout_vector(spg_vector *vector);    /* spg_vector_inout */
SPG_API spg_arg spg_in_dense(const spg_dense *dense);    /* spg_dense_in */
SPG_API spg_arg spg_inout_dense(spg_dense *dense);       /* spg_dense_inout */
SPG_API spg_arg spg_in_buffer(const spg_buffer *buffer); /* SPG_GLOBAL const T * */
SPG_API spg_arg spg_inout_buffer(spg_buffer *buffer);    /* SPG_GLOBAL T * */
SPG_API spg_arg spg_arg_value(spg_scalar value);         /* spg_value */
SPG_API spg_arg spg_arg_real(double value);              /* spg_real */
SPG_API spg_arg spg_arg_index(int64_t value);            /* spg_index */
SPG_API spg_arg spg_arg_i32(int32_t value);              /* spg_i32 */
SPG_API spg_arg spg_arg_i64(int64_t value);              /* spg_i64 */
SPG_API spg_arg spg_arg_u32(uint32_t value);             /* spg_u32 */
SPG_API spg_arg spg_arg_u64(uint64_t value);             /* spg_u64 */
SPG_API spg_arg spg_arg_f32(float value);                /* float */
SPG_API spg_arg spg_arg_f64(double value);               /* double */
SPG_API spg_arg spg_arg_team(void);                      /* spg_team */
SPG_API spg_arg spg_arg_report(void);                    /* spg_report */

/* spg_sparse_vector_in and spg_sparse_vector_inout */
SPG_API spg_arg spg_in_sparse_vector(const spg_sparse_vector *vector);
SPG_API spg_arg spg_inout_sparse_vector(spg_sparse_vector *vector);

/* Types that the source defines, by their name there and their size on the host; a size that
 * differs on the device does not compile. The structs passed by value take 1,024 bytes at most. A
 * buffer of structs may have any element type, such as SPG_U8. */
SPG_API spg_arg spg_arg_struct(const char *type_name, size_t size, const void *data); /* T */
SPG_API spg_arg spg_in_structs(const char *type_name, size_t size, const spg_buffer *buffer);
SPG_API spg_arg spg_inout_structs(const char *type_name, size_t size, spg_buffer *buffer);

/* SPG_LOCAL T *: `count` uninitialised elements that the work-items of a group share. */
SPG_API spg_arg spg_arg_local(spg_type type, int64_t count);

typedef struct spg_launch_options {
    size_t size;
    int32_t
        group_size; /* default 0: the context's, or for spg_launch less if the kernel needs that */
    int32_t team_width; /* default 0: the context's if there is a team argument, and otherwise 1 */
} spg_launch_options;

SPG_API spg_status spg_launch_options_init(spg_launch_options *options, size_t size);

/* Runs `function` on `count` teams, which without a team argument are single work-items. The count
 * is rounded up to whole groups, so the kernel checks its own bounds. */
SPG_API spg_status spg_launch(spg_program *program, const char *function, int64_t count,
                              const spg_arg *args, int32_t arg_count,
                              const spg_launch_options *options);

/* The same on `groups` whole groups, whatever their size. */
SPG_API spg_status spg_launch_groups(spg_program *program, const char *function, int64_t groups,
                                     const spg_arg *args, int32_t arg_count,
                                     const spg_launch_options *options);

typedef struct spg_kernel_info {
    int32_t registers; /* per work-item; -1 where the backend does not tell */
    int32_t group_size;
    int32_t team_width;
    int32_t reserved;
    int64_t private_bytes; /* spilled registers and stack, per work-item */
    int64_t local_bytes;   /* per group */
} spg_kernel_info;

/* Describes the variant that such a launch would run, compiling it if it is new. */
SPG_API spg_status spg_program_get_kernel_info(spg_program *program, const char *function,
                                               const spg_arg *args, int32_t arg_count,
                                               const spg_launch_options *options,
                                               spg_kernel_info *info, size_t size);

/* Copies what the compiler says of that variant, such as its warnings, cut to fit. It compiles each
 * time, since a cached variant has no log. Errors are returned as by a launch. */
SPG_API spg_status spg_program_get_log(spg_program *program, const char *function,
                                       const spg_arg *args, int32_t arg_count,
                                       const spg_launch_options *options, char *log, size_t size);

/* One way to run a kernel. Leave at 0 what is not used. */
typedef struct spg_variant {
    const char *constants; /* such as "UNROLL=4; CACHED=1", laid over the program's */
    int64_t count;         /* as in spg_launch */
    int32_t group_size;    /* as in spg_launch_options */
    int32_t team_width;
    double seconds; /* result: the time of a launch; infinity if it does not compile or fit */
    int64_t reserved[4];
} spg_variant;

/* Times each variant and keeps the fastest: its constants stay defined, and `best` is its place in
 * the list. Writable arguments are left as they were. Fails if no variant runs. */
SPG_API spg_status spg_program_tune(spg_program *program, const char *function, const spg_arg *args,
                                    int32_t arg_count, spg_variant *variants, int32_t variant_count,
                                    int32_t *best);

#endif
