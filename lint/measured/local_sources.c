// The recording may come from another machine or checkout. So its sources are found by their contents: a
// linted file that equals a recorded one shows where the others lie.
#include "measured/join.h"

#include "support/files.h"

// Recorded paths that begin with `recorded` begin with `local` here.
typedef struct {
    const char *recorded;
    const char *local;
    size_t common; // the length of the end that the two paths share
} Mapping;

static Mapping mapping_between(Arena *arena, const char *recorded, const char *local)
{
    size_t recorded_size = strlen(recorded);
    size_t local_size = strlen(local);
    size_t common = 0;
    for (size_t size = 1; size <= recorded_size && size < local_size &&
                          recorded[recorded_size - size] == local[local_size - size];
         size++)
        if (local[local_size - size - 1] == '/' &&
            (size == recorded_size || recorded[recorded_size - size - 1] == '/'))
            common = size;
    return (Mapping){text_slice(arena, recorded, recorded_size - common),
                     text_slice(arena, local, local_size - common), common};
}

// NULL if it is not here.
static const Source *local_source(Arena *arena, Sources *sources, Mapping mapping,
                                  const RecordedSource *recorded)
{
    if (!text_starts_with(recorded->path, mapping.recorded))
        return NULL;
    const char *path = text_format(arena, "%s%s", mapping.local, recorded->path + strlen(mapping.recorded));
    return is_file(path) ? sources_get(sources, path_resolve(arena, path)) : NULL;
}

static bool is_unchanged(const Source *source, const RecordedSource *recorded)
{
    return source && source_digest(source->written, source->size) == recorded->digest;
}

static size_t count_unchanged(const Join *join, Sources *sources, Mapping mapping)
{
    size_t count = 0;
    vec_each (recorded, &join->recording->sources)
        count += is_unchanged(local_source(join->arena, sources, mapping, recorded), recorded);
    return count;
}

// Of the mappings that a linted file's name suggests, the one under which most sources are unchanged. It has
// no `local` if no name is shared.
static Mapping best_mapping(const Join *join, Sources *sources, const Strings *linted)
{
    Mapping best = {0};
    size_t most = 0;
    Map tried = {0};
    vec_each (recorded, &join->recording->sources) {
        vec_each (path, linted) {
            if (!text_equal(path_name(*path), path_name(recorded->path)))
                continue;
            Mapping mapping = mapping_between(join->arena, recorded->path, *path);
            if (!map_add_text(join->arena, &tried,
                              text_format(join->arena, "%s\n%s", mapping.recorded, mapping.local)))
                continue;
            size_t count = count_unchanged(join, sources, mapping);
            if (count > most || (count == most && mapping.common > best.common)) {
                best = mapping;
                most = count;
            }
        }
    }
    return best;
}

// One changed file spoils every figure: a timer's depends on the kernels that it times, and a share on them
// all.
const char *find_local_sources(Join *join, Sources *sources, const Strings *linted)
{
    const Recording *recording = join->recording;
    join->paths = arena_array(join->arena, const char *, recording->sources.count);
    Mapping mapping = best_mapping(join, sources, linted);
    for (size_t i = 0; mapping.local && i < recording->sources.count; i++) {
        const RecordedSource *recorded = &recording->sources.items[i];
        const Source *source = local_source(join->arena, sources, mapping, recorded);
        if (source && !is_unchanged(source, recorded))
            return text_format(join->arena, "%s has changed since the recording", recorded->path);
        if (source && recorded->is_newer)
            return text_format(join->arena, "%s was changed after the recorded program was built",
                               recorded->path);
        join->paths[i] = source ? source->path : NULL;
    }
    return NULL;
}
