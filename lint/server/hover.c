#include "server/hover.h"

#include "control/selection.h"
#include "rules/impact.h"
#include "support/unicode.h"

// NULL for a notice.
static const Rule *rule_of(json_t *diagnostic)
{
    size_t index = selectable_index(json_string_value(json_at(diagnostic, "code")));
    return index == BITSET_END ? NULL : selectable_at(index);
}

static void describe(Arena *arena, Buffer *text, const Rule *rule)
{
    buffer_format(arena, text, "%s**%s**: %s\n\n", text->count ? "\n\n---\n\n" : "", rule->name,
                  rule->summary);
    const Impact *impact = impact_of(rule->name);
    if (impact)
        buffer_format(arena, text, "**Measured impact.** %s\n\n", impact->sentence);
    buffer_format(arena, text, "%s", rule->explanation);
}

json_t *hover_at(json_t *entries, TextPoint point)
{
    Arena arena = {0};
    Buffer text = {0};
    Map described = {0};
    json_t *shown_range = NULL;
    size_t index;
    json_t *entry;
    json_array_foreach (entries, index, entry) {
        const Rule *rule = rule_of(json_at(entry, "diagnostic"));
        json_t *place = json_at(entry, "diagnostic.range");
        TextRange range;
        if (rule && range_from_json(place, &range) && range_contains(range, point) &&
            map_add_text(&arena, &described, rule->name)) {
            describe(&arena, &text, rule);
            shown_range = place;
        }
    }
    json_t *hover = shown_range ? json_pack("{s{ss so} sO}", "contents", "kind", "markdown", "value",
                                            json_of_text(text.items), "range", shown_range)
                                : NULL;
    arena_free(&arena);
    return hover;
}
