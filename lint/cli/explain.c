#include "cli/explain.h"

#include "cli/terminal.h"
#include "rules/impact.h"

#include <ctype.h>

static RuleHelp help_for(Arena *arena, const Rule *rule)
{
    Buffer text = {0};
    Buffer markdown = {0};
    buffer_format(arena, &text, "%s\n", rule->explanation);
    buffer_format(arena, &markdown, "%s\n", rule->explanation);
    const Impact *impact = impact_of(rule->name);
    if (impact) {
        buffer_format(arena, &markdown, "\n**Measured impact.** %s\n\n```diff\n%s```\n", impact->sentence,
                      impact->example);
        buffer_format(arena, &text, "\nMeasured impact: %s\n\nExample (- the fault, + the repair):\n\n",
                      impact->sentence);
        Strings lines = text_split(arena, impact->example, '\n');
        vec_each (line, &lines)
            buffer_format(arena, &text, "  %s\n", *line);
    }
    const char *summary =
        text_format(arena, "%c%s.", toupper((unsigned char)*rule->summary), rule->summary + 1);
    return (RuleHelp){rule->name, rule->severity, summary, text.items, markdown.items, rule->is_opt_in};
}

RuleHelps help_for_all_rules(Arena *arena)
{
    RuleHelps helps = {0};
    for (size_t i = 0; i < selectable_count(); i++)
        vec_push(arena, &helps, help_for(arena, selectable_at(i)));
    return helps;
}

int list_rules(void)
{
    size_t width = 0;
    for (size_t i = 0; i < rule_count(); i++)
        width = strlen(rule_at(i)->name) > width ? strlen(rule_at(i)->name) : width;
    for (size_t i = 0; i < rule_count(); i++) {
        const Rule *rule = rule_at(i);
        printf("%-*s  %-7s  %s%s\n", (int)width, rule->name, severity_name(rule->severity), rule->summary,
               rule->is_opt_in ? " (opt-in)" : "");
    }
    return EXIT_CLEAN;
}

static void explain(Arena *arena, const Rule *rule)
{
    RuleHelp help = help_for(arena, rule);
    print_wrapped(stdout,
                  text_format(arena, "%s (%s%s)\n\n%s\n\n%s", rule->name, severity_name(rule->severity),
                              rule->is_opt_in ? ", opt-in" : "", help.summary, help.text));
    printf("\nTo silence one finding: // NOLINT(cudalint-%s)\n", rule->name);
}

int explain_rules(Arena *arena, const Strings *names)
{
    Selectors selectors = {0};
    vec_each (name, names) {
        // A name may be pasted from a finding, brackets and all.
        const char *bare = *name + strspn(*name, "[");
        const char *error = parse_selectors(arena, text_slice(arena, bare, strcspn(bare, "]")), &selectors);
        if (error)
            return fail("%s", error);
    }
    if (!selectors.count)
        return fail("explain needs a rule's name; 'cudalint rules' lists them");
    const char *separator = "";
    vec_each (selector, &selectors) {
        for (size_t i = 0; i < selectable_count(); i++) {
            if (bitset_has(selector->rules, i)) {
                fputs(separator, stdout);
                explain(arena, selectable_at(i));
                separator = "\n\n";
            }
        }
    }
    return EXIT_CLEAN;
}
