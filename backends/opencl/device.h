/* What the files of the OpenCL backend share. */
#ifndef SPGI_OPENCL_DEVICE_H
#define SPGI_OPENCL_DEVICE_H

#include "core/backend.h"
#include "os/names.h"

#define CL_TARGET_OPENCL_VERSION 120
#include SPGI_OPENCL_HEADER

typedef struct spgi_opencl_device {
    cl_device_id id;
    cl_context context;
    cl_command_queue queue;
    bool foreign; /* the caller made the OpenCL context */
    bool used_blas;
    bool is_host;                    /* a CPU, whose memory is the process's own */
    spgi_capabilities *capabilities; /* the context's */
    char options[96];                /* for clBuildProgram */
} spgi_opencl_device;

spg_status spgi_opencl_check(cl_int error, const char *call);

/* Calls an OpenCL function that returns an error code, and yields an spg_status. */
#define SPGI_CL(function, ...) spgi_opencl_check(function(__VA_ARGS__), #function)

/* devices.c */
int32_t spgi_opencl_count(const char **why_none);
spg_status spgi_opencl_describe(int32_t ordinal, spg_device_info *info);
spg_status spgi_opencl_open(int32_t ordinal, void *queue, spgi_device **device,
                            spg_device_info *info, spgi_capabilities *capabilities);
void spgi_opencl_close(spgi_device *device);
spg_status spgi_opencl_set_queue(spgi_device *device, void *queue);

/* 0 and false if the device does not tell. */
int64_t spgi_opencl_number(cl_device_id device, cl_device_info which);
bool spgi_opencl_string_holds(cl_device_id device, cl_device_info which, const char *part);

/* features.c: the first returns the width of shuffles. */
int32_t spgi_opencl_find_features(cl_device_id device, spgi_capabilities *found);
void spgi_opencl_choose_options(spgi_opencl_device *device);

/* compile.c */
spg_status spgi_opencl_compile(spgi_device *device, spgi_translation source, spgi_module **module,
                               spgi_text *log);
spg_status spgi_opencl_load(spgi_device *device, const void *binary, size_t size, const char *entry,
                            spgi_module **module);
spg_status spgi_opencl_save(spgi_device *device, spgi_module *module, spgi_text *binary);
spg_status spgi_opencl_inspect(spgi_device *device, spgi_module *module, spgi_module_info *info);
spgi_module_limits spgi_opencl_limits(spgi_device *device, spgi_module *module);
void spgi_opencl_unload(spgi_device *device, spgi_module *module);
spg_status spgi_opencl_launch(spgi_device *device, spgi_module *module, spgi_grid grid,
                              const spgi_parameter *parameters, int32_t count);

#ifdef HAVE_CLBLAST
/* blas.c */
spg_status spgi_opencl_gemv(spgi_device *device, const spgi_blas_product *product);
spg_status spgi_opencl_gemm(spgi_device *device, const spgi_blas_product *product);
void spgi_opencl_forget_blas(void);
#endif

#endif
