#include "analysis/pitch/slow_copies.h"

#include "analysis/pitch/layout.h"

enum {
    FEW_BYTES = 16,
    MANY_ROWS = 8192, // below this, the rows cost less than the call does
    MEBIBYTE = 1 << 20,
    LARGE = 8 * MEBIBYTE,
};

// A default that the command line may override shows what size is expected.
static const Sym *expected_value(Symbols *s, const Atom *atom, void *context)
{
    (void)s;
    (void)context;
    if (atom->kind != ATOM_SELECT || sym_is_constant(atom->b) == sym_is_constant(atom->c))
        return NULL;
    return sym_is_constant(atom->b) ? atom->b : atom->c;
}

NarrowCopy find_narrow_copy(Symbols *s, const Transfer *transfer)
{
    if (transfer->dimensions == 1 || !transfer->width_unit ||
        (transfer->direction != DIRECTION_HOST_TO_DEVICE && transfer->direction != DIRECTION_DEVICE_TO_HOST))
        return (NarrowCopy){0};
    const Sym *width = sym_scale(s, size_in(transfer->width), transfer->width_unit);
    const Sym *rows = sym_multiply(s, size_in(transfer->height), size_or(s, transfer->depth, 1));
    rows = sym_rewrite(s, rows, expected_value, NULL);
    bool is_narrow = sym_is_constant(width) && width->constant >= 1 && width->constant <= FEW_BYTES;
    return is_narrow && rows->range.low >= MANY_ROWS ? (NarrowCopy){rows, width} : (NarrowCopy){0};
}

int64_t mebibytes_into_3d_array(Symbols *s, const Transfer *transfer)
{
    const Object *array = object_of(size_in(transfer->destination.pointer));
    if (transfer->dimensions != 3 || transfer->direction != DIRECTION_DEVICE_TO_DEVICE ||
        !transfer->destination.is_array || size_in(transfer->depth)->range.low < 2 ||
        (array && array->allocation && array->allocation->is_layered))
        return 0;
    int64_t unit = transfer->width_unit ? transfer->width_unit : element_size_at(s, transfer->source.pointer);
    const Sym *rows = sym_multiply(s, size_in(transfer->height), size_in(transfer->depth));
    int64_t bytes = sym_multiply(s, sym_scale(s, size_in(transfer->width), unit ? unit : 1), rows)->range.low;
    return bytes < LARGE ? 0 : bytes / MEBIBYTE;
}
