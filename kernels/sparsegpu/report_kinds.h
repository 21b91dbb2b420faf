/* The kinds of error that a kernel reports, for host and device. Part of <sparsegpu/device.h>. */
#ifndef SPARSEGPU_REPORT_KINDS_H
#define SPARSEGPU_REPORT_KINDS_H

/* Code compiled by nvcc holds these numbers, so they never change. */
#define SPG_BAD_INDEX_ 1
#define SPG_BAD_ROW_ 2
#define SPG_BAD_COL_ 3
#define SPG_BAD_ENTRY_ 4
#define SPG_BAD_STAGE_ 5
#define SPG_ABSENT_ENTRY_ 6
#define SPG_ABSENT_ELEMENT_ 7
#define SPG_BAD_FUNCTION_ 8
#define SPG_BAD_VARIABLE_ 9
#define SPG_OTHER_TABLE_ 10

#endif
