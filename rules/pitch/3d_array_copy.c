#include "analysis/pitch/slow_copies.h"
#include "rules/rule.h"
#include "wording/pitch.h"

#include <inttypes.h>

static void check_transfer(Check *check, const Event *event)
{
    const Transfer *transfer = event->transfer;
    int64_t mebibytes = mebibytes_into_3d_array(check->symbols, transfer);
    if (!mebibytes)
        return;
    Finding *finding =
        report(check, event->place.site,
               "%s moves %" PRId64 " MiB within the device into a 3D array, which is slow on some GPUs",
               transfer->function, mebibytes);
    note_allocation(check, finding, object_of(size_in(transfer->destination.pointer)));
    set_help(
        check, finding,
        "time it against a 2D array with the slices stacked, or against reading the linear memory in place");
}

const Rule pitch_3d_array_copy = {
    .name = "pitch-3d-array-copy",
    .severity = SEVERITY_WARNING,
    .is_opt_in = true,
    .subject = SUBJECT_PITCHES,
    .summary = "a large device-to-device copy goes into a 3D array",
    .explanation =
        "A 3D array has a tiled layout, so a copy into it rearranges the data. On a Tesla C1060 such a copy was reported "
        "to be ten times slower than the same data copied into a 2D array. On an H200 it is the faster of the two, "
        "which is why the rule is off by default.\n\n"
        "Turn it on for code that must run on old GPUs, and measure before changing anything. The alternatives are a "
        "2D array with the slices stacked, and reading the linear memory in place.\n\n"
        "The rule reports copies that are known to be of 8 MiB or more. It stays quiet for layered arrays and cubemaps.",
    .events = ON(EVENT_TRANSFER),
    .check = check_transfer,
};
