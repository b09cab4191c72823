// Rectangles that do not fit.
#include "analysis/pitch/copy.h"

// The first trips of a loop are walked even if it may not make them, so their offsets prove nothing.
static bool is_surely_reached(const Copy *copy)
{
    for (const Loop *loop = copy->event->loop; loop; loop = loop->outer)
        if (!sym_is_constant(loop->trips) || loop->leaves_early)
            return false;
    return true;
}

static const Sym *on_last_trip(Symbols *s, const Atom *atom, void *context)
{
    (void)context;
    const Loop *loop = atom->kind == ATOM_LOOP ? atom->entity : NULL;
    const Sym *step = loop && sym_is_constant(loop->trips) ? loop_step(s, atom) : NULL;
    if (!step)
        return atom->sym;
    return sym_add(s, atom->a, sym_scale(s, step, loop->trips->constant - (int64_t)loop->first_trips - 1));
}

// An offset that is not known counts as 0.
static const Sym *known_offset(const Copy *copy, const Sym *offset, const Sym *limit)
{
    Symbols *s = copy->symbols;
    const Guard *guards = copy->event->guards;
    if (!offset || !is_surely_reached(copy))
        return sym_constant(s, 0);
    while (guards && guards->kind == GUARD_LOOP)
        guards = guards->outer;
    if (copy->event->loop && guards == copy->event->loop->guards)
        offset = sym_rewrite(s, offset, on_last_trip, NULL);
    return is_made_of(offset, limit) ? offset : sym_constant(s, 0);
}

static const Sym *position(const Copy *copy, Argument coordinate, const Sym *limit)
{
    return known_offset(copy, size_in(coordinate), limit);
}

const Sym *copy_end(const Copy *copy, const Side *side)
{
    Symbols *s = copy->symbols;
    const TransferSide *given = side->given;
    const Sym *size = side->buffer ? side->buffer->size : NULL;
    if (!size || !side->pitch || !copy->width)
        return NULL;
    const Sym *slice = sym_offset(s, sym_add(s, position(copy, given->z, size), copy->depth), -1);
    const Sym *row = sym_offset(s, sym_add(s, position(copy, given->y, size), copy->height), -1);
    row = sym_add(s, row, sym_multiply(s, slice, size_or(s, given->rows_per_slice, 0)));
    const Sym *start = sym_add(s, known_offset(copy, side->offset, size), position(copy, given->x, size));
    return sym_add(s, sym_add(s, start, sym_multiply(s, row, side->pitch)), copy->width);
}

static bool passes(const Copy *copy, const Sym *end, const Sym *limit)
{
    Symbols *s = copy->symbols;
    return exceeds(s, end, limit) &&
           !guards_imply(s, copy->event->guards, sym_not(s, sym_less(s, limit, end)));
}

static Fault outside(const Copy *copy, const Side *side, const char *role, Argument extent, const Sym *end,
                     const Sym *limit, const char *unit)
{
    if (!passes(copy, end, limit))
        return (Fault){0};
    return (Fault){CAUSE_OUTSIDE_BUFFER, role, extent, limit, end, unit, .buffer = side->given->pointer};
}

// Arrays give 0 for a dimension that they do not have.
static const Sym *extent_of(Symbols *s, Argument dimension)
{
    return sym_is(size_in(dimension), 0) ? sym_constant(s, 1) : size_or(s, dimension, 1);
}

static const Sym *row_bytes(const Copy *copy, const Side *side, const Allocation *allocation)
{
    if (!side->array)
        return size_in(allocation->width);
    return side->element_size ? sym_scale(copy->symbols, size_in(allocation->width), side->element_size)
                              : NULL;
}

