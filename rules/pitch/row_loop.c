#include "analysis/pitch/slow_copies.h"
#include "rules/rule.h"
#include "wording/pitch.h"

static void advise(Check *check, Finding *finding, const RowLoop *rows)
{
    const Transfer *transfer = rows->event->transfer;
    const Sym *width = rows->width;
    const char *to = local_text(check, rows->strides[0]);
    const char *from = transfer->is_fill ? NULL : local_text(check, rows->strides[1]);
    const char *kind = transfer->is_fill ? "fill" : "copy";
    bool has_array = transfer->destination.is_array || transfer->source.is_array;
    if (!has_array && rows->strides[0] == width && (transfer->is_fill || rows->strides[1] == width))
        set_help(check, finding, "the rows are adjacent, so one flat %s does it all", kind);
    else if (!has_array && to && from)
        set_help(check, finding,
                 "use one 2D copy, with a destination pitch of %s bytes and a source pitch of %s", to, from);
    else
        set_help(check, finding, "use one 2D %s", kind);
}

static void check_transfer(Check *check, const Event *event)
{
    const Transfer *transfer = event->transfer;
    RowLoop rows = find_row_loop(check->trace, event);
    if (!rows.loop)
        return;
    const char *trips = local_text(check, rows.loop->trips);
    const char *width = local_text(check, rows.width);
    Finding *finding =
        report(check, place_beside(event->place, rows.loop->place).site,
               "%s is called once for each%s%s%s%s%s, and pays a call's cost every time", transfer->function,
               trips ? " of " : " row", trips ? text_format(check->scratch, "%s rows", trips) : "",
               width ? " of " : "", width ? width : "", width ? " bytes" : "");
    add_note(check, finding, rows.loop->place.site, "the loop begins here");
    advise(check, finding, &rows);
}

const Rule pitch_row_loop = {
    .name = "pitch-row-loop",
    .severity = SEVERITY_WARNING,
    .subject = SUBJECT_PITCHES,
    .summary = "a loop makes one copy per row, where one 2D copy would do",
    .explanation =
        "Each copy or fill costs microseconds whatever its size, which is far more than a row of a few kilobytes takes "
        "to move. When both addresses advance by a fixed step on every trip, the whole loop is one `cudaMemcpy2D` with "
        "those steps for its pitches, or one flat copy if the rows are adjacent.\n\n"
        "Replace the loop with that call.\n\n"
        "The rule stays quiet for fewer than 16 rows and for rows of a mebibyte or more; when the rows are allocated one "
        "by one, differ in size or go to different streams; and when the loop also launches work, reads a clock or calls "
        "code that is not visible.",
    .events = ON(EVENT_TRANSFER),
    .check = check_transfer,
};
