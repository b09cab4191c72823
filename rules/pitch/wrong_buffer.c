#include "rules/rule.h"
#include "wording/pitch.h"

static void report_swapped(Check *check, const Fault *fault)
{
    Argument source_pitch = fault->alike[0];
    Argument source = fault->alike[1];
    Finding *finding =
        report(check, fault_site(fault),
               "the pitches are swapped: %s belongs to the source %s, and %s to the destination %s",
               given_text(check, fault), buffer_name(check, source), argument_text(check, source_pitch),
               buffer_name(check, fault->buffer));
    note_fault(check, finding, fault);
    note_allocation(check, finding, object_of(size_in(source)));
    set_help(check, finding, "give each buffer its own pitch");
    if (is_in_call(fault, fault->given) && is_in_call(fault, source_pitch)) {
        fix_by_replacing(check, finding, fault->given.site, source_text(check, source_pitch.site));
        fix_by_replacing(check, finding, source_pitch.site, source_text(check, fault->given.site));
    }
}

static const char *layout_text(const Check *check, const Fault *fault, const Object *buffer)
{
    if (buffer->allocation)
        return text_format(check->scratch, "has rows of %s bytes",
                           size_text(check, size_in(buffer->allocation->width)));
    if (fault->due)
        return text_format(check->scratch, "is dense, with rows of %s bytes", size_text(check, fault->due));
    return buffer->size ? "is dense" : "is host memory that was there before that pitch was known";
}

static void advise(Check *check, Finding *finding, const Fault *fault, const Object *buffer)
{
    const char *name = buffer_name(check, fault->buffer);
    if (buffer->allocation) {
        const char *own = pitch_name(check, buffer->allocation);
        if (own && size_in(buffer->allocation->pitch_output) != size_in(fault->owner->pitch_output))
            set_help(check, finding, "use '%s', the pitch of %s", own, name);
        else
            set_help(check, finding, "keep the pitch of %s in a variable of its own, and use that", name);
        fix_with_own_pitch(check, finding, fault);
    } else if (fault->due && !fault->transfer->counts_elements &&
               source_text(check, fault->transfer->width.site)) {
        const char *width = source_text(check, fault->transfer->width.site);
        set_help(check, finding, "a dense buffer's pitch is the size of its row: pass '%s'", width);
        if (is_in_call(fault, fault->given))
            fix_by_replacing(check, finding, fault->given.site, width);
    } else {
        set_help(check, finding, "step through %s by the size of its own rows", name);
    }
}

static void report_foreign(Check *check, const Fault *fault)
{
    const Object *buffer = object_of(size_in(fault->buffer));
    const char *owner = buffer_name(check, (Argument){value_of(fault->owner->object->address)});
    const char *row = size_text(check, size_in(fault->owner->width));
    const char *name = buffer_name(check, fault->buffer);
    const char *layout = layout_text(check, fault, buffer);
    Finding *finding =
        size_in(fault->given)
            ? report(check, fault_site(fault), "%s %s is that of %s (rows of %s bytes, padded), but %s %s",
                     fault->role, given_text(check, fault), owner, row, name, layout)
            : report(check, fault->given.site,
                     "%s steps through %s by the pitch of %s (rows of %s bytes, padded), but %s %s",
                     actor_text(check, fault), name, owner, row, name, layout);
    note_fault(check, finding, fault);
    add_note(check, finding, fault->owner->object->created.site, "the pitch comes from here");
    advise(check, finding, fault, buffer);
}

static void check_event(Check *check, const Event *event)
{
    Faults faults = diagnose_pitches(check->trace, event);
    vec_each (fault, &faults) {
        if (fault->cause == CAUSE_SWAPPED_PITCHES)
            report_swapped(check, fault);
        else if (fault->cause == CAUSE_FOREIGN_PITCH)
            report_foreign(check, fault);
    }
}

const Rule pitch_wrong_buffer = {
    .name = "pitch-wrong-buffer",
    .severity = SEVERITY_ERROR,
    .subject = SUBJECT_PITCHES,
    .summary = "one buffer's pitch is given for another that is dense or of another width",
    .explanation =
        "A pitch belongs to one allocation. Used for another buffer, in a copy, a texture or a kernel, it puts "
        "every row after the first in the wrong place, and may run past the end. The usual forms are the device's "
        "pitch on the host side of `cudaMemcpy2D`, two pitches in each other's place, and one variable that a "
        "second `cudaMallocPitch` has overwritten. No error is returned, and the fault hides for as long as the "
        "row is a multiple of 512 bytes.\n\n"
        "Keep each pitch beside its pointer. The pitch of a dense buffer is the size of its row in bytes.\n\n"
        "The rule stays quiet for allocations of equal width, which share a pitch; for a buffer that was sized "
        "with the pitch, such as a host mirror; for a single row; and where the program has tested the pitch.",
    .events = ON(EVENT_TRANSFER) | ON(EVENT_KERNEL),
    .check = check_event,
};