static Fault diagnose_transposed(const Copy *copy, const Side *side, const Allocation *allocation)
{
    Symbols *s = copy->symbols;
    const Sym *row = row_bytes(copy, side, allocation);
    int64_t size = row ? whole_ratio(s, row, copy->height) : 0;
    if (!size || !copy->width || row == copy->width ||
        size != (side->element_size ? side->element_size : 1) ||
        copy->width != sym_scale(s, extent_of(s, allocation->height), size))
        return (Fault){0};
    return (Fault){CAUSE_TRANSPOSED,
                   "width",
                   .given = copy->transfer->width,
                   .due = row,
                   .reaches = copy->width,
                   .buffer = side->given->pointer,
                   .owner = allocation};
}

// Whole words may be moved by running a few bytes into the padding.
static bool is_rounded_up(const Sym *width, const Sym *row)
{
    for (int64_t unit = 4; sym_is_constant(width) && sym_is_constant(row) && unit <= PITCH_ALIGNMENT;
         unit *= 2)
        if (width->constant % unit == 0 && width->constant - unit < row->constant)
            return true;
    return false;
}

static Fault diagnose_columns(const Copy *copy, const Side *side, const Allocation *allocation)
{
    Symbols *s = copy->symbols;
    const Transfer *transfer = copy->transfer;
    if (side->array && transfer->counts_elements) {
        const Sym *limit = size_in(allocation->width);
        const Sym *end = sym_add(s, position(copy, side->given->x, limit), size_in(transfer->width));
        return outside(copy, side, "width", transfer->width, end, limit, "elements in a row");
    }
    const Sym *row = row_bytes(copy, side, allocation);
    if (!row || !copy->width || find_within(copy->width, ATOM_PITCH))
        return (Fault){0};
    const Sym *end = sym_add(s, position(copy, side->given->x, row), copy->width);
    if (side->array)
        return outside(copy, side, "width", transfer->width, end, row, "bytes in a row");
    const Atom *pitch = pitch_atom(allocation);
    const Sym *column =
        sym_subtract(s, side->offset, sym_multiply(s, sym_coefficient(s, side->offset, pitch), pitch->sym));
    end = sym_add(s, end, known_offset(copy, column, row));
    if (is_rounded_up(end, row) || !has_factor(side->pitch, pitch))
        return (Fault){0};
    return outside(copy, side, "width", transfer->width, end, row, "bytes in a row");
}

static Fault diagnose_allocated(const Copy *copy, const Side *side, const Allocation *allocation)
{
    Symbols *s = copy->symbols;
    const Transfer *transfer = copy->transfer;
    Fault fault = diagnose_transposed(copy, side, allocation);
    if (!fault.cause)
        fault = diagnose_columns(copy, side, allocation);
    if (fault.cause || (!side->array && side->pitch != allocation->pitch))
        return fault;
    // A 2D copy may run through all the slices of linear memory.
    const Sym *rows = side->array ? extent_of(s, allocation->height) : allocated_rows(s, allocation);
    const Sym *first = position(copy, side->given->y, rows);
    if (!side->array) {
        const Sym *skipped = sym_coefficient(s, side->offset, pitch_atom(allocation));
        first = sym_add(s, first,
                        known_offset(copy, sym_divide(s, skipped, sym_constant(s, PITCH_ALIGNMENT)), rows));
    }
    fault = outside(copy, side, "height", transfer->height, sym_add(s, first, copy->height), rows, "rows");
    if (fault.cause || !size_in(allocation->depth) || !size_in(transfer->depth) ||
        (!side->array && size_in(side->given->rows_per_slice) != size_in(allocation->height)))
        return fault;
    const Sym *slices = extent_of(s, allocation->depth);
    return outside(copy, side, "depth", transfer->depth,
                   sym_add(s, position(copy, side->given->z, slices), copy->depth), slices, "slices");
}

static bool is_other_dimension(const Copy *copy, const Side *side, const Sym *given, const Sym *due)
{
    return given && is_made_of(given, side->buffer->size) &&
           !may_be_equated(copy->symbols, copy->event->guards, given, due);
}

