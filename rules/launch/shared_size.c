#include "analysis/launch_limits.h"
#include "rules/rule.h"
#include "wording/buffer.h"
#include "wording/witness.h"

#include <inttypes.h>

static void check_use(Check *check, const Event *event)
{
    each_witness (access, check, WITNESS_SHARED_SIZE) {
        const char *given =
            access->length ? text_format(check->scratch, "%" PRId64 " bytes of", access->length) : "no";
        Finding *finding =
            report(check, own_site(check, event->place),
                   "%skernel '%s' gets %s dynamic shared memory, but uses at least %" PRId64 " bytes",
                   setting_text(check, access), callee_name(event->run->kernel), given, access->element + 1);
        add_note(check, finding, own_site(check, access->second.place), "%s %s byte %" PRId64 " here",
                 thread_text(check, access, access->second), verb_of(access->second), access->element);
        set_help(
            check, finding,
            "pass the size in bytes as the launch's third argument, with the sizeof of the type that the kernel stores");
        if (access->harm == HARM_NONE)
            make_pedantic(finding);
    }
}

static void check_allowance(Check *check, const Event *event)
{
    int64_t allowed = exceeded_shared_allowance(check->trace, event->launch);
    if (!allowed)
        return;
    Finding *finding = report(check, own_site(check, event->place),
                              "%s asks for %s of dynamic shared memory, above the %" PRId64
                              " that it is allowed, so it does not run",
                              launched_name(check, event->launch),
                              bytes_text(check, event->launch->shared_bytes.value.sym), allowed);
    set_help(check, finding,
             "raise the limit with cudaFuncSetAttribute and cudaFuncAttributeMaxDynamicSharedMemorySize");
}

static void check_event(Check *check, const Event *event)
{
    if (event->kind == EVENT_KERNEL)
        check_use(check, event);
    else
        check_allowance(check, event);
}

const Rule launch_shared_size = {
    .name = "launch-shared-size",
    .severity = SEVERITY_ERROR,
    .subject = SUBJECT_ACCESSES,
    .summary =
        "a launch gives its kernel too little dynamic shared memory, or asks for more than it is allowed",
    .explanation =
        "An `extern __shared__` array has as many bytes as the launch's third argument says. If that is missing, counts "
        "elements, or was written for a narrower type than this instance's, the kernel runs off the end and the next wait "
        "fails with an illegal address. Above 48 KiB the launch itself fails, unless `cudaFuncSetAttribute` has raised "
        "the kernel's limit.\n\n"
        "Compute the size with the `sizeof` of the kernel's own type.\n\n"
        "The rule reports a thread that it saw past the end. It stays quiet on a size that comes from elsewhere, and on "
        "a large one in a program that sets the attribute anywhere else.",
    .needs_no_walk = true,
    .events = ON(EVENT_KERNEL) | ON(EVENT_LAUNCH),
    .check = check_event,
};
