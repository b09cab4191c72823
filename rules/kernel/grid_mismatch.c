#include "analysis/device/misfit.h"
#include "rules/rule.h"
#include "wording/kernel.h"

static const char *misfit_text(const Check *check, const Misfit *misfit, const char *name)
{
    const char *given = value_text(check, misfit->given, "another number of");
    const char *size = value_text(check, misfit->extent.size, "more");
    const char *per_block = value_text(check, misfit->extent.per_block, "many");
    switch (misfit->kind) {
    case MISFIT_COUNTS_THREADS:
        return text_format(
            check->scratch,
            "counts threads, but each block of kernel '%s' takes %s elements, so nearly all blocks do nothing",
            name, per_block);
    case MISFIT_CAPPED:
        return text_format(
            check->scratch,
            "is capped at %s, but kernel '%s' has no stride loop, so it misses the elements past that many blocks of %s",
            given, name, per_block);
    case MISFIT_FIXED:
        return text_format(
            check->scratch,
            "does not depend on %s, and kernel '%s' has no stride loop, so it misses the elements past the grid's end",
            size, name);
    case MISFIT_FLATTENED:
        return text_format(check->scratch,
                           "is for all %s elements, but kernel '%s' takes its row from y, whose size is 1",
                           given, name);
    case MISFIT_WIDER_BLOCKS:
        return text_format(check->scratch,
                           "is for blocks of %s elements, but each block of kernel '%s' takes only %s", given,
                           name, per_block);
    default:
        return text_format(check->scratch, "is for %s elements, but kernel '%s' has %s along that axis",
                           given, name, size);
    }
}

static void check_launch(Check *check, const Event *event)
{
    Kernel kernel = kernel_of(check->trace, event);
    Misfit misfit = find_misfit(&kernel);
    if (!misfit.kind)
        return;
    const Extent *extent = &misfit.extent;
    Finding *finding = report_grid(check, &kernel, extent->axis,
                                   text_format(check->scratch, "the grid's %c size %s", 'x' + extent->axis,
                                               misfit_text(check, &misfit, callee_name(kernel.run->kernel))));
    if (misfit.kind == MISFIT_COUNTS_THREADS)
        finding->severity = SEVERITY_WARNING;
    if (misfit.needs_large_input)
        make_pedantic(finding);
    add_note(check, finding, extent->guard.site, "the kernel's work ends here");
    if (misfit.kind == MISFIT_CAPPED || misfit.kind == MISFIT_FIXED)
        set_help(check, finding, "loop in the kernel, with a step of the whole grid");
    else if (misfit.kind == MISFIT_FLATTENED)
        set_help(check, finding, "launch a grid of two dimensions");
    else
        set_help(check, finding, "launch %s / %s blocks along %c, rounded up",
                 value_text(check, extent->size, "elements"), value_text(check, extent->per_block, "block"),
                 'x' + extent->axis);
}

const Rule kernel_grid_mismatch = {
    .name = "kernel-grid-mismatch",
    .severity = SEVERITY_ERROR,
    .subject = SUBJECT_WORK_SHARING,
    .yields_to = "kernel-single-thread kernel-serial-loop kernel-overlapping-loop kernel-unused-dimension "
                 "kernel-grid-truncated launch-limits",
    .summary = "the grid is sized for other work than the kernel's guard admits",
    .explanation =
        "A guard such as `i < n` says how far the work goes, and the grid must reach that far. It falls "
        "short when it is sized from the other axis's extent, from one factor of the size, or for larger "
        "blocks than are launched; when it has one dimension and the kernel two; and when it is capped, or "
        "follows the number of multiprocessors, for a kernel with no stride loop. The elements past its end "
        "silently keep their old values. A grid that counts threads instead of blocks is only slow, and "
        "draws a warning. A cap of 65,535 blocks or more is pedantic, and so is a constant grid for a size "
        "that the caller gives.\n\n"
        "Launch `(n + block - 1) / block` blocks along each axis, or give the kernel a grid-stride loop.\n\n"
        "The rule stays quiet about two sizes that merely have different names, when the host has checked "
        "that the size fits, when a thread stores to several places in the buffer, and when another launch "
        "or a loop takes the rest.",
    .events = ON(EVENT_LAUNCH),
    .check = check_launch,
};
