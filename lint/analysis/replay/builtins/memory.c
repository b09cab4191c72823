// Atomics, cached accesses, and the C library's work on bytes.
#include "analysis/replay/builtins/builtins.h"

// A counter that nothing here has set was advanced once by each earlier block.
static Numbers counter_before(Machine *m, const Node *node, Datum pointer, int64_t size, Format format)
{
    const Region *region = region_of_pointer(m, pointer);
    const int64_t *block = m->replay->block;
    const int64_t *grid = m->scenario->grid;
    bool was_probing = m->is_probing;
    m->is_probing = true;
    Numbers old = datum_force(m, memory_read(m, node, pointer, (Action){.size = size}, format));
    m->is_probing = was_probing;
    if (region->space == SPACE_GLOBAL && !region->is_written)
        old = numbers_of(scalar_wrap(format, (block[2] * grid[1] + block[1]) * grid[0] + block[0]));
    return old;
}

// The threads take their turns in the order of their ranks.
static Datum take_tickets(Machine *m, const Node *node, Datum pointer, Action model, Datum amount)
{
    Format format = amount.format;
    Numbers address = datum_force(m, pointer);
    Numbers old = counter_before(m, node, pointer, model.size, format);
    Numbers step = datum_force(m, amount);
    int64_t tickets[MOST_THREADS] = {0};
    Table latest = {0};
    threads_each (thread, m->active) {
        void **earlier = table_slot(m->arena, &latest, (uint64_t)number_at(address, thread) | 1);
        const int64_t *previous = *earlier;
        tickets[thread] =
            previous ? scalar_calculate(OP_ADD, format, *previous, number_at(step, (int)(previous - tickets)))
                     : number_at(old, thread);
        *earlier = &tickets[thread];
    }
    calculator_charge(m->calculator, 2 * m->active->count);
    Datum result =
        datum_of(numbers_from(m->calculator, tickets, DOUBT_TICKET | old.doubt | step.doubt), format);
    memory_write(m, node, pointer, model, datum_calculate(m, OP_ADD, format, result, amount));
    return result;
}

Datum run_atomic(Machine *m, const Node *node, Datum pointer, int64_t size, AtomicKind kind, Datum operand)
{
    pointer = datum_convert(m, pointer, FORMAT_POINTER);
    const Region *region = region_of_pointer(m, pointer);
    bool adds = kind == ATOMIC_ADD || kind == ATOMIC_SUBTRACT || kind == ATOMIC_INCREMENT;
    bool only_reads =
        kind == ATOMIC_LOAD || (adds && operand.kind == DATUM_NUMBERS && !operand.numbers.doubt &&
                                numbers_identical(operand.numbers, numbers_of(0)));
    Action model = {ACTION_ATOMIC, .size = size, .accumulates = adds && !only_reads};
    Datum rough = datum_stand_in(DOUBT_ROUGH | DOUBT_TICKET, operand.format);
    if (only_reads)
        return datum_stand_in(DOUBT_POLLED | DOUBT_TICKET | DOUBT_ROUGH, operand.format);
    if (adds && region && operand.format < FORMAT_POINTER && !(node->flags & NODE_DISCARDED)) {
        Datum factor = datum_integer(kind == ATOMIC_SUBTRACT ? -1 : 1);
        Datum amount = kind == ATOMIC_INCREMENT
                           ? datum_of(numbers_of(1), operand.format)
                           : datum_calculate(m, OP_MULTIPLY, operand.format, operand, factor);
        return take_tickets(m, node, pointer, model, amount);
    }
    datum_use(m, operand);
    model.operand = arena_copy(m->arena, &operand, sizeof operand);
    memory_write(m, node, pointer, model, rough);
    if (kind != ATOMIC_COMPARE && kind != ATOMIC_EXCHANGE)
        return rough;
    Datum old = kind == ATOMIC_COMPARE ? operand : rough;
    old.numbers.doubt |= DOUBT_POLLED | DOUBT_TICKET;
    return old;
}

static int64_t pointee_bytes(const Machine *m, const Invocation *call, size_t index)
{
    return size_of_type(m->routine->unit, argument_pointee(m, call, index));
}

static Datum run_atomic_function(Machine *m, const Invocation *call)
{
    Format format = format_of(argument_pointee(m, call, 0));
    Datum operand = call->count > 1 ? argument_value(m, call, 1) : datum_integer(0);
    return run_atomic(m, call->node, call->arguments[0], pointee_bytes(m, call, 0), (AtomicKind)call->detail,
                      datum_convert(m, operand, format));
}

static Datum run_reference_constructor(Machine *m, const Invocation *call)
{
    memory_write(m, call->node, call->arguments[0], (Action){.size = pointee_bytes(m, call, 0)},
                 datum_handle(datum_force(m, call->arguments[1])));
    return datum_integer(0);
}

// An atomic object is its own address, and a reference to one holds that address.
static Datum run_atomic_method(Machine *m, const Invocation *call)
{
    const Region *region = region_of_pointer(m, call->arguments[0]);
    Datum pointer = call->arguments[0];
    if (region && region->space == SPACE_LOCAL)
        pointer = datum_of(datum_force(m, argument_value(m, call, 0)), FORMAT_POINTER);
    const Type *held = unit_type(m->routine->unit, argument_pointee(m, call, 0)->element);
    Datum operand = call->count > 1 ? argument_value(m, call, 1) : datum_integer(1);
    // It releases, unless it is told to be relaxed.
    if (call->detail != ATOMIC_LOAD)
        log_action(m, call->node, (Action){ACTION_FENCE});
    Datum old = run_atomic(m, call->node, pointer, size_of_type(m->routine->unit, held),
                           (AtomicKind)call->detail, datum_convert(m, operand, format_of(held)));
    return result_format(m, call) == FORMAT_BOOL
               ? datum_stand_in(DOUBT_POLLED | DOUBT_TICKET | DOUBT_ROUGH, FORMAT_BOOL)
               : call_result(m, call, old);
}

