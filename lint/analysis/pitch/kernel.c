// Whether a kernel steps through each buffer the way that its rows lie.
#include "analysis/pitch/fault.h"

#include "analysis/pitch/reach.h"

typedef struct {
    const Trace *trace;
    Symbols *symbols;
    const Event *event;
    const Step *step;
    const Object *buffer;
    const Sym *offset;
    const Atom *pitch; // that the offset counts rows with, or NULL
    const Sym *row;    // in bytes per unit of that atom
    const Sym *column; // the rest of the offset
} Access;

// A pointer that a loop moves on by a pitch has it in the loop's step.
static const Sym *with_steps(Symbols *s, const Atom *atom, void *context)
{
    (void)context;
    const Sym *step = atom->kind == ATOM_LOOP ? loop_step(s, atom) : NULL;
    if (!step || (!find_within(step, ATOM_PITCH) && !find_within(atom->a, ATOM_PITCH)))
        return atom->sym;
    return sym_add(s, atom->a, sym_multiply(s, step, sym_derived(s, atom->sym, NULL)));
}

static bool prepare(Access *access)
{
    Symbols *s = access->symbols;
    Pointer pointer = pointer_of(s, access->step->address);
    const Object *buffer = pointer.object;
    if (!buffer ||
        (buffer->kind != OBJECT_DEVICE && buffer->kind != OBJECT_MANAGED && buffer->kind != OBJECT_PINNED))
        return false;
    bool has_pitch = find_within(pointer.offset, ATOM_PITCH);

    access->buffer = buffer;
    access->offset = has_pitch ? sym_rewrite(s, pointer.offset, with_steps, NULL) : pointer.offset;
    access->column = access->offset;
    access->pitch = sym_find(access->offset, ATOM_PITCH);
    if (pitched_allocation(buffer) && has_factor(access->offset, pitch_atom(buffer->allocation)))
        access->pitch = pitch_atom(buffer->allocation);
    if (access->pitch) {
        access->row = sym_coefficient(s, access->offset, access->pitch);
        access->column = sym_subtract(s, access->offset, sym_multiply(s, access->row, access->pitch->sym));
    }
    return true;
}

static bool is_checked(const Access *access, const Atom *pitch)
{
    return guards_test(access->event->guards, pitch);
}

static Fault fault_at(const Access *access, Cause cause, const Allocation *owner)
{
    return (Fault){cause,
                   "stride",
                   {.site = access->step->place.site},
                   .buffer = {value_of(access->buffer->address)},
                   .owner = owner};
}

// `i - y * pitch` recovers a column from a padded index, and steps no rows.
static bool steps_rows(const Access *access)
{
    for (size_t i = 0; i < access->row->count; i++) {
        const Atom *quotient = sym_find(sym_of_term(access->symbols, access->row->terms[i]), ATOM_DIVIDE);
        if (quotient && has_factor(quotient->b, access->pitch))
            return false;
    }
    return true;
}

static Fault diagnose_foreign_pitch(const Access *access)
{
    Symbols *s = access->symbols;
    Overlay overlay = {pitch_owner(access->trace, access->pitch),
                       .end = attained_reach(s, access->offset, access->step->guards),
                       .guards = access->event->guards};
    if (!overlay.owner || !steps_rows(access) || is_checked(access, access->pitch) ||
        !has_other_layout(s, access->buffer, overlay))
        return (Fault){0};
    Fault fault = fault_of_shared_pitch(s, overlay.owner, access->buffer);
    if (fault.cause)
        return fault;
    fault = fault_at(access, CAUSE_FOREIGN_PITCH, overlay.owner);
    fault.due = access->buffer->allocation ? access->buffer->allocation->pitch : NULL;
    return fault;
}

// A pitch that was divided into elements and then added to a pointer to bytes.
static bool steps_by_fraction(const Access *access, int64_t size)
{
    Symbols *s = access->symbols;
    return size > 1 && PITCH_ALIGNMENT % size == 0 &&
           !sym_divide_exactly(s, access->row, sym_constant(s, PITCH_ALIGNMENT)) &&
           steps_by(s, access->row, sym_constant(s, PITCH_ALIGNMENT / size));
}

