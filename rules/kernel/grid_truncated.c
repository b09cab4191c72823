#include "analysis/device/truncation.h"
#include "fix/grid.h"
#include "rules/rule.h"
#include "wording/kernel.h"

static const char *loss_text(const Check *check, const Extent *extent)
{
    if (sym_is_constant(extent->size) && sym_is_constant(extent->covered))
        return text_format(check->scratch, "covers only %s of %s elements",
                           local_text(check, extent->covered), local_text(check, extent->size));
    const char *per_block = local_text(check, extent->per_block);
    return text_format(check->scratch, "misses the last elements unless %s is a multiple of %s",
                       value_text(check, extent->size, "their number"),
                       per_block ? per_block : "the block size");
}

static void check_launch(Check *check, const Event *event)
{
    Kernel kernel = kernel_of(check->trace, event);
    Extent extent = find_truncation(&kernel);
    if (!extent.size)
        return;
    Finding *finding = report_grid(
        check, &kernel, extent.axis,
        text_format(check->scratch, "the grid's %c size is rounded down, so kernel '%s' %s",
                    'x' + extent.axis, callee_name(kernel.run->kernel), loss_text(check, &extent)));
    Site division = kernel.run->grid_computed[extent.axis];
    const char *repair = rounded_up(check, division);
    set_help(check, finding, "round up: %s%s", repair ? repair : "(n + block - 1) / block",
             extent.guard.site.node ? "" : ", and keep the threads past the end out");
    if (!extent.guard.site.node || has_dividing_default(check->symbols, &extent))
        finding->severity = SEVERITY_WARNING;
    if (!extent.guard.site.node && !sym_is_constant(extent.size) && works_in_tiles(&kernel))
        make_pedantic(finding);
    if (extent.guard.site.node)
        add_note(check, finding, extent.guard.site, "the kernel is ready for a last block that is not full");
    else
        add_note(check, finding, extent.step->place.site, "the buffer that it writes here is longer");
    if (is_grid_computed_here(check, &kernel, extent.axis) &&
        may_add_block(check->trace, division, extent.axis))
        fix_by_replacing(check, finding, division, repair);
}

const Rule kernel_grid_truncated = {
    .name = "kernel-grid-truncated",
    .severity = SEVERITY_ERROR,
    .subject = SUBJECT_WORK_SHARING,
    .yields_to = "kernel-single-thread kernel-serial-loop kernel-overlapping-loop kernel-unused-dimension",
    .summary = "the grid is n / block, rounded down, so the last elements are never processed",
    .explanation =
        "Integer division rounds down, inside `ceil()` too. Unless `n` is a multiple of the block size, a grid "
        "of `n / block` blocks has no thread for the last `n % block` elements, and they silently keep their "
        "old values. With `n` below the block size the launch fails.\n\n"
        "Round up: `(n + block - 1) / block`. `--fix` does so if the kernel guards every access, has no "
        "barrier under that guard, and has no buffer with an element for each block.\n\n"
        "A kernel that guards its index with `n` expects a last block that is not full, and the finding is an "
        "error, or a warning if `n` has a default that divides. One with no guard draws a warning, and only if the program itself allocates the buffer, for a "
        "constant size or one that `main` reads; for the latter, one that works in shared tiles is taken to be meant for sizes that divide, "
        "and is pedantic. The rule stays quiet when `n` is known to divide, when the "
        "program checks or asserts a remainder of it, when the kernel strides by the size of the grid, and "
        "when another launch or loop takes the rest.",
    .events = ON(EVENT_LAUNCH),
    .check = check_launch,
};
