/* Level schedules: the tasks of a level are independent, and need only earlier levels. A wide level
 * gets a launch of its own. A run of narrow ones shares a launch, in which one group does them in
 * turn, so no group ever waits for another. */
#ifndef SPGI_SCHEDULE_H
#define SPGI_SCHEDULE_H

#include "jit/launch.h"

/* One team does a task. */
enum { SPGI_TASK_WIDTH = 32 };

typedef struct spgi_stage {
    int64_t first_level;
    int64_t end_level;
    int64_t groups;
} spgi_stage;

typedef struct spgi_schedule {
    spgi_object object;
    spg_buffer *level_starts; /* the first task of each level */
    int64_t levels;
    int64_t tasks;
    int64_t stage_count;
    spgi_stage stages[];
} spgi_schedule;

/* `work` holds the multiplications of each level. */
spg_status spgi_schedule_new(spg_context *context, spg_type index_type, int64_t levels,
                             const int64_t *level_starts, const int64_t *work,
                             spgi_schedule **result);

/* A kernel of the shape that schedules are made for. */
spgi_kernel spgi_task_kernel(const spg_context *context, const char *file, const char *function,
                             spg_type value_type, spg_type index_type);

#endif