// In a buffer of just the size that is copied, a smaller stride overlaps and a larger one overruns.
static Fault diagnose_exact_fit(const Copy *copy, const Side *side)
{
    const TransferSide *given = side->given;
    const Sym *row = side->pitched ? side->pitched->pitch : copy->width;
    if (!side->buffer || side->buffer->size != sym_multiply(copy->symbols, row, copy->rows) ||
        sym_is(copy->rows, 1))
        return (Fault){0};
    if (!side->pitched && is_other_dimension(copy, side, side->pitch, row))
        return (Fault){CAUSE_MISFIT, side_role(copy, side, "pitch"), given->pitch,
                       row,          .unit = "bytes in a row",       .buffer = given->pointer};
    if (!sym_is(copy->depth, 1) &&
        is_other_dimension(copy, side, size_in(given->rows_per_slice), copy->height))
        return (Fault){CAUSE_MISFIT,
                       side_role(copy, side, "slice height"),
                       given->rows_per_slice,
                       copy->height,
                       .unit = "rows in a slice",
                       .buffer = given->pointer};
    return (Fault){0};
}

// The size of one record, given as the pitch in order to pick a field from each: no row of data fits in that.
static bool is_record_sized(const Copy *copy, const Side *side)
{
    enum {
        LARGEST_RECORD = 64,
    };
    const Atom *length = sym_atom(size_in(copy->transfer->width));
    return copy->transfer->counts_elements && sym_is_constant(side->pitch) && side->pitch->constant > 0 &&
           side->pitch->constant <= LARGEST_RECORD && !sym_is(copy->rows, 1) && length &&
           (length->kind == ATOM_OPAQUE || length->kind == ATOM_PART) &&
           !guards_test(copy->event->guards, length);
}

Fault diagnose_bounds(const Copy *copy, const Side *side)
{
    Symbols *s = copy->symbols;
    const TransferSide *given = side->given;
    const Allocation *allocation = side->array ? side->array : side->pitched;
    // No program copies to an empty buffer: its size was set by code that the walk could not see.
    bool is_empty =
        allocation ? sym_is(size_in(allocation->width), 0) : side->buffer && sym_is(side->buffer->size, 0);
    if (is_empty || (side->buffer && is_misstepped(copy->trace, side->buffer)))
        return (Fault){0};
    Fault fault = allocation ? diagnose_allocated(copy, side, allocation) : (Fault){0};
    if (!fault.cause && is_record_sized(copy, side))
        return (Fault){CAUSE_ABOVE_PITCH, side_role(copy, side, "pitch"), given->pitch, copy->width,
                       .buffer = given->pointer};
    if (fault.cause || !side->pitch || !copy->width)
        return fault;
    const Sym *width = sym_add(s, position(copy, given->x, side->pitch), copy->width);
    bool is_padded = sym_find(width, ATOM_PITCH) && side->pitch == sym_find(width, ATOM_PITCH)->a;
    if (!sym_is(copy->rows, 1) && !sym_find(side->pitch, ATOM_PITCH) &&
        (is_padded || passes(copy, width, side->pitch)) &&
        !(is_padded && guards_test(copy->event->guards, sym_find(width, ATOM_PITCH))))
        return (Fault){CAUSE_ABOVE_PITCH, side_role(copy, side, "pitch"), given->pitch, width,
                       .buffer = given->pointer};
    fault = diagnose_exact_fit(copy, side);
    const Sym *slice = size_in(given->rows_per_slice);
    if (!fault.cause && slice && !sym_is(copy->depth, 1))
        fault = outside(copy, side, "height", copy->transfer->height,
                        sym_add(s, position(copy, given->y, slice), copy->height), slice, "rows in a slice");
    const Sym *end = copy_end(copy, side);
    if (fault.cause || !end ||
        !is_made_of(end, sym_multiply(s, side->buffer->size,
                                      side->pitched ? size_in(side->pitched->width) : sym_constant(s, 1))))
        return fault;
    return outside(copy, side, NULL, given->pointer, end, side->buffer->size, "bytes");
}
