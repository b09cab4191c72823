// Extents and positions in the wrong unit.
#include "analysis/pitch/copy.h"

enum {
    WIDEST_FIELD = 16, // a literal width up to this picks a field out of each record
};

static Fault in_bytes(const Copy *copy, Argument given, const char *role, const char *unit, int64_t size)
{
    Symbols *s = copy->symbols;
    return (Fault){CAUSE_BYTES_FOR_COUNT,
                   role,
                   given,
                   sym_divide(s, size_in(given), sym_constant(s, size)),
                   .unit = unit,
                   .element_size = size};
}

static Fault in_elements(const Copy *copy, const Side *side, Argument given, const char *role, int64_t size)
{
    return (Fault){CAUSE_ELEMENTS_FOR_BYTES,
                   role,
                   given,
                   sym_scale(copy->symbols, size_in(given), size),
                   .element_size = size,
                   .buffer = side->given->pointer};
}

static Fault diagnose_empty(const Copy *copy)
{
    const Argument extents[] = {copy->transfer->height, copy->transfer->depth};
    for (size_t i = 0; copy->transfer->dimensions == 3 && i < COUNT_OF(extents); i++) {
        bool is_literal = extents[i].site.node && without_casts(extents[i].site.node)->kind == NODE_INTEGER;
        if (is_literal && sym_is(size_in(extents[i]), 0) && !sym_is(size_in(copy->transfer->width), 0))
            return (Fault){CAUSE_ZERO_EXTENT, i ? "depth" : "height", extents[i],
                           .unit = i ? "slice" : "row"};
    }
    return (Fault){0};
}

static Fault diagnose_row_counts(const Copy *copy)
{
    Symbols *s = copy->symbols;
    const Transfer *transfer = copy->transfer;
    int64_t size = sizeof_factor(s, transfer->height);
    // Rows of a byte or two that spread out the bytes of wider values are counted with a sizeof.
    if (size && !(sym_is_constant(copy->width) && copy->width->constant < size))
        return in_bytes(copy, transfer->height, "height", "rows", size);
    size = sizeof_factor(s, transfer->depth);
    return size ? in_bytes(copy, transfer->depth, "depth", "slices", size) : (Fault){0};
}

// The bytes in a row of the side, by its allocation or else by the pitch that the copy gives it.
static Argument row_of(const Copy *copy, const Side *side)
{
    if (side->array && side->element_size) {
        const Sym *bytes = sym_scale(copy->symbols, size_in(side->array->width), side->element_size);
        return (Argument){{bytes, .size_factor = side->element_size}};
    }
    if (side->buffer && side->buffer->allocation && !side->given->is_array)
        return side->buffer->allocation->width;
    return side->given->pitch;
}

static Fault diagnose_width_in_bytes(const Copy *copy)
{
    const Transfer *transfer = copy->transfer;
    int64_t unit = transfer->width_unit;
    int64_t size = sizeof_factor(copy->symbols, transfer->width);
    for (size_t i = 0; i < copy->side_count; i++) {
        const Side *side = &copy->sides[i];
        bool is_whole_row = size_in(transfer->width) == size_in(row_of(copy, side)) ||
                            size_in(transfer->width) == side->pitch;
        if (unit > 1 && is_whole_row && !is_unscaled(transfer->width, unit))
            return in_bytes(copy, transfer->width, "width", "elements", unit);
        if (!unit && size && size == side->element_size && is_whole_row)
            return in_bytes(copy, transfer->width, "width", "elements", size);
    }
    return size && size == unit ? in_bytes(copy, transfer->width, "width", "elements", size) : (Fault){0};
}

static bool is_one_row_of_bytes(const Copy *copy, const Side *side)
{
    return side && side->element_size == 1 && size_in(row_of(copy, side)) == copy->width;
}

static bool falls_short_of_row(const Copy *copy, const Side *side)
{
    Symbols *s = copy->symbols;
    Argument width = copy->transfer->width;
    Argument row = row_of(copy, side);
    int64_t size = side->element_size;
    const Node *computed = width.value.computed.node;
    if (sym_is_constant(copy->width) && copy->width->constant > size && copy->width->constant % size)
        return true;
    if (is_known_count(copy->trace, copy->width, size))
        return true;
    // Where rows are sized without sizeof, a product may be in bytes as well.
    if (whole_ratio(s, size_in(row), copy->width) == size)
        return row.value.size_factor || !computed || computed->kind != NODE_BINARY;
    // The pitch lacks its sizeof too, and only the buffer's size gives the row away.
    return side->buffer && !side->buffer->allocation && side->pitch == copy->width &&
           whole_ratio(s, side->buffer->size, sym_multiply(s, copy->width, copy->rows)) == size;
}

static bool picks_a_field(const Copy *copy)
{
    const Node *node = copy->transfer->width.site.node;
    return sym_is(copy->width, 1) || (sym_is_constant(copy->width) && copy->width->constant <= WIDEST_FIELD &&
                                      node && node->kind == NODE_INTEGER && !(node->flags & NODE_IN_MACRO));
}

static void add_alike(const Copy *copy, Fault *fault)
{
    size_t count = 0;
    for (size_t i = 0; i < copy->side_count; i++)
        if (copy->sides[i].pitch == copy->width)
            fault->alike[count++] = copy->sides[i].given->pitch;
}

