// Workflow commands, which GitHub Actions turns into annotations.
#include "report/format.h"

#include "support/files.h"
#include "support/unicode.h"

// Percent-encodes the characters of `special` and the line ends, as the runner expects.
static const char *escaped(Arena *arena, const char *text, const char *special)
{
    Buffer buffer = {0};
    for (; *text; text += character_at(text).size) {
        if (strchr(special, *text) || *text == '\r' || *text == '\n')
            buffer_format(arena, &buffer, "%%%02X", *text);
        else
            append_printable(arena, &buffer, text);
    }
    return buffer_text(&buffer);
}

static void print_command(const Printer *printer, const char *level, const char *path, const char *range,
                          const char *name, const char *message)
{
    fprintf(printer->out, "::%s file=%s,%s,title=cudalint (%s)::%s\n", level,
            escaped(printer->arena, path_relative(path, printer->root), "%:,"), range, name,
            escaped(printer->arena, message, "%"));
}

// GitHub refuses columns in an annotation of several lines.
static const char *range_of(Arena *arena, Location location)
{
    Position begin = position_in_utf16(location.source, location.begin);
    Position end = position_in_utf16(location.source, location.end);
    if (begin.line != end.line)
        return text_format(arena, "line=%u,endLine=%u", begin.line, end.line);
    return text_format(arena, "line=%u,col=%u,endColumn=%u", begin.line, begin.column, end.column);
}

void print_github(const Printer *printer, const Report *report)
{
    vec_each (entry, &report->findings) {
        const Finding *finding = *entry;
        print_command(printer, severity_name(finding->severity), finding->location.source->path,
                      range_of(printer->arena, finding->location), finding->rule,
                      finding_in_full(printer, finding));
    }
    Notices notices = notices_and_gaps(printer, report);
    vec_each (notice, &notices)
        print_command(printer, notice->kind == NOTICE_PARTLY_ANALYSED ? "notice" : "error", notice->path,
                      text_format(printer->arena, "line=%u", notice_position(notice).line),
                      notice_name(notice->kind), notice_message(printer, notice));
}
