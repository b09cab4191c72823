#include "project/ignore.h"

#include "support/files.h"
#include "support/glob.h"

struct IgnoreRule {
    const IgnoreRule *earlier;
    const char *directory;
    Strings components;
    bool is_anchored;
    bool is_negated;
    bool is_for_directories;
};

static const IgnoreRule *parse_line(Arena *arena, const IgnoreRule *rules, const char *directory,
                                    const char *line)
{
    IgnoreRule rule = {rules, directory, .is_negated = *line == '!'};
    const char *pattern = line + rule.is_negated;
    size_t length = strcspn(pattern, "\r");
    while (length && pattern[length - 1] == ' ' && (length < 2 || pattern[length - 2] != '\\'))
        length--;
    rule.is_for_directories = length && pattern[length - 1] == '/';
    pattern = text_slice(arena, pattern, length - rule.is_for_directories);
    rule.is_anchored = strchr(pattern, '/');
    rule.components = text_split(arena, pattern, '/');
    return *line == '#' || !rule.components.count ? rules : arena_copy(arena, &rule, sizeof rule);
}

const IgnoreRule *ignore_parse(Arena *arena, const IgnoreRule *rules, const char *directory, const char *text)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    if (text_starts_with(text, byte_order_mark))
        text += strlen(byte_order_mark);
    Strings lines = text_split(arena, text, '\n');
    vec_each (line, &lines)
        rules = parse_line(arena, rules, directory, *line);
    return rules;
}

bool is_ignored(const IgnoreRule *rules, const char *path, bool is_directory)
{
    const char *name = path_name(path);
    for (const IgnoreRule *rule = rules; rule; rule = rule->earlier) {
        if (rule->is_for_directories && !is_directory)
            continue;
        if (glob_matches(&rule->components, rule->is_anchored ? path_relative(path, rule->directory) : name))
            return !rule->is_negated;
    }
    return false;
}
