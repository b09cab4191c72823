#include "control/pattern.h"

#include "support/files.h"
#include "support/glob.h"

Pattern pattern_parse(Arena *arena, const char *base, const char *text)
{
    Pattern pattern = {base, .is_negated = *text == '!'};
    char *path = text_copy(arena, text + pattern.is_negated);
    for (char *backslash = path; (backslash = strchr(backslash, '\\'));)
        *backslash = '/';
    const char *slash = strchr(path, '/');
    pattern.is_anchored = slash && slash[1];
    pattern.is_directory = text_ends_with(path, "/");
    // A leading slash means the base, as in .gitignore, unless the pattern spells the base out.
    const char *relative = path_relative(path, base);
    relative += strspn(relative, "/");
    Strings segments = text_split(arena, relative, '/');
    vec_each (segment, &segments) {
        pattern.is_anchored |= text_among(*segment, ". ..");
        if (text_equal(*segment, "..") && !pattern.segments.count)
            pattern.base = path_directory(arena, pattern.base);
        else if (!text_equal(*segment, "."))
            vec_push(arena, &pattern.segments, *segment);
    }
    if (*relative && !strpbrk(relative, "*?"))
        pattern.target = path_resolve(arena, path_join(arena, base, relative));
    return pattern;
}

static bool pattern_matches(const Pattern *pattern, const char *path)
{
    if (path_is_within(pattern->base, path))
        return false;
    bool matches = pattern->target && text_equal(pattern->target, path);
    if (!pattern->is_anchored)
        matches |= glob_matches(&pattern->segments, path_name(path));
    else if (path_is_within(path, pattern->base))
        matches |=
            !pattern->segments.count || glob_matches(&pattern->segments, path_relative(path, pattern->base));
    return matches && (!pattern->is_directory || is_directory(path));
}

bool patterns_match(const Patterns *patterns, const char *path)
{
    for (size_t i = patterns->count; i-- > 0;)
        if (pattern_matches(&patterns->items[i], path))
            return !patterns->items[i].is_negated;
    return false;
}

bool patterns_cover(Arena *arena, const Patterns *patterns, const char *path)
{
    const char *parent = path_directory(arena, path);
    return !text_equal(parent, path) &&
           (patterns_match(patterns, path) || patterns_cover(arena, patterns, parent));
}
