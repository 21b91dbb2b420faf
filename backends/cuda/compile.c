/* Compiling with NVRTC, and launching what it made. */
#include "cuda/device.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct cuda_module {
    CUmodule module;
    CUfunction function;
    spgi_text binary; /* until it has been saved */
    int32_t large_local_bytes;
} cuda_module;

static spg_status check_nvrtc(nvrtcResult result)
{
    if (result == NVRTC_SUCCESS)
        return SPG_OK;
    const spg_status status = result == NVRTC_ERROR_COMPILATION     ? SPG_ERROR_COMPILE
                              : result == NVRTC_ERROR_OUT_OF_MEMORY ? SPG_ERROR_OUT_OF_MEMORY
                                                                    : SPG_ERROR_BACKEND;
    return SPGI_FAIL(status, "NVRTC: %s", spgi_cuda.nvrtcGetErrorString(result));
}

int32_t spgi_cuda_best_architecture(int32_t wanted)
{
    int known[128];
    int count = 0;
    if (spgi_cuda.nvrtcGetNumSupportedArchs(&count) != NVRTC_SUCCESS || count > SPGI_COUNT(known) ||
        spgi_cuda.nvrtcGetSupportedArchs(known) != NVRTC_SUCCESS)
        return wanted;
    int32_t best = 0;
    for (int32_t i = 0; i < count; i++)
        if (known[i] <= wanted && known[i] > best)
            best = known[i];
    return best;
}

typedef nvrtcResult (*size_getter)(nvrtcProgram, size_t *);
typedef nvrtcResult (*data_getter)(nvrtcProgram, char *);

static spg_status fetch(nvrtcProgram program, size_getter get_size, data_getter get, spgi_text *to)
{
    size_t size = 0;
    SPGI_TRY(check_nvrtc(get_size(program, &size)));
    char *const data = spgi_text_extend(to, size);
    return data ? check_nvrtc(get(program, data)) : SPGI_NO_HOST_MEMORY();
}

/* It spares the parser the textures and the runtime's interface. */
static bool has_minimal_option(void)
{
    int major = 0;
    int minor = 0;
    spgi_cuda.nvrtcVersion(&major, &minor);
    return 100 * major + minor >= 1204;
}

/* Machine code where NVRTC knows the GPU; for a newer one, PTX that the driver finishes. */
static spg_status build(const spgi_cuda_device *cuda, nvrtcProgram program, bool is_portable,
                        spgi_text *binary, spgi_text *log)
{
    const int32_t target = spgi_cuda_best_architecture(cuda->architecture);
    const bool native = target == cuda->architecture;
    char architecture[64];
    snprintf(architecture, sizeof architecture, "--gpu-architecture=%s_%d",
             native ? "sm" : "compute", target);
    const char *const options[] = {architecture, "--std=c++17", "--diag-suppress=177,550",
                                   "--minimal"};
    const int count = SPGI_COUNT(options) - !(is_portable && has_minimal_option());
    const nvrtcResult result = spgi_cuda.nvrtcCompileProgram(program, count, options);
    SPGI_TRY(fetch(program, spgi_cuda.nvrtcGetProgramLogSize, spgi_cuda.nvrtcGetProgramLog, log));
    SPGI_TRY(check_nvrtc(result));
    return native ? fetch(program, spgi_cuda.nvrtcGetCUBINSize, spgi_cuda.nvrtcGetCUBIN, binary)
                  : fetch(program, spgi_cuda.nvrtcGetPTXSize, spgi_cuda.nvrtcGetPTX, binary);
}

