#include "analysis/launch_limits.h"
#include "rules/rule.h"
#include "wording/buffer.h"

#include <inttypes.h>

static void check_launch(Check *check, const Event *event)
{
    Breach breach = find_breach(check->trace, event);
    if (!breach.kind)
        return;
    const Launch *launch = event->launch;
    const char *kernel = launched_name(check, launch);
    const char *size = local_text(check, breach.size);
    const char *what = breach.axis < 0
                           ? "the number of threads in a block"
                           : text_format(check->scratch, "%s.%c", breach.of_grid ? "gridDim" : "blockDim",
                                         'x' + breach.axis);
    Site site = (breach.of_grid ? launch->grid : launch->block).site;
    site = location_of(check, site).source ? site : own_site(check, event->place);
    Finding *finding;
    if (breach.kind == LIMIT_EMPTY)
        finding = report(check, site, "%s is 0, so the launch of %s fails", what, kernel);
    else if (breach.kind == LIMIT_SWAPPED)
        finding = report(
            check, site,
            "the grid and the block of %s look swapped: the block grows with the data, and the launch fails past %" PRId64
            " threads",
            kernel, breach.limit);
    else if (breach.is_certain)
        finding = report(
            check, site, "%s is %s, above the %" PRId64 " that %s, so %s does not run", what,
            size ? size : "too large", breach.limit,
            breach.kind == LIMIT_LAUNCH_BOUNDS ? "its __launch_bounds__ admits" : "a device admits", kernel);
    else
        finding = report(check, site, "%s is %s, and %s does not run once that passes %" PRId64, what,
                         size ? text_format(check->scratch, "'%s'", size) : "a size of the data", kernel,
                         breach.limit);
    if (event->place.activation->call.activation && breach.is_certain)
        add_note(check, finding, event->place.activation->call.site, "with the sizes of this call");
    if (breach.fits_if_swapped || breach.kind == LIMIT_SWAPPED)
        set_help(check, finding, "the grid comes first, and the block second");
    else if (breach.kind == LIMIT_FLOOR)
        set_help(check, finding, "take the minimum");
    else if (breach.kind == LIMIT_EMPTY)
        set_help(check, finding, "round the size up, or skip the launch when there is no work");
    else
        set_help(check, finding, "keep it within %" PRId64 ", and %s", breach.limit,
                 breach.of_grid ? "loop over the rest in the kernel or put this size in gridDim.x"
                                : "use more blocks or a loop for the rest");
    if (breach.kind == LIMIT_SWAPPED || breach.kind == LIMIT_FLOOR)
        finding->severity = SEVERITY_WARNING;
    else if (!breach.is_certain || (breach.kind == LIMIT_EMPTY && breach.of_grid && event->loop))
        make_pedantic(finding);
}

const Rule launch_limits = {
    .name = "launch-limits",
    .severity = SEVERITY_ERROR,
    .subject = SUBJECT_LAUNCHES,
    .yields_to = "kernel-grid-truncated",
    .summary = "a launch's block or grid is empty, or larger than the device or the kernel admits",
    .explanation =
        "A block has at most 1,024 threads, at most 64 along z, and no more than the kernel's `__launch_bounds__`. A "
        "grid has at most 65,535 blocks along y and z, and no size may be 0. Past a limit the kernel does not run at "
        "all. Only `cudaGetLastError` tells of it: `cudaDeviceSynchronize` returns success.\n\n"
        "Use a fixed block and size the grid's x from the data, or clamp the size and loop in the kernel.\n\n"
        "It is an error where the program's own sizes pass the limit. A size of the data that nothing clamps or tests, "
        "and an empty grid on one trip of a loop, are reported only with `--pedantic`.",
    .events = ON(EVENT_LAUNCH),
    .check = check_launch,
};
