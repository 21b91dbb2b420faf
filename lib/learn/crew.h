/* Coordinate descent on a CPU, with a classifier on each core. The members of the crew go through
 * their rounds in step, so that one launch does the serial part of them all. Each classifier comes
 * out as it would alone, bit for bit, whatever the number of cores. */
#ifndef SPGI_CREW_H
#define SPGI_CREW_H

#include "learn/trainer.h"

/* Counts in `done` the classifiers before the first that gave up, or that a cancellation kept from
 * starting. Those after that one are as if untouched. A cancellation ends the patience. */
spg_status spgi_descend_in_crew(const spgi_trainer *trainer, spgi_classifier *classifiers,
                                int64_t count, spgi_patience *patience, int64_t *done);

#endif