static Fault diagnose_width_in_elements(const Copy *copy, const Side *side)
{
    Argument width = copy->transfer->width;
    int64_t size = side->element_size;
    if (size <= 1 || !is_unscaled(width, size) || picks_a_field(copy) || sym_is(side->pitch, size) ||
        is_one_row_of_bytes(copy, other_side(copy, side)) || !falls_short_of_row(copy, side))
        return (Fault){0};
    Fault fault = in_elements(copy, side, width, "width", size);
    // Rows that were allocated as short as they are copied need the same repair.
    for (size_t i = 0; i < copy->side_count; i++) {
        if (copy->sides[i].pitched && size_in(copy->sides[i].pitched->width) == copy->width) {
            fault.owner = copy->sides[i].pitched;
            fault.alike[2] = fault.owner->width;
        }
    }
    add_alike(copy, &fault);
    return fault;
}

// How many times the width a row is, where the program spells the row as a product of that width.
static int64_t pixel_size(const Copy *copy, const Side *side)
{
    Argument row = row_of(copy, side);
    bool is_spelled = is_written_within(row.value.computed, copy->transfer->width.site);
    return is_spelled ? whole_ratio(copy->symbols, size_in(row), copy->width) : 0;
}

// Pixels of several channels. Without a sizeof to go by, both sides must have them.
static Fault diagnose_width_in_pixels(const Copy *copy, const Side *side)
{
    Argument width = copy->transfer->width;
    const Side *other = other_side(copy, side);
    int64_t size = pixel_size(copy, side);
    if (size < 3 || !is_unscaled(width, side->element_size) || picks_a_field(copy) ||
        is_one_row_of_bytes(copy, other))
        return (Fault){0};
    int64_t channel = row_of(copy, side).value.size_factor;
    bool is_pixel = channel > 1
                        ? size % channel == 0 && size / channel <= 4 && size != side->element_size
                        : size <= 4 && side->element_size == 1 && other && pixel_size(copy, other) == size;
    return is_pixel ? in_elements(copy, side, width, "width", size) : (Fault){0};
}

static Fault diagnose_wide_rows(const Copy *copy, const Side *side)
{
    Symbols *s = copy->symbols;
    Argument width = copy->transfer->width;
    if (side->pitched) {
        int64_t size = side->element_size > 1 ? side->element_size : width.value.size_factor;
        Fault fault =
            fault_of_narrow_allocation(s, side->pitched, copy->width,
                                       copy->transfer->counts_elements ? copy->transfer->width_unit : size);
        if (fault.cause)
            return fault;
    }
    Argument row = row_of(copy, side);
    int64_t size = sizeof_factor(s, width);
    if (size && size == row.value.size_factor && whole_ratio(s, copy->width, size_in(row)) == size &&
        !copy->transfer->counts_elements && !(side->pitch && sym_is(side->pitch, size)))
        return (Fault){CAUSE_SCALED_TWICE, "width", width, size_in(row), .element_size = size};
    return (Fault){0};
}

// An unknown offset is a count of elements if the width, or the row, multiplies it by their size.
static bool is_counted_in_row(const Copy *copy, const Side *side, const Sym *x)
{
    const Sym *rows[] = {copy->width, size_in(row_of(copy, side))};
    const Atom *atom = x->terms[0].factors[0];
    const Atom *dividend = atom->kind == ATOM_DIVIDE ? sym_atom(atom->a) : NULL;
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (rows[i] && (has_factor(rows[i], atom) || (dividend && has_factor(rows[i], dividend))))
            return x->terms[0].coefficient % side->element_size != 0;
    return false;
}

static Fault diagnose_position(const Copy *copy, const Side *side)
{
    Symbols *s = copy->symbols;
    const TransferSide *given = side->given;
    const Transfer *transfer = copy->transfer;
    int64_t size = sizeof_factor(s, given->y);
    if (size)
        return in_bytes(copy, given->y, side_role(copy, side, "y position"), "rows", size);
    size = sizeof_factor(s, given->z);
    if (size)
        return in_bytes(copy, given->z, side_role(copy, side, "z position"), "slices", size);
    const Sym *x = size_in(given->x);
    const char *role = side_role(copy, side, "x position");
    if (given->is_array && transfer->counts_elements) {
        size = sizeof_factor(s, given->x);
        return size && side->element_size != 1 ? in_bytes(copy, given->x, role, "elements", size)
                                               : (Fault){0};
    }
    size = side->element_size;
    if (!x || sym_is(x, 0) || size <= 1 || !copy->width || !is_unscaled(given->x, size))
        return (Fault){0};
    // A copy of one field of each record may begin inside a record.
    bool copies_elements = transfer->counts_elements || transfer->width.value.size_factor == size;
    bool is_count =
        sym_is_constant(x)
            ? x->constant > 0 && !(x->constant == size && given->x.site.node->kind == NODE_INTEGER)
            : is_counted_in_row(copy, side, x) || is_known_count(copy->trace, x, size);
    return copies_elements && is_count ? in_elements(copy, side, given->x, role, size) : (Fault){0};
}

Fault diagnose_units(const Copy *copy)
{
    Fault fault = diagnose_empty(copy);
    if (!fault.cause)
        fault = diagnose_row_counts(copy);
    if (!fault.cause && copy->transfer->counts_elements)
        fault = diagnose_width_in_bytes(copy);
    for (size_t i = 0; !fault.cause && i < copy->side_count; i++) {
        const Side *side = &copy->sides[i];
        if (copy->width)
            fault = diagnose_wide_rows(copy, side);
        if (fault.cause || copy->transfer->counts_elements)
            continue;
        fault = diagnose_width_in_pixels(copy, side);
        if (!fault.cause)
            fault = diagnose_width_in_elements(copy, side);
    }
    for (size_t i = 0; !fault.cause && i < copy->side_count; i++)
        fault = diagnose_position(copy, &copy->sides[i]);
    return fault;
}
