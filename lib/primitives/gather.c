#include "jit/launch.h"
#include "primitives/primitives.h"

spg_buffer spgi_as_words(const spg_buffer *buffer, bool wide)
{
    const spg_type word = wide ? SPG_U64 : SPG_U32;
    spg_buffer words = spgi_buffer_part(buffer, 0, buffer->count);
    words.count = spgi_buffer_bytes(buffer) / spg_type_size(word);
    words.type = word;
    return words;
}

spg_status spgi_gather(const spg_buffer *from, const spg_buffer *places, spg_buffer *to)
{
    const int64_t size = spg_type_size(from->type);
    const bool wide = size >= 8 && spgi_buffer_is_aligned(from, 8) && spgi_buffer_is_aligned(to, 8);
    const spg_buffer source = spgi_as_words(from, wide);
    spg_buffer target = spgi_as_words(to, wide);
    const spgi_kernel kernel = {
        "primitives/gather.cl", "gather", .index_type = places->type,
        .constants = {{"WORD_BITS", wide ? 64 : 32}, {"WORDS", size / (wide ? 8 : 4)}}};
    return SPGI_LAUNCH(to->object.context, &kernel, places->count, spg_in_buffer(&source),
                       spg_in_buffer(places), spg_arg_i64(places->count),
                       spg_inout_buffer(&target));
}
