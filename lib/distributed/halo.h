/* The ghosts of a rank: indices of other ranks whose values it needs. An *extended* array has the
 * rank's own elements, and then one for each ghost. The scope owns what these functions make, and
 * all but the last two are collective. */
#ifndef SPGI_HALO_H
#define SPGI_HALO_H

#include "core/dense.h"
#include "distributed/partition.h"
#include "distributed/route.h"

typedef struct spgi_halo {
    spgi_object object;
    const spgi_partition *partition;
    int64_t count;
    const spgi_route *owners;  /* of the ghosts */
    const spgi_route *holders; /* the ranks that have ghosts of this one's */
    int64_t *lent;             /* along `holders`: which of its own those are */
    spg_buffer *lent_places;   /* the same on the device */
    spgi_complex *staging;     /* room on the host for what goes out and what comes in */
    int64_t ghosts[];          /* ascending */
} spgi_halo;

spg_status spgi_halo_new(const spgi_partition *partition, const int64_t *ghosts, int64_t count,
                         spgi_halo **halo);

/* Values on their way. Work that is queued between sending and receiving overlaps the messages. */
typedef struct spgi_parcel {
    const spgi_halo *halo;
    bool homeward; /* from the ghosts to their owners */
    const spg_buffer *out;
    spg_buffer *in;
} spgi_parcel;

/* Elements have 4 bytes or more. Afterwards `in` holds the ghosts' values. */
spg_status spgi_halo_send(const spgi_halo *halo, const spg_buffer *own, spgi_parcel *parcel);
spg_status spgi_halo_receive(const spgi_parcel *parcel);

/* Both at once. */
spg_status spgi_fetch_ghosts(const spgi_halo *halo, const spg_buffer *own, spg_buffer **ghosts);

/* The other way: each ghost's value is added to its owner's element, in the order of the ranks. */
spg_status spgi_halo_send_home(const spgi_halo *halo, const spg_buffer *ghosts,
                               spgi_parcel *parcel);
spg_status spgi_halo_add_at_home(const spgi_parcel *parcel, spg_buffer *own);

/* A new extended array, from one that starts with the rank's own elements. */
spg_status spgi_extend(const spgi_halo *halo, const spg_buffer *own, spg_buffer **extended);

/* The same for the rows of a dense array. The result is row-major. */
spg_status spgi_extend_rows(const spgi_halo *halo, const spg_dense *own, spg_dense **extended);

/* Between places in an extended array and the indices of the whole; −1 for one that has none. */
int64_t spgi_index_at(const spgi_halo *halo, int64_t place);
int64_t spgi_place_of(const spgi_halo *halo, int64_t index);

#endif
