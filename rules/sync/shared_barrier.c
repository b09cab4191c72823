#include "fix/barrier.h"
#include "rules/rule.h"

static const char *verb(const Step *step)
{
    if (step->kind == STEP_ATOMIC)
        return "updates";
    return step->kind == STEP_LOAD ? "reads" : "writes";
}

static const char *participle(const Step *step)
{
    if (step->kind == STEP_ATOMIC)
        return "updating";
    return step->kind == STEP_LOAD ? "reading" : "writing";
}

// The array as the code calls it: dynamic shared memory goes by many names.
static const char *array_name(const Race *race)
{
    Site site = race->second.step->place.site;
    const Node *node = site.node;
    while (node->child_count && node->kind != NODE_VARIABLE)
        node = child(node, 0);
    if (race->object->size || node->kind != NODE_VARIABLE)
        return race->object->name;
    return unit_string(site.unit, site.unit->variables.items[node->ref].name);
}

// Launches with other sizes meet the same fault first on another line of an unrolled reduction.
static bool is_reported(const Check *check, Place place, const char *subject)
{
    Callee function = place.activation->callee;
    Location body = location_of(check, (Site){function.unit, callee_body(function)});
    vec_each (finding, check->findings) {
        Location at = (*finding)->location;
        if ((*finding)->rule == check->rule->name && at.source == body.source && at.begin >= body.begin &&
            at.end <= body.end && text_starts_with((*finding)->message, subject))
            return true;
    }
    return false;
}

static void advise(Check *check, Finding *finding, const Race *race, Place first, Place second)
{
    bool in_one_warp = race->first.thread.warp == race->second.thread.warp;
    if (race->is_contended)
        set_help(check, finding, "several threads update one element: use an atomic, or give each its own");
    else if (in_one_warp)
        set_help(check, finding,
                 "the threads of a warp do not run in lockstep: put __syncwarp() or __syncthreads() between "
                 "the two%s",
                 first.statement == second.statement ? ", reading into a variable first" : "");
    else if (first.statement == second.statement && !race->loop)
        set_help(check, finding, "read into a variable, call __syncthreads(), and then write");
    else
        set_help(check, finding, "call __syncthreads() %s, where every thread of the block reaches it",
                 race->loop ? "between one trip and the next" : "between the two");
}

static void check_kernel(Check *check, const Event *event)
{
    Races races = find_races(check->scratch, check->symbols, event);
    vec_each (race, &races) {
        const Step *earlier = race->first.step;
        const Step *later = race->second.step;
        Place first = place_beside(earlier->place, later->place);
        Place second = place_beside(later->place, earlier->place);
        const char *subject = text_format(check->scratch, "race on shared '%s'", array_name(race));
        if (is_reported(check, second, subject))
            continue;
        Finding *finding =
            report(check, second.site, "%s: thread %s %s an element that thread %s may still be %s", subject,
                   race->second.thread.name, verb(later), race->first.thread.name, participle(earlier));
        add_note(check, finding, earlier->place.site, "thread %s %s it here%s, and no barrier follows",
                 race->first.thread.name, verb(earlier), race->loop ? " on an earlier trip of the loop" : "");
        if (second.site.node != later->place.site.node)
            add_note(check, finding, later->place.site, "thread %s %s it here", race->second.thread.name,
                     verb(later));
        advise(check, finding, race, first, second);
        Place gap = place_for_barrier(race, event->run);
        if (race->is_alone && gap.statement)
            fix_by_inserting_before(check, finding, gap, "__syncthreads();");
    }
}

const Rule sync_shared_barrier = {
    .name = "sync-shared-barrier",
    .severity = SEVERITY_ERROR,
    .subject = SUBJECT_THREAD_ORDER,
    .summary = "threads exchange data through shared memory with no barrier between",
    .explanation =
        "The threads of a block run in no fixed order, and since Volta that holds within a warp too. When one "
        "thread writes an element of shared memory and another reads or writes it, only a barrier between the "
        "two decides which comes first. The usual omissions are the barrier after a tile is loaded or cleared, "
        "the second one of a tile loop, which keeps the next tile from overwriting the one in use, and those "
        "between the last steps of a reduction. `volatile` and `__threadfence_block()` make nobody wait.\n\n"
        "Put `__syncthreads()` between the two accesses, or `__syncwarp()` if both threads are in one warp.\n\n"
        "The rule reports only when it finds two threads and an element that they both reach. It stays quiet on "
        "a thread's own slot, atomics against atomics, stores of equal values, reads whose result is dropped, "
        "and wherever something in between may be a barrier: a call that it cannot see, a `cuda::barrier`, a "
        "lock, or a barrier under a condition that it cannot decide.",
    .events = ON(EVENT_KERNEL),
    .check = check_kernel,
};
