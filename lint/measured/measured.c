#include "measured/join.h"

#include "support/numbers.h"

const char *measured_read(Arena *arena, const char *path, Recording *recording)
{
    const char *error = recording_read(arena, path, recording);
    if (!error && recording->gpu_time && !recording->sources.count)
        return text_format(
            arena,
            "%s has no source lines; add -g to the program's build, and record it where its sources are",
            path);
    return error;
}

bool frame_is_at(const Join *join, Frame frame, Location location)
{
    const char *path = frame.line ? join->paths[frame.source] : NULL;
    return path && location.source && text_equal(path, location.source->path) &&
           frame.line >= source_position(location.source, location.begin).line &&
           frame.line <= source_position(location.source, location.end).line;
}

const Frame *frame_at(const Join *join, uint64_t stack, Location location)
{
    vec_each (frame, &join->recording->stacks.items[stack])
        if (frame_is_at(join, *frame, location))
            return frame;
    return NULL;
}

// Digits below a microsecond are noise.
const char *duration_text(const Join *join, double nanoseconds)
{
    double milliseconds = nanoseconds / NANOSECONDS_PER_MS;
    return milliseconds < 0.1 ? text_format(join->arena, "%.3f ms", milliseconds)
                              : text_format(join->arena, "%s ms", format_number(join->arena, milliseconds));
}

const char *with_provenance(const Join *join, const char *text, const char *basis)
{
    const char *gpu = join->recording->gpu;
    gpu += text_starts_with(gpu, "NVIDIA ") ? strlen("NVIDIA ") : 0;
    return text_format(join->arena, "%s (%s%s%s%s)", text, gpu, basis ? ", " : "", basis ? basis : "",
                       join->recording->is_partial ? ", from a part of the run" : "");
}

void add_figure(const Join *join, Measured *measured, const char *name, double value)
{
    vec_push(join->arena, &measured->figures, (MeasuredFigure){name, value});
}

static bool is_recorded(const Join *join, const Measurable *measurable)
{
    for (Spot spot = 0; spot < SPOT_COUNT; spot++)
        for (size_t i = 0; measurable->spots[spot].source && i < join->recording->sources.count; i++)
            if (join->paths[i] && text_equal(join->paths[i], measurable->spots[spot].source->path))
                return true;
    return false;
}

static Measured measure(const Join *join, const Measurable *measurable)
{
    Measured measured = {MEASURED_REACHED};
    if ((measurable->kind == MEASURABLE_TIMER ? measure_timer : measure_work)(join, measurable, &measured))
        return measured;
    const char *text = join->recording->is_partial ? "the recorded part of the run never reached this"
                                                   : "the recorded run never reached this";
    if (!is_recorded(join, measurable))
        text = text_format(join->arena, "%s file, or it was built without -g", text);
    return (Measured){MEASURED_NOT_REACHED, text};
}

void measure_findings(Arena *arena, const Recording *recording, Sources *sources, Report *report)
{
    Join join = {arena, recording};
    const char *change = report->stale_recording = find_local_sources(&join, sources, &report->files);
    vec_each (entry, &report->findings) {
        Finding *finding = *entry;
        if (finding->measurable.kind == MEASURABLE_NOT)
            continue;
        finding->measured =
            change ? (Measured){MEASURED_STALE, text_format(arena, "no figure, since %s", change)}
                   : measure(&join, &finding->measurable);
    }
}
