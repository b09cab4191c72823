#include "driver/discover.h"

#include "support/files.h"

#include <errno.h>

typedef struct {
    Arena *arena;
    Sources *sources;
    Report *report;
    Map seen;
    Strings files;
} Discovery;

static void add_unreadable(Discovery *discovery, const char *path)
{
    vec_push(discovery->arena, &discovery->report->notices,
             (Notice){NOTICE_NOT_ANALYSED, path, .cause = text_copy(discovery->arena, strerror(errno))});
}

static bool has_cuda_sources(const Strings *names)
{
    vec_each (name, names)
        if (text_equal(path_extension(*name), ".cu"))
            return true;
    return false;
}

static bool is_wanted(Discovery *discovery, const char *path, bool beside_cuda)
{
    const char *extension = path_extension(path);
    if (!text_among(extension, ".c .cc .cpp .cxx"))
        return text_among(extension, ".cu .cuh");
    const Source *source = sources_get(discovery->sources, path);
    return beside_cuda || (source && strstr(source->text, "cuda"));
}

static void visit_directory(Discovery *discovery, const char *directory)
{
    Strings names;
    if (!list_directory(discovery->arena, directory, &names))
        add_unreadable(discovery, directory);
    bool beside_cuda = has_cuda_sources(&names);
    vec_each (name, &names) {
        const char *path = path_resolve(discovery->arena, path_join(discovery->arena, directory, *name));
        bool descends = is_directory(path);
        if (**name == '.' || (!descends && !is_wanted(discovery, path, beside_cuda)) ||
            !map_add_text(discovery->arena, &discovery->seen, path))
            continue;
        if (descends)
            visit_directory(discovery, path);
        else
            vec_push(discovery->arena, &discovery->files, path);
    }
}

Strings discover_files(Arena *arena, Sources *sources, const Strings *paths, Report *report)
{
    Discovery discovery = {.arena = arena, .sources = sources, .report = report};
    vec_each (named, paths) {
        const char *path = path_resolve(arena, *named);
        if (!map_add_text(arena, &discovery.seen, path))
            continue;
        if (is_directory(path))
            visit_directory(&discovery, path);
        else if (sources_get(sources, path))
            vec_push(arena, &discovery.files, path);
        else
            add_unreadable(&discovery, path);
    }
    strings_sort(&discovery.files);
    return discovery.files;
}
