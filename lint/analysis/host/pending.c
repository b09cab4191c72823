#include "analysis/host/pending.h"

#include "analysis/host/intervals.h"
#include "analysis/symbolic/search.h"

typedef struct {
    const Loop *loop; // that the event lies in
    const Atom *found;
} PastVariable;

static SearchStep find_past_variable(const Atom *atom, void *context)
{
    PastVariable *past = context;
    if (atom->kind != ATOM_LOOP)
        return SEARCH_OPERANDS;
    if (loop_contains(atom->entity, past->loop))
        return SEARCH_SKIP;
    past->found = atom;
    return SEARCH_FOUND;
}

// After a loop, what counts is whether its last trip skipped the wait. NULL if that cannot be told.
static const Sym *on_last_trip(Symbols *s, const Sym *condition, const Event *event)
{
    PastVariable past = {event->loop};
    if (!search_atoms(condition, find_past_variable, &past))
        return condition;
    const Loop *loop = past.found->entity;
    const Sym *step = loop_step(s, past.found);
    if (!step || !loop->trips || loop->leaves_early)
        return NULL;
    const Sym *later_trips = sym_offset(s, loop->trips, -(int64_t)loop->first_trips - 1);
    condition = sym_substitute(s, condition, past.found,
                               sym_add(s, past.found->a, sym_multiply(s, step, later_trips)));
    return search_atoms(condition, find_past_variable, &past) ? NULL : condition;
}

// A branch entered after the paths met may test the same flag under another guise.
static bool is_on_the_same_paths(Symbols *s, const Guard *guards, const Guard *met, const Guard *since)
{
    for (const Guard *common = guards_common(guards, met); guards != common; guards = guards->outer)
        if (guards->kind == GUARD_BRANCH && !guards_imply(s, since, guards->condition))
            return false;
    return true;
}

static Bitset left_by_skipping(const Trace *trace, const Event *event, const SkippedWait *skipped)
{
    Bitset works = {0};
    bitset_each (id, skipped->works) {
        // `if (stream)` skips the wait only where the work is in the default stream after all.
        Stream stream = trace->works.items[id]->stream;
        if (stream_is_supplied(stream) &&
            sym_implies(trace->symbols, skipped->condition, sym_not(trace->symbols, stream.handle)))
            continue;
        // Work under a condition of its own may be queued only where the wait is not skipped.
        const Guard *guards = trace->works.items[id]->guards;
        const Guard *common = guards_common(guards, event->guards);
        while (guards != common && (guards->kind == GUARD_LOOP || guards->kind == GUARD_AFTER_EXIT))
            guards = guards->outer;
        if (guards == common)
            works = bitset_with(trace->arena, works, id);
    }
    return works;
}

Pending pending_at(const Trace *trace, const Event *event, const Guard *since)
{
    Symbols *s = trace->symbols;
    const Timeline *timeline = &event->timeline;
    Pending pending = {timeline_pending(trace->arena, timeline)};
    pending.sure = pending.plain;
    const SkippedWait *skipped = timeline->skipped;
    const Sym *condition = skipped ? on_last_trip(s, skipped->condition, event) : NULL;
    if (condition && !guards_imply(s, event->guards, sym_not(s, condition)) &&
        is_on_the_same_paths(s, event->guards, skipped->guards, since)) {
        pending.sure = bitset_union(trace->arena, pending.plain, left_by_skipping(trace, event, skipped));
        pending.skipped = skipped->wait;
        pending.is_conditional = !skipped->wait->is_unseen && !guards_imply(s, event->guards, condition);
    }
    pending.undecided = bitset_minus(
        trace->arena, bitset_minus(trace->arena, timeline->done, timeline->waited), pending.sure);
    return pending;
}

static const Event *unseen_wait_after(const Trace *trace, const Work *work)
{
    for (size_t i = work->position; i < trace->events.count; i++) {
        const Event *event = &trace->events.items[i];
        if (event->kind == EVENT_UNSEEN && event->unseen->may_wait &&
            bitset_has(event->timeline.issued, work->id))
            return event;
    }
    return NULL;
}

