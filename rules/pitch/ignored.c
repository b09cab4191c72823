#include "rules/rule.h"
#include "wording/pitch.h"

static const char *own_pitch(const Check *check, const Fault *fault)
{
    const char *name = pitch_name(check, fault->owner);
    return name ? text_format(check->scratch, "'%s'", name) : "its pitch";
}

static Finding *report_flat(Check *check, const Fault *fault)
{
    const Sym *bytes = sym_scale(check->symbols, size_in(fault->given), fault->transfer->width_unit);
    Finding *finding =
        report(check, fault->given.site,
               "%s takes %s bytes of %s as one run, but its rows of %s bytes are padded to %s",
               actor_text(check, fault), size_text(check, bytes), buffer_name(check, fault->buffer),
               size_text(check, size_in(fault->owner->width)), own_pitch(check, fault));
    note_fault(check, finding, fault);
    set_help(check, finding, "use a 2D %s with %s", fault->transfer->is_fill ? "fill" : "copy",
             own_pitch(check, fault));
    return finding;
}

static Finding *report_padding(Check *check, const Fault *fault)
{
    Finding *finding = report(
        check, fault->given.site,
        "%s moves the padded rows of %s as one run of %s bytes, but %s is not padded like that",
        actor_text(check, fault), buffer_name(check, (Argument){value_of(fault->owner->object->address)}),
        size_text(check, size_in(fault->given)), buffer_name(check, fault->buffer));
    note_fault(check, finding, fault);
    note_allocation(check, finding, fault->owner->object);
    set_help(check, finding, "use a 2D copy, with each buffer's own pitch and a width of %s bytes",
             size_text(check, size_in(fault->owner->width)));
    return finding;
}

static Finding *report_stride(Check *check, const Fault *fault)
{
    const char *name = buffer_name(check, fault->buffer);
    const char *pitch = own_pitch(check, fault);
    const char *row = size_text(check, size_in(fault->owner->width));
    bool is_argument = fault->cause == CAUSE_DENSE_STRIDE && size_in(fault->given);
    Finding *finding;
    if (is_argument)
        finding = report(check, fault_site(fault),
                         "%s %s takes %s for dense, but its rows of %s bytes are padded to %s", fault->role,
                         given_text(check, fault), name, row, pitch);
    else
        finding = report(check, fault->given.site,
                         "%s indexes %s as if it were dense, but its rows of %s bytes are padded to %s",
                         fault->run ? actor_text(check, fault) : "this offset", name, row, pitch);
    note_fault(check, finding, fault);
    if (is_argument && fault->transfer) {
        set_help(check, finding, "pass %s", pitch);
        fix_with_own_pitch(check, finding, fault);
    } else {
        set_help(check, finding, "step rows by %s: row y begins at (char *)base + y * pitch", pitch);
    }
    return finding;
}

static bool is_unpadded_today(const Allocation *allocation)
{
    const Sym *row = size_in(allocation->width);
    return sym_is_constant(row) && row->constant % PITCH_ALIGNMENT == 0;
}

static void check_event(Check *check, const Event *event)
{
    Faults faults = diagnose_pitches(check->trace, event);
    vec_each (fault, &faults) {
        Finding *finding = NULL;
        if (fault->cause == CAUSE_FLAT_TRANSFER)
            finding = report_flat(check, fault);
        else if (fault->cause == CAUSE_PADDING_COPIED)
            finding = report_padding(check, fault);
        else if (fault->cause == CAUSE_DENSE_STRIDE || fault->cause == CAUSE_DENSE_OFFSET)
            finding = report_stride(check, fault);
        if (finding && is_unpadded_today(fault->owner))
            make_pedantic(finding);
    }
}

const Rule pitch_ignored = {
    .name = "pitch-ignored",
    .severity = SEVERITY_ERROR,
    .subject = SUBJECT_PITCHES,
    .summary = "pitched memory is used as if it were dense",
    .explanation =
        "`cudaMallocPitch`, `cudaMalloc3D` and `cuMemAllocPitch` pad each row, so rows lie a pitch apart and not a width. "
        "A flat copy or fill of width times height bytes, a 2D copy with the width for a pitch, and a kernel that "
        "indexes `y * width + x` all shear the rows and miss the last of them. No error is returned, and the fault "
        "hides for as long as the row is a multiple of 512 bytes, so it is pedantic for a row that always is one.\n\n"
        "Use the 2D copy or fill, and give kernels the pitch. If the padding is not wanted, allocate with `cudaMalloc`.\n\n"
        "The rule stays quiet for a flat transfer within one row, or of pitch times height bytes between buffers that "
        "are padded alike; where the program has tested the pitch; and for a buffer that its kernels and copies all "
        "treat as dense, since they then agree with each other.",
    .events = ON(EVENT_TRANSFER) | ON(EVENT_KERNEL),
    .check = check_event,
};
