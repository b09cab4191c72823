#include "analysis/buffers/overflow.h"

#include "analysis/device/kernel.h"

enum {
    SMALL = 1024,     // a factor below this is no size of data
    LEAST_DEPTH = 64, // a constant factor from here on is a dimension like the others
};

// Two sizes rarely reach two thousand million together. Three do, with a thousand or two each. An index
// stands for the size that it runs up to.
static bool is_volume(const Term *term, bool counts_indices)
{
    size_t sizes = 0;
    size_t indices = 0;
    for (size_t i = 0; i < term->count; i++) {
        const Atom *factor = term->factors[i];
        if (factor->range.high > SMALL && factor->kind != ATOM_LOAD)
            ++*(counts_indices && factor->varies ? &indices : &sizes);
    }
    return sizes >= 2 && sizes + indices + (term->coefficient >= LEAST_DEPTH) >= 3;
}

static Overflow overflow_of(const NarrowProduct *product, bool is_offset)
{
    if (product->value->range.low > product->limit)
        return OVERFLOW_CERTAIN;
    for (size_t i = 0; i < product->value->count; i++)
        if (is_volume(&product->value->terms[i], is_offset))
            return OVERFLOW_WITH_LARGE_SIZES;
    return OVERFLOW_NONE;
}

Overflow overflow_of_size(const NarrowProduct *product)
{
    return overflow_of(product, false);
}

static bool follows_block(const Sym *offset)
{
    sym_each_atom (factor, offset)
        if (factor->kind != ATOM_LOAD && (factor->varies & VARIES_BLOCK))
            return true;
    return false;
}

static bool has_deep_term(const Sym *offset)
{
    for (size_t i = 0; i < offset->count; i++)
        if (offset->terms[i].coefficient >= LEAST_DEPTH)
            return true;
    return false;
}

static bool has_wide_parameter(Callee function, bool must_be_signed)
{
    const Unit *unit = function.unit;
    for (size_t i = 0; i < function.function->parameter_count; i++) {
        const Type *type =
            unit_type(unit, unit->variables.items[unit_parameter(unit, function.function, i)].type);
        if (type->kind == TYPE_INTEGER && type->size == sizeof(int64_t) &&
            !(must_be_signed && type->is_unsigned))
            return true;
    }
    return false;
}

// `blockIdx.x * columns`
static bool steps_by_rows(const Sym *offset)
{
    for (size_t i = 0; i < offset->count; i++) {
        const Term *term = &offset->terms[i];
        bool has_index = false;
        bool has_size = false;
        for (size_t j = 0; j < term->count; j++) {
            const Atom *factor = term->factors[j];
            if (factor->range.high > SMALL && factor->kind != ATOM_LOAD)
                *(factor->varies & VARIES_BLOCK ? &has_index : &has_size) = true;
        }
        if (has_index && has_size)
            return true;
    }
    return false;
}

// Two factors are enough in a function that is written for more than 2^31 elements: it takes 64-bit sizes,
// and either keeps the index in 64 bits or has a tensor library's signed ones. A size_t may be just a pitch.
static bool is_meant_for_large_data(const NarrowProduct *product)
{
    return (product->is_kept_wide || steps_by_rows(product->value)) &&
           has_wide_parameter(product->place.activation->callee, !product->is_kept_wide);
}

// A kernel's data is spread over its blocks. What it indexes by loop counters and looked-up values alone is
// a table of settings.
static Overflow overflow_in_unknown_buffer(const NarrowProduct *product)
{
    bool is_in_data = follows_block(product->value);
    if (is_in_data && is_meant_for_large_data(product))
        return OVERFLOW_WITH_LARGE_SIZES;
    Overflow overflow = overflow_of(product, true);
    bool is_in_table = is_in_kernel(product->place) && !is_in_data && !has_deep_term(product->value);
    return is_in_table && overflow != OVERFLOW_CERTAIN ? OVERFLOW_NONE : overflow;
}

Overflow overflow_of_offset(const NarrowOffset *offset)
{
    const Sym *size = offset->buffer->size;
    if (!sym_is_constant(size) || !offset->element_size)
        return overflow_in_unknown_buffer(offset->product);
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
    return is_cuda(origin->allocator) ? origin->bytes.value.narrow_product : NULL;
}

Site first_factor(const NarrowProduct *product)
{
    const Node *node = product->place.site.node;
    while (node->kind == NODE_BINARY && node->op == OP_MULTIPLY)
        node = child(node, 0);
    bool is_plain = node->kind == NODE_VARIABLE || node->kind == NODE_MEMBER || node->kind == NODE_INTEGER;
    return is_plain ? (Site){product->place.site.unit, node} : (Site){0};
}
