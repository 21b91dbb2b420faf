#include "core/report.h"

#include "core/context.h"
#include "sparsegpu/report_kinds.h"

#include <string.h>

typedef struct record {
    int32_t kind;
    int32_t argument; /* 0 if that and the work-item are not known */
    int64_t kernel;
    int64_t first;
    int64_t second;
    double sink[2];
    int64_t work_item;
} record;

int32_t spgi_kernel_id(const char *function)
{
    uint32_t hash = 2166136261U;
    for (; *function; function++)
        hash = (hash ^ (uint8_t)*function) * 16777619U;
    return (int32_t)(hash >> 1 | 1);
}

static const char *name_of(const spgi_report *report, int64_t kernel)
{
    for (size_t at = 0; at < report->names.length; at += strlen(report->names.data + at) + 1)
        if (spgi_kernel_id(report->names.data + at) == kernel)
            return report->names.data + at;
    return NULL;
}

spg_status spgi_report_register(spg_context *context, const char *function)
{
    spgi_text *const names = &context->report.names;
    if (!name_of(&context->report, spgi_kernel_id(function)))
        spgi_text_append(names, function, strlen(function) + 1);
    return spgi_text_recover(names);
}

static spg_status clear(spg_context *context, void *handle)
{
    return context->backend->fill(context->device, (spgi_address){handle, 0}, 0, sizeof(record));
}

spg_status spgi_report_address(spg_context *context, spgi_address *address)
{
    if (!context->report.record) {
        void *handle;
        SPGI_TRY(context->backend->allocate(context->device, sizeof(record), &handle));
        const spg_status status = clear(context, handle);
        if (status != SPG_OK) {
            context->backend->release(context->device, handle);
            return status;
        }
        context->report.record = handle;
    }
    *address = (spgi_address){context->report.record, 0};
    return SPG_OK;
}

static spg_status explain(const record *error, const char *kernel)
{
    static const char *const nouns[] = {
        [SPG_BAD_INDEX_] = "index",      [SPG_BAD_ROW_] = "row",
        [SPG_BAD_COL_] = "column",       [SPG_BAD_ENTRY_] = "entry",
        [SPG_BAD_STAGE_] = "stage",      [SPG_BAD_FUNCTION_] = "function",
        [SPG_BAD_VARIABLE_] = "variable"};
    const spg_status status = SPG_ERROR_OUT_OF_RANGE;
    if (error->kind == SPG_ABSENT_ENTRY_)
        return SPGI_FAIL(status, "%s: the matrix stores no entry at (%" PRId64 ", %" PRId64 ")",
                         kernel, error->first, error->second);
    if (error->kind == SPG_ABSENT_ELEMENT_)
        return SPGI_FAIL(status, "%s: the sparse vector stores no entry at %" PRId64, kernel,
                         error->first);
    if (error->kind == SPG_OTHER_TABLE_)
        return SPGI_INVALID("%s: the table is not the one that was added to the program", kernel);
    const char *const noun =
        nouns[error->kind > 0 && error->kind <= SPG_BAD_VARIABLE_ ? error->kind : 1];
    if (error->second <= 0)
        return SPGI_FAIL(status, "%s: %s %" PRId64 " is outside an empty range", kernel, noun,
                         error->first);
    return SPGI_FAIL(status, "%s: %s %" PRId64 " is outside 0..%" PRId64, kernel, noun,
                     error->first, error->second - 1);
}

spg_status spgi_report_collect(spg_context *context)
{
    spgi_report *const report = &context->report;
    if (!report->record)
        return SPG_OK;
    record error;
    SPGI_TRY(context->backend->read(context->device, (spgi_address){report->record, 0}, &error,
                                    sizeof error));
    report->armed = false;
    if (error.kind == 0)
        return SPG_OK;
    SPGI_TRY(clear(context, report->record));
    const char *const kernel = name_of(report, error.kernel);
    const spg_status status = explain(&error, kernel ? kernel : "a kernel compiled by nvcc");
    if (error.argument > 0)
        spgi_set_message("%s (argument %d, work-item %" PRId64 ")", spg_last_error(),
                         error.argument, error.work_item);
    return status;
}

void spgi_report_free(spg_context *context)
{
    if (context->report.record)
        context->backend->release(context->device, context->report.record);
    spgi_text_free(&context->report.names);
}
