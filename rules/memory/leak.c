#include "analysis/buffers/life.h"
#include "rules/rule.h"
#include "wording/buffer.h"

static void check_allocation(Check *check, const Event *event)
{
    if (!is_leaked(check->trace, event))
        return;
    const Object *buffer = event->buffer;
    const Activation *holder = buffer->origin->holder;
    const char *size = buffer->size ? sym_text(check->symbols, buffer->size) : NULL;
    const char *function = holder->callee.function->flags & FUNCTION_LAMBDA
                               ? "the lambda"
                               : text_format(check->scratch, "'%s'", callee_name(holder->callee));
    Finding *finding = report(check, own_site(check, place_in(event->place, holder)),
                              "%s is never released, so each call of %s loses %s", object_name(check, buffer),
                              function, size ? bytes_text(check, buffer->size) : "it");
    note_origin(check, finding, buffer);
    set_help(check, finding, "release it before %s returns", function);
    if (is_allocated_once(check->trace, event))
        make_pedantic(finding);
}

const Rule memory_leak = {
    .name = "memory-leak",
    .severity = SEVERITY_WARNING,
    .subject = SUBJECT_BUFFERS,
    .summary = "a function allocates CUDA memory, and neither releases it nor hands it on",
    .explanation =
        "Device, managed and pinned memory stays allocated until the process ends. A function that keeps a buffer's "
        "only pointer in a local variable, and returns without releasing it, loses that much on each call, until an "
        "allocation fails.\n\n"
        "Release it before the function returns, or hold it in an owner that does.\n\n"
        "The rule stays quiet in `main`, if any path releases the buffer or resets the device, and if the pointer is "
        "returned, stored or given to code out of sight. A function that `main` calls just once is reported only with "
        "`--pedantic`.",
    .events = ON(EVENT_NEW_BUFFER),
    .check = check_allocation,
};
