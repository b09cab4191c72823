// Whether a transfer steps through each buffer the way that its rows lie.
#include "analysis/pitch/copy.h"

static bool is_checked(const Copy *copy, const Allocation *allocation)
{
    return guards_test(copy->event->guards, pitch_atom(allocation));
}

static Fault ignoring(const Copy *copy, const Side *side, Cause cause, Argument given)
{
    if (is_checked(copy, side->pitched) || pitch_is_never_used(copy->trace, side->buffer))
        return (Fault){0};
    return (Fault){cause,
                   side_role(copy, side, "pitch"),
                   given,
                   side->pitched->pitch,
                   .buffer = side->given->pointer,
                   .owner = side->pitched};
}

// A pitch that no allocation in sight gave out is known to be in bytes from the copy that takes it.
static Fault diagnose_wide_step(const Side *side)
{
    Site step = side->given->pointer.value.computed;
    while (step.node && (step.node->kind == NODE_ADDRESS || step.node->kind == NODE_DEREFERENCE))
        step.node = child(step.node, 0);
    if (!step.node || step.node->kind != NODE_BINARY || step.node->op != OP_ADD || sym_is(side->offset, 0) ||
        !side->pitch || find_within(side->offset, ATOM_PITCH))
        return (Fault){0};
    int64_t size = pointee_type(step)->size;
    Site index = {step.unit, child(step.node, 1)};
    if (size <= 1 || pointee_type(step)->kind == TYPE_ARRAY || pointee_type(step)->kind == TYPE_POINTER ||
        contains_division(index.node) ||
        (!contains_kind(index.node, NODE_SIZEOF) && (side->given->pitch.site.node->kind == NODE_INTEGER ||
                                                     !is_written_within(index, side->given->pitch.site))))
        return (Fault){0};
    return (Fault){CAUSE_WIDE_STEP, .given = {.site = index}, .element_size = size,
                   .buffer = {side->given->pointer.value, step}};
}

static Fault diagnose_offset(const Copy *copy, const Side *side)
{
    Fault fault = diagnose_wide_step(side);
    if (fault.cause || !side->pitched)
        return fault;
    if (passes_row(copy->symbols, side->offset, side->pitched))
        return ignoring(copy, side, CAUSE_DENSE_OFFSET, side->given->pointer);
    return is_checked(copy, side->pitched) ? (Fault){0}
                                           : fault_of_division(copy->trace, side->offset, side->buffer);
}

Fault diagnose_flat(const Copy *copy, const Side *side)
{
    Symbols *s = copy->symbols;
    const Side *other = other_side(copy, side);
    if (!side->pitched)
        return (Fault){0};
    if (!find_within(copy->width, ATOM_PITCH)) {
        const Sym *row = sym_divide_exactly(s, copy->width, allocated_rows(s, side->pitched));
        Fault fault =
            row ? fault_of_narrow_allocation(s, side->pitched, row, side->element_size) : (Fault){0};
        if (fault.cause)
            return fault;
        const Sym *dense = sym_multiply(s, size_in(side->pitched->width), allocated_rows(s, side->pitched));
        if (passes_row(s, sym_offset(s, copy->width, -1), side->pitched) ||
            (!sym_is_constant(allocated_rows(s, side->pitched)) && whole_ratio(s, dense, copy->width)))
            return ignoring(copy, side, CAUSE_FLAT_TRANSFER, copy->transfer->width);
        return diagnose_offset(copy, side);
    }
    if (is_made_of(copy->width, side->buffer->size) && exceeds(s, copy->width, side->buffer->size))
        return (Fault){CAUSE_OUTSIDE_BUFFER, "size",  copy->transfer->width,         side->buffer->size,
                       copy->width,          "bytes", .buffer = side->given->pointer};
    // Padding and all is fine, if the other buffer has the same padding.
    Overlay overlay = {side->pitched, .end = copy->width, .is_on_host = other && other->is_on_host,
                       .guards = copy->event->guards};
    if (!other || !other->buffer || other->given->is_array ||
        !has_factor(copy->width, pitch_atom(side->pitched)) || copy->width == side->pitched->pitch ||
        is_checked(copy, side->pitched) || !has_other_layout(s, other->buffer, overlay))
        return (Fault){0};
    return (Fault){CAUSE_PADDING_COPIED, .given = copy->transfer->width, .buffer = other->given->pointer,
                   .owner = side->pitched};
}

