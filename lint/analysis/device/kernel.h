// What the walk of a kernel shows about how it deals out its work. A walk stands for all threads at
// once, so the questions here are answered from symbolic values: how many threads there are and which
// pass a guard, whether a loop goes through the data, whether a count is large. Each other header in
// this folder builds on these to find one kind of fault, which a rule then words.
#pragma once

#include "analysis/symbolic/search.h"
#include "analysis/trace.h"

enum {
    DATA_SIZED = 1024, // trips in all
    AXES = 6,          // threadIdx.x to blockIdx.z; axis `i` has the Varies bit `1 << i`
};

// One launch of a kernel, or a kernel that has no launch in sight.
typedef struct {
    const Trace *trace;
    Symbols *symbols;
    const KernelRun *run;
    const Guard *guards; // the host's
    const Loop *loop;    // the host's
    Site launch;
} Kernel;

// The steps of one loop, from its LOOP_BEGIN to its LOOP_END.
typedef struct {
    const Loop *loop;
    const Step *items;
    size_t count;
} Body;

// kernel.c
Kernel kernel_of(const Trace *trace, const Event *event);
Body body_at(const Kernel *kernel, const Step *begin);
Body whole_body(const Kernel *kernel);
bool is_in_kernel(Place place);
bool step_writes(const Step *step);

// False, with a gap, if the walk took only some of the kernel's paths.
bool follows_all_paths(const Kernel *kernel);

// Whether the step stores a sum or a product of the element's old value, so that doing it twice is wrong.
bool updates_in_place(const Step *step);

// The first such update of global memory, or NULL.
const Step *compounding_update(Body body);

// Whether the step concerns memory that the whole grid has in common, or a block's shared memory.
bool step_is_global(const Step *step);
bool step_is_shared(const Step *step);

// The first write to global memory of a value that is computed from the variable, or NULL.
const Step *result_of(const Kernel *kernel, const Atom *variable);

// values.c
bool depends_on_kind(const Sym *sym, AtomKind kind);

// Whether the unknown is a parameter of the function, or a field of one.
bool is_parameter(Callee callee, const Atom *atom);

bool is_argument(const KernelRun *run, const Sym *value);

// Whether the value is computed from a variable of the loop, other than by way of memory.
bool follows_loop(const Sym *sym, const Loop *loop);

// What a trip adds to a variable that is only ever added to, or NULL. It may differ from trip to trip.
const Sym *addend_of(Symbols *s, const Atom *variable);

// The value on the first trip of every loop of the kernel. The host's loops keep their variables.
const Sym *on_first_trip(Symbols *s, const Sym *sym);

// threads.c
const Sym *axis_size(const KernelRun *run, int axis);
const char *axis_name(int axis);

// The axis's INDEX atom among the factors of the terms, or NULL.
const Atom *axis_index(const Sym *sym, int axis);

// The value with the indices among its terms set to 0.
const Sym *without_indices(Symbols *s, const Sym *sym, unsigned axes);

// Those of the axes along which the launch is known, or plainly meant, to have more than one.
unsigned populated_axes(const Kernel *kernel, unsigned among);
const Sym *thread_count(const Kernel *kernel, unsigned axes);

// Who passes some guards.
typedef struct {
    unsigned pinned;     // the axes along which one index at most passes
    unsigned bounded;    // those along which the first so many pass
    unsigned obscure;    // those that some other kind of condition may restrict
    const Guard *pinner; // the outermost guard that pins
} Admission;

Admission admission_of(const Kernel *kernel, const Guard *guards);

// The axes along which the value may differ. What is read from shared memory may differ along all.
unsigned differs_along(const Kernel *kernel, const Sym *sym);

// sizes.c
// Whether `count` is `least` or more, or depends on a size that the guards let be that large.
bool may_reach(const Kernel *kernel, const Sym *count, int64_t least, const Guard *guards);

// loops.c
// The loop's trips or, where the data decides each step, the elements that it has to pass; else NULL.
const Sym *most_trips(Symbols *s, const Loop *loop);

// Whether the step goes to another element on each trip. Following a chain of links does not count.
bool step_advances(Symbols *s, const Step *step, const Loop *loop);

// Whether the loop writes another element of that memory on each trip.
bool fills(const Kernel *kernel, Body body, bool (*is_in_memory)(const Step *));

// The trips in all of the loop and those within it, if they walk through data-sized memory, else NULL.
const Sym *data_trips(const Kernel *kernel, Body body);

// Whether the loop multiplies the work on an element. One that only deals the elements out to the threads
// does not.
bool is_busy_loop(const Kernel *kernel, const Loop *loop);
