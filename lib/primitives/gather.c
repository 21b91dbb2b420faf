#include "jit/launch.h"
#include "primitives/primitives.h"

static spg_buffer as_words(const spg_buffer *buffer, spg_type word)
{
    spg_buffer words = spgi_buffer_part(buffer, 0, buffer->count);
    words.count = spgi_buffer_bytes(buffer) / spg_type_size(word);
    words.type = word;
    return words;
}

spg_status spgi_gather(const spg_buffer *from, const spg_buffer *places, spg_buffer *to)
{
    const int64_t size = spg_type_size(from->type);
    const bool wide = size >= 8 && spgi_buffer_is_aligned(from, 8) && spgi_buffer_is_aligned(to, 8);
    const spg_type word = wide ? SPG_U64 : SPG_U32;
    const spg_buffer source = as_words(from, word);
    spg_buffer target = as_words(to, word);
    const spgi_kernel kernel = {
        "primitives/gather.cl", "gather", .index_type = places->type,
        .constants = {{"WORD_BITS", wide ? 64 : 32}, {"WORDS", size / spg_type_size(word)}}};
    return SPGI_LAUNCH(to->object.context, &kernel, places->count, spg_in_buffer(&source),
                       spg_in_buffer(places), spg_arg_i64(places->count),
                       spg_inout_buffer(&target));
}
