// What a kernel, a copy or a fill took in the run.
#include "measured/join.h"

#include "support/numbers.h"

typedef struct {
    CallKind kind;
    double count;
    double gpu;
    double host;
} Total;

// One macro can define several kernels on a line. A symbol holds its function's name.
static bool is_the_kernel(const Join *join, const RecordedWork *work, Location head)
{
    if (!frame_is_at(join, work->definition, head))
        return false;
    const char *name = head.source->text + head.begin;
    size_t length = strcspn(name, "(< \t\r\n");
    bool is_spelled_out = strstr(work->symbol, text_slice(join->arena, name, length));
    vec_each (other, &join->recording->works)
        if (!is_spelled_out && frame_is_at(join, other->definition, head) &&
            strstr(other->symbol, text_slice(join->arena, name, length)))
            return false;
    return true;
}

// An absent location does not narrow the choice.
static Total total_of(const Join *join, bool of_kernels, Location call, Location kernel)
{
    Total total = {0};
    vec_each (work, &join->recording->works) {
        if (of_kernels != (work->kind == CALL_LAUNCH) ||
            (call.source && !frame_at(join, work->stack, call)) ||
            (kernel.source && !is_the_kernel(join, work, kernel)))
            continue;
        total = (Total){work->kind, total.count + (double)work->count, total.gpu + (double)work->gpu_total,
                        total.host + (double)work->host_total};
    }
    return total;
}

// The host's time for a first call is mostly set-up, and a call that waits for its work takes a little longer
// than the work does.
static bool is_host_bound(Total total)
{
    return total.count > 2 && total.host > 1.1 * total.gpu;
}

static const char *describe(const Join *join, const char *subject, Total total, double share)
{
    Arena *arena = join->arena;
    Buffer text = {0};
    buffer_format(arena, &text, "%s took %s", subject, duration_text(join, total.gpu));
    if (total.count > 1)
        buffer_format(arena, &text, " in %s calls of %s", format_number(arena, total.count),
                      duration_text(join, total.gpu / total.count));
    else
        buffer_format(arena, &text, " in 1 call");
    buffer_format(arena, &text, ", %s%% of all GPU time",
                  share < 0.1 ? "under 0.1" : format_number(arena, share));
    if (is_host_bound(total))
        buffer_format(arena, &text, "; the host spent %s on the calls", duration_text(join, total.host));
    return with_provenance(join, text.items, NULL);
}

bool measure_work(const Join *join, const Measurable *measurable, Measured *measured)
{
    bool is_kernel = measurable->kind == MEASURABLE_KERNEL;
    Location call = measurable->spots[SPOT_CALL];
    Location kernel = measurable->spots[SPOT_KERNEL];
    Total total = total_of(join, is_kernel, call, kernel);
    const char *subject = call.source ? "this launch" : "this kernel";
    if (!total.count && call.source && kernel.source) {
        // A launch that ends its function, or that a graph replays, has no frame of its own.
        total = total_of(join, true, (Location){0}, kernel);
        subject = "this kernel, over all its launches,";
    }
    if (!total.count)
        return false;
    if (!is_kernel)
        subject = total.kind == CALL_FILL ? "this fill" : "this copy";
    double share = total.gpu > 0 ? 100 * total.gpu / (double)join->recording->gpu_time : 0;
    measured->text = describe(join, subject, total, share);
    measured->cost_ms = (is_host_bound(total) ? total.host : total.gpu) / NANOSECONDS_PER_MS;
    add_figure(join, measured, "calls", total.count);
    add_figure(join, measured, "gpu_ms", total.gpu / NANOSECONDS_PER_MS);
    add_figure(join, measured, "host_ms", total.host / NANOSECONDS_PER_MS);
    add_figure(join, measured, "gpu_percent", share);
    return true;
}
