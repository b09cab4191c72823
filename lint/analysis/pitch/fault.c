// The faults of allocations and of arithmetic on pitches, and the way to all the others.
#include "analysis/pitch/fault.h"

static Fault scaled_count(Symbols *s, Argument given, const char *role, const char *unit)
{
    int64_t size = sizeof_factor(s, given);
    if (!size)
        return (Fault){0};
    return (Fault){CAUSE_BYTES_FOR_COUNT,
                   role,
                   given,
                   sym_divide(s, size_in(given), sym_constant(s, size)),
                   .unit = unit,
                   .element_size = size};
}

static Fault diagnose_allocation(const Trace *trace, const Allocation *allocation)
{
    Symbols *s = trace->symbols;
    int64_t size = allocation->object->element_size;
    const Sym *width = size_in(allocation->width);
    Fault fault = scaled_count(s, allocation->height, "height", "rows");
    if (!fault.cause)
        fault = scaled_count(s, allocation->depth, "depth", "slices");
    // A sizeof on the wrong dimension leaves the rows too short, which is the worse half of it.
    if (fault.cause && allocation->pitch && is_unscaled(allocation->width, fault.element_size)) {
        if (size == 1)
            return (Fault){0}; // a row for each byte of a wider type
        return fault_of_narrow_allocation(s, allocation, sym_scale(s, width, fault.element_size),
                                          fault.element_size);
    }
    if (fault.cause)
        return fault;
    if (!allocation->pitch)
        return sizeof_factor(s, allocation->width) == size
                   ? scaled_count(s, allocation->width, "width", "elements")
                   : fault;
    if (size > 1 && is_unscaled(allocation->width, size) &&
        (sym_is_constant(width) ? width->constant % size != 0 : is_known_count(trace, width, size)))
        return fault_of_narrow_allocation(s, allocation, sym_scale(s, width, size), size);
    return fault;
}

Fault fault_of_narrow_allocation(Symbols *s, const Allocation *allocation, const Sym *row_used,
                                 int64_t element_size)
{
    Argument width = allocation->width;
    int64_t ratio = whole_ratio(s, row_used, size_in(width));
    if (ratio < 2 || ratio != element_size || width.value.size_factor > 1 ||
        find_within(size_in(width), ATOM_PITCH))
        return (Fault){0};
    return (Fault){CAUSE_ELEMENTS_FOR_BYTES,
                   "allocation's width",
                   width,
                   row_used,
                   .element_size = ratio,
                   .buffer = {value_of(allocation->object->address)},
                   .owner = allocation};
}

// Two buffers that were meant to be equally wide, and so to share a pitch.
Fault fault_of_shared_pitch(Symbols *s, const Allocation *owner, const Object *buffer)
{
    int64_t size = buffer->element_size;
    if (!buffer->allocation || owner->object->element_size != size)
        return (Fault){0};
    Fault fault = fault_of_narrow_allocation(s, owner, size_in(buffer->allocation->width), size);
    if (!fault.cause)
        fault = fault_of_narrow_allocation(s, buffer->allocation, size_in(owner->width), size);
    return fault.cause && is_unscaled(fault.given, size) &&
                   (owner->width.value.size_factor || buffer->allocation->width.value.size_factor)
               ? fault
               : (Fault){0};
}

// A buffer that was sized to match may well use a byte pitch as its stride in elements.
static bool is_wide_step(const Trace *trace, const PitchUse *use)
{
    Symbols *s = trace->symbols;
    const Atom *pitch = sym_find(size_in(use->pitched), ATOM_PITCH);
    const Allocation *owner = pitch && use->element_size ? pitch_owner(trace, pitch) : NULL;
    const Object *buffer = object_of(size_in(use->other));
    if (!owner || !buffer || !has_factor(buffer->size, pitch))
        return false;
    const Sym *rows = allocated_rows(s, owner);
    if (buffer->allocation)
        return sizeof_factor(s, buffer->allocation->height) != use->element_size;
    return buffer->size == sym_multiply(s, owner->pitch, rows);
}

bool is_misstepped(const Trace *trace, const Object *buffer)
{
    vec_each (event, &trace->events)
        if (event->kind == EVENT_PITCH_USE && object_of(size_in(event->pitch_use->other)) == buffer &&
            is_wide_step(trace, event->pitch_use))
            return true;
    return false;
}

// `p[i]`, `p[i + 1]` and `q[i]` are one mistake, which is shown where the function first makes it.
static bool repeats_step(const Trace *trace, const Event *step)
{
    for (const Event *event = trace->events.items; event < step; event++)
        if (event->kind == EVENT_PITCH_USE &&
            event->place.activation->callee.function == step->place.activation->callee.function &&
            is_wide_step(trace, event->pitch_use))
            return true;
    return false;
}

static Fault diagnose_step(const Trace *trace, const Event *event)
{
    const PitchUse *use = event->pitch_use;
    if (!is_wide_step(trace, use) || repeats_step(trace, event))
        return (Fault){0};
    return (Fault){CAUSE_WIDE_STEP, .given = use->pitched, .element_size = use->element_size,
                   .buffer = use->other,
                   .owner = pitch_owner(trace, sym_find(size_in(use->pitched), ATOM_PITCH))};
}

// The division of the buffer's pitch that the stride comes from, if it may leave a remainder.
static const Event *inexact_division(const Trace *trace, const Sym *stride, const Allocation *allocation)
{
    vec_each (event, &trace->events) {
        const PitchUse *use = event->kind == EVENT_PITCH_USE ? event->pitch_use : NULL;
        const Atom *quotient = use && !use->element_size ? sym_find(use->result, ATOM_DIVIDE) : NULL;
        if (quotient && has_factor(quotient->a, pitch_atom(allocation)) && sym_is_constant(quotient->b) &&
            has_factor(stride, quotient))
            return event;
    }
    return NULL;
}

Fault fault_of_division(const Trace *trace, const Sym *stride, const Object *buffer)
{
    const Event *event =
        sym_find(stride, ATOM_DIVIDE) ? inexact_division(trace, stride, buffer->allocation) : NULL;
    if (!event || guards_test(event->guards, pitch_atom(buffer->allocation)) ||
        pitch_is_never_used(trace, buffer))
        return (Fault){0};
    const PitchUse *use = event->pitch_use;
    return (Fault){CAUSE_INEXACT_DIVISION, .given = {use->pitched.value, event->place.site},
                   .due = size_in(use->other), .buffer = {value_of(buffer->address)},
                   .owner = buffer->allocation};
}

Faults diagnose_pitches(const Trace *trace, const Event *event)
{
    if (event->kind == EVENT_KERNEL)
        return diagnose_kernel(trace, event);
    Fault fault;
    if (event->kind == EVENT_TRANSFER) {
        fault = diagnose_transfer(trace, event);
        fault.transfer = event->transfer;
    } else if (event->kind == EVENT_ALLOCATION) {
        fault = diagnose_allocation(trace, event->allocation);
        fault.buffer = (Argument){value_of(event->allocation->object->address)};
    } else {
        fault = diagnose_step(trace, event);
    }
    fault.place = event->place;
    Faults faults = {0};
    if (fault.cause)
        vec_push(trace->arena, &faults, fault);
    return faults;
}
