#include "report/finding.h"

const char *severity_name(Severity severity)
{
    return severity == SEVERITY_ERROR ? "error" : "warning";
}

bool counts_as_pedantic(const Finding *finding)
{
    return finding->is_pedantic || finding->measured.is_negligible;
}

int compare_locations(Location a, Location b)
{
    int order = strcmp(a.source->path, b.source->path);
    return order ? order : (a.begin > b.begin) - (a.begin < b.begin);
}

static int compare_causes(const Finding *a, const Finding *b)
{
    int order = compare_locations(a->location, b->location);
    return order ? order : strcmp(a->rule, b->rule);
}

// A total order, so that which duplicate survives does not depend on the order of the walks. It is
// one of the highest level.
static int compare_findings(const void *first, const void *second)
{
    const Finding *a = *(const Finding *const *)first;
    const Finding *b = *(const Finding *const *)second;
    int order = compare_causes(a, b);
    if (!order)
        order = (int)b->severity - (int)a->severity;
    if (!order)
        order = counts_as_pedantic(a) - counts_as_pedantic(b);
    if (!order)
        order = (a->measured.cost_ms < b->measured.cost_ms) - (a->measured.cost_ms > b->measured.cost_ms);
    if (!order)
        order = strcmp(a->message, b->message);
    for (size_t i = 0; !order && i < a->notes.count && i < b->notes.count; i++)
        order = compare_locations(a->notes.items[i].location, b->notes.items[i].location);
    return order ? order : (int)a->notes.count - (int)b->notes.count;
}

static bool same_fix(const Finding *a, const Finding *b)
{
    bool same = a->fix.count == b->fix.count;
    for (size_t i = 0; same && i < a->fix.count; i++)
        same = !compare_locations(a->fix.items[i].location, b->fix.items[i].location) &&
               a->fix.items[i].location.end == b->fix.items[i].location.end &&
               text_equal(a->fix.items[i].text, b->fix.items[i].text);
    return same;
}

// The first of the highest level stands for a habit.
static bool repeats_a_habit(const Findings *findings, const Finding *finding)
{
    for (size_t i = 0; finding->is_habit && i < findings->count; i++) {
        const Finding *other = findings->items[i];
        if (!other->is_habit || other->is_pedantic > finding->is_pedantic ||
            !text_equal(other->rule, finding->rule) ||
            !text_equal(other->location.source->path, finding->location.source->path))
            continue;
        if (other->is_pedantic < finding->is_pedantic || other->location.begin < finding->location.begin)
            return true;
    }
    return false;
}

void findings_settle(Findings *findings)
{
    vec_sort(findings, compare_findings);
    size_t kept = 0;
    vec_each (finding, findings) {
        if (repeats_a_habit(findings, *finding))
            continue;
        if (!kept || compare_causes(findings->items[kept - 1], *finding))
            findings->items[kept++] = *finding;
        else if (!same_fix(findings->items[kept - 1], *finding))
            findings->items[kept - 1]->fix.count = 0; // two paths want different repairs
    }
    findings->count = kept;
}

bool findings_coincide(const Finding *a, const Finding *b)
{
    return text_equal(a->rule, b->rule) && !compare_locations(a->location, b->location);
}
