// What only device code has: its place in the grid, and inline PTX.
#include "analysis/walk/walker.h"

Value thread_dependent_value(Walker *w, const Sym *from)
{
    return value_of(
        sym_fresh_atom(w->symbols, (Atom){from, .kind = ATOM_OPAQUE, .varies = VARIES_UNKNOWN})->sym);
}

Value evaluate_geometry(Walker *w, Geometry geometry, int axis)
{
    static const char *const names[] = {"threadIdx.x", "threadIdx.y", "threadIdx.z",
                                        "blockIdx.x",  "blockIdx.y",  "blockIdx.z"};
    if (!w->run)
        return unknown_value(w);
    bool of_block = geometry == GEOMETRY_THREAD_INDEX || geometry == GEOMETRY_BLOCK_SIZE;
    const Sym *size = of_block ? w->run->block[axis] : w->run->grid[axis];
    if (geometry == GEOMETRY_BLOCK_SIZE || geometry == GEOMETRY_GRID_SIZE)
        return value_of(size);
    int index = of_block ? axis : axis + 3;
    unsigned bit = 1U << index;
    w->run->reads |= bit;
    if (sym_is(size, 1))
        return constant_value(w, 0);
    return value_of(sym_intern_atom(
        w->symbols, (Atom){size, .number = bit, .kind = ATOM_INDEX, .varies = bit, .name = names[index]}));
}

Value evaluate_assembly(Walker *w, const Node *node)
{
    if (w->run)
        anything_may_happen(w, here(w, node));
    for (size_t i = 0; i < node->child_count; i++) {
        const Node *operand = child(node, i);
        if (assigned_variable(w->frame->unit, operand))
            clobber(w, evaluate_address(w, operand), false);
        else
            evaluate(w, operand);
    }
    return constant_value(w, 0);
}
