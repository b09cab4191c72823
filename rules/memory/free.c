#include "analysis/buffers/life.h"
#include "rules/rule.h"
#include "wording/buffer.h"

#include <inttypes.h>

static const char *const RELEASERS[] = {
    [ALLOCATOR_DEVICE] = "cudaFree", [ALLOCATOR_PINNED] = "cudaFreeHost", [ALLOCATOR_ARRAY] = "cudaFreeArray",
    [ALLOCATOR_MALLOC] = "free",     [ALLOCATOR_NEW] = "delete",
};

// CUDA refuses a pointer that is not its to release, so the program goes on unless it reads the status.
static bool fails_unnoticed(const Event *event)
{
    return is_cuda(event->release->allocator) && (event->place.site.node->flags & NODE_DISCARDED);
}

static void report_release(Check *check, const Event *event, BadRelease bad)
{
    const Release *release = event->release;
    const Object *buffer = object_of(release->pointer.value.sym);
    const char *name = buffer_name(check, release->pointer);
    Site site = own_site(check, event->place);
    Finding *finding;
    if (bad.kind == BAD_RELEASE_VARIABLE) {
        finding = report(check, site, "%s is given the address of the variable %s", release->function, name);
        set_help(check, finding, "pass the pointer that the allocation returned");
    } else if (bad.kind == BAD_RELEASE_INTERIOR) {
        finding = report(check, site, "%s is given a pointer %" PRId64 " bytes into %s", release->function,
                         bad.offset, name);
        set_help(check, finding, "pass the pointer that the allocation returned");
    } else {
        const char *allocator = buffer->origin ? buffer->origin->function : NULL;
        allocator = bad.slot ? bad.slot->function : allocator;
        finding = report(check, site, "%s cannot release %s, which %s%s", release->function, name,
                         allocator ? "is from " : "is a CUDA array", allocator ? allocator : "");
        set_help(check, finding, "use %s", RELEASERS[bad.due]);
        const char *pointer = source_text(check, release->pointer.site);
        // One runtime call for another leaves whatever checks its status as it is.
        if (pointer && bad.due <= ALLOCATOR_PINNED && site.node->child_count == 1 &&
            text_starts_with(release->function, "cuda") &&
            always_holds(event->place, release->pointer.site, buffer))
            fix_by_replacing(check, finding, site,
                             text_format(check->scratch, "%s(%s)", RELEASERS[bad.due], pointer));
    }
    if (fails_unnoticed(event))
        finding->severity = SEVERITY_WARNING;
    if (bad.slot)
        note_slot(check, finding, bad.slot);
    note_origin(check, finding, buffer);
}

static void report_stale(Check *check, const Event *event, StaleUse stale)
{
    const char *name = object_name(check, stale.buffer);
    Place use = place_beside(event->place, stale.release->place);
    Place call = place_beside(stale.release->place, event->place);
    Finding *finding = report(
        check, own_site(check, use),
        event->kind == EVENT_RELEASE ? "%s is released a second time" : "%s is used after its release", name);
    if (event->kind == EVENT_RELEASE && fails_unnoticed(event) && !stale.may_be_reused)
        finding->severity = SEVERITY_WARNING;
    if (call.site.node != stale.release->place.site.node && call.site.node != use.site.node)
        add_note(check, finding, call.site, "it is released on the way from here");
    add_note(check, finding, stale.release->place.site, "%s releases it here",
             stale.release->release->function);
    Callee releaser = stale.release->place.activation->callee;
    bool by_owner = unit_type(releaser.unit, releaser.function->owner)->destructor && callee_body(releaser) &&
                    strchr(callee_name(releaser), '~');
    set_help(
        check, finding,
        by_owner
            ? "each copy of the owner releases it: pass the owner by reference, and delete its copy constructor"
            : "release it once, after its last use");
}

static void check_event(Check *check, const Event *event)
{
    BadRelease bad = event->kind == EVENT_RELEASE ? judge_release(check->trace, event) : (BadRelease){0};
    StaleUse stale = stale_use(check->trace, event);
    if (bad.kind)
        report_release(check, event, bad);
    else if (stale.buffer)
        report_stale(check, event, stale);
}

const Rule memory_free = {
    .name = "memory-free",
    .severity = SEVERITY_ERROR,
    .subject = SUBJECT_BUFFERS,
    .summary = "memory is released by the wrong function, twice, or before its last use",
    .explanation =
        "Each allocator has its own way back: `cudaFree` for device and managed memory, `cudaFreeHost` for "
        "pinned memory, `cudaFreeArray` for arrays. `free` on CUDA's memory crashes. The wrong CUDA "
        "function fails and releases nothing, which is a warning if the program ignores the status. A "
        "released address is soon handed out again, so a later use or a second release hits another buffer. "
        "A class whose destructor releases its buffer does that for every copy of itself, a kernel's "
        "argument included.\n\n"
        "Release once, with the allocation's own function. Make an owning class move-only.\n\n"
        "A member or a global is taken to hold what all the code in sight allocates for it. The rule stays "
        "quiet unless every path to the use has released the buffer, and it leaves `malloc` and `new` alone "
        "where CUDA has no part.",
    .events = ON(EVENT_RELEASE) | ON(EVENT_WORK) | ON(EVENT_TOUCH),
    .check = check_event,
};
