#include "analysis/buffers/leaks.h"
#include "rules/rule.h"
#include "wording/buffer.h"
#include "wording/kernel.h"

static const char *function_text(const Check *check, Callee function)
{
    return function.function->flags & FUNCTION_LAMBDA
               ? "the lambda"
               : text_format(check->scratch, "'%s'", callee_name(function));
}

static Finding *report_leak(Check *check, const Event *event, Leak leak)
{
    const Object *buffer = event->buffer;
    const char *name = object_name(check, buffer);
    const char *function = function_text(check, buffer->origin->holder->callee);
    Finding *finding;
    if (leak.kind == LEAK_MEMBER) {
        finding = report(check, own_site(check, event->place),
                         "the member %s is never released, although %s releases the others", name,
                         function_text(check, leak.clean_up));
        add_note(check, finding, definition_of(check, leak.clean_up), "they are released here");
        set_help(check, finding, "release it there too");
        return finding;
    }
    if (leak.kind == LEAK_EARLY_RETURN) {
        finding = report(check, leak.exit, "%s returns here without releasing %s", function, name);
        set_help(check, finding, "release it first, return before it is allocated, or hold it in an owner");
    } else {
        bool has_size = buffer->origin->bytes.value.sym && value_text(check, buffer->size, NULL);
        finding = report(check, own_site(check, place_in(event->place, buffer->origin->holder)),
                         "%s is never released, so each call of %s loses %s", name, function,
                         has_size ? bytes_text(check, buffer->size) : "its memory");
        set_help(check, finding, "release it before %s returns", function);
    }
    note_origin(check, finding, buffer);
    return finding;
}

static void check_allocation(Check *check, const Event *event)
{
    Leak leak = find_leak(check->trace, event);
    Finding *finding = leak.kind ? report_leak(check, event, leak) : NULL;
    if (leak.is_negligible)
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
        "allocation fails. So does an early `return` that skips the release, and a class that releases all its "
        "members but one.\n\n"
        "Release it before the function returns, or hold it in an owner that does.\n\n"
        "The rule stays quiet in `main`, on error exits, after a reset of the device, and if the pointer is "
        "returned, stored or given to code out of sight. A lone scalar, and what `main` allocates just once, are reported only with "
        "`--pedantic`.",
    .events = ON(EVENT_NEW_BUFFER),
    .check = check_allocation,
};
