#include "analysis/host/stream_races.h"

#include "analysis/host/hazards.h"
#include "ir/program.h"

// One statement that runs in several streams and only stores, stores the same in each: a
// benchmark's way to keep the GPU busy.
static bool repeats_itself(const Work *earlier, const Work *work, const Use *a, const Use *b)
{
    if (!a->writes || !b->writes || earlier->kind != work->kind)
        return false;
    if (work->kind == WORK_KERNEL)
        return earlier->run == work->run && !a->reads;
    return earlier->place.site.node == work->place.site.node && work->kind != WORK_COPY;
}

static bool has_unseen_code(const Work *work)
{
    for (size_t i = 0; work->run && i < work->run->steps.count; i++)
        if (work->run->steps.items[i].kind == STEP_OPAQUE)
            return true;
    return false;
}

// A kernel can hold up its stream until a flag is set, which orders work without any CUDA call.
static bool may_be_ordered_by_flags(const Trace *trace, const Work *earlier, const Work *work)
{
    bitset_each (id, work->after)
        if (polls_a_flag(trace->works.items[id]))
            return true;
    return polls_a_flag(work) || (has_unseen_code(work) && has_unseen_code(earlier));
}

static bool stays_on_the_device(const Work *work)
{
    vec_each (use, &work->uses)
        if (!object_is_on_device(use->object))
            return work->kind == WORK_FILL;
    return !work_computes(work);
}

static bool uses_same_memory(const Work *a, const Work *b)
{
    vec_each (first, &a->uses)
        vec_each (second, &b->uses)
            if (first->object == second->object)
                return true;
    return false;
}

// A bandwidth test moves bytes that nothing ever looks at, so their order cannot matter.
static bool is_never_observed(const Trace *trace, const Work *earlier, const Work *work)
{
    if (!callee_is_main(trace->root) || !stays_on_the_device(earlier) || !stays_on_the_device(work))
        return false;
    for (size_t id = work->id + 1; id < trace->works.count; id++) {
        const Work *later = trace->works.items[id];
        if (!stays_on_the_device(later) && uses_same_memory(later, work))
            return false;
    }
    return true;
}

// Each device has its own instance of a __device__ or __constant__ variable.
static bool is_on_other_device(const Work *earlier, const Work *work, const Object *object)
{
    return object->kind == OBJECT_DEVICE && (object->flags & OBJECT_PREEXISTING) &&
           earlier->stream.device != work->stream.device;
}

static StreamRace race_between(const Trace *trace, const Work *earlier, const Work *work)
{
    if ((earlier->stream.is_null && stream_is_supplied(work->stream)) ||
        (work->stream.is_null && stream_is_supplied(earlier->stream)))
        return (StreamRace){0};
    vec_each (a, &earlier->uses)
        vec_each (b, &work->uses)
            if (uses_conflict(trace, a, b) && !repeats_itself(earlier, work, a, b) &&
                !is_on_other_device(earlier, work, a->object) &&
                uses_can_meet(trace, a, earlier->guards, b, work->guards))
                return (StreamRace){earlier, a, b};
    return (StreamRace){0};
}

static StreamRace race_among(const Trace *trace, Bitset earlier, const Work *work)
{
    bitset_each (id, earlier) {
        StreamRace race = race_between(trace, trace->works.items[id], work);
        if (race.earlier)
            return race;
    }
    return (StreamRace){0};
}

// The kernel right before it in its stream, for a launch that may start before that one ends.
static Bitset overtaken_by(const Trace *trace, const Work *work)
{
    bitset_each (id, work->after) {
        const Work *earlier = trace->works.items[id];
        if (earlier->stream.handle == work->stream.handle)
            return earlier->kind == WORK_KERNEL ? bitset_with(trace->arena, (Bitset){0}, id) : (Bitset){0};
    }
    return (Bitset){0};
}

static StreamRace find_race(const Trace *trace, const Work *work)
{
    Bitset beside = work->starts_early
                        ? bitset_union(trace->arena, work->alongside, overtaken_by(trace, work))
                        : work->alongside;
    StreamRace race = race_among(trace, beside, work);
    if (!race.earlier)
        return race;
    Pending pending = pending_at(trace, event_of_work(trace, work), race.earlier->guards);
    StreamRace surer = race_among(trace, bitset_common(trace->arena, beside, pending.plain), work);
    race = surer.earlier ? surer : race;
    race.grounds = grounds_for(trace, &pending, race.earlier);
    return race.grounds.certainty == CERTAINTY_FINISHED ? (StreamRace){0} : race;
}

// One missing dependency between two streams exposes all that follows it.
static bool follows_a_race(const Trace *trace, const Work *work, StreamRace race)
{
    for (size_t id = race.earlier->id + 1; id < work->id; id++) {
        const Work *between = trace->works.items[id];
        if (!bitset_has(between->alongside, race.earlier->id) || !bitset_has(work->after, id))
            continue;
        StreamRace first = find_race(trace, between);
        if (first.earlier && first.grounds.certainty <= race.grounds.certainty)
            return true;
    }
    return false;
}

StreamRace stream_race_of(const Trace *trace, const Event *event)
{
    const Work *work = event->work;
    StreamRace race = find_race(trace, work);
    if (!race.earlier || may_be_ordered_by_flags(trace, race.earlier, work) ||
        is_never_observed(trace, race.earlier, work) || follows_a_race(trace, work, race))
        return (StreamRace){0};
    return race;
}

bool is_usually_ordered(Stream a, Stream b)
{
    return (a.kind == STREAM_BLOCKING && b.kind == STREAM_FRAMEWORK) ||
           (b.kind == STREAM_BLOCKING && a.kind == STREAM_FRAMEWORK);
}
