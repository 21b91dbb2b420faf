/* Collecting a matrix's distinct values, until there are too many. A slot belongs to the first
 * entry that claims it, and its owner is that entry's number, counted from 1. Which value gets
 * which slot varies from run to run; the products do not. */
#include "ops/spmv/values.h"

/* A stale 0 does no harm: a claim then finds the truth. */
SPG_FUNCTION spg_i32 peek(SPG_GLOBAL spg_i32 *place)
{
#ifdef SPGI_DETECTING_RACES
    return spg_fetch_add_i32(place, 0);
#else
    return *(volatile SPG_GLOBAL spg_i32 *)place;
#endif
}

/* False once the dictionary is full. */
SPG_FUNCTION bool enter_value(SPG_GLOBAL const spg_value *values, spg_i32 k,
                              SPG_GLOBAL spg_value *table, SPG_GLOBAL spg_i32 *owners)
{
    SPG_GLOBAL spg_i32 *const count = owners + SPGI_VALUE_CODES;
    for (spg_u32 slot = home_slot(values[k]); peek(count) < SPGI_VALUE_CODES;
         slot = (slot + 1) % SPGI_VALUE_CODES) {
        spg_i32 owner = peek(owners + slot);
        if (owner == 0)
            owner = spg_compare_swap_i32(owners + slot, 0, k + 1);
        if (owner == 0) {
            table[slot] = values[k];
            if (spg_fetch_add_i32(count, 1) == 0)
                table[SPGI_VALUE_CODES] = values[k];
        }
        if (owner == 0 || are_identical(values[owner - 1], values[k]))
            return true;
    }
    return false;
}

SPG_FUNCTION bool is_known(SPG_LOCAL const spg_value *table, SPG_LOCAL const spg_i32 *owners,
                           spg_value value)
{
    for (spg_u32 i = 0, slot = home_slot(value); i < SPGI_VALUE_CODES && owners[slot] != 0; i++) {
        if (are_identical(table[slot], value))
            return true;
        slot = (slot + 1) % SPGI_VALUE_CODES;
    }
    return false;
}

/* Enters every `stride`-th value. A group asks its own copy of the dictionary first, so after a
 * pass over a sample few work-items touch the real one. */
SPG_FUNCTION void collect_values(SPG_LOCAL spg_value *own_table, SPG_LOCAL spg_i32 *own_owners,
                                 SPG_GLOBAL const spg_value *values, spg_i64 count, spg_i64 stride,
                                 SPG_GLOBAL spg_value *table, SPG_GLOBAL spg_i32 *owners)
{
    FOR_IN_GROUP (slot, 0, SPGI_VALUE_CODES + 1) {
        own_owners[slot] = peek(owners + slot);
        if (slot < SPGI_VALUE_CODES && own_owners[slot] != 0)
            own_table[slot] = values[own_owners[slot] - 1];
    }
    spg_barrier();
    if (own_owners[SPGI_VALUE_CODES] >= SPGI_VALUE_CODES)
        return;
    FOR_MY_ELEMENTS (i, count)
        if (!is_known(own_table, own_owners, values[i * stride]) &&
            !enter_value(values, (spg_i32)(i * stride), table, owners))
            return;
}
