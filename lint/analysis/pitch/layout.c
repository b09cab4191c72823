#include "analysis/pitch/layout.h"

typedef struct {
    bool is_read;
    bool is_written;
    bool is_in_kernel;
    bool has_pitch;
} Usage;

const Allocation *pitched_allocation(const Object *object)
{
    const Allocation *allocation = object ? object->allocation : NULL;
    if (!allocation || !allocation->pitch || sym_is(size_in(allocation->width), 0) || sym_is(object->size, 0))
        return NULL;
    const Sym *depth = size_in(allocation->depth);
    return sym_is(size_in(allocation->height), 1) && (!depth || sym_is(depth, 1)) ? NULL : allocation;
}

const Atom *pitch_atom(const Allocation *allocation)
{
    return sym_find(allocation->pitch, ATOM_PITCH);
}

const Sym *allocated_rows(Symbols *s, const Allocation *allocation)
{
    return sym_multiply(s, size_in(allocation->height), size_or(s, allocation->depth, 1));
}

const Allocation *pitch_owner(const Trace *trace, const Atom *pitch)
{
    vec_each (event, &trace->events)
        if (event->kind == EVENT_ALLOCATION && has_factor(event->allocation->pitch, pitch))
            return event->allocation;
    return NULL;
}

int64_t element_size_at(Symbols *s, Argument pointer)
{
    Pointer target = pointer_of(s, size_in(pointer));
    int64_t size = target.object && !target.in_field ? target.object->element_size : 0;
    if (size || !pointer.site.node)
        return size;
    const Type *type = pointee_type(pointer.site);
    while (type->kind == TYPE_ARRAY)
        type = unit_type(pointer.site.unit, type->element);
    return type->kind == TYPE_VOID ? 0 : type->size;
}

bool is_known_count(const Trace *trace, const Sym *size, int64_t element_size)
{
    const Term *term = size->count == 1 ? size->terms : NULL;
    if (!term || term->count != 1 || term->coefficient % element_size == 0 ||
        term->factors[0]->kind == ATOM_DIVIDE)
        return false;
    vec_each (event, &trace->events) {
        if (event->kind != EVENT_TRANSFER && event->kind != EVENT_ALLOCATION)
            continue;
        Argument bytes = event->kind == EVENT_TRANSFER ? event->transfer->width : event->allocation->width;
        if (has_factor(size_in(bytes), term->factors[0]) && sizeof_factor(trace->symbols, bytes))
            return true;
    }
    return false;
}

// Whether an unknown pointer already had its value when the pitch came to exist.
static bool predates(const Atom *atom, const Atom *pitch)
{
    if (!atom || (atom->kind != ATOM_ADDRESS && atom->kind != ATOM_PART && atom->kind != ATOM_OPAQUE))
        return false;
    return atom->a ? predates(sym_atom(atom->a), pitch) : atom->id < pitch->id;
}

// Widths that the walk lost track of may still be the same variable.
static bool widths_differ(Symbols *s, const Sym *a, const Sym *b, const Guard *guards)
{
    // A buffer may be allocated as wide as another's pitch in order to share it.
    if (find_within(a, ATOM_PITCH) || find_within(b, ATOM_PITCH) || may_be_equated(s, guards, a, b))
        return false;
    if (exceeds(s, a, b) || exceeds(s, b, a))
        return true;
    const char *first = sym_text(s, a);
    const char *second = sym_text(s, b);
    return first && second && !text_equal(first, second);
}

// Whole dense rows, but no whole padded ones: not a staging area that was merely made large.
static bool holds_dense_rows(int64_t size, int64_t row)
{
    int64_t padded = row + (PITCH_ALIGNMENT - row % PITCH_ALIGNMENT) % PITCH_ALIGNMENT;
    return row > 0 && size % row == 0 && size % padded != 0;
}

