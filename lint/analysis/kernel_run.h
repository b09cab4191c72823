// One walk of a kernel's body, with the arguments and geometry of one launch. It stands for every
// thread at once: threadIdx and blockIdx are INDEX atoms, or 0 along an axis of size one.
#pragma once

#include "analysis/loop.h"
#include "analysis/use.h"

enum {
    WARP_SIZE = 32,
    MOST_THREADS = 1024, // in a block
};

// A value with the expression that gave it. `value.sym` is NULL for one that is absent.
typedef struct {
    Value value;
    Site site;
} Argument;

typedef enum {
    STEP_LOAD, // these three concern memory other than the thread's own
    STEP_STORE,
    STEP_ATOMIC,
    STEP_BLOCK_BARRIER,
    STEP_WARP_BARRIER,
    STEP_OPAQUE, // code that is not visible: it may read any index, wait, or touch memory
    STEP_LOOP_BEGIN,
    STEP_LOOP_END,
} StepKind;

typedef struct Step {
    StepKind kind;
    Place place;
    const Guard *guards;
    const Loop *loop; // the innermost; for LOOP_BEGIN and LOOP_END, that loop
    const Sym *address;
    int64_t size; // in bytes, or 0
    const Sym *stored;
    bool is_volatile;
    bool replaces; // an atomic that makes no use of the old value
} Step;

static inline bool step_is_access(const Step *step)
{
    return step->kind == STEP_LOAD || step->kind == STEP_STORE || step->kind == STEP_ATOMIC;
}

// Whether the thread may meet others in it.
static inline bool step_may_synchronize(const Step *step)
{
    return step->kind == STEP_BLOCK_BARRIER || step->kind == STEP_WARP_BARRIER || step->kind == STEP_OPAQUE;
}

// A comparison of an index that comes out the same for every thread of the launch, and so is no guard.
typedef struct {
    Place place;
    const Sym *room; // positive for as long as it comes out that way
    bool holds;
    size_t position; // of the next step
} Settled;

typedef struct KernelRun {
    Callee kernel;
    size_t position; // of its event in the trace
    uint64_t shape;
    // An earlier run, in this trace or another, has the same code, geometry and arguments, on other buffers
    // of the same sizes. What concerns the kernel's threads alone need not be checked again.
    bool is_repeat;
    bool is_launched; // false: no launch is in sight, so geometry and arguments are unknowns
    const Sym *grid[3];
    const Sym *block[3];
    const Sym *shared_bytes; // of dynamic shared memory; NULL when no launch is in sight
    Site grid_computed[3];   // the operations that gave the grid's sizes
    VEC(Argument) arguments;
    VEC(Step) steps; // in program order
    VEC(Settled) settled;
    Uses uses;
    unsigned reads;    // Varies bits of the indices that it reads
    unsigned mentions; // and of those in its code, on paths that this launch takes or not
    Place print;       // its first printf that is not on an error path, if site.node is set
    bool launches;     // it is a dynamic-parallelism parent
    bool has_goto;
    bool is_incomplete; // some of its code did not parse, or uses a guessed name
} KernelRun;

// If not, it stands for a block whose threads all call a device function, with arguments that are not known.
static inline bool run_is_of_kernel(const KernelRun *run)
{
    return run->kernel.function->flags & FUNCTION_KERNEL;
}

// What the launch passes for the parameter, if that is an integer; or NULL.
static inline const Sym *integer_argument(const KernelRun *run, size_t index)
{
    Callee kernel = run->kernel;
    if (index >= run->arguments.count || index >= kernel.function->parameter_count)
        return NULL;
    TypeId type = kernel.unit->variables.items[unit_parameter(kernel.unit, kernel.function, index)].type;
    const Sym *value = run->arguments.items[index].value.sym;
    return value && !sym_base(value) && unit_type(kernel.unit, type)->kind == TYPE_INTEGER ? value : NULL;
}
