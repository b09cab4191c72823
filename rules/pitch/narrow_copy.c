#include "analysis/pitch/slow_copies.h"
#include "rules/rule.h"
#include "wording/pitch.h"

#include <inttypes.h>

static void check_transfer(Check *check, const Event *event)
{
    const Transfer *transfer = event->transfer;
    bool is_upload = transfer->direction == DIRECTION_HOST_TO_DEVICE;
    NarrowCopy copy = find_narrow_copy(check->symbols, transfer);
    if (!copy.rows)
        return;
    const Sym *width = copy.width;
    Finding *finding =
        report(check, event->place.site,
               "%s moves %s rows of %" PRId64 " byte%s %s the device, and each row is a transfer of its own",
               transfer->function, size_text(check, copy.rows), width->constant,
               width->constant == 1 ? "" : "s", is_upload ? "to" : "from");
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
    .yields_to =
        "pitch-ignored pitch-overrun pitch-pointer-array pitch-units pitch-wrong-buffer pitch-element-stride",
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
