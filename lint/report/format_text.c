// The formats for people and editors: a compiler's diagnostics, with or without the snippet,
// notes and help.
#include "report/format.h"

#include "support/files.h"
#include "support/unicode.h"

#define BOLD "\033[1m"
#define RED "\033[31m"
#define GREEN "\033[1;32m"
#define MAGENTA "\033[35m"
#define CYAN "\033[36m"
#define PLAIN "\033[0m"

enum {
    TAB_WIDTH = 4,
    LONGEST_SNIPPET = 240, // bytes; of a longer line, only those around the caret are shown
};

static const char *paint(const Printer *printer, const char *code)
{
    return printer->colour ? code : "";
}

static const char *shown_path(const Printer *printer, const char *path)
{
    return text_printable(printer->arena, path_relative(path, printer->directory));
}

static void print_heading(const Printer *printer, Location location, const char *colour, const char *label,
                          const char *message)
{
    Position position = source_position(location.source, location.begin);
    fprintf(printer->out, "%s%s:%u:%u: %s%s:%s %s", paint(printer, BOLD),
            shown_path(printer, location.source->path), position.line, position.column,
            paint(printer, colour), label, paint(printer, PLAIN), text_printable(printer->arena, message));
}

static void print_finding_line(const Printer *printer, const Finding *finding, const char *message)
{
    print_heading(printer, finding->location, finding->severity == SEVERITY_ERROR ? RED : MAGENTA,
                  severity_name(finding->severity), message);
    fprintf(printer->out, " [%s]\n", finding->rule);
}

// A line as it is shown, and the columns of it that are marked.
typedef struct {
    Buffer text;
    size_t indent;
    size_t width;
} Snippet;

static Snippet snippet_of(Arena *arena, const char *line, size_t length, size_t begin, size_t end)
{
    Snippet snippet = {0};
    size_t at = 0;
    while (length > LONGEST_SNIPPET && at + LONGEST_SNIPPET / 3 < begin)
        at += character_at(line + at).size;
    buffer_format(arena, &snippet.text, "%s", at ? "..." : "");
    size_t column = snippet.indent = snippet.text.count;
    for (size_t limit = at + LONGEST_SNIPPET; at < length && at < limit; at += character_at(line + at).size) {
        size_t columns = TAB_WIDTH - column % TAB_WIDTH;
        if (line[at] == '\t')
            buffer_format(arena, &snippet.text, "%*s", (int)columns, "");
        else
            columns = append_printable(arena, &snippet.text, line + at);
        column += columns;
        snippet.indent += at < begin ? columns : 0;
        snippet.width += at >= begin && at < end ? columns : 0;
    }
    buffer_format(arena, &snippet.text, "%s", at < length ? "..." : "");
    return snippet;
}

static void print_snippet(const Printer *printer, Location location)
{
    Position position = source_position(location.source, location.begin);
    size_t length;
    const char *line = source_line(location.source, position.line, &length);
    size_t begin = position.column - 1;
    Snippet snippet = snippet_of(printer->arena, line, length, begin, begin + location.end - location.begin);
    // Editors take a line that begins with a space for no diagnostic of its own.
    const char *number = text_format(printer->arena, " %4u", position.line);
    fprintf(printer->out, "%s | %s\n%*s | %*s%s^", number, snippet.text.items, (int)strlen(number), "",
            (int)snippet.indent, "", paint(printer, GREEN));
    for (size_t i = 1; i < snippet.width; i++)
        fputc('~', printer->out);
    fprintf(printer->out, "%s\n", paint(printer, PLAIN));
}

static void print_label(const Printer *printer, const char *label, const char *text)
{
    if (text)
        fprintf(printer->out, "   %s%s:%s %s\n", paint(printer, GREEN), label, paint(printer, PLAIN),
                text_printable(printer->arena, text));
}

void print_full(const Printer *printer, const Report *report)
{
    vec_each (entry, &report->findings) {
        const Finding *finding = *entry;
        print_finding_line(printer, finding, finding->message);
        print_snippet(printer, finding->location);
        print_label(printer, "measured", finding->measured.text);
        vec_each (note, &finding->notes) {
            print_heading(printer, note->location, CYAN, "note", note->message);
            fputc('\n', printer->out);
        }
        print_label(printer, "help", finding->help);
    }
}

void print_concise(const Printer *printer, const Report *report)
{
    vec_each (finding, &report->findings)
        print_finding_line(printer, *finding, measured_message(printer->arena, *finding, "; "));
}

void print_gaps(const Printer *printer, const Report *report)
{
    vec_each (gap, &report->gaps) {
        print_heading(printer, gap->location, CYAN, "partly analysed",
                      gap_cause(printer->arena, &printer->rules, gap));
        fputc('\n', printer->out);
    }
}

static void print_notice(const Printer *printer, const Notice *notice, size_t other_files)
{
    fprintf(printer->out, "cudalint: %s: %s", shown_path(printer, notice->path),
            text_printable(printer->arena, notice_message(printer, notice)));
    if (other_files)
        fprintf(printer->out, " (the first of %zu files with this cause)", other_files + 1);
    fputc('\n', printer->out);
}

void print_each_notice(const Printer *printer, const Report *report)
{
    vec_each (notice, &report->notices)
        print_notice(printer, notice, 0);
}

static size_t *count_for_cause(Arena *arena, Map *counts, const Notice *notice)
{
    return &map_slot_text(arena, counts, text_format(arena, "%d %s", notice->kind, notice->cause))->number;
}

void print_notices_by_cause(const Printer *printer, const Report *report)
{
    Map counts = {0};
    vec_each (notice, &report->notices)
        ++*count_for_cause(printer->arena, &counts, notice);
    vec_each (notice, &report->notices) {
        size_t *untold = count_for_cause(printer->arena, &counts, notice);
        if (*untold)
            print_notice(printer, notice, *untold - 1);
        *untold = 0;
    }
}