// A stencil's reach past the edge is another matter, so only a gross excess counts.
static Fault far_outside(const Access *access, const Sym *needed, const Sym *limit, const char *unit)
{
    Symbols *s = access->symbols;
    if (!is_made_of(needed, limit) ||
        !exceeds(s, sym_scale(s, needed, 4), sym_offset(s, sym_scale(s, limit, 5), 16)))
        return (Fault){0};
    Fault fault = fault_at(access, CAUSE_OUTSIDE_BUFFER, access->buffer->allocation);
    fault.role = "bound";
    fault.reaches = needed;
    fault.due = limit;
    fault.unit = unit;
    return fault;
}

static Fault diagnose_extent(const Access *access, const Allocation *allocation, int64_t size)
{
    Symbols *s = access->symbols;
    const Sym *row_bytes = size_in(allocation->width);
    const Sym *rows = allocated_rows(s, allocation);
    const Sym *column = guarded_reach(s, access->column, access->step->guards);
    const Sym *row = guarded_reach(s, access->row, access->step->guards);
    const Sym *width = column ? sym_offset(s, column, size) : NULL;
    const Sym *height = row ? sym_offset(s, sym_divide(s, row, sym_constant(s, PITCH_ALIGNMENT)), 1) : NULL;
    Fault fault = width ? fault_of_narrow_allocation(s, allocation, width, size) : (Fault){0};
    if (fault.cause || !height)
        return fault;
    if (width != row_bytes && width == sym_scale(s, rows, size) && sym_scale(s, height, size) == row_bytes) {
        fault = fault_at(access, CAUSE_TRANSPOSED, allocation);
        fault.due = row_bytes;
        fault.reaches = width;
        return fault;
    }
    return is_misstepped(access->trace, access->buffer) ? fault : far_outside(access, height, rows, "rows");
}

static bool steps_densely(const Access *access, const Allocation *allocation)
{
    Symbols *s = access->symbols;
    const Sym *row = size_in(allocation->width);
    if (find_within(access->column, ATOM_PITCH) || guards_test(access->step->guards, pitch_atom(allocation)))
        return false;
    // Beside a pitch, a multiple of the width is more likely a scaled coordinate: `(int)(u * w)`.
    const Sym *slice = sym_multiply(s, row, size_in(allocation->height));
    if (access->pitch)
        return steps_exactly_by(s, access->column, row) || steps_exactly_by(s, access->column, slice);
    if (steps_by(s, access->offset, row) || steps_exactly_by(s, access->offset, slice))
        return true;
    // A grid that is rounded up passes the end of one row, but not by a whole row.
    const Sym *reach = attained_reach(s, access->offset, access->step->guards);
    return reach && passes_row(s, sym_subtract(s, sym_offset(s, reach, access->step->size), row), allocation);
}

static bool loads_pointer(const Access *access)
{
    Site site = access->step->place.site;
    int64_t unit = access->buffer->allocation->width.value.size_factor;
    return access->step->kind == STEP_LOAD && unit_type(site.unit, site.node->type)->kind == TYPE_POINTER &&
           unit > 0 && unit < (int64_t)sizeof(void *);
}

static Fault diagnose_pitched(const Access *access, const Allocation *allocation)
{
    if (loads_pointer(access))
        return fault_at(access, CAUSE_USED_AS_TABLE, allocation);
    if (is_checked(access, pitch_atom(allocation)))
        return (Fault){0};
    int64_t size = access->buffer->element_size > 1 ? access->buffer->element_size : access->step->size;
    if (access->pitch && steps_by_fraction(access, size)) {
        Fault fault = fault_at(access, CAUSE_ELEMENTS_FOR_BYTES, allocation);
        fault.given.value.sym =
            sym_divide(access->symbols, allocation->pitch, sym_constant(access->symbols, size));
        fault.due = allocation->pitch;
        fault.element_size = size;
        return fault;
    }
    Fault fault = access->pitch ? diagnose_extent(access, allocation, size ? size : 1)
                                : fault_of_division(access->trace, access->offset, access->buffer);
    if (fault.cause || !steps_densely(access, allocation) ||
        pitch_is_never_used(access->trace, access->buffer))
        return fault;
    return fault_at(access, CAUSE_DENSE_STRIDE, allocation);
}

