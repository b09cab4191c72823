#include "ir/program.h"
#include "rules/rule.h"
#include "wording/hazard.h"

typedef struct {
    const Work *earlier;
    const Use *earlier_use;
    const Use *use;
} Race;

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

static bool has_step(const Work *work, bool (*matches)(const Step *))
{
    for (size_t i = 0; work->run && i < work->run->steps.count; i++)
        if (matches(&work->run->steps.items[i]))
            return true;
    return false;
}

static bool polls_a_flag(const Step *step)
{
    const Object *object = object_of(step->address);
    return step->kind == STEP_LOAD && step->is_volatile && step->loop && object &&
           object->kind != OBJECT_SHARED;
}

static bool is_opaque(const Step *step)
{
    return step->kind == STEP_OPAQUE;
}

// A kernel can hold up its stream until a flag is set, which orders work without any CUDA call.
static bool may_be_ordered_by_flags(const Check *check, const Work *earlier, const Work *work)
{
    bitset_each (id, work->after)
        if (has_step(check->trace->works.items[id], polls_a_flag))
            return true;
    return has_step(work, polls_a_flag) || (has_step(work, is_opaque) && has_step(earlier, is_opaque));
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
static bool is_never_observed(const Check *check, const Work *earlier, const Work *work)
{
    if (!callee_is_main(check->trace->root) || !stays_on_the_device(earlier) || !stays_on_the_device(work))
        return false;
    for (size_t id = work->id + 1; id < check->trace->works.count; id++) {
        const Work *later = check->trace->works.items[id];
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

static Race find_race(const Check *check, const Work *work)
{
    bitset_each (id, work->alongside) {
        const Work *earlier = check->trace->works.items[id];
        vec_each (a, &earlier->uses) {
            vec_each (b, &work->uses) {
                if (uses_conflict(check->trace, a, b) && !repeats_itself(earlier, work, a, b) &&
                    !is_on_other_device(earlier, work, a->object) &&
                    guards_compatible(check->symbols, earlier->guards, work->guards))
                    return (Race){earlier, a, b};
            }
        }
    }
    return (Race){0};
}

// One missing dependency between two streams exposes all that follows it.
static bool follows_a_race(const Check *check, const Work *work, const Work *earlier)
{
    for (size_t id = earlier->id + 1; id < work->id; id++) {
        const Work *between = check->trace->works.items[id];
        if (bitset_has(between->alongside, earlier->id) && bitset_has(work->after, id) &&
            find_race(check, between).earlier)
            return true;
    }
    return false;
}

static const char *describe_stream(const Check *check, Stream stream)
{
    if (stream.kind == STREAM_LEGACY || stream.kind == STREAM_PER_THREAD)
        return stream.kind == STREAM_LEGACY ? "the default stream" : "the per-thread default stream";
    const char *name = source_text(check, stream.named);
    const char *kind = stream.kind == STREAM_NON_BLOCKING ? "non-blocking stream" : "stream";
    return name ? text_format(check->scratch, "%s '%s'", kind, name)
                : text_format(check->scratch, "another %s", kind);
}

// A marker that uses memory allocates or frees it in a stream's order.
static const char *verb_of(const Work *work, const Use *use, bool is_earlier)
{
    if (work->kind == WORK_MARKER)
        return is_earlier ? "allocating" : "frees";
    if (is_earlier)
        return use->writes ? "writing" : "reading";
    return use->writes ? "writes" : "reads";
}

static void check_work(Check *check, const Event *event)
{
    const Work *work = event->work;
    Race race = find_race(check, work);
    if (!race.earlier || may_be_ordered_by_flags(check, race.earlier, work) ||
        is_never_observed(check, race.earlier, work) || follows_a_race(check, work, race.earlier))
        return;
    Place place = place_beside(work->place, race.earlier->place);
    const char *stream = describe_stream(check, work->stream);
    const char *other = describe_stream(check, race.earlier->stream);
    Finding *finding = report(
        check, place.site, "%s %s %s in %s while %s may still be %s it in %s", describe_work(check, work),
        verb_of(work, race.use, false), describe_buffer(check, race.use->object), stream,
        describe_work(check, race.earlier), verb_of(race.earlier, race.earlier_use, true),
        text_equal(stream, other) ? "another stream" : other);
    note_work(check, finding, race.earlier, place,
              race.earlier->is_staged
                  ? "; an upload from pageable memory can return before the data has arrived"
                  : ", and nothing orders the two streams");
    set_help(
        check, finding,
        "put both in one stream, or record an event after the first and pass it to cudaStreamWaitEvent before the second");
}

const Rule sync_cross_stream = {
    .name = "sync-cross-stream",
    .severity = SEVERITY_ERROR,
    .subject = SUBJECT_HOST_ORDER,
    .summary = "two unordered streams use the same memory, and one of them writes",
    .explanation =
        "Work in different streams may run in any order. Only the legacy default stream orders itself "
        "against others, and not against those created with `cudaStreamNonBlocking`. The usual cause is a "
        "forgotten stream argument, a plain `cudaMemcpy` or `cudaMemset`, or a library handle that was "
        "never given the stream.\n\n"
        "Put both operations in one stream, or make the second stream wait for an event.\n\n"
        "The rule stays quiet when either stream is not known, when it cannot show that the ranges "
        "overlap, when both sides use atomics or pick their elements by loaded data, when a kernel polls a flag, when one launch stores the same values from "
        "several streams, and when copies move bytes that nothing ever looks at.",
    .events = ON(EVENT_WORK),
    .check = check_work,
};
