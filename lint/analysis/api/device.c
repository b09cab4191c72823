// Device built-ins and libraries: atomics, warp operations, cached accesses, cuRAND, CUB, WMMA, printf.
//
// Roles: p the address that is accessed; v the value that goes there.
#include "analysis/api/api.h"

#include "analysis/walk/device.h"

enum {
    WORD_BITS = 64,
};

// The last operand's own value if it is the only one, else one that varies with them all.
static const Sym *operands_from(Walker *w, const Call *call, size_t first)
{
    const Sym *all = NULL;
    for (size_t i = first; i < call->count; i++) {
        Value value = call->arguments[i].value;
        const Object *object = object_of(value.sym);
        if (object && object->kind == OBJECT_LOCAL)
            value = memory_contents(w->state.memory, object);
        if (!value.sym)
            continue;
        const Sym *operand = value.parts ? value_digest(w->symbols, value) : value.sym;
        all = all ? sym_derived(w->symbols, all, operand) : operand;
    }
    return all;
}

static Value model_atomic_with(Walker *w, const Call *call, bool replaces)
{
    if (!w->run)
        return call_library(w, call);
    emit_step(w, (Step){STEP_ATOMIC, call->place, .address = api_pointer(w, call, 'p'),
                        .size = pointee_size(api_argument(call, 'p').site),
                        .stored = operands_from(w, call, 1), .replaces = replaces});
    // The old value is a ticket that tells any two threads apart.
    if (!(call->place.site.node->flags & NODE_DISCARDED))
        w->run->reads |= VARIES_UNKNOWN;
    return thread_dependent_value(w, NULL);
}

static Value model_atomic(Walker *w, const Call *call)
{
    return model_atomic_with(w, call, false);
}

static Value model_atomic_exchange(Walker *w, const Call *call)
{
    return model_atomic_with(w, call, call->place.site.node->flags & NODE_DISCARDED);
}

static Value model_load(Walker *w, const Call *call)
{
    return load(w, api_pointer(w, call, 'p'), call->place.site.node);
}

static Value model_store(Walker *w, const Call *call)
{
    Argument value = api_argument(call, 'v');
    store(w, api_pointer(w, call, 'p'), value.value, value.site.node);
    return (Value){0};
}

// What a library function does through its pointers. A collective gives each thread a part of its own.
static void access_arguments(Walker *w, const Call *call, const Sym *operands, bool is_collective)
{
    for (size_t i = 0; i < call->count; i++) {
        Argument argument = call->arguments[i];
        const Object *object = object_of(argument.value.sym);
        bool writes = may_write_through(call, i);
        if (!object || (is_collective && object->kind == OBJECT_SHARED))
            continue;
        if (object->kind == OBJECT_LOCAL) {
            const Sym *result = is_collective ? thread_dependent_value(w, operands).sym
                                              : sym_derived(w->symbols, operands, NULL);
            if (writes)
                memory_fill(w->symbols, &w->state.memory, argument.value.sym, value_of(result));
            continue;
        }
        const Sym *address = argument.value.sym;
        if (is_collective)
            address = sym_add(w->symbols, address, thread_dependent_value(w, NULL).sym);
        emit_step(w, (Step){writes ? STEP_STORE : STEP_LOAD, call->place, .address = address,
                            .size = pointee_size(argument.site), .stored = writes ? operands : NULL});
    }
}

// A function of its arguments and of what they point to, which it may change.
static Value model_computation(Walker *w, const Call *call)
{
    if (!w->run)
        return call_library(w, call);
    const Sym *operands = operands_from(w, call, 0);
    access_arguments(w, call, operands, false);
    return value_of(sym_derived(w->symbols, operands, NULL));
}

// `detail` is the StepKind at which the threads meet: a warp's barrier, or anything for a block's.
static Value model_collective(Walker *w, const Call *call)
{
    if (!w->run)
        return call_library(w, call);
    const Sym *operands = operands_from(w, call, 0);
    if (call->api->detail == STEP_WARP_BARRIER) {
        lanes_meet(w, call->place);
    } else {
        w->run->reads |= VARIES_THREAD;
        emit_step(w, (Step){.kind = STEP_OPAQUE, .place = call->place});
    }
    access_arguments(w, call, operands, true);
    return thread_dependent_value(w, operands);
}

static Value model_lane(Walker *w, const Call *call)
{
    return w->run ? lane_index(w) : call_library(w, call);
}

static Value model_per_thread(Walker *w, const Call *call)
{
    if (!w->run)
        return call_library(w, call);
    w->run->reads |= VARIES_UNKNOWN;
    return thread_dependent_value(w, NULL);
}

// A number of bits, which is no size of data whatever it was computed from.
static Value model_bit_count(Walker *w, const Call *call)
{
    const Sym *operand = api_argument(call, 'v').value.sym;
    return value_of(
        sym_fresh_atom(w->symbols, (Atom){operand, .kind = ATOM_OPAQUE, .range = {-WORD_BITS, WORD_BITS}})
            ->sym);
}

// Whether the guard only chooses threads, such as the first one or those within the data.
static bool chooses_threads(Symbols *s, const Guard *guard)
{
    const Atom *test = sym_atom(guard->condition);
    if (guard->kind != GUARD_BRANCH || sym_is(sym_at_start(s, guard->condition), 1))
        return true;
    const Atom *index = test && test->a ? sym_find(test->a, ATOM_INDEX) : NULL;
    if (!index || sym_find(test->a, ATOM_LOAD) || (test->varies & VARIES_UNKNOWN))
        return false;
    return test->kind == ATOM_ZERO ||
           (test->kind == ATOM_POSITIVE && sym_coefficient(s, test->a, index)->range.low < 0);
}

// A printf under any other condition may be there to report an error that never happens.
static Value model_print(Walker *w, const Call *call)
{
    bool is_output = w->run && !w->run->print.site.node;
    for (const Guard *guard = w->state.guards; is_output && guard; guard = guard->outer)
        is_output = chooses_threads(w->symbols, guard);
    if (is_output)
        w->run->print = call->place;
    return call_library(w, call);
}

const Api api_device[] = {
    {"atomicExch*", model_atomic_exchange, "p", 0, 0},
    {"atomic[A-Z]*", model_atomic, "p", 0, 0},
    {"__ldg __ldca __ldcg __ldcs __ldlu __ldcv", model_load, "p", 0, 0},
    {"__stcg __stcs __stwb __stwt", model_store, "pv", 0, 0},
    {"__shfl* __ballot* __any __any_sync __all __all_sync __uni_sync __activemask __match_a*_sync __reduce_*_sync",
     model_collective, "", 0, STEP_WARP_BARRIER},
    {"nvcuda::wmma::*_sync cub::Warp* cub::Shuffle*", model_collective, "", 0, STEP_WARP_BARRIER},
    {"cub::Block* cub::LoadDirect* cub::StoreDirect*", model_collective, "", 0, STEP_OPAQUE},
    {"curand curand4 curand_* skipahead skipahead_sequence sincos sincosf sincospi sincospif __sincosf nvcuda::wmma::fill_fragment thrust::complex::*",
     model_computation, "", 0, 0},
    {"cub::LaneId", model_lane, "", 0, 0},
    {"clock64 __mysmid __mywarpid __nvvm_read_ptx_sreg_*", model_per_thread, "", 0, 0},
    {"__popc __popcll __clz __clzll __ffs __ffsll __builtin_popcount* __builtin_clz* __builtin_ctz* log2 log2f std::log2",
     model_bit_count, "v", 0, 0},
    {"printf std::printf", model_print, "", 0, 0},
    {0},
};
