/* The total derivatives of sums of terms, through the inner sums that they use. */
#ifndef SPGI_CHAIN_RULE_H
#define SPGI_CHAIN_RULE_H

#include "functions/partials.h"

typedef struct spgi_chain_rule spgi_chain_rule;

/* Prepares to differentiate `sums`. A store with inner sums grows, so it must be a fresh copy. The
 * scope owns the result. */
spg_status spgi_chain_rule_new(spgi_store *store, const spgi_sums *sums, spgi_chain_rule **rule);

/* Refuses a Jacobian that inner sums would fill with more than `most` terms, without making it. */
spg_status spgi_check_jacobian_size(spgi_chain_rule *rule, int64_t most);

/* Replaces `derived` by the terms of the derivatives of a run's sum, by the variables up to `last`.
 */
spg_status spgi_apply_chain_rule(spgi_chain_rule *rule, spgi_run run, int64_t last,
                                 spgi_text *derived);

#endif
