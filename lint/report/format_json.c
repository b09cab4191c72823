// Our own JSON. Within a version, members may be added but never changed.
#include "report/format.h"

#include "report/coverage.h"
#include "report/identity.h"
#include "support/files.h"
#include "support/unicode.h"

enum {
    JSON_FORMAT_VERSION = 1,
};

static json_t *json_of_path(const Printer *printer, const char *path)
{
    return json_of_text(path_relative(path, printer->directory));
}

// Takes over `members`, and puts the location's before them.
static json_t *located(const Printer *printer, Location location, json_t *members)
{
    Position begin = source_position(location.source, location.begin);
    Position end = source_position(location.source, location.end);
    json_t *object =
        json_pack("{so si si si si}", "path", json_of_path(printer, location.source->path), "line",
                  begin.line, "column", begin.column, "end_line", end.line, "end_column", end.column);
    json_object_update_new(object, members);
    return object;
}

static json_t *json_of_finding(const Printer *printer, const Finding *finding, const char *fingerprint)
{
    json_t *notes = json_array();
    vec_each (note, &finding->notes)
        json_array_append_new(notes, located(printer, note->location,
                                             json_pack("{so}", "message", json_of_text(note->message))));
    json_t *edits = json_array();
    vec_each (edit, &finding->fix)
        json_array_append_new(
            edits, located(printer, edit->location, json_pack("{so}", "text", json_of_text(edit->text))));
    return located(printer, finding->location,
                   json_pack("{ss ss sb so so so so ss so*}", "rule", finding->rule, "severity",
                             severity_name(finding->severity), "pedantic", counts_as_pedantic(finding),
                             "message", json_of_text(finding->message), "notes", notes, "help",
                             finding->help ? json_of_text(finding->help) : json_null(), "fix", edits,
                             "fingerprint", fingerprint, "measured", json_of_measured(&finding->measured)));
}

static json_t *json_of_notice(const Printer *printer, const Notice *notice)
{
    return json_pack(
        "{so ss so so so so}", "path", json_of_path(printer, notice->path), "kind", notice_name(notice->kind),
        "message", json_of_text(notice_message(printer, notice)), "cause", json_of_text(notice->cause),
        "cure", notice->cure ? json_of_text(notice->cure) : json_null(), "location",
        notice->location.source ? located(printer, notice->location, json_object()) : json_null());
}

static json_t *json_of_gap(const Printer *printer, const Unchecked *gap)
{
    const char *message =
        text_format(printer->arena, "partly analysed: %s", gap_cause(printer->arena, &printer->rules, gap));
    return located(printer, gap->location,
                   json_pack("{so so so so}", "function", json_of_text(gap->function), "reason",
                             json_of_text(gap->reason), "rules", json_of_lost_rules(gap), "message",
                             json_of_text(message)));
}

void print_json(const Printer *printer, const Report *report)
{
    const Identity *identities = identify(printer->arena, &report->findings, printer->root);
    json_t *findings = json_array();
    for (size_t i = 0; i < report->findings.count; i++)
        json_array_append_new(findings,
                              json_of_finding(printer, report->findings.items[i], identities[i].fingerprint));
    json_t *notices = json_array();
    vec_each (notice, &report->notices)
        json_array_append_new(notices, json_of_notice(printer, notice));
    json_t *gaps = json_array();
    vec_each (gap, &report->gaps)
        json_array_append_new(gaps, json_of_gap(printer, gap));
    Coverage coverage = coverage_of(printer->arena, report);
    print_document(printer,
                   json_pack("{si sI sI sI sI so so so}", "version", JSON_FORMAT_VERSION, "file_count",
                             (json_int_t)report->file_count, "kernel_count", (json_int_t)coverage.kernels,
                             "partial_kernel_count", (json_int_t)coverage.partial_kernels,
                             "omitted_pedantic_count", (json_int_t)report->pedantic.count, "findings",
                             findings, "notices", notices, "gaps", gaps));
}