// A pitch that the program worked out itself, for memory that it allocated flat.
static Fault diagnose_own_pitch(const Access *access)
{
    Symbols *s = access->symbols;
    int64_t size = access->step->size;
    vec_each (stride, &access->event->run->arguments) {
        if (size <= 1 || stride->value.size_factor != size || sym_base(size_in(*stride)) ||
            !steps_by(s, access->offset, sym_scale(s, size_in(*stride), size)))
            continue;
        const Sym *reach = guarded_reach(s, access->offset, access->step->guards);
        if (!reach || !exceeds(s, reach, access->buffer->size))
            continue;
        Fault fault = fault_at(access, CAUSE_WIDE_STEP, NULL);
        fault.given = *stride;
        fault.element_size = size;
        return fault;
    }
    return (Fault){0};
}

static Fault diagnose_access(const Access *access)
{
    const Allocation *allocation = pitched_allocation(access->buffer);
    if (access->pitch && (!allocation || access->pitch != pitch_atom(allocation)))
        return diagnose_foreign_pitch(access);
    if (allocation)
        return diagnose_pitched(access, allocation);
    return access->buffer->size ? diagnose_own_pitch(access) : (Fault){0};
}

// Whether the kernel has a parameter for this buffer's stride alone, as opposed to one width or
// one pitch that it uses for everything.
static bool is_own_stride(Symbols *s, const KernelRun *run, const Argument *stride, const Fault *fault)
{
    bool is_foreign = fault->cause == CAUSE_FOREIGN_PITCH;
    if (is_foreign ? !has_factor(size_in(*stride), pitch_atom(fault->owner))
                   : !whole_ratio(s, size_in(fault->owner->width), size_in(*stride)))
        return false;
    vec_each (other, &run->arguments) {
        if (other == stride || !size_in(*other))
            continue;
        if (is_foreign ? sym_find(size_in(*other), ATOM_PITCH) &&
                             other[other > run->arguments.items ? -1 : 0].value.sym != size_in(fault->buffer)
                       : size_in(*other) == size_in(*stride) ||
                             (whole_ratio(s, size_in(*stride), size_in(*other)) && stride->value.size_factor))
            return true;
    }
    return false;
}

// The launch is at fault when it passes the wrong stride right after the buffer.
static void blame_argument(Symbols *s, const KernelRun *run, Fault *fault)
{
    if (fault->cause == CAUSE_ELEMENTS_FOR_BYTES && sym_find(size_in(fault->given), ATOM_PITCH))
        vec_each (argument, &run->arguments)
            if (size_in(*argument) == size_in(fault->given))
                fault->given = *argument;
    if (fault->cause != CAUSE_FOREIGN_PITCH && fault->cause != CAUSE_DENSE_STRIDE)
        return;
    for (size_t i = 1; i < run->arguments.count; i++) {
        const Argument *stride = &run->arguments.items[i];
        bool follows_buffer = object_of(size_in(stride[-1])) == object_of(size_in(fault->buffer));
        if (follows_buffer && size_in(*stride) && is_own_stride(s, run, stride, fault))
            fault->given = *stride;
    }
}

// Swapped pitches, or one index that serves several buffers, are one mistake.
static bool is_repeat(const Faults *faults, Cause cause)
{
    vec_each (fault, faults)
        if (fault->cause == cause)
            return true;
    return false;
}

Faults diagnose_kernel(const Trace *trace, const Event *event)
{
    Faults faults = {0};
    const KernelRun *run = event->run;
    for (size_t i = 0; run->is_launched && i < run->steps.count; i++) {
        Access access = {trace, trace->symbols, event, &run->steps.items[i]};
        Fault fault = access.step->address && prepare(&access) ? diagnose_access(&access) : (Fault){0};
        if (!fault.cause || is_repeat(&faults, fault.cause))
            continue;
        fault.place = access.step->place;
        fault.run = run;
        blame_argument(trace->symbols, run, &fault);
        vec_push(trace->arena, &faults, fault);
    }
    return faults;
}
