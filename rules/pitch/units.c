#include "rules/rule.h"
#include "wording/pitch.h"

#include <inttypes.h>

static void report_elements(Check *check, const Fault *fault)
{
    Finding *finding;
    if (fault->run && fault->given.site.node == fault->place.site.node)
        finding =
            report(check, fault->given.site,
                   "%s steps through %s by %s bytes a row, which is the pitch in elements: %s bytes are due",
                   actor_text(check, fault), buffer_name(check, fault->buffer),
                   size_text(check, size_in(fault->given)), size_text(check, fault->due));
    else
        finding = report(check, fault_site(fault),
                         "%s %s counts elements of %" PRId64 " bytes, but %s bytes are due", fault->role,
                         given_text(check, fault), fault->element_size, size_text(check, fault->due));
    note_fault(check, finding, fault);
    fix_by_scaling(check, finding, fault, fault->given);
    for (size_t i = 0; i < COUNT_OF(fault->alike); i++) {
        if (!size_in(fault->alike[i]))
            continue;
        add_note(check, finding, fault->alike[i].site, "this counts elements too");
        fix_by_scaling(check, finding, fault, fault->alike[i]);
    }

    const char *size = sizeof_for(check, fault, fault->given);
    set_help(check, finding, "multiply it by %s", size ? size : "the size of an element");
}

static void report_bytes(Check *check, const Fault *fault)
{
    const char *given = given_text(check, fault);
    const char *due = size_text(check, fault->due);
    Finding *finding =
        fault->cause == CAUSE_SCALED_TWICE
            ? report(check, fault->given.site,
                     "%s %s multiplies what is in bytes already by %" PRId64 ": %s bytes are due",
                     fault->role, given, fault->element_size, due)
            : report(check, fault->given.site, "%s %s is in bytes, but %s %s are due", fault->role, given,
                     due, fault->unit);
    note_fault(check, finding, fault);
    if (fault->cause == CAUSE_SCALED_TWICE)
        set_help(check, finding, "leave out the sizeof");
    else
        set_help(check, finding, "leave out the sizeof: here %s counts %s", actor_text(check, fault),
                 fault->unit);
    fix_by_unscaling(check, finding, fault);
}

static void report_empty(Check *check, const Fault *fault)
{
    Finding *finding = report(check, fault->given.site, "%s is 0, so %s moves nothing: 1 %s is due",
                              fault->role, actor_text(check, fault), fault->unit);
    note_fault(check, finding, fault);
    set_help(
        check, finding,
        "give the copy an extent of its own; 0 stands for a missing dimension only where an array is allocated");
}

static void check_event(Check *check, const Event *event)
{
    Faults faults = diagnose_pitches(check->trace, event);
    vec_each (fault, &faults) {
        if (fault->cause == CAUSE_ELEMENTS_FOR_BYTES)
            report_elements(check, fault);
        else if (fault->cause == CAUSE_BYTES_FOR_COUNT || fault->cause == CAUSE_SCALED_TWICE)
            report_bytes(check, fault);
        else if (fault->cause == CAUSE_ZERO_EXTENT)
            report_empty(check, fault);
    }
}

const Rule pitch_units = {
    .name = "pitch-units",
    .severity = SEVERITY_ERROR,
    .subject = SUBJECT_PITCHES,
    .summary = "a width, height, pitch or position counts elements where bytes are due, or the reverse",
    .explanation =
        "The pitched APIs mix their units. Pitches are always bytes, and heights and depths are rows and slices. "
        "Widths and x positions are bytes, except for these, which count elements: the width of a CUDA array or of a "
        "texture, the extent of a `cudaMemcpy3D` that involves an array, a position within that array, and the width "
        "of `cuMemsetD2D16` and `cuMemsetD2D32`. A width in elements breaks no constraint, so the call succeeds and "
        "moves part of each row. So does a 3D copy with a depth of 0, which moves nothing.\n\n"
        "Add or remove the `sizeof`.\n\n"
        "The rule needs evidence from the buffers, such as a row that is exactly one element size times the width. "
        "It stays quiet for elements of one byte, for sizes that were scaled with a literal or a shift, for "
        "sub-rectangles, and for the `xsize` of a `cudaPitchedPtr`, which may be in either unit.",
    .events = ON(EVENT_TRANSFER) | ON(EVENT_ALLOCATION) | ON(EVENT_KERNEL),
    .check = check_event,
};
