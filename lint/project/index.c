#include "project/project.h"
#include "support/files.h"
#include "support/parallel.h"

#define OUTLINES "outlines"

enum {
    MOST_ENTRIES = 30000, // of directories, listed on behalf of one file
    BYTES_FOR_A_THREAD = 32 << 10,
};

typedef struct {
    const char *path;
    uint64_t stamp;
    Outline outline;
} StampedOutline;

// The files of a directory that the cache has no outline of.
typedef struct {
    size_t max_file_megabytes;
    VEC(StampedOutline *) files;
    size_t bytes;
} Unscanned;

static uint64_t contents_of(const Source *source)
{
    return source ? hash_bytes(source->text, source->size) : 0;
}

static Outline outline_of(Arena *arena, const Source *source)
{
    Outline outline = source ? outline_scan(arena, source->text) : (Outline){0};
    outline.contents = contents_of(source);
    return outline;
}

// Most texts are never needed again, so they are not kept.
static void scan_saved_file(void *context, size_t index, Arena *arena)
{
    const Unscanned *unscanned = context;
    StampedOutline *file = unscanned->files.items[index];
    Arena scratch = {0};
    Sources sources = {&scratch, .max_file_megabytes = unscanned->max_file_megabytes};
    file->outline = outline_of(arena, sources_get(&sources, file->path));
    arena_free(&scratch);
}

static void scan_saved_files(const Project *project, Unscanned *unscanned)
{
    size_t threads = unscanned->bytes / BYTES_FOR_A_THREAD;
    threads = threads < unscanned->files.count ? threads : unscanned->files.count;
    run_in_parallel(project->arena, threads < project->jobs ? threads : project->jobs, unscanned->files.count,
                    scan_saved_file, unscanned);
}

static void note_main(Project *project, const char *path)
{
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/'))
        map_add(project->arena, &project->with_main, path, (size_t)(slash - path));
}

static void add_file(Project *project, const char *path, Outline outline)
{
    Arena *arena = project->arena;
    MapValue *slot = map_slot_text(arena, &project->by_path, path);
    if (slot->pointer)
        return;
    vec_each (unsaved, &project->sources->unsaved)
        if (text_equal((*unsaved)->path, path))
            outline = outline_of(arena, *unsaved);
    ProjectFile *file = slot->pointer =
        arena_new(arena, ProjectFile, path, path_directory(arena, path), file_kind(path), outline);
    vec_push(arena, &project->files, file);
    MapValue *namesakes = map_slot_text(arena, &project->by_name, path_name(path));
    if (!namesakes->pointer)
        namesakes->pointer = arena_array(arena, Strings, 1);
    vec_push(arena, (Strings *)namesakes->pointer, path);
    if (has_main(file))
        note_main(project, path);
}

// 0 if the file's outline must not be kept.
static uint64_t stamp_of_file(const Project *project, Arena *arena, const char *path,
                              const struct stat *status)
{
    Writer stamp = {arena};
    write_number(&stamp, project->sources->max_file_megabytes);
    write_text(&stamp, path);
    write_stamp(&stamp, status);
    return cache_predates_run(project->cache, status) ? writer_hash(&stamp) : 0;
}

// By their stamps.
static Map read_outlines(const Project *project, Arena *scratch, uint64_t key)
{
    Map outlines = {0};
    Reader entry;
    if (!cache_read(project->arena, project->cache, OUTLINES, key, &entry))
        return outlines;
    for (size_t count = read_count(&entry); count; count--) {
        uint64_t stamp = read_number(&entry);
        Outline outline = outline_read(project->arena, &entry);
        if (stamp && !entry.failed)
            map_slot(scratch, &outlines, &stamp, sizeof stamp)->constant =
                arena_copy(scratch, &outline, sizeof outline);
    }
    return outlines;
}

static void write_outlines(const Project *project, Arena *scratch, uint64_t key,
                           const StampedOutline *outlines, size_t count)
{
    Writer entry = {scratch};
    write_number(&entry, count);
    for (size_t i = 0; i < count; i++) {
        write_number(&entry, outlines[i].stamp);
        outline_write(&entry, &outlines[i].outline);
    }
    cache_write(project->cache, OUTLINES, key, &entry.bytes);
}

static Directory *index_directory(Project *project, const char *path)
{
    Directory *directory = tree_list(project->tree, path);
    const Strings *files = &directory->files;
    if (directory->is_indexed || !files->count)
        return directory;
    directory->is_indexed = true;
    Arena scratch = {0};
    uint64_t key = hash_bytes(path, strlen(path)) ^ project->cache->executable;
    Map kept = read_outlines(project, &scratch, key);
    const struct stat *statuses = file_statuses(&scratch, files);
    StampedOutline *outlines = arena_array(&scratch, StampedOutline, files->count);
    Unscanned unscanned = {project->sources->max_file_megabytes};
    bool has_news = false;
    for (size_t i = 0; i < files->count; i++) {
        uint64_t stamp = stamp_of_file(project, &scratch, files->items[i], &statuses[i]);
        const Outline *known = map_get(&kept, &stamp, sizeof stamp).constant;
        outlines[i] = (StampedOutline){files->items[i], stamp, known ? *known : (Outline){0}};
        if (known)
            continue;
        has_news |= stamp != 0;
        vec_push(&scratch, &unscanned.files, &outlines[i]);
        unscanned.bytes += (size_t)statuses[i].st_size;
    }
    scan_saved_files(project, &unscanned);
    for (size_t i = 0; i < files->count; i++)
        add_file(project, outlines[i].path, outlines[i].outline);
    if (has_news)
        write_outlines(project, &scratch, key, outlines, files->count);
    arena_free(&scratch);
    return directory;
}

// Returns false when `budget` runs out first.
static bool index_below(Project *project, const char *path, long *budget)
{
    Directory *directory = tree_list(project->tree, path);
    if (directory->is_indexed_throughout || directory->is_environment)
        return true;
    *budget -= (long)(directory->names.count + directory->folders.count);
    if (*budget < 0)
        return false;
    index_directory(project, path);
    vec_each (inner, &directory->subdirectories)
        if (!index_below(project, *inner, budget))
            return false;
    directory->is_indexed_throughout = true;
    return true;
}

void project_cover(Project *project, const char *directory)
{
    Directory *start = index_directory(project, directory);
    if (start->is_covered)
        return;
    start->is_covered = true;
    if (is_shared_folder(project->arena, directory))
        return;
    const char *root = project_root(project->tree, directory);
    long budget = MOST_ENTRIES;
    for (Directory *level = start; level && path_is_within(level->path, root); level = level->parent)
        if (!index_below(project, level->path, &budget))
            return;
}

ProjectFile *project_lookup(const Project *project, const char *path)
{
    return map_get_text(&project->by_path, path).pointer;
}

ProjectFile *project_add(Project *project, const char *path)
{
    if (!project_lookup(project, path))
        index_directory(project, path_directory(project->arena, path));
    if (!project_lookup(project, path))
        add_file(project, path, outline_of(project->arena, sources_get(project->sources, path)));
    return project_lookup(project, path);
}

uint64_t project_contents(const Project *project, const char *path)
{
    const ProjectFile *file = project_lookup(project, path);
    return file ? file->outline.contents : contents_of(sources_get(project->sources, path));
}
