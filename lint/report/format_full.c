// The default format: a compiler's diagnostic with its snippet, notes and help.
#include "report/format.h"

#include "support/files.h"

static const char *paint(const Printer *printer, const char *code)
{
    return printer->colour ? code : "";
}

static void print_heading(const Printer *printer, Location location, const char *colour, const char *label)
{
    Position position = source_position(location.source, location.begin);
    fprintf(printer->out, "%s%s:%u:%u: %s%s:%s ", paint(printer, "\033[1m"),
            path_relative(location.source->path, printer->directory), position.line, position.column,
            paint(printer, colour), label, paint(printer, "\033[0m"));
}

static void print_snippet(const Printer *printer, Location location)
{
    Position position = source_position(location.source, location.begin);
    size_t length;
    const char *line = source_line(location.source, position.line, &length);
    fprintf(printer->out, "%5u | %.*s\n      | ", position.line, (int)length, line);
    size_t start = position.column - 1;
    for (size_t i = 0; i < start && i < length; i++)
        fputc(line[i] == '\t' ? '\t' : ' ', printer->out);
    fprintf(printer->out, "%s^", paint(printer, "\033[1;32m"));
    for (size_t i = start + 1; i < length && i < start + location.end - location.begin; i++)
        fputc('~', printer->out);
    fprintf(printer->out, "%s\n", paint(printer, "\033[0m"));
}

void print_full(const Printer *printer, const Report *report)
{
    vec_each (entry, &report->findings) {
        const Finding *finding = *entry;
        print_heading(printer, finding->location,
                      finding->severity == SEVERITY_ERROR ? "\033[31m" : "\033[35m",
                      severity_name(finding->severity));
        fprintf(printer->out, "%s [%s]\n", finding->message, finding->rule);
        print_snippet(printer, finding->location);
        vec_each (note, &finding->notes) {
            print_heading(printer, note->location, "\033[36m", "note");
            fprintf(printer->out, "%s\n", note->message);
        }
        if (finding->help)
            fprintf(printer->out, "   help: %s\n", finding->help);
    }
}
