// Asynchronous copies and what waits for them: `__pipeline_*`, `memcpy_async`, `cuda::pipeline` and
// `cuda::barrier`.
#include "analysis/replay/builtins/builtins.h"

typedef enum {
    PIPELINE_OF_THREAD = 1,
    PIPELINE_OF_BLOCK,
    PIPELINE_PARTITIONED, // some threads only produce, and others only consume
} PipelineKind;

void copy_asynchronously(Machine *m, const Node *node, Datum to, Datum from, Action model)
{
    Action reading = model;
    // Only a source in shared memory is likely to be written while the copy reads it.
    const Region *source = region_of_pointer(m, from);
    reading.detail = source && source->space == SPACE_SHARED ? model.detail : COMPLETION_AT_ONCE;
    reading.is_modelled = true;
    memory_write(m, node, to, model, memory_read(m, node, from, reading, FORMAT_BYTES));
}

void log_await(Machine *m, const Node *node, Completion completion, int64_t pending)
{
    log_action(m, node, (Action){ACTION_AWAIT, .size = pending, .detail = completion});
}

int64_t mbarrier_address(Machine *m, Datum mbarrier)
{
    return number_at(datum_force(m, mbarrier), threads_next(m->active, 0));
}

void log_phase(Machine *m, const Node *node, Datum mbarrier, PhaseStep step, Numbers amount)
{
    Numbers address = datum_force(m, mbarrier);
    const Region *region = region_of_pointer(m, mbarrier);
    if (!region || ((address.doubt | amount.doubt) & (DOUBT_UNKNOWN | DOUBT_HIDDEN)))
        log_unknown_code(m, node, "the state of this barrier could not be computed");
    else
        log_action(m, node,
                   (Action){ACTION_PHASE, .offset = address,
                            .size = number_at(amount, threads_next(m->active, 0)), .detail = step});
}

static Datum run_primitive_copy(Machine *m, const Invocation *call)
{
    copy_asynchronously(m, call->node, call->arguments[0], call->arguments[1],
                        (Action){.size = argument_number(m, call, 2), .detail = COMPLETION_GROUP});
    return datum_integer(0);
}

static Datum run_commit(Machine *m, const Invocation *call)
{
    log_action(m, call->node, (Action){ACTION_COMMIT, .detail = COMPLETION_GROUP});
    return datum_integer(0);
}

static Datum run_primitive_wait(Machine *m, const Invocation *call)
{
    Numbers pending = argument_numbers(m, call, 0, FORMAT_I64);
    log_await(m, call->node, COMPLETION_GROUP, pending.doubt ? 0 : argument_number(m, call, 0));
    return datum_integer(0);
}

static bool argument_is_named(const Machine *m, const Invocation *call, size_t index, const char *name)
{
    return strstr(unit_string(m->routine->unit, argument_type(m, call, index)->name), name);
}

// Which thread of a group copies which bytes is the library's affair: here each takes an even share.
static Datum run_library_copy(Machine *m, const Invocation *call)
{
    size_t first = argument_is_group(m, call, 0);
    bool is_of_groups = call->detail;
    if (call->count != first + 3 + !is_of_groups)
        return run_unknown(m, call);
    Numbers rank = {0};
    int64_t threads = 1;
    if (first)
        group_extent(m, call, 0, &rank, &threads);
    Numbers bytes = argument_numbers(m, call, first + 2, FORMAT_I64);
    int64_t size = number_at(bytes, threads_next(m->active, 0));
    Action model = {.size = size >= threads ? size / threads : 1,
                    .path_doubt = bytes.doubt,
                    .detail = COMPLETION_GROUP,
                    .is_modelled = first};
    if (size <= 0 || size > INT32_MAX || threads <= 0 || (bytes.doubt & DOUBTS_UNREAL))
        return run_unknown(m, call);
    if (!is_of_groups && argument_is_named(m, call, first + 3, "barrier")) {
        model.detail = COMPLETION_PHASE;
        model.mbarrier = mbarrier_address(m, call->arguments[first + 3]);
    }
    Calculator *c = m->calculator;
    const Threads *active = m->active;
    m->active =
        threads_both(c, active, threads_where(c, numbers_calculate(c, OP_LESS, FORMAT_I64, rank, bytes)));
    Datum share =
        datum_of(numbers_calculate(c, OP_MULTIPLY, FORMAT_I64, rank, numbers_of(model.size)), FORMAT_I64);
    Datum ends[2];
    for (size_t i = 0; i < 2; i++)
        ends[i] = datum_calculate(m, OP_ADD, FORMAT_POINTER, argument_value(m, call, first + i), share);
    if (m->active->count)
        copy_asynchronously(m, call->node, ends[0], ends[1], model);
    m->active = active;
    Region *destination = region_of_pointer(m, ends[0]);
    if (destination)
        destination->has_unseen_writes |= size % threads != 0;
    return is_of_groups ? run_commit(m, call) : datum_integer(0);
}

static Datum run_group_wait(Machine *m, const Invocation *call)
{
    log_await(m, call->node, COMPLETION_GROUP, template_number(call, 0, 0));
    return run_group_barrier(m, call);
}

static Datum run_make_pipeline(Machine *m, const Invocation *call)
{
    if (!call->count)
        return datum_handle(numbers_of(PIPELINE_OF_THREAD));
    run_group_barrier(m, call);
    return datum_handle(numbers_of(call->count == 2 ? PIPELINE_OF_BLOCK : PIPELINE_PARTITIONED));
}

