#include "control/selection.h"

#include "control/suppressions.h"
#include "support/spelling.h"

#include <fnmatch.h>
#include <strings.h>

size_t selectable_count(void)
{
    return rule_count() + 1;
}

const Rule *selectable_at(size_t index)
{
    return index < rule_count() ? rule_at(index) : &unused_suppression;
}

size_t selectable_index(const char *name)
{
    for (size_t i = 0; i < selectable_count(); i++)
        if (text_equal(selectable_at(i)->name, name))
            return i;
    return BITSET_END;
}

const char *rule_name_unprefixed(const char *name)
{
    return text_starts_with(name, "cudalint-") ? name + strlen("cudalint-") : name;
}

const char *unknown_rule(Arena *arena, const char *name)
{
    Strings candidates = {0};
    for (size_t i = 0; i < selectable_count(); i++) {
        const char *rule = selectable_at(i)->name;
        vec_push(arena, &candidates, rule);
        if (i < rule_count() && !strchr(rule_name_unprefixed(name), '-'))
            vec_push(arena, &candidates, text_slice(arena, rule, strcspn(rule, "-")));
    }
    return text_format(arena, "unknown rule '%s'; did you mean '%s'?", name,
                       nearest_name(arena, rule_name_unprefixed(name), &candidates));
}

static Selector selector_for(Arena *arena, const char *text)
{
    bool is_all = !strcasecmp(text, "all");
    const char *prefix = text_format(arena, text_ends_with(text, "-") ? "%s*" : "%s-*", text);
    Selector selector = {.specificity = is_all ? 0 : strcspn(text, "*")};
    for (size_t i = 0; i < selectable_count(); i++) {
        const Rule *rule = selectable_at(i);
        bool is_named = is_all || text_equal(rule->name, text);
        if (is_named || !fnmatch(text, rule->name, 0) || !fnmatch(prefix, rule->name, 0)) {
            selector.rules = bitset_with(arena, selector.rules, i);
            if (is_named || !rule->is_opt_in)
                selector.selected = bitset_with(arena, selector.selected, i);
        }
    }
    return selector;
}

const char *parse_selectors(Arena *arena, const char *list, Selectors *selectors)
{
    static const char separators[] = ", \t\r\n";
    while (*(list += strspn(list, separators))) {
        const char *name = text_slice(arena, list, strcspn(list, separators));
        Selector selector = selector_for(arena, rule_name_unprefixed(name));
        if (bitset_is_empty(selector.rules))
            return unknown_rule(arena, name);
        vec_push(arena, selectors, selector);
        list += strlen(name);
    }
    return NULL;
}

Bitset default_rules(Arena *arena)
{
    return selector_for(arena, "*").selected;
}

// One more than the specificity of the most specific selector that covers the rule; 0 if none does.
static size_t strength(const Selectors *selectors, size_t rule, bool is_selecting)
{
    size_t strongest = 0;
    vec_each (selector, selectors)
        if (bitset_has(is_selecting ? selector->selected : selector->rules, rule) &&
            selector->specificity >= strongest)
            strongest = selector->specificity + 1;
    return strongest;
}

Bitset selection_apply(Arena *arena, const Selection *selection, Bitset before)
{
    Bitset rules = {0};
    for (size_t i = 0; i < selectable_count(); i++) {
        size_t on = strength(&selection->on, i, true);
        size_t off = strength(&selection->off, i, false);
        if (on > off || (!off && !selection->replaces && bitset_has(before, i)))
            rules = bitset_with(arena, rules, i);
    }
    return rules;
}
