// Counts whose unit is wrong: no sizeof, that of another type, or one for only a part of a sum.
#include "analysis/buffers/count.h"

#include "analysis/pitch/sizes.h"

enum {
    LARGEST_SCALAR = 16, // a count up to this may well be one element's bytes, written out
};

static const Type *sizeof_operand(const Unit *unit, const Node *node, int64_t size)
{
    const Type *found = node->kind == NODE_SIZEOF && node->value == size ? unit_type(unit, node->ref) : NULL;
    for (size_t i = 0; !found && i < node->child_count; i++)
        found = sizeof_operand(unit, child(node, i), size);
    return found;
}

static bool splits_element(const Count *count)
{
    const Sym *bytes = count->miscount.bytes.value.sym;
    for (size_t i = 0; i < bytes->count; i++)
        if (bytes->terms[i].coefficient % count->miscount.element_size)
            return false;
    return is_number(count->element) && bytes->constant % count->miscount.element_size;
}

// `values.size()`, of a vector with such elements.
static bool is_length_of_container(const Count *count)
{
    Site call = count->miscount.bytes.value.computed;
    if (!call.node || call.node->kind != NODE_CALL || call.node->child_count != 1 ||
        child(call.node, 0)->kind != NODE_ADDRESS)
        return false;
    const Type *object = unit_type(call.unit, child(child(call.node, 0), 0)->type);
    return is_container(call.unit, object) &&
           unit_type(call.unit, object->element)->size == count->miscount.element_size &&
           text_ends_with(unit_string(call.unit, call.unit->functions.items[call.node->ref].name), "::size");
}

static MiscountKind judge_unscaled(Count *count)
{
    Miscount *miscount = &count->miscount;
    const Sym *bytes = miscount->bytes.value.sym;
    if (bytes->range.high <= LARGEST_SCALAR &&
        without_casts(miscount->bytes.site.node)->kind == NODE_INTEGER &&
        !(miscount->bytes.site.node->flags & NODE_IN_MACRO))
        return MISCOUNT_NONE;
    miscount->due = sym_scale(count->trace->symbols, bytes, miscount->element_size);
    return is_meant(count, miscount->due) || is_length_of_container(count) ||
                   (bytes->range.low > LARGEST_SCALAR && splits_element(count))
               ? MISCOUNT_ELEMENTS
               : MISCOUNT_NONE;
}

// Spare bytes for alignment are a constant or a name, and are no business of a copy.
static MiscountKind judge_bare_terms(Count *count)
{
    Symbols *s = count->trace->symbols;
    Miscount *miscount = &count->miscount;
    Value bytes = miscount->bytes.value;
    miscount->due = sym_add(s, bytes.sym, sym_scale(s, bytes.bare_terms, miscount->element_size - 1));
    const Node *sum = bytes.computed.node;
    bool has_bare_product = false;
    for (; sum && sum->kind == NODE_BINARY && sum->op == OP_ADD; sum = child(sum, 0))
        for (size_t i = 0; i < 2; i++)
            has_bare_product |=
                child(sum, i)->kind == NODE_BINARY && child(sum, i)->op == OP_MULTIPLY &&
                !contains_kind(child(sum, i), NODE_SIZEOF) &&
                is_unscaled((Argument){{bytes.bare_terms, .computed = {bytes.computed.unit, child(sum, i)}}},
                            miscount->element_size);
    bool is_copy = count->event->kind == EVENT_TRANSFER;
    return is_meant(count, miscount->due) || (is_copy && (has_bare_product || splits_element(count)))
               ? MISCOUNT_BARE_TERMS
               : MISCOUNT_NONE;
}

// The count is one sizeof and no more, so there is no telling from it how many elements were meant.
static MiscountKind judge_lone_sizeof(Count *count, const Type *operand)
{
    Miscount *miscount = &count->miscount;
    const Sym *size = count->pointer.object->size;
    bool is_transfer = count->event->kind == EVENT_TRANSFER;
    miscount->due = is_transfer && size != miscount->bytes.value.sym ? size : NULL;
    if (is_container(miscount->bytes.value.computed.unit, operand))
        return is_number(count->element) ? MISCOUNT_CONTAINER_SIZEOF : MISCOUNT_NONE;
    if (operand->kind != TYPE_POINTER || count->element->kind == TYPE_POINTER)
        return MISCOUNT_NONE;
    bool splits_number =
        is_transfer && !size && is_number(count->element) && miscount->element_size < operand->size;
    return miscount->due || splits_number || miscount->element_size > operand->size ? MISCOUNT_POINTER_SIZEOF
                                                                                    : MISCOUNT_NONE;
}

// A product of unknowns with no constant factor that could make up for a smaller type.
static bool is_plain_product(const Sym *elements)
{
    return elements->count == 1 && !elements->constant && elements->terms[0].coefficient % 2;
}

// A copy by a larger type's sizeof runs past the elements that the program works on.
static MiscountKind judge_wide_sizeof(Count *count, const Type *operand, const Sym *elements)
{
    if (count->event->kind != EVENT_TRANSFER || count->pointer.object->size ||
        count->element->kind == TYPE_VOID || !(is_number(operand) || operand->kind == TYPE_POINTER) ||
        !is_plain_product(elements))
        return MISCOUNT_NONE;
    return is_meant(count, count->miscount.due) ? MISCOUNT_WIDE_SIZEOF : MISCOUNT_NONE;
}

static MiscountKind judge_sizeof(Count *count)
{
    Symbols *s = count->trace->symbols;
    Miscount *miscount = &count->miscount;
    Value bytes = miscount->bytes.value;
    const Unit *unit = bytes.computed.unit;
    const Sym *elements = sym_divide_exactly(s, bytes.sym, sym_constant(s, bytes.size_factor));
    const Type *operand = sizeof_operand(unit, bytes.computed.node, bytes.size_factor);
    if (!elements || !operand)
        return MISCOUNT_NONE;
    if (sym_is(elements, 1))
        return judge_lone_sizeof(count, operand);
    miscount->due = sym_scale(s, elements, miscount->element_size);
    if (bytes.size_factor >= miscount->element_size)
        return bytes.size_factor > miscount->element_size ? judge_wide_sizeof(count, operand, elements)
                                                          : MISCOUNT_NONE;
    // `sizeof(p)` for `sizeof(*p)`, and the other way round.
    bool is_own_pointer =
        operand->kind == TYPE_POINTER && unit_type(unit, operand->element)->size == miscount->element_size;
    bool is_other_scalar =
        is_number(operand) && (is_number(count->element) || count->element->kind == TYPE_POINTER);
    if (!is_meant(count, miscount->due) && !is_own_pointer &&
        !(is_other_scalar && is_plain_product(elements)))
        return MISCOUNT_NONE;
    return operand->kind == TYPE_POINTER ? MISCOUNT_POINTER_SIZEOF : MISCOUNT_NARROW_SIZEOF;
}

Miscount judge_unit(Count count)
{
    Miscount *miscount = &count.miscount;
    Value bytes = miscount->bytes.value;
    if (miscount->element_size <= 1 || bytes.sym->range.high <= 0)
        return (Miscount){0};
    if (is_unscaled(miscount->bytes, miscount->element_size))
        miscount->kind = judge_unscaled(&count);
    else if (bytes.bare_terms && !sym_is(bytes.bare_terms, 0) && bytes.size_factor == miscount->element_size)
        miscount->kind = judge_bare_terms(&count);
    else if (bytes.size_factor > 0 && !bytes.bare_terms)
        miscount->kind = judge_sizeof(&count);
    return *miscount;
}