typedef enum {
    STAGE_ACQUIRE,
    STAGE_WAIT,
    STAGE_WAIT_PRIOR,
    STAGE_RELEASE,
} StageStep;

// A block's pipeline is taken to make the block meet where it waits and where it takes a stage again.
static Datum run_stage(Machine *m, const Invocation *call)
{
    Datum pipeline = argument_value(m, call, 0);
    int64_t kind = pipeline.kind == DATUM_HANDLE ? pipeline.numbers.base : 0;
    if (kind != PIPELINE_OF_THREAD && kind != PIPELINE_OF_BLOCK) {
        log_unknown_code(m, call->node, "a pipeline with separate producers and consumers is not followed");
        return datum_integer(0);
    }
    if (call->detail == STAGE_WAIT || call->detail == STAGE_WAIT_PRIOR)
        log_await(m, call->node, COMPLETION_GROUP,
                  call->detail == STAGE_WAIT ? AWAIT_OLDEST : template_number(call, 0, 0));
    if (kind == PIPELINE_OF_BLOCK && call->detail != STAGE_RELEASE)
        log_barrier(m, call->node, MEETING_TILES, 0, MOST_THREADS);
    return datum_integer(0);
}

static Datum run_barrier_initialisation(Machine *m, const Invocation *call)
{
    if (call->count > 1)
        log_phase(m, call->node, call->arguments[0], PHASE_INITIALISE,
                  argument_numbers(m, call, 1, FORMAT_I64));
    return datum_integer(0);
}

// `detail` says whether it waits too.
static Datum run_arrival(Machine *m, const Invocation *call)
{
    bool has_count = call->count > 1 && call->written[1]->kind != NODE_NONE;
    log_phase(m, call->node, call->arguments[0], PHASE_ARRIVE,
              has_count ? argument_numbers(m, call, 1, FORMAT_I64) : numbers_of(1));
    if (call->detail)
        log_phase(m, call->node, call->arguments[0], PHASE_WAIT, numbers_of(0));
    return datum_stand_in(DOUBT_ROUGH, result_format(m, call));
}

static Datum run_barrier_wait(Machine *m, const Invocation *call)
{
    log_phase(m, call->node, call->arguments[0], (PhaseStep)call->detail,
              call->detail == PHASE_WAIT ? numbers_of(0) : argument_numbers(m, call, 1, FORMAT_I64));
    return datum_of(numbers_of(1), FORMAT_BOOL);
}

static Datum run_aligned_size(Machine *m, const Invocation *call)
{
    if (call->node->kind != NODE_CONSTRUCT)
        return datum_of(argument_numbers(m, call, 0, FORMAT_U64), FORMAT_U64);
    memory_write(m, call->node, call->arguments[0], (Action){.size = sizeof(size_t)},
                 datum_of(argument_numbers(m, call, call->count - 1, FORMAT_U64), FORMAT_U64));
    return datum_integer(0);
}

static Datum run_without_effect(Machine *m, const Invocation *call)
{
    (void)m;
    return call->count ? call->arguments[0] : datum_integer(0);
}

#define BARRIER_METHOD(name) "cuda::*barrier*::" name " std::*barrier*::" name " "

const Builtin builtin_copies[] = {
    {"__pipeline_memcpy_async", run_primitive_copy, 3, HOLDS_SHARED},
    {"__pipeline_commit cuda::pipeline::producer_commit", run_commit},
    {"__pipeline_wait_prior", run_primitive_wait, 1, HOLDS_OTHER_WAIT},
    {"cuda::memcpy_async", run_library_copy, 4, HOLDS_SHARED, false},
    {"cooperative_groups::*memcpy_async cg::memcpy_async", run_library_copy, 4, HOLDS_SHARED, true},
    {"cooperative_groups::*wait cooperative_groups::*wait_prior cg::wait", run_group_wait, 1, HOLDS_BARRIER},
    {"cuda::make_pipeline", run_make_pipeline},
    {"cuda::pipeline::producer_acquire", run_stage, 1, HOLDS_OTHER_WAIT, STAGE_ACQUIRE},
    {"cuda::pipeline::consumer_wait", run_stage, 1, HOLDS_OTHER_WAIT, STAGE_WAIT},
    {"cuda::pipeline_consumer_wait_prior", run_stage, 1, HOLDS_OTHER_WAIT, STAGE_WAIT_PRIOR},
    {"cuda::pipeline::consumer_release", run_stage, 1, HOLDS_OTHER_WAIT, STAGE_RELEASE},
    {"cuda::init init __mbarrier_init cuda::barrier::barrier", run_barrier_initialisation, 1},
    {BARRIER_METHOD("arrive") "__mbarrier_arrive cuda::device::barrier_arrive_tx", run_arrival, 1,
     HOLDS_BARRIER, false},
    {BARRIER_METHOD("arrive_and_wait"), run_arrival, 1, HOLDS_BARRIER, true},
    {BARRIER_METHOD("wait") "__mbarrier_test_wait __mbarrier_try_wait", run_barrier_wait, 1, HOLDS_BARRIER,
     PHASE_WAIT},
    {BARRIER_METHOD("wait_parity") "__mbarrier_try_wait_parity", run_barrier_wait, 2, HOLDS_BARRIER,
     PHASE_WAIT_PARITY},
    {"cuda::aligned_size_t::*", run_aligned_size, 1},
    {"cuda::pipeline_shared_state::* cuda::device::barrier_native_handle", run_without_effect},
    {0},
};