static Datum run_atomic_wait(Machine *m, const Invocation *call)
{
    m->doubt |= DOUBT_POLLED;
    log_action(m, call->node, (Action){ACTION_MAY_WAIT});
    return datum_integer(0);
}

static Datum run_load(Machine *m, const Invocation *call)
{
    return memory_read(m, call->node, call->arguments[0],
                       (Action){.size = pointee_bytes(m, call, 0), .is_volatile = call->detail},
                       format_of(argument_pointee(m, call, 0)));
}

static Datum run_store(Machine *m, const Invocation *call)
{
    memory_write(m, call->node, call->arguments[0], (Action){.size = pointee_bytes(m, call, 0)},
                 datum_convert(m, argument_value(m, call, 1), format_of(argument_pointee(m, call, 0))));
    return datum_integer(0);
}

// `detail` tells a fill from a copy. The size is the first thread's.
static Datum run_bytes(Machine *m, const Invocation *call)
{
    Numbers size = argument_numbers(m, call, 2, FORMAT_I64);
    Action model = {.size = argument_number(m, call, 2),
                    .path_doubt = size.doubt | (size.column ? DOUBT_ROUGH : 0)};
    if (model.size <= 0 || model.size > INT32_MAX)
        return call->arguments[0];
    Datum value = call->detail ? datum_of(argument_numbers(m, call, 1, FORMAT_U8), FORMAT_BYTES)
                               : memory_read(m, call->node, call->arguments[1], model, FORMAT_BYTES);
    value.numbers.doubt |= call->detail && value.numbers.base ? DOUBT_ROUGH : 0;
    memory_write(m, call->node, call->arguments[0], model, value);
    return call->arguments[0];
}

static Datum run_swap(Machine *m, const Invocation *call)
{
    Datum values[] = {argument_value(m, call, 0), argument_value(m, call, 1)};
    for (size_t i = 0; i < 2; i++)
        memory_write(m, call->node, call->arguments[i], (Action){.size = pointee_bytes(m, call, i)},
                     values[!i]);
    return datum_integer(0);
}

#define ATOMIC_METHOD(name) "cuda::*atomic*::" name " std::*atomic*::" name " "

const Builtin builtin_memory[] = {
    {"atomicAdd* __nv_atomic_*add", run_atomic_function, 2, HOLDS_ATOMIC, ATOMIC_ADD},
    {"atomicSub* __nv_atomic_*sub", run_atomic_function, 2, HOLDS_ATOMIC, ATOMIC_SUBTRACT},
    {"atomicInc*", run_atomic_function, 2, HOLDS_ATOMIC, ATOMIC_INCREMENT},
    {"atomicExch* __nv_atomic_exchange* __nv_atomic_store*", run_atomic_function, 2, HOLDS_ATOMIC,
     ATOMIC_EXCHANGE},
    {"atomicCAS* __nv_atomic_compare*", run_atomic_function, 2, HOLDS_ATOMIC, ATOMIC_COMPARE},
    {"__nv_atomic_load*", run_atomic_function, 1, 0, ATOMIC_LOAD},
    {"atomic[A-Z]* gpuAtomic[A-Z]* __nv_atomic_[fmaox]*", run_atomic_function, 2, HOLDS_ATOMIC,
     ATOMIC_COMBINE},
    {ATOMIC_METHOD("atomic_ref"), run_reference_constructor, 2},
    {ATOMIC_METHOD("fetch_add") ATOMIC_METHOD("operator+?"), run_atomic_method, 1, 0, ATOMIC_ADD},
    {ATOMIC_METHOD("fetch_sub") ATOMIC_METHOD("operator-?"), run_atomic_method, 1, 0, ATOMIC_SUBTRACT},
    {ATOMIC_METHOD("fetch_*") ATOMIC_METHOD("operator[|&^]="), run_atomic_method, 1, 0, ATOMIC_COMBINE},
    {ATOMIC_METHOD("store") ATOMIC_METHOD("exchange") ATOMIC_METHOD("operator=") ATOMIC_METHOD("compare_*"),
     run_atomic_method, 1, 0, ATOMIC_EXCHANGE},
    {ATOMIC_METHOD("wait"), run_atomic_wait},
    {ATOMIC_METHOD("*"), run_atomic_method, 1, 0, ATOMIC_LOAD},
    {"__ldg __ldca __ldcs __ldlu", run_load, 1, 0, false},
    {"__ldcg __ldcv cub::ThreadLoad", run_load, 1, 0, true},
    {"__stcg __stcs __stwb __stwt cub::ThreadStore", run_store, 2},
    {"memcpy memmove std::memcpy __builtin_memcpy", run_bytes, 3, 0, false},
    {"memset std::memset __builtin_memset", run_bytes, 3, 0, true},
    {"std::swap thrust::swap", run_swap, 2},
    {0},
};
