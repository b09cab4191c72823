// A launch's witnesses: from the cache, or from a search within the kernel's allowance.
#include "analysis/allowance.h"
#include "analysis/witness/search.h"

#define SEARCHES "searches"

enum {
    // For all the instances and launches of one kernel. Past the first bound only first blocks are replayed.
    WORK_OF_FULL_SEARCHES = 400000,
    WORK_OF_KERNEL = 3000000,
    WORK_WORTH_KEEPING = 4000,
};

static bool is_a_later_trip(const Trace *trace, const Event *launch)
{
    if (!launch->loop || launch->loop->trips)
        return false;
    for (const Event *earlier = trace->events.items; earlier < launch; earlier++)
        if (earlier->kind == EVENT_KERNEL && earlier->loop == launch->loop &&
            earlier->place.site.node == launch->place.site.node)
            return true;
    return false;
}

static void recall_or_run(Search *search)
{
    const Trace *trace = search->trace;
    const Cache *cache = trace->surveys->cache;
    Arena scratch = {0};
    Basis basis = basis_of_search(&scratch, trace, search->launch);
    uint64_t facts[] = {cache->executable, basis.hash, search->work_left, search->is_a_later_trip};
    uint64_t key = hash_bytes(facts, sizeof facts);
    Reader kept;
    if (!cache_read(trace->arena, cache, SEARCHES, key, &kept) ||
        !outcome_read(trace->arena, &kept, &basis, &search->outcome)) {
        search->outcome = (Outcome){0};
        run_search(search);
        Writer entry = {&scratch};
        if (search->outcome.work >= WORK_WORTH_KEEPING && outcome_write(&entry, &basis, &search->outcome))
            cache_write(cache, SEARCHES, key, &entry.bytes);
    }
    arena_free(&scratch);
}

static void give_up_on_kernel(const Trace *trace, const Event *launch, const char *reason)
{
    Place whole = {.activation = arena_new(trace->arena, Activation, launch->run->kernel, launch->place)};
    give_up(trace, whole, SUBJECT_THREAD_ORDER | SUBJECT_ACCESSES, "%s", reason);
}

static Outcome search_within_allowance(const Trace *trace, const Event *launch)
{
    Callee kernel = launch->run->kernel;
    uint64_t text[] = {(uintptr_t)kernel.unit, kernel.function->span.file, kernel.function->span.begin};
    Allowance *allowance = allowance_for(trace->surveys->arena, &trace->surveys->work, text, sizeof text);
    Search search = {trace, launch,
                     allowance->spent < WORK_OF_FULL_SEARCHES ? WORK_OF_FULL_SEARCHES - allowance->spent : 0,
                     is_a_later_trip(trace, launch)};
    if (allowance_admits_another(allowance, WORK_OF_KERNEL))
        recall_or_run(&search);
    else
        vec_push(trace->arena, &search.outcome.gaps,
                 (Gap){.reason = "it has more instances and launch shapes than were followed"});
    allowance->spent += search.outcome.work;
    return search.outcome;
}

const Witnesses *witnesses_of(const Trace *trace, const Event *launch)
{
    MapValue *slot =
        map_slot(trace->arena, trace->witnesses, (const void *)&launch->run, sizeof(const KernelRun *));
    if (slot->pointer)
        return slot->pointer;
    Outcome outcome = launch->run->is_repeat ? (Outcome){0} : search_within_allowance(trace, launch);
    // A device function has a gap for its unknown arguments, which says it all.
    for (size_t i = 0; run_is_of_kernel(launch->run) && i < outcome.gaps.count; i++) {
        if (outcome.gaps.items[i].place.activation)
            vec_push(trace->arena, trace->gaps, outcome.gaps.items[i]);
        else
            give_up_on_kernel(trace, launch, outcome.gaps.items[i].reason);
    }
    return slot->pointer = arena_copy(trace->arena, &outcome.witnesses, sizeof outcome.witnesses);
}
