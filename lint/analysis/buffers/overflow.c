#include "analysis/buffers/overflow.h"

enum {
    SMALL = 1024,     // a factor below this is no size of data
    LEAST_DEPTH = 64, // a constant factor from here on is a dimension like the others
};

// Two sizes rarely reach two thousand million together. Three do, with a thousand or two each.
static bool is_volume(const Term *term)
{
    size_t sizes = 0;
    size_t indices = 0;
    for (size_t i = 0; i < term->count; i++) {
        const Atom *factor = term->factors[i];
        if (factor->range.high > SMALL && factor->kind != ATOM_LOAD)
            ++*(factor->varies ? &indices : &sizes);
    }
    return sizes >= 2 && sizes + indices + (term->coefficient >= LEAST_DEPTH) >= 3;
}

Overflow overflow_of_size(const NarrowProduct *product)
{
    if (product->value->range.low > product->limit)
        return OVERFLOW_CERTAIN;
    for (size_t i = 0; i < product->value->count; i++)
        if (is_volume(&product->value->terms[i]))
            return OVERFLOW_WITH_LARGE_SIZES;
    return OVERFLOW_NONE;
}

Overflow overflow_of_offset(const NarrowOffset *offset)
{
    const Sym *size = offset->buffer->size;
    if (!sym_is_constant(size) || !offset->element_size)
        return overflow_of_size(offset->product);
    // An index is there to reach the whole buffer.
    bool is_index = sym_varies(offset->product->value) || sym_is_constant(offset->product->value);
    return is_index && size->constant / offset->element_size - 1 > offset->product->limit ? OVERFLOW_CERTAIN
                                                                                          : OVERFLOW_NONE;
}

const NarrowProduct *narrow_product_in(const Event *event)
{
    if (event->kind == EVENT_NARROW_OFFSET)
        return event->narrow_offset->product;
    if (event->kind == EVENT_TRANSFER)
        return event->transfer->width.value.narrow_product;
    const Origin *origin = event->buffer->origin;
    return origin->allocator < ALLOCATOR_MALLOC ? origin->bytes.value.narrow_product : NULL;
}

Site first_factor(const NarrowProduct *product)
{
    const Node *node = product->place.site.node;
    while (node->kind == NODE_BINARY && node->op == OP_MULTIPLY)
        node = child(node, 0);
    bool is_plain = node->kind == NODE_VARIABLE || node->kind == NODE_MEMBER || node->kind == NODE_INTEGER;
    return is_plain ? (Site){product->place.site.unit, node} : (Site){0};
}
