#include "report/format.h"

#include "support/files.h"
#include "support/unicode.h"

static bool is_in_own_file(const Notice *notice)
{
    return notice->location.source && text_equal(notice->location.source->path, notice->path);
}

const char *notice_message(const Printer *printer, const Notice *notice)
{
    Arena *arena = printer->arena;
    Buffer message = {0};
    buffer_format(arena, &message, "%s analysed: %s",
                  notice->kind == NOTICE_PARTLY_ANALYSED ? "partly" : "not", notice->cause);
    const Source *source = notice->location.source;
    if (source)
        buffer_format(arena, &message, " (line %u%s%s)", source_position(source, notice->location.begin).line,
                      is_in_own_file(notice) ? "" : " of ",
                      is_in_own_file(notice) ? "" : path_relative(source->path, printer->directory));
    if (notice->cure)
        buffer_format(arena, &message, "; try %s", notice->cure);
    return message.items;
}

const char *notice_name(NoticeKind kind)
{
    return kind == NOTICE_PARTLY_ANALYSED ? "partly-analysed" : "not-analysed";
}

static bool lost_family(const RuleHelps *rules, const Unchecked *gap, const char *prefix)
{
    vec_each (rule, rules)
        if (text_starts_with(rule->name, prefix) && !rule->is_opt_in &&
            !strings_contain(&gap->rules, rule->name))
            return false;
    return rules->count;
}

const char *gap_cause(Arena *arena, const RuleHelps *rules, const Unchecked *gap)
{
    Buffer text = {0};
    buffer_format(arena, &text, "in '%s', %s; not checked:", gap->function, gap->reason);
    Strings told = {0};
    vec_each (rule, &gap->rules) {
        const char *family = text_slice(arena, *rule, strcspn(*rule, "-"));
        const char *name = lost_family(rules, gap, text_format(arena, "%s-", family)) ? family : *rule;
        if (!strings_contain(&told, name)) {
            buffer_format(arena, &text, "%s %s", told.count ? "," : "", name);
            vec_push(arena, &told, name);
        }
    }
    return text.items;
}

json_t *json_of_lost_rules(const Unchecked *gap)
{
    json_t *rules = json_array();
    vec_each (rule, &gap->rules)
        json_array_append_new(rules, json_string(*rule));
    return rules;
}

Notices notices_and_gaps(const Printer *printer, const Report *report)
{
    Notices notices = {0};
    vec_each (notice, &report->notices)
        vec_push(printer->arena, &notices, *notice);
    vec_each (gap, &report->gaps)
        vec_push(printer->arena, &notices,
                 (Notice){NOTICE_PARTLY_ANALYSED, gap->location.source->path,
                          gap_cause(printer->arena, &printer->rules, gap), .location = gap->location});
    return notices;
}

Position notice_position(const Notice *notice)
{
    return is_in_own_file(notice) ? source_position(notice->location.source, notice->location.begin)
                                  : (Position){1, 1};
}

const char *finding_in_full(const Printer *printer, const Finding *finding)
{
    Arena *arena = printer->arena;
    Buffer text = {0};
    buffer_format(arena, &text, "%s", text_printable(arena, finding->message));
    if (finding->measured.text)
        buffer_format(arena, &text, "\nmeasured: %s", text_printable(arena, finding->measured.text));
    vec_each (note, &finding->notes) {
        const Source *source = note->location.source;
        buffer_format(
            arena, &text, "\n%s:%u: %s", text_printable(arena, path_relative(source->path, printer->root)),
            source_position(source, note->location.begin).line, text_printable(arena, note->message));
    }
    if (finding->help)
        buffer_format(arena, &text, "\nhelp: %s", text_printable(arena, finding->help));
    return text.items;
}

Position position_in_utf16(const Source *source, uint32_t offset)
{
    Position position = source_position(source, offset);
    uint32_t at = offset + 1 - position.column;
    for (position.column = 1; at < offset;) {
        Character c = character_at(source->written + at);
        position.column += c.code > UINT16_MAX ? 2 : 1;
        at += c.size;
    }
    return position;
}

// In ASCII, so that no character of a source can act on a terminal that shows the document.
void print_document(const Printer *printer, json_t *document)
{
    json_dumpf(document, printer->out, JSON_INDENT(2) | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(9));
    fputc('\n', printer->out);
    json_decref(document);
}
