#include "server/result.h"

#include "report/coverage.h"
#include "report/format.h"
#include "server/protocol.h"
#include "server/suppress.h"
#include "support/files.h"
#include "support/unicode.h"

enum {
    LSP_ERROR = 1,
    LSP_WARNING,
    LSP_INFORMATION,
    LSP_HINT,
};

typedef struct {
    const Audience *audience;
    Arena arena;
    json_t *entries;
    json_t *mentions;
} Builder;

// An open file goes by the editor's own name for it, which may lead through a link.
static const char *uri_for(Builder *builder, const char *path)
{
    const char *resolved = uri_of_path(&builder->arena, path);
    json_object_set_new(builder->mentions, resolved, json_true());
    const Audience *audience = builder->audience;
    if (text_equal(audience->linted->path, path))
        return audience->linted->uri;
    for (const Document *document = audience->documents->first; document; document = document->next)
        if (text_equal(document->path, path))
            return document->uri;
    return resolved;
}

static void add_related(Builder *builder, json_t *related, Buffer *message, const Note *note)
{
    const Source *source = note->location.source;
    json_array_append_new(
        related, json_pack("{s{ss so} so}", "location", "uri", uri_for(builder, source->path), "range",
                           range_to_json(note->location), "message", json_of_text(note->message)));
    if (!builder->audience->shows_related_locations)
        buffer_format(&builder->arena, message, "\n%s:%u: %s", path_name(source->path),
                      source_position(source, note->location.begin).line, note->message);
}

static json_t *new_diagnostic(Location location, int severity, const char *code, const Buffer *message,
                              json_t *related)
{
    return json_pack("{so si ss ss so so}", "range", range_to_json(location), "severity", severity, "source",
                     "cudalint", "code", code, "message", json_of_text(buffer_text(message)),
                     "relatedInformation", related);
}

static void add_entry(Builder *builder, const char *path, json_t *diagnostic, json_t *actions)
{
    json_array_append_new(builder->entries, json_pack("{ss so so}", "uri", uri_for(builder, path),
                                                      "diagnostic", diagnostic, "actions", actions));
}

static json_t *new_action(Builder *builder, const char *title, json_t *diagnostic, const Edit *edits,
                          size_t count)
{
    json_t *changes = json_object();
    for (const Edit *edit = edits; edit < edits + count; edit++) {
        const char *uri = uri_for(builder, edit->location.source->path);
        if (!json_object_get(changes, uri))
            json_object_set_new(changes, uri, json_array());
        json_array_append_new(json_object_get(changes, uri),
                              json_pack("{so so}", "range", range_to_json(edit->location), "newText",
                                        json_of_text(edit->text)));
    }
    return json_pack("{so ss s[O] s{so}}", "title", json_of_text(title), "kind", "quickfix", "diagnostics",
                     diagnostic, "edit", "changes", changes);
}

static json_t *actions_for(Builder *builder, const Finding *finding, json_t *diagnostic)
{
    Arena *arena = &builder->arena;
    json_t *actions = json_array();
    if (finding->fix.count) {
        const char *title = text_format(arena, "Fix %s%s%s", finding->rule, finding->help ? ": " : "",
                                        finding->help ? finding->help : "");
        json_t *fix = new_action(builder, title, diagnostic, finding->fix.items, finding->fix.count);
        json_object_set_new(fix, "isPreferred", json_true());
        json_array_append_new(actions, fix);
    }
    Edit suppression = suppressing_edit(arena, finding);
    const char *title = text_format(arena, "Suppress %s here", finding->rule);
    json_array_append_new(actions, new_action(builder, title, diagnostic, &suppression, 1));
    return actions;
}

static void add_finding(Builder *builder, const Finding *finding)
{
    Buffer message = {0};
    buffer_format(&builder->arena, &message, "%s", measured_message(&builder->arena, finding, "\n"));
    json_t *related = json_array();
    vec_each (note, &finding->notes)
        add_related(builder, related, &message, note);
    if (finding->help)
        buffer_format(&builder->arena, &message, "\nhelp: %s", finding->help);
    int severity = finding->severity == SEVERITY_ERROR ? LSP_ERROR : LSP_WARNING;
    json_t *diagnostic = new_diagnostic(finding->location, severity, finding->rule, &message, related);
    add_entry(builder, finding->location.source->path, diagnostic, actions_for(builder, finding, diagnostic));
}

