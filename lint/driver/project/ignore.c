#include "driver/project/ignore.h"

#include "support/files.h"

#include <fnmatch.h>
#include <limits.h>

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

static const char *after_component(const char *path)
{
    const char *end = path + strcspn(path, "/");
    return end + (*end == '/');
}

static bool component_matches(const char *pattern, const char *path)
{
    char name[NAME_MAX + 1] = {0};
    size_t length = strcspn(path, "/");
    memcpy(name, path, length < NAME_MAX ? length : NAME_MAX);
    return fnmatch(pattern, name, 0) == 0;
}

// `**` stands for any number of components, and for at least one at the end. Only the latest `**`
// is ever retried, which is enough and keeps the match from taking exponential time.
static bool path_matches(const Strings *components, const char *path)
{
    size_t next = 0;
    size_t retry_next = 0;
    const char *retry_path = NULL;
    while (*path) {
        if (next < components->count && text_equal(components->items[next], "**")) {
            retry_next = ++next;
            retry_path = path;
        } else if (next < components->count && component_matches(components->items[next], path)) {
            next++;
            path = after_component(path);
        } else if (retry_path) {
            next = retry_next;
            path = retry_path = after_component(retry_path);
        } else {
            return false;
        }
    }
    return next == components->count;
}

bool is_ignored(const IgnoreRule *rules, const char *path, bool is_directory)
{
    const char *name = path_name(path);
    for (const IgnoreRule *rule = rules; rule; rule = rule->earlier) {
        if (rule->is_for_directories && !is_directory)
            continue;
        if (rule->is_anchored ? path_matches(&rule->components, path_relative(path, rule->directory))
                              : fnmatch(rule->components.items[0], name, 0) == 0)
            return !rule->is_negated;
    }
    return false;
}
