#include "rules/rule.h"
#include "wording/pitch.h"

// Extent, position and allocation may each be the wrong one, so a finding about a parameter block
// stands where they meet.
static Site meeting_site(const Fault *fault)
{
    return fault->transfer && !is_argument_of(fault->place.site, fault->given.site) ? fault->place.site
                                                                                    : fault->given.site;
}

static void note_extent(Check *check, Finding *finding, const Fault *fault)
{
    if (meeting_site(fault).node != fault->given.site.node)
        add_note(check, finding, fault->given.site, "the %s is given here",
                 fault->role ? fault->role : "buffer");
    note_fault(check, finding, fault);
}

static void report_above_pitch(Check *check, const Fault *fault)
{
    const Sym *row = fault->due ? fault->due : size_in(fault->transfer->width);
    Finding *finding =
        report(check, fault_site(fault), "%s %s is less than the %s %s that %s needs of each row",
               fault->role, given_text(check, fault), size_text(check, row),
               fault->due ? "bytes" : "elements", actor_text(check, fault));
    note_fault(check, finding, fault);
    if (sym_is(size_in(fault->given), 0))
        set_help(
            check, finding,
            "pass the distance in bytes between rows; a pitch of 0 does not repeat a row, which takes a kernel");
    else
        set_help(check, finding,
                 "pass the distance in bytes between the rows of %s, and a width that is no larger",
                 buffer_name(check, fault->buffer));
}

static void report_outside(Check *check, const Fault *fault)
{
    const char *name = buffer_name(check, fault->buffer);
    const char *needed = local_text(check, fault->reaches);
    const char *limit = local_text(check, fault->due);
    const char *actor = actor_text(check, fault);
    Finding *finding = needed && limit ? report(check, meeting_site(fault), "%s needs %s %s, but %s has %s",
                                                actor, needed, fault->unit, name, limit)
                                       : report(check, meeting_site(fault), "%s needs more %s than %s has",
                                                actor, fault->unit, name);
    note_extent(check, finding, fault);
    set_help(check, finding, "reduce the %s or the offset, or allocate %s larger",
             fault->role ? fault->role : "extent, the pitch", name);
}

static void report_misfit(Check *check, const Fault *fault)
{
    const char *due = size_text(check, fault->due);
    Finding *finding =
        report(check, fault_site(fault), "%s %s does not fit %s, which has just %s %s", fault->role,
               given_text(check, fault), buffer_name(check, fault->buffer), due, fault->unit);
    note_fault(check, finding, fault);
    set_help(check, finding, "pass %s", due);
}

static void report_transposed(Check *check, const Fault *fault)
{
    Finding *finding =
        report(check, meeting_site(fault),
               "width and height are swapped: %s takes rows of %s bytes, but %s has rows of %s",
               actor_text(check, fault), size_text(check, fault->reaches), buffer_name(check, fault->buffer),
               size_text(check, fault->due));
    note_extent(check, finding, fault);
    set_help(
        check, finding,
        "use the same dimension for the width here and in the allocation: the one whose elements are adjacent");
}

static void check_event(Check *check, const Event *event)
{
    Faults faults = diagnose_pitches(check->trace, event);
    vec_each (fault, &faults) {
        if (fault->cause == CAUSE_ABOVE_PITCH)
            report_above_pitch(check, fault);
        else if (fault->cause == CAUSE_OUTSIDE_BUFFER)
            report_outside(check, fault);
        else if (fault->cause == CAUSE_MISFIT)
            report_misfit(check, fault);
        else if (fault->cause == CAUSE_TRANSPOSED)
            report_transposed(check, fault);
    }
}

const Rule pitch_overrun = {
    .name = "pitch-overrun",
    .severity = SEVERITY_ERROR,
    .subject = SUBJECT_PITCHES,
    .summary = "a width is above a pitch, or a rectangle leaves its buffer",
    .explanation =
        "The width of a 2D or 3D copy must fit both pitches, and the whole rectangle, with its offset, must lie within "
        "each buffer. A call that breaks the first condition fails and moves nothing, which goes unnoticed if its "
        "result is not checked. One that breaks the second may fail, or may read and overwrite whatever lies beyond. "
        "Width and height in each other's place are the usual cause.\n\n"
        "Make the extent agree with the allocation.\n\n"
        "The rule reports only what holds for every size that the program could be given, taking an unknown "
        "dimension to be at least 2. It stays quiet about the pitch of a single row, about a copy that includes the "
        "padding, and where another pitch rule names the cause.",
    .events = ON(EVENT_TRANSFER) | ON(EVENT_KERNEL),
    .check = check_event,
};
