#include "rules/rule.h"
#include "wording/pitch.h"

#include <inttypes.h>

enum {
    MEBIBYTE = 1 << 20,
    LARGE = 8 * MEBIBYTE,
};

static void check_transfer(Check *check, const Event *event)
{
    Symbols *s = check->symbols;
    const Transfer *transfer = event->transfer;
    const Object *array = object_of(size_in(transfer->destination.pointer));
    if (transfer->dimensions != 3 || transfer->direction != DIRECTION_DEVICE_TO_DEVICE ||
        !transfer->destination.is_array || size_in(transfer->depth)->range.low < 2 ||
        (array && array->allocation && array->allocation->is_layered))
        return;
    int64_t unit = transfer->width_unit ? transfer->width_unit : element_size_at(s, transfer->source.pointer);
    const Sym *rows = sym_multiply(s, size_in(transfer->height), size_in(transfer->depth));
    int64_t bytes = sym_multiply(s, sym_scale(s, size_in(transfer->width), unit ? unit : 1), rows)->range.low;
    if (bytes < LARGE)
        return;
    Finding *finding =
        report(check, event->place.site,
               "%s moves %" PRId64 " MiB within the device into a 3D array, which is slow on some GPUs",
               transfer->function, bytes / MEBIBYTE);
    note_allocation(check, finding, array);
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
