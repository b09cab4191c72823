#include "driver/report_wire.h"

typedef struct {
    Arena *arena;
    Reader *reader;
    Sources *sources;
} Reading;

static void write_location(Writer *writer, Location location)
{
    write_text(writer, location.source ? location.source->path : NULL);
    write_number(writer, location.begin);
    write_number(writer, location.end);
}

static void write_measurable(Writer *writer, const Measurable *measurable)
{
    write_number(writer, measurable->kind);
    write_number(writer, measurable->timer_error);
    write_number(writer, measurable->uses_events);
    for (Spot spot = 0; spot < SPOT_COUNT; spot++)
        write_location(writer, measurable->spots[spot]);
}

static void write_finding(Writer *writer, const Finding *finding)
{
    write_text(writer, finding->rule);
    write_number(writer, finding->severity);
    write_number(writer, finding->is_pedantic);
    write_number(writer, finding->is_undecided);
    write_number(writer, finding->is_habit);
    write_measurable(writer, &finding->measurable);
    write_location(writer, finding->location);
    write_location(writer, finding->origin);
    write_text(writer, finding->message);
    write_text(writer, finding->help);
    write_number(writer, finding->notes.count);
    vec_each (note, &finding->notes) {
        write_location(writer, note->location);
        write_text(writer, note->message);
    }
    write_number(writer, finding->fix.count);
    vec_each (edit, &finding->fix) {
        write_location(writer, edit->location);
        write_text(writer, edit->text);
    }
}

static void write_gap(Writer *writer, const Unchecked *gap)
{
    write_location(writer, gap->location);
    write_location(writer, gap->kernel);
    write_text(writer, gap->function);
    write_text(writer, gap->reason);
    write_number(writer, gap->rules.count);
    vec_each (rule, &gap->rules)
        write_text(writer, *rule);
}

// Each item stands behind its path and its size, so that a reader can skip it unseen.
static void write_item(Writer *writer, Location location, const Writer *item)
{
    write_text(writer, location.source->path);
    write_bytes(writer, item->bytes.items, item->bytes.count);
}

void report_write(Writer *writer, const Report *report)
{
    write_number(writer, report->findings.count);
    vec_each (finding, &report->findings) {
        Writer item = {writer->arena};
        write_finding(&item, *finding);
        write_item(writer, (*finding)->location, &item);
    }
    write_number(writer, report->gaps.count);
    vec_each (gap, &report->gaps) {
        Writer item = {writer->arena};
        write_gap(&item, gap);
        write_item(writer, gap->location, &item);
    }
    write_number(writer, report->kernels.count);
    vec_each (kernel, &report->kernels) {
        Writer item = {writer->arena};
        write_location(&item, *kernel);
        write_item(writer, *kernel, &item);
    }
}

static const char *read_required_text(Reader *reader)
{
    const char *text = read_text(reader);
    reader->failed |= !text;
    return text ? text : "";
}

static Location read_optional_location(const Reading *reading)
{
    const char *path = read_text(reading->reader);
    const Source *source = path ? sources_get(reading->sources, path) : NULL;
    uint64_t begin = read_number(reading->reader);
    uint64_t end = read_number(reading->reader);
    reading->reader->failed |= path && (!source || begin > end || end > source->size);
    return (Location){source, (uint32_t)begin, (uint32_t)end};
}

static Location read_location(const Reading *reading)
{
    Location location = read_optional_location(reading);
    reading->reader->failed |= !location.source;
    return location;
}

static Measurable read_measurable(const Reading *reading)
{
    Measurable measurable = {(MeasurableKind)read_number(reading->reader)};
    measurable.timer_error = (TimerError)read_number(reading->reader);
    measurable.uses_events = read_number(reading->reader);
    for (Spot spot = 0; spot < SPOT_COUNT; spot++)
        measurable.spots[spot] = read_optional_location(reading);
    return measurable;
}

static void read_finding(const Reading *reading, Report *report)
{
    Reader *reader = reading->reader;
    Finding *finding = arena_new(reading->arena, Finding, .rule = read_required_text(reader));
    finding->severity = read_number(reader) == SEVERITY_ERROR ? SEVERITY_ERROR : SEVERITY_WARNING;
    finding->is_pedantic = read_number(reader);
    finding->is_undecided = read_number(reader);
    finding->is_habit = read_number(reader);
    finding->measurable = read_measurable(reading);
    finding->location = read_location(reading);
    finding->origin = read_optional_location(reading);
    finding->message = read_required_text(reader);
    finding->help = read_text(reader);
    for (size_t count = read_count(reader); count; count--) {
        Location location = read_location(reading);
        vec_push(reading->arena, &finding->notes, (Note){location, read_required_text(reader)});
    }
    for (size_t count = read_count(reader); count; count--) {
        Location location = read_location(reading);
        vec_push(reading->arena, &finding->fix, (Edit){location, read_required_text(reader)});
    }
    if (!reader->failed)
        vec_push(reading->arena, &report->findings, finding);
}

static void read_gap(const Reading *reading, Report *report)
{
    Reader *reader = reading->reader;
    Unchecked gap = {.location = read_location(reading)};
    gap.kernel = read_optional_location(reading);
    gap.function = read_required_text(reader);
    gap.reason = read_required_text(reader);
    for (size_t count = read_count(reader); count; count--)
        vec_push(reading->arena, &gap.rules, read_required_text(reader));
    if (!reader->failed)
        vec_push(reading->arena, &report->gaps, gap);
}

static void read_kernel(const Reading *reading, Report *report)
{
    Location kernel = read_location(reading);
    if (!reading->reader->failed)
        vec_push(reading->arena, &report->kernels, kernel);
}

bool report_read(Arena *arena, Reader *reader, Sources *sources, const Map *paths, Report *report)
{
    static void (*const read_item[])(const Reading *, Report *) = {read_finding, read_gap, read_kernel};
    for (size_t list = 0; list < COUNT_OF(read_item); list++) {
        for (size_t count = read_count(reader); count && !reader->failed; count--) {
            const char *path = read_required_text(reader);
            Reader item = {0};
            item.at = read_bytes(reader, &item.left);
            if (map_get_text(paths, path).number)
                read_item[list](&(Reading){arena, &item, sources}, report);
            reader->failed |= item.failed;
        }
    }
    return !reader->failed;
}
