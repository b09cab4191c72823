#include "driver/unit_cache.h"

#define UNITS "units"

UnitCache unit_cache_open(const Project *project, const Frontend *frontend, const Settings *settings)
{
    Writer context = {project->arena};
    write_text(&context, frontend_version(project->arena, frontend));
    write_number(&context, (uint64_t)settings->max_depth);
    write_number(&context, (uint64_t)settings->max_memory);
    write_number(&context, (uint64_t)settings->timeout);
    return (UnitCache){project, frontend, writer_hash(&context)};
}

static uint64_t key_of(Arena *arena, const UnitCache *cache, const Input *input)
{
    Writer key = {arena};
    write_number(&key, cache->context);
    write_text(&key, input->file->path);
    write_number(&key, input->file->outline.contents);
    write_strings(&key, &input->build.flags);
    return writer_hash(&key);
}

// The key, and the present state of each file that the unit was made from.
static uint64_t identity_of(Arena *arena, const UnitCache *cache, uint64_t key, const Unit *unit)
{
    Writer identity = {arena};
    write_number(&identity, key);
    for (uint32_t i = UNIT_MAIN_FILE; i < unit->files.count; i++) {
        const char *path = unit_file_path(unit, i);
        write_text(&identity, path);
        if (unit->files.items[i].is_library)
            write_stamp_of(&identity, path);
        else
            write_number(&identity, project_contents(cache->project, path));
    }
    return writer_hash(&identity);
}

bool unit_cache_get(Arena *arena, const UnitCache *cache, Input *input)
{
    Arena scratch = {0};
    uint64_t key = key_of(&scratch, cache, input);
    Reader entry;
    if (cache_read(arena, cache->project->cache, UNITS, key, &entry)) {
        uint64_t identity = read_number(&entry);
        const Unit *unit = unit_deserialise(arena, entry.at, entry.left);
        ParseJob job = {input->file->path, input->build.flags};
        if (unit && identity == identity_of(&scratch, cache, key, unit) &&
            frontend_includes_unchanged(&scratch, cache->frontend, &job, unit)) {
            input->unit = unit;
            input->identity = identity;
        }
    }
    arena_free(&scratch);
    return input->unit;
}

// An editor's buffer changes with every key, and a file saved during the run may not be what was parsed.
static bool is_worth_keeping(const Project *project, const Unit *unit)
{
    for (uint32_t i = UNIT_MAIN_FILE; i < unit->files.count; i++) {
        const char *path = unit_file_path(unit, i);
        struct stat status;
        if (stat(path, &status) == 0 && !cache_predates_run(project->cache, &status))
            return false;
        vec_each (unsaved, &project->sources->unsaved)
            if (text_equal((*unsaved)->path, path))
                return false;
    }
    return true;
}

void unit_cache_put(const UnitCache *cache, Input *input, const Buffer *bytes)
{
    if (!cache->project->cache->is_writable)
        return;
    Arena scratch = {0};
    uint64_t key = key_of(&scratch, cache, input);
    uint64_t identity = identity_of(&scratch, cache, key, input->unit);
    if (is_worth_keeping(cache->project, input->unit)) {
        Writer entry = {&scratch};
        write_number(&entry, identity);
        buffer_append(&scratch, &entry.bytes, bytes->items, bytes->count);
        cache_write(cache->project->cache, UNITS, key, &entry.bytes);
        input->identity = identity;
    }
    arena_free(&scratch);
}