/* It calls NVRTC alone, so it needs no current context and cannot disturb a capture. */
spg_status spgi_cuda_compile(spgi_device *device, spgi_translation source, spgi_module **module,
                             spgi_text *log)
{
    nvrtcProgram program;
    SPGI_TRY(
        check_nvrtc(spgi_cuda.nvrtcCreateProgram(&program, source.text, "unit", 0, NULL, NULL)));
    cuda_module *const compiled = calloc(1, sizeof *compiled);
    const spg_status status =
        compiled ? build(device, program, source.is_portable, &compiled->binary, log)
                 : SPGI_NO_HOST_MEMORY();
    spgi_cuda.nvrtcDestroyProgram(&program);
    if (status == SPG_OK)
        *module = compiled;
    else if (compiled)
        spgi_cuda_unload(device, compiled);
    return status;
}

static spg_status load_image(cuda_module *module, const void *image, const char *entry)
{
    SPGI_TRY(SPGI_CU(cuModuleLoadData, &module->module, image));
    return SPGI_CU(cuModuleGetFunction, &module->function, module->module, entry);
}

spg_status spgi_cuda_install(spgi_device *device, spgi_module *module, const char *entry)
{
    (void)device;
    return load_image(module, ((cuda_module *)module)->binary.data, entry);
}

spg_status spgi_cuda_load(spgi_device *device, const void *binary, size_t size, const char *entry,
                          spgi_module **module)
{
    (void)size;
    cuda_module *const loaded = calloc(1, sizeof *loaded);
    if (!loaded)
        return SPGI_NO_HOST_MEMORY();
    const spg_status status = load_image(loaded, binary, entry);
    if (status == SPG_OK)
        *module = loaded;
    else
        spgi_cuda_unload(device, loaded);
    return status;
}

spg_status spgi_cuda_save(spgi_device *device, spgi_module *module, spgi_text *binary)
{
    (void)device;
    cuda_module *const compiled = module;
    spgi_text_append(binary, compiled->binary.data, compiled->binary.length);
    spgi_text_free(&compiled->binary);
    return spgi_text_check(binary);
}

spg_status spgi_cuda_inspect(spgi_device *device, spgi_module *module, spgi_module_info *info)
{
    (void)device;
    CUfunction function = ((cuda_module *)module)->function;
    int registers = 0;
    int stack = 0;
    int shared = 0;
    SPGI_TRY(SPGI_CU(cuFuncGetAttribute, &registers, CU_FUNC_ATTRIBUTE_NUM_REGS, function));
    SPGI_TRY(SPGI_CU(cuFuncGetAttribute, &stack, CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES, function));
    SPGI_TRY(SPGI_CU(cuFuncGetAttribute, &shared, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, function));
    *info = (spgi_module_info){registers, stack, shared};
    return SPG_OK;
}

void spgi_cuda_unload(spgi_device *device, spgi_module *module)
{
    (void)device;
    cuda_module *const loaded = module;
    if (loaded->module)
        spgi_cuda.cuModuleUnload(loaded->module);
    spgi_text_free(&loaded->binary);
    free(loaded);
}

spg_status spgi_cuda_launch(spgi_device *device, spgi_module *module, spgi_grid grid,
                            const spgi_parameter *parameters, int32_t count)
{
    cuda_module *const loaded = module;
    if (grid.large_local_bytes > loaded->large_local_bytes) {
        SPGI_TRY(SPGI_CU(cuFuncSetAttribute, loaded->function,
                         CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, grid.large_local_bytes));
        loaded->large_local_bytes = grid.large_local_bytes;
    }
    CUdeviceptr pointers[SPGI_MAX_PARAMETERS];
    void *values[SPGI_MAX_PARAMETERS];
    for (int32_t i = 0; i < count; i++) {
        pointers[i] = spgi_cuda_pointer(parameters[i].address);
        values[i] = parameters[i].size ? (void *)parameters[i].data : &pointers[i];
    }
    return SPGI_CU(cuLaunchKernel, loaded->function, (uint32_t)grid.groups, 1, 1,
                   (uint32_t)grid.group_size, 1, 1, (uint32_t)grid.large_local_bytes,
                   ((spgi_cuda_device *)device)->stream, values, NULL);
}
