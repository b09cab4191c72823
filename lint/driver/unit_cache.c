#include "driver/unit_cache.h"

#include "support/files.h"

#include <inttypes.h>

#define FRONTEND_VERSION "placeholder"

static void append_contents(Arena *arena, Buffer *key, Sources *sources, const char *path)
{
    const Source *source = sources_get(sources, path);
    buffer_format(arena, key, "%s %" PRIx64 "\n", path, source ? hash_bytes(source->text, source->size) : 0);
}

static const char *entry_path(Arena *arena, const Frontend *frontend, Sources *sources, const ParseJob *job)
{
    Buffer key = {0};
    buffer_format(arena, &key, "%s\n%s\n", FRONTEND_VERSION, frontend->toolkit ? frontend->toolkit : "");
    append_contents(arena, &key, sources, job->path);
    vec_each (flag, &job->flags)
        buffer_append(arena, &key, *flag, strlen(*flag) + 1);
    return text_format(arena, "%s/units/%016" PRIx64, frontend->cache_directory,
                       hash_bytes(key.items, key.count));
}

static uint64_t fingerprint(Arena *arena, Sources *sources, const Unit *unit)
{
    Buffer inputs = {0};
    for (uint32_t i = UNIT_MAIN_FILE; i < unit->files.count; i++)
        if (!unit->files.items[i].is_library)
            append_contents(arena, &inputs, sources, unit_file_path(unit, i));
    return hash_bytes(inputs.items, inputs.count);
}

const Unit *unit_cache_get(Arena *arena, const Frontend *frontend, Sources *sources, const ParseJob *job)
{
    Buffer entry;
    uint64_t stored;
    if (!frontend->cache_directory || !file_read(arena, entry_path(arena, frontend, sources, job), &entry) ||
        entry.count < sizeof stored)
        return NULL;
    memcpy(&stored, entry.items, sizeof stored);
    const Unit *unit = unit_deserialise(arena, entry.items + sizeof stored, entry.count - sizeof stored);
    return unit && fingerprint(arena, sources, unit) == stored ? unit : NULL;
}

void unit_cache_put(Arena *arena, const Frontend *frontend, Sources *sources, const ParseJob *job,
                    const Unit *unit)
{
    if (!frontend->cache_directory)
        return;
    const char *path = entry_path(arena, frontend, sources, job);
    uint64_t inputs = fingerprint(arena, sources, unit);
    Buffer entry = {0};
    buffer_append(arena, &entry, &inputs, sizeof inputs);
    unit_serialise(arena, unit, &entry);
    if (make_directories(arena, path_directory(arena, path)))
        file_replace(arena, path, entry.items, entry.count);
}
