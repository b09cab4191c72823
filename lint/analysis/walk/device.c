// What only device code has: its place in the grid, and the lanes of a warp.
#include "analysis/walk/device.h"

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

// A warp lies within one row of the block if the rows are whole warps.
static int axes_of_warp(const Walker *w)
{
    const Sym *width = w->run->block[0];
    return sym_is_constant(width) && width->constant % LANES == 0 ? 1 : 3;
}

Value lane_index(Walker *w)
{
    Symbols *s = w->symbols;
    const Sym *rank = sym_constant(s, 0);
    for (int axis = axes_of_warp(w); axis-- > 0;)
        rank = sym_add(s, sym_multiply(s, rank, w->run->block[axis]),
                       evaluate_geometry(w, GEOMETRY_THREAD_INDEX, axis).sym);
    return value_of(sym_remainder(s, rank, sym_constant(s, LANES)));
}

void lanes_meet(Walker *w, Place place)
{
    w->run->reads |= axes_of_warp(w) == 1 ? VARIES_THREAD_X : VARIES_THREAD;
    emit_step(w, (Step){.kind = STEP_WARP_BARRIER, .place = place});
}
