#include "check/check.h"

#include "check/measurable.h"

#include <ctype.h>

static Location location_in(const Check *check, const Unit *unit, Span span)
{
    if (!span.file || unit->files.items[span.file].is_library)
        return (Location){0};
    const Source *source = sources_get(check->sources, unit_file_path(unit, span.file));
    return source && span.end <= source->size ? (Location){source, span.begin, span.end} : (Location){0};
}

Location location_of(const Check *check, Site site)
{
    return site.node ? location_in(check, site.unit, site.node->span) : (Location){0};
}

Location location_of_function(const Check *check, Callee callee)
{
    return location_in(check, callee.unit, callee.function->span);
}

Finding *report(Check *check, Site site, const char *format, ...)
{
    Finding *finding = arena_new(
        check->arena, Finding, check->rule->name, check->rule->severity, .location = location_of(check, site),
        .origin = location_of(check, check->event->place.site), .measurable = measurable_of(check));
    va_list arguments;
    va_start(arguments, format);
    finding->message = text_vformat(check->arena, format, arguments);
    va_end(arguments);
    if (finding->location.source)
        vec_push(check->arena, check->findings, finding);
    return finding;
}

void add_note(Check *check, Finding *finding, Site site, const char *format, ...)
{
    Location location = location_of(check, site);
    if (!location.source)
        return;
    va_list arguments;
    va_start(arguments, format);
    vec_push(check->arena, &finding->notes, (Note){location, text_vformat(check->arena, format, arguments)});
    va_end(arguments);
}

void set_help(Check *check, Finding *finding, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    finding->help = text_vformat(check->arena, format, arguments);
    va_end(arguments);
}

void make_pedantic(Finding *finding)
{
    finding->severity = SEVERITY_WARNING;
    finding->is_pedantic = true;
}

void make_undecided(Finding *finding)
{
    finding->is_undecided = true;
}

const char *source_text(const Check *check, Site site)
{
    enum {
        LONGEST = 80,
    };
    Location location = location_of(check, site);
    if (!location.source || location.begin == location.end)
        return NULL;
    Buffer text = {0};
    bool is_name = true;
    for (uint32_t at = location.begin; at < location.end; at++) {
        unsigned char c = (unsigned char)location.source->text[at];
        is_name = is_name && (isalnum(c) || c == '_');
        if (!isspace(c) || (text.count && vec_last(&text) != ' '))
            buffer_append(check->scratch, &text, isspace(c) ? " " : location.source->text + at, 1);
    }
    // A constant that a macro names is best shown by that name.
    bool is_faithful = !(site.node->flags & NODE_IN_MACRO) || (is_name && !site.node->child_count);
    return is_faithful && text.count <= LONGEST ? buffer_text(&text) : NULL;
}
