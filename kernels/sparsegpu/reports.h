/* Errors that a kernel reports to the host, and the checks of checked mode. Part of
 * <sparsegpu/device.h>. */
#ifndef SPARSEGPU_REPORTS_H
#define SPARSEGPU_REPORTS_H

#include "sparsegpu/report_kinds.h"

/* The context's record of the first error: its kind, the argument, the kernel, two numbers, room
 * for one value, where accesses with a bad index go, and the work-item. */
typedef struct spg_report {
    SPG_GLOBAL spg_i64 *spg_record_;
    spg_i32 spg_argument_; /* of the launch, from 1; 0 unless the program is checked */
} spg_report;

SPG_CONSTRUCTOR_ spg_report spg_make_report_(SPG_GLOBAL spg_i64 *record)
{
    const spg_report report = {record, 0};
    return report;
}

SPG_FUNCTION spg_report spg_report_of_argument_(spg_report report, spg_i32 argument)
{
    report.spg_argument_ = SPG_CHECKED ? argument : 0;
    return report;
}

SPG_FUNCTION void spg_fail_(spg_report report, spg_i32 kind, spg_i64 first, spg_i64 second)
{
    SPG_GLOBAL spg_i64 *const record = report.spg_record_;
    if (!record || spg_compare_swap_i32((SPG_GLOBAL spg_i32 *)record, 0, kind) != 0)
        return;
    record[1] = SPG_KERNEL_ID_;
    record[2] = first;
    record[3] = second;
#if SPG_CHECKED
    ((SPG_GLOBAL spg_i32 *)record)[1] = report.spg_argument_;
    record[6] = spg_global_id();
#endif
}

/* 0 <= index < limit. Mesa 22 gets the order of a constant and a widened integer wrong. */
SPG_FUNCTION bool spg_is_below_(spg_i64 index, spg_i64 limit)
{
    return (spg_u64)index < (spg_u64)max(limit, (spg_i64)0);
}

SPG_FUNCTION bool spg_require_(spg_report report, spg_i32 kind, spg_i64 index, spg_i64 limit)
{
    if (spg_is_below_(index, limit))
        return true;
    spg_fail_(report, kind, index, limit);
    return false;
}

/* True if 0 <= index < limit; anything else is reported. */
SPG_FUNCTION bool spg_check_index(spg_report report, spg_i64 index, spg_i64 limit)
{
    return spg_require_(report, SPG_BAD_INDEX_, index, limit);
}

#if SPG_CHECKED

#define SPG_PASSES_ spg_require_

/* A view that the kernel made for itself has no record, and goes unchecked. */
SPG_FUNCTION SPG_GLOBAL spg_value *spg_redirect_(spg_report report, bool valid,
                                                 SPG_GLOBAL const spg_value *cells, spg_i64 at)
{
    if (valid || !report.spg_record_)
        return (SPG_GLOBAL spg_value *)cells + at;
    return (SPG_GLOBAL spg_value *)(report.spg_record_ + 4);
}

SPG_FUNCTION SPG_GLOBAL spg_value *spg_checked_cell_(spg_report report, spg_i32 kind,
                                                     SPG_GLOBAL const spg_value *cells, spg_i64 at,
                                                     spg_i64 limit)
{
    return spg_redirect_(report, spg_require_(report, kind, at, limit), cells, at);
}

/* A bad index gives 0, which keeps the loops that it bounds empty. */
SPG_FUNCTION spg_index spg_checked_index_(spg_report report, spg_i32 kind,
                                          SPG_GLOBAL const spg_index *indices, spg_i64 at,
                                          spg_i64 limit, spg_i32 spare, spg_index base)
{
    const bool valid = (spare && at == limit) || spg_require_(report, kind, at, limit);
    return valid ? indices[at] - base : 0;
}

/* The conditional gives the result the constness of the view's own pointer. */
#define SPG_LIKE_(pointer, checked) (*(1 ? (checked) : (pointer)))
#define SPG_CELL_(report, kind, cells, at, limit) \
    SPG_LIKE_(cells, spg_checked_cell_(report, kind, cells, at, limit))
#define SPG_INDEX_(A, kind, indices, at, limit, spare) \
    spg_checked_index_((A).spg_report_, kind, indices, at, limit, spare, (A).spg_base_)

#else

#define SPG_PASSES_(report, kind, index, limit) true
#define SPG_CELL_(report, kind, cells, at, limit) ((cells)[at])
#define SPG_INDEX_(A, kind, indices, at, limit, spare) ((indices)[at] - (A).spg_base_)

#endif

#endif
