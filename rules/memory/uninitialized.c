#include "analysis/buffers/fresh.h"
#include "rules/rule.h"
#include "wording/buffer.h"
#include "wording/witness.h"

// The allocation, as the function that also holds the event shows it.
static Site allocation_site(const Check *check, const Object *buffer)
{
    const Activation *owner = common_activation(buffer->origin->holder, check->event->place.activation);
    return own_site(check, place_in(buffer->created, owner));
}

static void check_launch(Check *check, const Event *event)
{
    for (FreshRead fresh = find_fresh_read(check->trace, event, NULL); fresh.buffer;
         fresh = find_fresh_read(check->trace, event, fresh.read)) {
        const char *name = object_name(check, fresh.buffer);
        Finding *finding =
            report(check, allocation_site(check, fresh.buffer), "nothing writes %s before %s %s it", name,
                   launched_name(check, event->launch), fresh.accumulates ? "accumulates into" : "reads");
        add_note(check, finding, own_site(check, event->place), "the kernel is launched here");
        add_note(check, finding, own_site(check, fresh.read->place), "it reads %s here", name);
        set_help(check, finding,
                 fresh.accumulates ? "clear it with cudaMemset first" : "copy its data to it first");
        if (!fresh.is_used)
            make_pedantic(finding);
    }
}

static void check_download(Check *check, const Event *event)
{
    FreshDownload fresh = find_fresh_download(check->trace, event);
    if (!fresh.buffer)
        return;
    const char *name = object_name(check, fresh.buffer);
    Site download = own_site(check, place_beside(event->place, fresh.buffer->created));
    if (!fresh.flag) {
        Finding *finding = report(check, download, "%s downloads %s, which nothing has written",
                                  event->transfer->function, name);
        note_origin(check, finding, fresh.buffer);
        set_help(check, finding, "download the buffer that the kernel writes, or have it write this one");
        return;
    }
    Finding *finding =
        report(check, allocation_site(check, fresh.buffer),
               "nothing clears the flag %s, so it keeps an arbitrary value when no thread sets it", name);
    add_note(check, finding, own_site(check, fresh.flag->place), "the kernel sets it only here");
    add_note(check, finding, download, "the host reads it here");
    set_help(check, finding, "give it its other value first, with cudaMemset or cudaMemcpy");
}

static void check_shared(Check *check)
{
    each_witness (read, check, WITNESS_UNWRITTEN) {
        Finding *finding = report_witness(
            check, read, "%s%s reads a slot of shared %s that nothing has written", setting_text(check, read),
            thread_text(check, read, read->second), array_text(check, read, "memory"));
        if (read->first.place.site.node)
            add_note(check, finding, own_site(check, read->first.place), "%s does not get to this store",
                     thread_text(check, read, read->first));
        set_help(check, finding, "give every slot a value first, a neutral one where there is no data");
    }
}

static void check_event(Check *check, const Event *event)
{
    if (event->kind == EVENT_KERNEL)
        check_shared(check);
    else if (event->kind == EVENT_LAUNCH)
        check_launch(check, event);
    else
        check_download(check, event);
}

const Rule memory_uninitialized = {
    .name = "memory-uninitialized",
    .severity = SEVERITY_ERROR,
    .subject = SUBJECT_BUFFERS,
    .summary = "GPU memory is read or added to before anything has written it",
    .explanation =
        "`cudaMalloc` and `cudaMallocManaged` do not clear what they return. In a new process the memory is "
        "often zero, so a kernel that adds into a fresh buffer, or sets a flag only when it finds "
        "something, passes its first test. It fails once the allocator hands out memory that has been used. "
        "A download of a buffer that no kernel has written is the same fault, and so is a reduction over "
        "shared slots that the threads past the end of the data never fill.\n\n"
        "Clear the buffer with `cudaMemset`, or have the kernel assign to it.\n\n"
        "The rule stays quiet if any path writes any part of the buffer first, if code out of sight may "
        "have, and if the read depends on a flag. A read whose result the program never looks at, as in a "
        "benchmark, is reported only with `--pedantic`.",
    .events = ON(EVENT_LAUNCH) | ON(EVENT_TRANSFER) | ON(EVENT_KERNEL),
    .check = check_event,
};
