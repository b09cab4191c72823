#include "analysis/device/strides.h"

enum {
    CACHE_LINE = 128,
    WIDEST_ELEMENT = 16,
    FEWEST_LANES = 8, // along x; the warps of a narrower block run along y
    FEWEST_THREADS = 16384,
};

typedef enum {
    PACE_STILL,
    PACE_ADJACENT,
    PACE_STRIDED,
    PACE_IRREGULAR,
} Pace;

// What one more along the axis adds to the address, or NULL if that is not the same for all threads.
static const Sym *weight_along(Symbols *s, const Step *step, int axis)
{
    const Sym *offset = on_first_trip(s, pointer_of(s, step->address).offset);
    const Atom *index = axis_index(offset, axis);
    const Sym *weight = index ? sym_coefficient(s, offset, index) : sym_constant(s, 0);
    unsigned varies = sym_varies(without_indices(s, offset, 1U << axis)) & (1U << axis | VARIES_UNKNOWN);
    return varies || (sym_varies(weight) & VARIES_GRID) ? NULL : weight;
}

static Pace pace_along(Symbols *s, const Step *step, int axis)
{
    const Sym *weight = weight_along(s, step, axis);
    if (!weight || sym_is(weight, 0))
        return weight ? PACE_STILL : PACE_IRREGULAR;
    if (sym_is_constant(weight) && llabs(weight->constant) < CACHE_LINE)
        return llabs(weight->constant) <= WIDEST_ELEMENT ? PACE_ADJACENT : PACE_IRREGULAR;
    // In a template that has no instance, the size of an element is an unknown too.
    return step->size ? PACE_STRIDED : PACE_IRREGULAR;
}

static Stride crossed_with(const Kernel *kernel, int axis)
{
    Symbols *s = kernel->symbols;
    const Step *cured = NULL;
    vec_each (step, &kernel->run->steps) {
        if (!step_is_global(step) || (admission_of(kernel, step->guards).pinned & VARIES_THREAD_X))
            continue;
        Pace now = pace_along(s, step, 0);
        Pace exchanged = pace_along(s, step, axis);
        if (now == PACE_IRREGULAR || exchanged == PACE_IRREGULAR || exchanged == PACE_STRIDED)
            return (Stride){0};
        // A table of pointers has an entry for each matrix of a batch, and is small beside them.
        if (now == PACE_STRIDED && exchanged == PACE_ADJACENT &&
            site_type(step->place.site)->kind != TYPE_POINTER &&
            (!cured || (step_writes(step) && !step_writes(cured))))
            cured = step;
    }
    return cured
               ? (Stride){cured, sym_divide(s, weight_along(s, cured, 0), weight_along(s, cured, axis)), axis}
               : (Stride){0};
}

// One store at the end of a long loop, as of a ray's sum over a texture, is no main access.
static bool has_hotter_loop(const Kernel *kernel, int axis)
{
    bool has_loop = false;
    vec_each (step, &kernel->run->steps) {
        const Loop *loop = step->loop;
        if (loop && step_is_global(step) && pace_along(kernel->symbols, step, 0) == PACE_STRIDED &&
            pace_along(kernel->symbols, step, axis) != PACE_STRIDED)
            return false;
        has_loop |= step->kind == STEP_LOOP_BEGIN && is_busy_loop(kernel, loop);
    }
    return has_loop;
}

Stride find_crossed_axes(const Kernel *kernel)
{
    const KernelRun *run = kernel->run;
    if (!(run->reads & VARIES_THREAD_X) || run->block[0]->range.high < FEWEST_LANES ||
        thread_count(kernel, VARIES_THREAD | VARIES_BLOCK)->range.high < FEWEST_THREADS ||
        thread_count(kernel, VARIES_BLOCK)->range.high < FEWEST_THREADS / MOST_THREADS)
        return (Stride){0};
    // Where the threads of a block work together, the axes cannot simply change places.
    vec_each (step, &run->steps)
        if (step_may_synchronize(step))
            return (Stride){0};
    for (int axis = 1; axis < AXES; axis++) {
        Stride stride = run->reads & 1U << axis ? crossed_with(kernel, axis) : (Stride){0};
        if (stride.access && !has_hotter_loop(kernel, axis))
            return stride;
    }
    return (Stride){0};
}
