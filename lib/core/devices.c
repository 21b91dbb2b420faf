/* Listing the devices of all backends, and choosing among them. */
#include "core/context.h"

#include <stdio.h>
#include <string.h>

static int32_t count_of(const spgi_backend *backend)
{
    const char *why_none;
    return backend->count(&why_none);
}

const spgi_backend *spgi_backend_of(spg_backend id)
{
    const spgi_backend *const *backend = spgi_backends;
    while (*backend && (*backend)->id != id)
        backend++;
    return *backend;
}

spg_status spg_device_count(int32_t *count)
{
    SPGI_REQUIRE(count);
    SPGI_TRY(spgi_check_process());
    *count = 0;
    for (const spgi_backend *const *backend = spgi_backends; *backend; backend++)
        *count += count_of(*backend);
    return SPG_OK;
}

static spg_status write_info(const spgi_backend *backend, int32_t ordinal, spg_device_info *info,
                             size_t size)
{
    spg_device_info described = {0};
    SPGI_TRY(backend->describe(ordinal, &described));
    return spgi_write_struct(info, size, &described, sizeof described);
}

spg_status spg_device_get_info(int32_t index, spg_device_info *info, size_t size)
{
    SPGI_TRY(spgi_check_process());
    int32_t ordinal = index;
    for (const spgi_backend *const *backend = spgi_backends; *backend && ordinal >= 0; backend++) {
        if (ordinal < count_of(*backend))
            return write_info(*backend, ordinal, info, size);
        ordinal -= count_of(*backend);
    }
    return SPGI_FAIL(SPG_ERROR_NO_DEVICE, "there is no device %d", index);
}

/* True for "cuda" and "cuda:1", but not for a name that merely starts so. */
static bool names_backend(const char *wanted, const char *backend)
{
    const size_t length = strlen(backend);
    return spgi_starts_with_any_case(wanted, backend) && (!wanted[length] || wanted[length] == ':');
}

static bool names_any_backend(const char *wanted)
{
    return names_backend(wanted, "cuda") || names_backend(wanted, "opencl");
}

static bool matches(const char *wanted, const spg_device_info *info)
{
    if (names_any_backend(wanted)) {
        const char *const number = strchr(wanted, ':');
        return !number || strcmp(number, strchr(info->id, ':')) == 0;
    }
    for (const char *rest = info->name; *rest; rest++)
        if (spgi_starts_with_any_case(rest, wanted))
            return true;
    return !*wanted;
}

/* A card of its own, then a GPU on the host's memory, then the rest; the largest of equals. */
static int64_t merit(const spg_device_info *info)
{
    const int64_t rank = info->kind == SPG_DEVICE_GPU   ? 4 - (info->integrated != 0)
                         : info->kind == SPG_DEVICE_CPU ? 2
                                                        : 1;
    return (rank << 32) + info->compute_units;
}

static void explain_no_match(const char *wanted)
{
    spgi_text found = {0};
    for (const spgi_backend *const *backend = spgi_backends; *backend; backend++) {
        const char *why_none = "";
        const int32_t count = (*backend)->count(&why_none);
        if (count == 0)
            spgi_text_format(&found, "; %s: %s", (*backend)->name, why_none);
        for (int32_t ordinal = 0; ordinal < count; ordinal++) {
            spg_device_info info = {0};
            if ((*backend)->describe(ordinal, &info) == SPG_OK)
                spgi_text_format(&found, "; %s is %s%s%s", info.id, info.name,
                                 *info.unusable ? ", but " : "", info.unusable);
        }
    }
    if (!spgi_backend_of(SPG_BACKEND_CUDA))
        spgi_text_add(&found, "; built without CUDA");
    if (!spgi_backend_of(SPG_BACKEND_OPENCL))
        spgi_text_add(&found, "; built without OpenCL");
    if (*wanted)
        spgi_set_message("no device matches \"%s\"%s", wanted, spgi_text_string(&found));
    else
        spgi_set_message("no device was found%s", spgi_text_string(&found));
    spgi_text_free(&found);
}

spg_status spgi_device_select(const char *device, const spgi_backend **backend, int32_t *ordinal)
{
    SPGI_TRY(spgi_check_process());
    const char *wanted = device && *device ? device : spgi_environment("SPARSEGPU_DEVICE");
    if (!wanted)
        wanted = "";
    spg_device_info best = {0};
    for (const spgi_backend *const *next = spgi_backends; *next; next++) {
        /* Starting a backend takes time, so leave out those that cannot win. */
        if (best.kind == SPG_DEVICE_GPU)
            break;
        if (names_any_backend(wanted) && !names_backend(wanted, (*next)->name))
            continue;
        for (int32_t i = 0; i < count_of(*next); i++) {
            spg_device_info info = {0};
            const spg_status described = (*next)->describe(i, &info);
            /* A broken device is passed over, but a passing shortage must not change the choice. */
            if (described == SPG_ERROR_OUT_OF_MEMORY)
                return described;
            if (described != SPG_OK || *info.unusable || !matches(wanted, &info) ||
                (best.kind && merit(&info) <= merit(&best)))
                continue;
            best = info;
            *backend = *next;
            *ordinal = i;
        }
    }
    if (best.kind)
        return SPG_OK;
    explain_no_match(wanted);
    return SPG_ERROR_NO_DEVICE;
}

spg_status spg_device_find(const char *device, spg_device_info *info, size_t size)
{
    const spgi_backend *backend = NULL;
    int32_t ordinal = 0;
    SPGI_TRY(spgi_device_select(device, &backend, &ordinal));
    return write_info(backend, ordinal, info, size);
}
