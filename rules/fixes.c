// Turning a rule's repair into edits of the source.
#include "rules/rule.h"

static Location editable(const Check *check, Site site)
{
    return site.node && !(site.node->flags & NODE_IN_MACRO) ? location_of(check, site) : (Location){0};
}

bool fix_by_replacing(Check *check, Finding *finding, Site site, const char *text)
{
    Location location = editable(check, site);
    if (!location.source || !text)
        return false;
    vec_push(check->arena, &finding->fix, (Edit){location, text_copy(check->arena, text)});
    return true;
}

bool fix_by_inserting_before(Check *check, Finding *finding, Place place, const char *statement)
{
    Location location = editable(check, (Site){place.site.unit, place.statement});
    if (!location.source || !statement || (place.statement->flags & NODE_UNBRACED))
        return false;
    size_t length;
    const char *line =
        source_line(location.source, source_position(location.source, location.begin).line, &length);
    location.end = location.begin;
    vec_push(
        check->arena, &finding->fix,
        (Edit){location, text_format(check->arena, "%s\n%.*s", statement, (int)strspn(line, " \t"), line)});
    return true;
}
