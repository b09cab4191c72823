#include "rules/common/hazards.h"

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

static Race find_race(const Check *check, const Work *work)
{
    bitset_each (id, work->alongside) {
        const Work *earlier = check->trace->works.items[id];
        vec_each (a, &earlier->uses) {
            vec_each (b, &work->uses) {
                if (uses_conflict(check, a, b) && !repeats_itself(earlier, work, a, b) &&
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

static void check_work(Check *check, const Event *event)
{
    const Work *work = event->work;
    Race race = find_race(check, work);
    if (!race.earlier || follows_a_race(check, work, race.earlier))
        return;
    Place place = place_beside(work->place, race.earlier->place);
    Finding *finding = report(
        check, place.site, "%s %s %s in %s while %s may still be %s it in %s", describe_work(check, work),
        race.use->writes ? "writes" : "reads", describe_buffer(check, race.use->object),
        describe_stream(check, work->stream), describe_work(check, race.earlier),
        race.earlier_use->writes ? "writing" : "reading", describe_stream(check, race.earlier->stream));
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
    .summary = "two unordered streams use the same memory, and one of them writes",
    .explanation =
        "Work in different streams may run in any order. Only the legacy default stream orders itself "
        "against others, and not against those created with `cudaStreamNonBlocking`. The usual cause is a "
        "forgotten stream argument, a plain `cudaMemcpy` or `cudaMemset`, or a library handle that was "
        "never given the stream.\n\n"
        "Put both operations in one stream, or make the second stream wait for an event.\n\n"
        "The rule stays quiet when either stream is not known, when it cannot show that the ranges "
        "overlap, when both sides use atomics, and when one launch stores the same values from several streams.",
    .events = ON(EVENT_WORK),
    .check = check_work,
};