Grounds grounds_for(const Trace *trace, const Pending *pending, const Work *work)
{
    if (bitset_has(pending->plain, work->id))
        return (Grounds){CERTAINTY_PLAIN};
    if (bitset_has(pending->sure, work->id))
        return (Grounds){pending->is_conditional ? CERTAINTY_CONDITIONAL : CERTAINTY_PLAIN, pending->skipped};
    const Event *unseen = bitset_has(pending->undecided, work->id) ? unseen_wait_after(trace, work) : NULL;
    return (Grounds){unseen ? CERTAINTY_UNDECIDED : CERTAINTY_FINISHED, .unseen = unseen};
}

Grounds grounds_at(const Trace *trace, const Event *event, const Work *work)
{
    if (!guards_compatible(trace->symbols, work->guards, event->guards))
        return (Grounds){CERTAINTY_FINISHED};
    Pending pending = pending_at(trace, event, work->guards);
    return grounds_for(trace, &pending, work);
}

bool is_held_up(const Trace *trace, const Event *event, const Work *marker)
{
    bitset_each (id, marker->after)
        if (!bitset_has(event->timeline.done, id) && takes_gpu_time(trace->works.items[id]))
            return true;
    return false;
}

bool polls_a_flag(const Work *work)
{
    for (size_t i = 0; work->run && i < work->run->steps.count; i++) {
        const Step *step = &work->run->steps.items[i];
        const Object *object = step_is_access(step) ? object_of(step->address) : NULL;
        if (!object || !step->loop || object->kind == OBJECT_SHARED)
            continue;
        bool spins_on_an_atomic =
            step->kind == STEP_ATOMIC && !step->loop->trips && !sym_varies(step->address);
        if ((step->kind == STEP_LOAD && step->is_volatile) || spins_on_an_atomic)
            return true;
    }
    return false;
}

// A loop that counts nothing and stores nothing ends only by what it reads.
static bool may_spin(const KernelRun *run)
{
    for (size_t i = 0; i < run->steps.count; i++) {
        const Step *step = &run->steps.items[i];
        if (step->kind != STEP_LOOP_BEGIN || step->loop->counter || step->loop->trips)
            continue;
        while (step < &vec_last(&run->steps) && step->kind != STEP_STORE && step->kind != STEP_LOOP_END)
            step++;
        if (step->kind != STEP_STORE)
            return true;
    }
    return false;
}

static bool may_poll_the_hosts_memory(const Work *work)
{
    if (work->kind != WORK_KERNEL)
        return false;
    bool is_unseen = !work->run;
    for (size_t i = 0; work->run && i < work->run->steps.count; i++)
        is_unseen |= work->run->steps.items[i].kind == STEP_OPAQUE;
    bool spins = work->run && may_spin(work->run);
    vec_each (operand, &work->operands) {
        ObjectKind kind = operand->object->kind;
        bool is_the_hosts = kind == OBJECT_PINNED || kind == OBJECT_MANAGED;
        if ((is_the_hosts && is_unseen) || ((is_the_hosts || kind == OBJECT_FOREIGN) && spins))
            return true;
    }
    return false;
}

bool waiting_may_hang(const Trace *trace, const Event *event)
{
    Bitset unfinished = timeline_unfinished(trace->arena, &event->timeline);
    bitset_each (id, unfinished) {
        const Work *work = trace->works.items[id];
        if (work->may_await_host || polls_a_flag(work) || may_poll_the_hosts_memory(work))
            return true;
    }
    return false;
}

bool stream_is_destroyed_before(const Trace *trace, Stream stream, const Event *event)
{
    for (const Event *earlier = trace->events.items; earlier < event; earlier++)
        if (earlier->kind == EVENT_STREAM_END && earlier->handle == stream.handle)
            return true;
    return false;
}
