// What only device code has: its place in the grid, the lanes of a warp, and a memcpy that is a loop.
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

void access_bytes(Walker *w, Step step, const Sym *size)
{
    enum {
        LARGEST_ELEMENT = 4096,
    };
    Symbols *s = w->symbols;
    if (!size || size->range.high < LARGEST_ELEMENT) {
        step.size = sym_is_constant(size) ? size->constant : 0;
        emit_step(w, step);
        return;
    }
    Loop *outer = w->loop;
    Loop *loop = arena_new(w->arena, Loop, .place = step.place, .outer = outer, .guards = w->state.guards);
    Atom *byte = sym_fresh_atom(
        s, (Atom){sym_constant(s, 0), .entity = loop, .kind = ATOM_LOOP, .varies = VARIES_LOOP});
    byte->b = sym_offset(s, byte->sym, 1);
    byte->c = loop->condition = sym_less(s, byte->sym, size);
    vec_push(w->arena, &loop->variables, byte);
    loop_count_trips(s, loop);
    w->loop = loop;
    emit_step(w, (Step){.kind = STEP_LOOP_BEGIN, .place = step.place});
    w->state.guards = guard_push(s, loop->guards, loop->condition, GUARD_LOOP, step.place);
    step.address = sym_add(s, step.address, byte->sym);
    step.size = 1;
    emit_step(w, step);
    emit_step(w, (Step){.kind = STEP_LOOP_END, .place = step.place});
    w->state.guards = loop->guards;
    w->loop = outer;
}
