#include "driver/report_wire.h"

typedef struct {
    Arena *arena;
    Reader *reader;
    Sources *sources;
} Reading;

static void write_location(Writer *writer, Location location)
{
    write_text(writer, location.source->path);
    write_number(writer, location.begin);
    write_number(writer, location.end);
}

static void write_finding(Writer *writer, const Finding *finding)
{
    write_text(writer, finding->rule);
    write_number(writer, finding->severity);
    write_location(writer, finding->location);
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

// Each item stands behind its path and its size, so that a reader can skip it unseen.
void report_write(Writer *writer, const Report *report)
{
    write_number(writer, report->findings.count);
    vec_each (finding, &report->findings) {
        Writer item = {writer->arena};
        write_finding(&item, *finding);
        write_text(writer, (*finding)->location.source->path);
        write_bytes(writer, item.bytes.items, item.bytes.count);
    }
    write_number(writer, report->notices.count);
    vec_each (notice, &report->notices) {
        write_text(writer, notice->path);
        write_text(writer, notice->cause);
    }
}

static const char *read_required_text(Reader *reader)
{
    const char *text = read_text(reader);
    reader->failed |= !text;
    return text ? text : "";
}

static Location read_location(const Reading *reading)
{
    const Source *source = sources_get(reading->sources, read_required_text(reading->reader));
    uint64_t begin = read_number(reading->reader);
    uint64_t end = read_number(reading->reader);
    reading->reader->failed |= !source || begin > end || end > source->size;
    return (Location){source, (uint32_t)begin, (uint32_t)end};
}

static Finding *read_finding(const Reading *reading)
{
    Reader *reader = reading->reader;
    Finding *finding = arena_new(reading->arena, Finding, .rule = read_required_text(reader));
    finding->severity = read_number(reader) == SEVERITY_ERROR ? SEVERITY_ERROR : SEVERITY_WARNING;
    finding->location = read_location(reading);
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
    return finding;
}

bool report_read(Arena *arena, Reader *reader, Sources *sources, const Map *paths, Report *report)
{
    for (size_t count = read_count(reader); count && !reader->failed; count--) {
        const char *path = read_required_text(reader);
        Reader item = {0};
        item.at = read_bytes(reader, &item.left);
        Finding *finding =
            map_get_text(paths, path).number ? read_finding(&(Reading){arena, &item, sources}) : NULL;
        reader->failed |= item.failed;
        if (finding && !item.failed)
            vec_push(arena, &report->findings, finding);
    }
    for (size_t count = read_count(reader); count && !reader->failed; count--) {
        const char *path = read_required_text(reader);
        const char *cause = read_required_text(reader);
        if (map_get_text(paths, path).number)
            vec_push(arena, &report->notices, (Notice){NOTICE_PARTLY_ANALYSED, path, cause});
    }
    return !reader->failed;
}
