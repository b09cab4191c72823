#include "support/glob.h"

#include <fnmatch.h>
#include <limits.h>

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
    return text_equal(pattern, name) || fnmatch(pattern, name, 0) == 0;
}

// Only the latest `**` is ever retried, which is enough and keeps the match from taking exponential time.
bool glob_matches(const Strings *components, const char *path)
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