static Fault diagnose_foreign_pitch(const Copy *copy, const Side *side, const Atom *pitch)
{
    Symbols *s = copy->symbols;
    Overlay overlay = {pitch_owner(copy->trace, pitch),
                       copy->width ? sym_multiply(s, copy->width, copy->rows) : NULL, copy_end(copy, side),
                       side->is_on_host, copy->event->guards};
    if (!overlay.owner || is_checked(copy, overlay.owner) || !has_other_layout(s, side->buffer, overlay))
        return (Fault){0};
    Fault fault = fault_of_shared_pitch(s, overlay.owner, side->buffer);
    if (fault.cause)
        return fault;
    const Sym *due = side->pitched ? side->pitched->pitch : NULL;
    if (!due && side->buffer->size && side->buffer->size == overlay.payload)
        due = copy->width;
    return (Fault){CAUSE_FOREIGN_PITCH,
                   side_role(copy, side, "pitch"),
                   side->given->pitch,
                   due,
                   .buffer = side->given->pointer,
                   .owner = overlay.owner};
}

static Fault pitch_in_elements(const Copy *copy, const Side *side, int64_t size)
{
    return (Fault){CAUSE_ELEMENTS_FOR_BYTES, side_role(copy, side, "pitch"),
                   side->given->pitch,       sym_scale(copy->symbols, side->pitch, size),
                   .element_size = size,     .buffer = side->given->pointer};
}

// A multiple of the pitch skips rows, and a fraction of it may suit a plane of smaller bytes.
static Fault diagnose_scaled_pitch(const Copy *copy, const Side *side)
{
    Symbols *s = copy->symbols;
    int64_t size = side->element_size;
    if (size > 1 && whole_ratio(s, side->pitched->pitch, side->pitch) == size &&
        !side->given->pitch.value.size_factor)
        return pitch_in_elements(copy, side, size);
    size = sizeof_factor(s, side->given->pitch);
    if (size && whole_ratio(s, side->pitch, side->pitched->pitch) == size &&
        side->given->pitch.value.has_byte_pitch)
        return (Fault){CAUSE_SCALED_TWICE,   side_role(copy, side, "pitch"), side->given->pitch,
                       side->pitched->pitch, .element_size = size,           .buffer = side->given->pointer};
    return (Fault){0};
}

static Fault diagnose_pitched_side(const Copy *copy, const Side *side)
{
    Symbols *s = copy->symbols;
    const Sym *row = size_in(side->pitched->width);
    if (has_factor(side->pitch, pitch_atom(side->pitched)))
        return diagnose_scaled_pitch(copy, side);
    if (find_within(side->pitch, ATOM_PITCH))
        return is_checked(copy, side->pitched) ? (Fault){0}
                                               : fault_of_division(copy->trace, side->pitch, side->buffer);
    // A small stride may be meant to stay within one row.
    const Sym *last_row = sym_multiply(s, side->pitch, sym_offset(s, copy->rows, -1));
    bool is_dense = side->pitch == row || passes_row(s, last_row, side->pitched) ||
                    (copy->rows == allocated_rows(s, side->pitched) && side->pitch == copy->width);
    return is_dense ? ignoring(copy, side, CAUSE_DENSE_STRIDE, side->given->pitch) : (Fault){0};
}

