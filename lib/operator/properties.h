/* The properties of a matrix that decide which methods suit it. Each is known by the first row that
 * lacks it, which kernels note on the device. */
#ifndef SPGI_PROPERTIES_H
#define SPGI_PROPERTIES_H

#include "operator/defects_shared.h"
#include "operator/operator.h"

typedef struct spgi_properties {
    int64_t first_rows[SPGI_DEFECT_COUNT]; /* -1 where no row has the defect */
    bool elsewhere[SPGI_DEFECT_COUNT];     /* a row of another rank has it */
} spgi_properties;

/* Looks at the entries of A. The diagonal stands for the pivots. */
spg_status spgi_find_properties(const spg_matrix *A, spgi_properties *properties);

/* Collective. The same for a square matrix of which `overlap` has this rank's `own` rows and then
 * those of its ghosts. */
spg_status spgi_find_shared_properties(spg_comm *comm, const spg_matrix *overlap, int64_t own,
                                       spgi_properties *properties);

/* Collective. The same for an operator that has entries, and is square if it is distributed. */
spg_status spgi_properties_of(const spg_operator *A, spgi_properties *properties);

static inline bool spgi_has_defect(const spgi_properties *properties, spgi_defect defect)
{
    return properties->first_rows[defect] >= 0 || properties->elsewhere[defect];
}

/* Fails with the status and the message of the defect, if a row of this rank has it. */
spg_status spgi_rule_out(const spgi_properties *properties, spgi_defect defect);

/* A buffer for kernels to note defects in. */
spg_status spgi_defects_new(spg_context *context, spg_type index_type, spg_buffer **notes);

/* Waits for the notes and fails for the first row in them; `names`, if given, holds the rows'
 * numbers for the message. */
spg_status spgi_defects_check(const spg_buffer *notes, const int64_t *names);

/* The same for the rows before `end` alone. */
spg_status spgi_defects_check_below(const spg_buffer *notes, int64_t end);

#endif