// A notice always stands in the linted document, since it is that one's findings that may be missing.
static void add_notice(Builder *builder, const Notice *notice)
{
    const char *path = builder->audience->linted->path;
    bool is_partial = notice->kind == NOTICE_PARTLY_ANALYSED;
    Buffer message = {0};
    if (!text_equal(notice->path, path))
        buffer_format(&builder->arena, &message, "%s: ", path_name(notice->path));
    buffer_format(&builder->arena, &message, "%s analysed: %s", is_partial ? "partly" : "not", notice->cause);
    if (notice->cure)
        buffer_format(&builder->arena, &message, "; try %s", notice->cure);
    json_t *related = json_array();
    Location location = notice->location;
    if (location.source && !text_equal(location.source->path, path)) {
        add_related(builder, related, &message, &(Note){location, "the cause is here"});
        location = (Location){0};
    }
    // An empty range would be hard to see.
    if (location.source && location.begin == location.end && location.end < location.source->size)
        location.end += (uint32_t)strcspn(location.source->text + location.end, "\r\n");
    add_entry(builder, path,
              new_diagnostic(location, is_partial ? LSP_INFORMATION : LSP_WARNING, notice_name(notice->kind),
                             &message, related),
              json_array());
}

// Where the gap shows in the linted document: at its cause, or at the kernel that calls into a header.
static Location place_of_gap(const Builder *builder, const Unchecked *gap)
{
    const char *path = builder->audience->linted->path;
    if (text_equal(gap->location.source->path, path))
        return gap->location;
    return gap->kernel.source && text_equal(gap->kernel.source->path, path) ? gap->kernel : (Location){0};
}

static void add_gap(Builder *builder, const Unchecked *gap)
{
    Location location = place_of_gap(builder, gap);
    if (!location.source)
        return;
    Buffer message = {0};
    buffer_format(&builder->arena, &message, "partly analysed: in '%s', %s", gap->function, gap->reason);
    add_entry(builder, location.source->path,
              new_diagnostic(location, LSP_HINT, notice_name(NOTICE_PARTLY_ANALYSED), &message, json_array()),
              json_array());
}

static json_t *coverage_notice(Builder *builder, const Report *report)
{
    json_t *gaps = json_array();
    vec_each (gap, &report->gaps)
        json_array_append_new(gaps,
                              json_pack("{so so so so}", "range", range_to_json(place_of_gap(builder, gap)),
                                        "function", json_of_text(gap->function), "reason",
                                        json_of_text(gap->reason), "rules", json_of_lost_rules(gap)));
    Coverage coverage = coverage_of(&builder->arena, report);
    return json_pack("{ss si si so}", "uri", builder->audience->linted->uri, "kernels", (int)coverage.kernels,
                     "partialKernels", (int)coverage.partial_kernels, "gaps", gaps);
}

json_t *result_of_report(const Audience *audience, const Report *report)
{
    Builder builder = {audience, .entries = json_array(), .mentions = json_object()};
    vec_each (finding, &report->findings)
        add_finding(&builder, *finding);
    vec_each (notice, &report->notices)
        add_notice(&builder, notice);
    vec_each (gap, &report->gaps)
        add_gap(&builder, gap);
    json_t *coverage = audience->shows_coverage ? coverage_notice(&builder, report) : NULL;
    arena_free(&builder.arena);
    return json_pack("{so so so*}", "entries", builder.entries, "mentions", builder.mentions, "coverage",
                     coverage);
}

json_t *result_of_failure(const Audience *audience, const char *cause)
{
    Notice notice = {.kind = NOTICE_NOT_ANALYSED, .path = audience->linted->path, .cause = cause};
    return result_of_report(audience, &(Report){.notices = {&notice, 1}});
}
