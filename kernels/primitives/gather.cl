/* Elements are moved as WORDS words of 32 or 64 bits, so that types of one size share a variant. */
#if WORD_BITS == 64
typedef spg_u64 word;
#else
typedef spg_u32 word;
#endif

SPG_FUNCTION void gather(SPG_GLOBAL const word *from, SPG_GLOBAL const spg_index *places,
                         spg_i64 count, SPG_GLOBAL word *to)
{
    const spg_i64 i = spg_global_id();
    if (i >= count)
        return;
    const spg_i64 place = places[i];
    for (spg_i32 w = 0; w < WORDS; w++)
        to[i * WORDS + w] = from[place * WORDS + w];
}
