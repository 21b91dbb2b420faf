/* The losses and the sums of a round of training, for host and kernels. */
#ifndef SPGI_KERNELS_LEARN_LEARN_SHARED_H
#define SPGI_KERNELS_LEARN_LEARN_SHARED_H

/* The numbers of spg_loss, whose header a kernel cannot include. */
enum { HINGE, SQUARED_HINGE, LOGISTIC, SQUARED, ABSOLUTE };

#define IS_REGRESSION(loss) ((loss) == SQUARED || (loss) == ABSOLUTE)
#define HAS_KINK(loss) ((loss) == HINGE || (loss) == ABSOLUTE)

/* The most columns of `sums` that a kernel fills. */
enum { SUMS = 4 };

/* A crew's arrays with an element for each sample, and the numbers in the order for one member. */
enum { CREW_TARGETS, CREW_COSTS, CREW_ALPHAS, CREW_ARRAYS };
enum { ORDER_MEMBER, ORDER_COUNT, ORDER_STEPS, ORDER_SEED, ORDER_LENGTH };

#endif