// Whether the buffer was allocated as so many elements a row. Constants divide by chance, so for
// them the allocation must name the same one.
static bool pitch_counts_elements(const Copy *copy, const Side *side, int64_t size)
{
    Symbols *s = copy->symbols;
    const Sym *row = sym_scale(s, side->pitch, size);
    Site pointer = side->given->pointer.site;
    if (pointer.node && pointee_type(pointer)->kind == TYPE_ARRAY)
        return sym_is(row, pointee_type(pointer)->size);
    if (!side->buffer || !side->buffer->size || !sym_divide_exactly(s, side->buffer->size, row))
        return false;
    Site created = side->buffer->created.site;
    if (!sym_is_constant(row))
        return side->pitch != copy->width;
    if (side->pitch->constant % size)
        return true;
    return is_written_within(created, side->given->pitch.site) &&
           (created.node->kind != NODE_CALL || contains_kind(created.node, NODE_SIZEOF));
}

static Fault diagnose_dense_side(const Copy *copy, const Side *side)
{
    int64_t size = side->element_size > 1 ? side->element_size : copy->transfer->width.value.size_factor;
    if (copy->transfer->counts_elements && copy->transfer->width_unit)
        size = copy->transfer->width_unit;
    if (size <= 1 || !is_unscaled(side->given->pitch, size))
        return (Fault){0};
    bool is_width = copy->width ? whole_ratio(copy->symbols, copy->width, side->pitch) == size
                                : side->pitch == size_in(copy->transfer->width);
    bool has_whole_elements =
        copy->transfer->counts_elements || copy->transfer->width.value.size_factor == size;
    if (!is_width && !(has_whole_elements && pitch_counts_elements(copy, side, size)))
        return (Fault){0};
    Fault fault = pitch_in_elements(copy, side, size);
    const Side *other = other_side(copy, side);
    if (other && other->pitch == side->pitch && !other->pitched)
        fault.alike[0] = other->given->pitch;
    return fault;
}

static Fault diagnose_side(const Copy *copy, const Side *side)
{
    if (!side->pitch || sym_is(copy->rows, 1))
        return (Fault){0};
    const Atom *pitch = sym_find(side->pitch, ATOM_PITCH);
    if (pitch && side->buffer && !(side->pitched && has_factor(side->pitch, pitch_atom(side->pitched))))
        return diagnose_foreign_pitch(copy, side, pitch);
    Fault fault = side->pitched ? diagnose_pitched_side(copy, side) : (Fault){0};
    return fault.cause ? fault : diagnose_dense_side(copy, side);
}

// Whether the other side's pitch is the one that this side needs.
static bool wants_other_pitch(const Copy *copy, const Side *side)
{
    Symbols *s = copy->symbols;
    const Sym *offered = other_side(copy, side)->pitch;
    if (side->pitched)
        return offered == side->pitched->pitch;
    if (sym_find(side->pitch, ATOM_PITCH))
        return !find_within(offered, ATOM_PITCH);
    return side->buffer && side->buffer->size == sym_multiply(s, offered, copy->rows);
}

static bool are_swapped(const Copy *copy, const Fault faults[2])
{
    const Side *sides = copy->sides;
    if (copy->side_count < 2 || !sides[0].pitch || !sides[1].pitch || sides[0].pitch == sides[1].pitch ||
        sym_is(copy->rows, 1) || !wants_other_pitch(copy, &sides[0]) || !wants_other_pitch(copy, &sides[1]))
        return false;
    return faults[0].cause || faults[1].cause || (!sides[0].pitched && !sides[1].pitched);
}

Fault diagnose_strides(const Copy *copy)
{
    Fault faults[2] = {0};
    for (size_t i = 0; i < copy->side_count; i++)
        faults[i] = diagnose_side(copy, &copy->sides[i]);
    const Side *sides = copy->sides;
    if (are_swapped(copy, faults))
        return (Fault){CAUSE_SWAPPED_PITCHES, .given = sides[0].given->pitch,
                       .buffer = sides[0].given->pointer,
                       .alike = {sides[1].given->pitch, sides[1].given->pointer}};
    Fault fault = faults[!faults[0].cause];
    for (size_t i = 0; !fault.cause && i < copy->side_count; i++)
        fault = diagnose_offset(copy, &sides[i]);
    return fault;
}
