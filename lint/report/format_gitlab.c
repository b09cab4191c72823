// GitLab's Code Quality report.
#include "report/format.h"

#include "report/identity.h"
#include "support/files.h"
#include "support/unicode.h"

static json_t *issue(const char *name, const char *description, const char *severity, const char *path,
                     uint32_t line, const char *fingerprint)
{
    return json_pack("{ss so ss s{so s{si}} ss}", "check_name", name, "description",
                     json_of_text(description), "severity", severity, "location", "path", json_of_text(path),
                     "lines", "begin", line, "fingerprint", fingerprint);
}

void print_gitlab(const Printer *printer, const Report *report)
{
    Arena *arena = printer->arena;
    const Identity *identities = identify(arena, &report->findings, printer->root);
    json_t *issues = json_array();
    for (size_t i = 0; i < report->findings.count; i++) {
        const Finding *finding = report->findings.items[i];
        json_array_append_new(
            issues, issue(finding->rule, measured_message(arena, finding, "; "),
                          finding->severity == SEVERITY_ERROR ? "major" : "minor", identities[i].path,
                          source_position(finding->location.source, finding->location.begin).line,
                          identities[i].fingerprint));
    }
    Map occurrences = {0};
    Notices notices = notices_and_gaps(printer, report);
    vec_each (notice, &notices) {
        const char *path = path_relative(notice->path, printer->root);
        const char *name = notice_name(notice->kind);
        size_t occurrence = map_slot_text(arena, &occurrences, path)->number++;
        json_array_append_new(
            issues, issue(name, notice_message(printer, notice),
                          notice->kind == NOTICE_PARTLY_ANALYSED ? "info" : "major", path,
                          notice_position(notice).line,
                          fingerprint_of(arena, text_format(arena, "%s\n%s\n%zu", name, path, occurrence))));
    }
    print_document(printer, issues);
}
