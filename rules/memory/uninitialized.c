#include "analysis/buffers/fresh.h"
#include "rules/rule.h"
#include "wording/buffer.h"

static void check_launch(Check *check, const Event *event)
{
    for (FreshRead fresh = find_fresh_read(check->trace, event, NULL); fresh.buffer;
         fresh = find_fresh_read(check->trace, event, fresh.read)) {
        const char *name = object_name(check, fresh.buffer);
        const Activation *owner = common_activation(fresh.buffer->origin->holder, event->place.activation);
        Finding *finding =
            report(check, own_site(check, place_in(fresh.buffer->created, owner)),
                   "nothing writes %s before %s %s it", name, launched_name(check, event->launch),
                   fresh.accumulates ? "accumulates into" : "reads");
        add_note(check, finding, own_site(check, event->place), "the kernel is launched here");
        add_note(check, finding, own_site(check, fresh.read->place), "it reads %s here", name);
        set_help(check, finding,
                 fresh.accumulates ? "clear it with cudaMemset first" : "copy its data to it first");
        if (!fresh.is_used)
            make_pedantic(finding);
    }
}

const Rule memory_uninitialized = {
    .name = "memory-uninitialized",
    .severity = SEVERITY_ERROR,
    .subject = SUBJECT_BUFFERS,
    .summary = "a kernel reads or adds to memory that nothing has written",
    .explanation =
        "`cudaMalloc` does not clear what it returns. In a new process the memory is often zero, so a kernel that adds "
        "into a fresh buffer passes its first test, and fails once the allocator hands out memory that has been used.\n\n"
        "Clear the buffer with `cudaMemset`, or have the kernel assign to it.\n\n"
        "The rule stays quiet if any path writes any part of the buffer first, if code out of sight may have, and if "
        "the read depends on a flag. A read whose result the program never looks at, as in a benchmark, is reported "
        "only with `--pedantic`.",
    .events = ON(EVENT_LAUNCH),
    .check = check_launch,
};
