#include "rules/rule.h"
#include "wording/pitch.h"

#include <inttypes.h>

enum {
    FEW_BYTES = 16,
    MANY_ROWS = 8192, // below this, the rows cost less than the call does
};

// A default that the command line may override shows what size is expected.
static const Sym *expected_value(Symbols *s, const Atom *atom, void *context)
{
    (void)s;
    (void)context;
    if (atom->kind != ATOM_SELECT || sym_is_constant(atom->b) == sym_is_constant(atom->c))
        return NULL;
    return sym_is_constant(atom->b) ? atom->b : atom->c;
}

static void check_transfer(Check *check, const Event *event)
{
    Symbols *s = check->symbols;
    const Transfer *transfer = event->transfer;
    bool is_upload = transfer->direction == DIRECTION_HOST_TO_DEVICE;
    if (transfer->dimensions == 1 || !transfer->width_unit ||
        (!is_upload && transfer->direction != DIRECTION_DEVICE_TO_HOST))
        return;
    const Sym *width = sym_scale(s, size_in(transfer->width), transfer->width_unit);
    const Sym *rows = sym_multiply(s, size_in(transfer->height), size_or(s, transfer->depth, 1));
    rows = sym_rewrite(s, rows, expected_value, NULL);
    if (!sym_is_constant(width) || width->constant < 1 || width->constant > FEW_BYTES ||
        rows->range.low < MANY_ROWS || diagnose_pitches(check->trace, event).count)
        return;
    Finding *finding =
        report(check, event->place.site,
               "%s moves %s rows of %" PRId64 " byte%s %s the device, and each row is a transfer of its own",
               transfer->function, size_text(check, rows), width->constant, width->constant == 1 ? "" : "s",
               is_upload ? "to" : "from");
    if (size_in(transfer->source.pitch) == width && size_in(transfer->destination.pitch) == width)
        set_help(check, finding, "both sides are dense, so use one flat copy");
    else
        set_help(
            check, finding,
            "copy the bytes as one dense block, and gather or scatter them on either side, with a kernel or a host loop");
}

const Rule pitch_narrow_copy = {
    .name = "pitch-narrow-copy",
    .severity = SEVERITY_WARNING,
    .subject = SUBJECT_PITCHES,
    .summary = "a 2D copy between host and device has very many rows of a few bytes each",
    .explanation =
        "The copy engine pays for each row of a 2D copy. With rows of a few bytes, as when one field is picked out of "
        "an array of records, that cost is all there is, and the copy takes many times as long as a flat one of the "
        "same bytes.\n\n"
        "Move the bytes as one dense block, and gather or scatter them with a kernel or a host loop.\n\n"
        "The rule reports rows of at most 16 bytes, where there are known to be 8,192 or more. It stays quiet about "
        "copies within the device.",
    .events = ON(EVENT_TRANSFER),
    .check = check_transfer,
};
