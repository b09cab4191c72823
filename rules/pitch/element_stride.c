#include "rules/rule.h"
#include "wording/pitch.h"

#include <inttypes.h>

static void report_step(Check *check, const Fault *fault)
{
    const char *written = source_text(check, fault->given.site);
    const char *index = written ? text_format(check->scratch, "'%s'", written) : "this index";
    Finding *finding = report(check, fault->transfer ? fault->buffer.site : fault->place.site,
                              "%s counts rows in bytes, but steps a pointer to elements of %" PRId64
                              " bytes, so it goes %" PRId64 " times too far",
                              index, fault->element_size, fault->element_size);
    if (fault->owner)
        add_note(check, finding, fault->owner->object->created.site, "the pitch comes from here, in bytes");
    set_help(check, finding, "step a pointer to bytes: row y begins at (T *)((char *)base + y * pitch)");
}

static void report_division(Check *check, const Fault *fault)
{
    Finding *finding =
        report(check, fault->given.site,
               "the pitch of %s need not be a multiple of %s, so the quotient is no stride between its rows",
               buffer_name(check, fault->buffer), size_text(check, fault->due));
    note_fault(check, finding, fault);
    set_help(check, finding, "keep the pitch in bytes: row y begins at (T *)((char *)base + y * pitch)");
}

static void check_event(Check *check, const Event *event)
{
    Faults faults = diagnose_pitches(check->trace, event);
    vec_each (fault, &faults) {
        if (fault->cause == CAUSE_WIDE_STEP)
            report_step(check, fault);
        else if (fault->cause == CAUSE_INEXACT_DIVISION)
            report_division(check, fault);
    }
}

const Rule pitch_element_stride = {
    .name = "pitch-element-stride",
    .severity = SEVERITY_ERROR,
    .subject = SUBJECT_PITCHES,
    .summary =
        "a byte pitch steps a pointer to wider elements, or is divided by a size that need not divide it",
    .explanation =
        "A pitch is in bytes, and pointer arithmetic is in elements. `floats[y * pitch + x]` lands four times too far "
        "down, and soon outside the buffer. Dividing the pitch by the size of an element cures that only when the size "
        "is a power of two: for `float3`, `uchar3` or a struct of 24 bytes the division drops a remainder, and each "
        "row begins a little earlier than the copies take it to.\n\n"
        "Add the pitch to a `char *`, and cast the row to the element type afterwards.\n\n"
        "The rule stays quiet for elements of one byte, for a pitch that was divided by a power of two, for a buffer that "
        "was sized to use the pitch as a count of elements, and where the program has tested the remainder.",
    .events = ON(EVENT_TRANSFER) | ON(EVENT_KERNEL) | ON(EVENT_PITCH_USE),
    .check = check_event,
};
