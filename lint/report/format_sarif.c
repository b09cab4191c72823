// SARIF 2.1.0, for code scanning.
#include "report/format.h"

#include "report/identity.h"
#include "report/line_hash.h"
#include "support/files.h"
#include "support/unicode.h"

#include <ctype.h>

#define ROOT_ID "SRCROOT"
#define SCHEMA "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

static const char *uri_of(Arena *arena, const char *path)
{
    Buffer uri = {0};
    buffer_format(arena, &uri, "%s", *path == '/' ? "file://" : "");
    for (const unsigned char *at = (const unsigned char *)path; *at; at++)
        buffer_format(arena, &uri, isalnum(*at) || strchr("/-._~", *at) ? "%c" : "%%%02X", *at);
    return uri.items;
}

static json_t *artifact(const Printer *printer, const char *path)
{
    const char *relative = path_relative(path, printer->root);
    return json_pack("{ss ss*}", "uri", uri_of(printer->arena, relative), "uriBaseId",
                     *relative == '/' ? NULL : ROOT_ID);
}

static json_t *region(Location location)
{
    Position begin = position_in_utf16(location.source, location.begin);
    Position end = position_in_utf16(location.source, location.end);
    return json_pack("{si si si si}", "startLine", begin.line, "startColumn", begin.column, "endLine",
                     end.line, "endColumn", end.column);
}

static json_t *physical_location(const Printer *printer, Location location)
{
    return json_pack("{so so}", "artifactLocation", artifact(printer, location.source->path), "region",
                     region(location));
}

static json_t *message(const char *text)
{
    return json_pack("{so}", "text", json_of_text(text));
}

static json_t *fixes(const Printer *printer, const Finding *finding)
{
    if (!finding->fix.count)
        return NULL;
    json_t *changes = json_array();
    json_t *replacements = NULL;
    vec_each (edit, &finding->fix) {
        if (!replacements || edit[-1].location.source != edit->location.source) {
            replacements = json_array();
            json_array_append_new(changes, json_pack("{so so}", "artifactLocation",
                                                     artifact(printer, edit->location.source->path),
                                                     "replacements", replacements));
        }
        json_array_append_new(replacements, json_pack("{so so}", "deletedRegion", region(edit->location),
                                                      "insertedContent", message(edit->text)));
    }
    return json_pack("[{so so}]", "description", message(finding->help ? finding->help : finding->message),
                     "artifactChanges", changes);
}

// Code scanning shows a related location only where the message links to it.
static const char *linked_message(Arena *arena, const Finding *finding)
{
    Buffer text = {0};
    buffer_format(arena, &text, "%s", measured_message(arena, finding, "\n"));
    vec_each (note, &finding->notes) {
        buffer_format(arena, &text, "\nnote: [");
        for (const char *at = note->message; *at; at++)
            buffer_format(arena, &text, strchr("[]\\", *at) ? "\\%c" : "%c", *at);
        buffer_format(arena, &text, "](%td)", note - finding->notes.items + 1);
    }
    if (finding->help)
        buffer_format(arena, &text, "\nhelp: %s", finding->help);
    return text.items;
}

static json_t *result(const Printer *printer, const Finding *finding, const char *fingerprint,
                      const char *line_hash)
{
    int rule_index = -1;
    for (size_t i = 0; i < printer->rules.count; i++)
        rule_index = text_equal(printer->rules.items[i].name, finding->rule) ? (int)i : rule_index;
    json_t *related = json_array();
    vec_each (note, &finding->notes)
        json_array_append_new(related,
                              json_pack("{si so so}", "id", (int)json_array_size(related) + 1,
                                        "physicalLocation", physical_location(printer, note->location),
                                        "message", message(note->message)));
    const char *text = linked_message(printer->arena, finding);
    return json_pack(
        "{ss si ss so s[{so}] so s{ss ss} so* so*}", "ruleId", finding->rule, "ruleIndex", rule_index,
        "level", severity_name(finding->severity), "message", message(text), "locations", "physicalLocation",
        physical_location(printer, finding->location), "relatedLocations", related, "partialFingerprints",
        "cudalint/v1", fingerprint, "primaryLocationLineHash", line_hash, "fixes", fixes(printer, finding),
        "properties",
        finding->measured.text ? json_pack("{so}", "measured", json_of_measured(&finding->measured)) : NULL);
}

static json_t *descriptor(const Printer *printer, const RuleHelp *rule)
{
    const char *first_paragraph = text_slice(printer->arena, rule->text, strcspn(rule->text, "\n"));
    return json_pack("{ss so so s{ss ss} s{ss}}", "id", rule->name, "shortDescription",
                     message(rule->summary), "fullDescription", message(first_paragraph), "help", "text",
                     rule->text, "markdown", rule->markdown, "defaultConfiguration", "level",
                     severity_name(rule->severity));
}

static json_t *invocation(const Printer *printer, const Report *report)
{
    json_t *notifications = json_array();
    bool is_successful = true;
    Notices notices = notices_and_gaps(printer, report);
    vec_each (notice, &notices) {
        bool is_partial = notice->kind == NOTICE_PARTLY_ANALYSED;
        is_successful &= is_partial;
        json_array_append_new(
            notifications, json_pack("{ss so s[{s{so s{si}}}]}", "level", is_partial ? "warning" : "error",
                                     "message", message(notice_message(printer, notice)), "locations",
                                     "physicalLocation", "artifactLocation", artifact(printer, notice->path),
                                     "region", "startLine", notice_position(notice).line));
    }
    return json_pack("{sb so}", "executionSuccessful", is_successful, "toolExecutionNotifications",
                     notifications);
}

void print_sarif(const Printer *printer, const Report *report)
{
    Arena *arena = printer->arena;
    json_t *rules = json_array();
    vec_each (rule, &printer->rules)
        json_array_append_new(rules, descriptor(printer, rule));
    const Identity *identities = identify(arena, &report->findings, printer->root);
    json_t *results = json_array();
    Map line_hashes = {0};
    for (size_t i = 0; i < report->findings.count; i++) {
        const Finding *finding = report->findings.items[i];
        json_array_append_new(results, result(printer, finding, identities[i].fingerprint,
                                              line_hash_of(arena, &line_hashes, finding->location)));
    }
    json_t *run = json_pack("{s{s{ss ss so}} s{s{ss}} ss s[o] so}", "tool", "driver", "name", "cudalint",
                            "version", CUDALINT_VERSION, "rules", rules, "originalUriBaseIds", ROOT_ID, "uri",
                            uri_of(arena, path_join(arena, printer->root, "")), "columnKind",
                            "utf16CodeUnits", "invocations", invocation(printer, report), "results", results);
    print_document(printer, json_pack("{ss ss s[o]}", "$schema", SCHEMA, "version", "2.1.0", "runs", run));
}
