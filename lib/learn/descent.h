/* Training one classifier, in rounds. A round updates many samples at once with atomics; it is then
 * judged as a whole, and cut short if it overshot. */
#ifndef SPGI_DESCENT_H
#define SPGI_DESCENT_H

#include "learn/trainer.h"

/* Fills the classifier's α and weights. Stopping short is no failure here, but the status of the
 * report; an `idle` classifier stays at its start. */
spg_status spgi_descend(spgi_trainer *trainer, spgi_classifier *classifier, bool idle,
                        spg_train_report *report);

#endif