bool has_other_layout(Symbols *s, const Object *buffer, Overlay overlay)
{
    const Sym *row = size_in(overlay.owner->width);
    const Sym *rows = allocated_rows(s, overlay.owner);
    const Sym *size = buffer->size;
    if (buffer->allocation)
        return pitched_allocation(buffer) &&
               widths_differ(s, size_in(buffer->allocation->width), row, overlay.guards);
    if (!size)
        return overlay.is_on_host && predates(sym_atom(buffer->address), pitch_atom(overlay.owner));
    if (find_within(size, ATOM_PITCH) || sym_is(size, 0))
        return false;
    const Sym *dense = sym_multiply(s, row, rows);
    if (size == overlay.payload || size == dense || (overlay.end && exceeds(s, overlay.end, size)))
        return true;
    if (sym_is_constant(size) && sym_is_constant(row))
        return holds_dense_rows(size->constant, row->constant);
    const Sym *roomy = sym_multiply(s, sym_offset(s, row, PITCH_ALIGNMENT - 1), rows);
    if (sym_is_constant(size) || exceeds(s, sym_offset(s, size, 1), roomy))
        return false;
    // A host buffer may have a padding of its own, which is another unless it is as coarse as the device's.
    const Sym *own_row =
        overlay.is_on_host && !sym_is_constant(rows) ? sym_divide_exactly(s, size, rows) : NULL;
    if (own_row && (predates(sym_atom(buffer->address), pitch_atom(overlay.owner)) ||
                    (row->count && is_computed_from(own_row, row->terms[0].factors[0]))))
        return !sym_divide_exactly(s, own_row, sym_constant(s, PITCH_ALIGNMENT));
    return !sym_is_constant(row) && is_made_of(size, dense);
}

static void note_transfer(Usage *usage, const Transfer *transfer, const Object *buffer)
{
    const TransferSide *sides[] = {&transfer->source, &transfer->destination};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        if (object_of(size_in(sides[i]->pointer)) != buffer)
            continue;
        const Sym *stride = size_in(transfer->dimensions > 1 ? sides[i]->pitch : sides[i]->pointer);
        usage->has_pitch |= has_factor(stride, pitch_atom(buffer->allocation));
        *(i ? &usage->is_written : &usage->is_read) = true;
    }
}

static void note_kernel(Symbols *s, Usage *usage, const KernelRun *run, const Object *buffer)
{
    vec_each (step, &run->steps) {
        Pointer pointer = pointer_of(s, step->address);
        if (pointer.object != buffer)
            continue;
        const Atom *quotient = sym_find(pointer.offset, ATOM_DIVIDE);
        const Atom *pitch = pitch_atom(buffer->allocation);
        usage->is_in_kernel = true;
        usage->is_read |= step->kind != STEP_STORE;
        usage->is_written |= step->kind != STEP_LOAD;
        usage->has_pitch |=
            is_computed_from(pointer.offset, pitch) && !(quotient && has_factor(quotient->a, pitch));
    }
}

bool pitch_is_never_used(const Trace *trace, const Object *buffer)
{
    Usage usage = {0};
    vec_each (event, &trace->events) {
        if (event->kind == EVENT_TRANSFER)
            note_transfer(&usage, event->transfer, buffer);
        else if (event->kind == EVENT_KERNEL)
            note_kernel(trace->symbols, &usage, event->run, buffer);
    }
    return usage.is_in_kernel && usage.is_read && usage.is_written && !usage.has_pitch;
}

bool passes_row(Symbols *s, const Sym *offset, const Allocation *allocation)
{
    const Sym *row = size_in(allocation->width);
    if (find_within(offset, ATOM_PITCH))
        return false;
    if (is_made_of(offset, sym_multiply(s, row, allocated_rows(s, allocation))))
        return exceeds(s, sym_offset(s, offset, 1), row);
    sym_each_atom (index, sym_is_constant(row) ? NULL : offset)
        if (!has_factor(row, index) && sym_divide_exactly(s, sym_coefficient(s, offset, index), row))
            return true;
    return false;
}
