#include "verify/recorder/sources.h"

#include "support/files.h"

// No finding stands in these, and nearly every stack passes through them.
static bool is_library_header(const char *path)
{
    return text_starts_with(path, "/usr/include/") || text_starts_with(path, "/usr/lib/") ||
           text_starts_with(path, "/usr/local/cuda") || strstr(path, "/include/c++/") ||
           strstr(path, "/include/crt/") || strstr(path, "-packages/torch/include/");
}

void sources_shorten(Arena *arena, Recording *recording)
{
    if (!recording->sources.count)
        return;
    const char *folder = path_directory(arena, recording->sources.items[0].path);
    vec_each (source, &recording->sources)
        while (!path_is_within(source->path, folder))
            folder = path_directory(arena, folder);
    vec_each (source, &recording->sources) {
        source->path += strlen(folder);
        source->path += strspn(source->path, "/");
    }
}

static bool is_later(struct timespec a, struct timespec b)
{
    return a.tv_sec != b.tv_sec ? a.tv_sec > b.tv_sec : a.tv_nsec > b.tv_nsec;
}

static void add_includes(SourceTable *table, const char *path, const char *text, struct timespec built)
{
    static const char DIRECTIVE[] = "#include \"";
    Arena *arena = table->arena;
    for (const char *at = text; (at = strstr(at, DIRECTIVE));) {
        at += strlen(DIRECTIVE);
        const char *header =
            path_join(arena, path_directory(arena, path), text_slice(arena, at, strcspn(at, "\"\n")));
        if (is_file(header))
            source_index(table, header, built);
    }
}

static const KnownPath *find_known(const SourceTable *table, const char *path)
{
    vec_each (known, &table->known)
        if (text_equal(known->path, path))
            return known;
    return NULL;
}

static size_t add_source(SourceTable *table, const char *path, struct timespec built)
{
    Arena *arena = table->arena;
    Buffer text;
    struct stat status;
    bool is_readable = !is_library_header(path) && is_file(path) && stat(path, &status) == 0 &&
                       file_read(arena, path, &text);
    size_t index = is_readable ? table->recording->sources.count : NO_SOURCE;
    vec_push(arena, &table->known, (KnownPath){path, index});
    if (is_readable) {
        vec_push(
            arena, &table->recording->sources,
            (RecordedSource){path, source_digest(text.items, text.count), is_later(status.st_mtim, built)});
        add_includes(table, path, buffer_text(&text), built);
    } else if (text_ends_with(path, ".cu") && !is_library_header(path)) {
        table->unreadable = path;
    }
    return index;
}

size_t source_index(SourceTable *table, const char *path, struct timespec built)
{
    const KnownPath *known = find_known(table, path);
    if (known)
        return known->index;
    const char *resolved = path_resolve(table->arena, path);
    known = find_known(table, resolved);
    size_t index = known ? known->index : add_source(table, resolved, built);
    vec_push(table->arena, &table->known, (KnownPath){path, index});
    return index;
}
