#include "project/tree.h"

#include "support/files.h"
#include "support/process.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <strings.h>
#include <unistd.h>

enum {
    MOST_LEVELS_UNKNOWN = 5, // above a file that is in no repository
};

FileKind file_kind(const char *path)
{
    const char *extension = path_extension(path);
    if (!strcasecmp(extension, ".cu"))
        return FILE_CUDA;
    if (!strcasecmp(extension, ".cuh"))
        return FILE_CUDA_HEADER;
    if (text_among(extension, ".c .cc .cpp .cxx .c++ .C .CC .CPP .CXX"))
        return FILE_HOST;
    return text_among(extension, ".h .hh .hpp .hxx .h++ .H .HPP .inl .inc .ipp .tpp .tcc .txx") ? FILE_HEADER
                                                                                                : FILE_OTHER;
}

static Directory *tree_directory(Tree *tree, const char *path)
{
    MapValue *slot = map_slot_text(tree->arena, &tree->directories, path);
    if (slot->pointer)
        return slot->pointer;
    Directory *directory = slot->pointer = arena_new(tree->arena, Directory, text_copy(tree->arena, path));
    if (*path == '/' && path[1])
        directory->parent = tree_directory(tree, path_directory(tree->arena, path));
    return directory;
}

static void add_entry(Arena *arena, Directory *directory, const struct dirent *entry)
{
    unsigned type = entry->d_type;
    struct stat status;
    if (type == DT_UNKNOWN && lstat(path_join(arena, directory->path, entry->d_name), &status) == 0)
        type = IFTODT(status.st_mode);
    directory->is_environment |= text_among(entry->d_name, "pyvenv.cfg conda-meta");
    if (type == DT_DIR && entry->d_name[0] != '.') {
        vec_push(arena, &directory->folders, path_join(arena, directory->path, entry->d_name));
        return;
    }
    vec_push(arena, &directory->names, text_copy(arena, entry->d_name));
    if (type == DT_LNK)
        vec_push(arena, &directory->links, vec_last(&directory->names));
}

Directory *tree_read(Tree *tree, const char *path)
{
    Directory *directory = tree_directory(tree, path);
    if (directory->is_read)
        return directory;
    directory->is_read = true;
    DIR *stream = opendir(path);
    if (!stream) {
        directory->error = errno;
        return directory;
    }
    for (const struct dirent *entry = readdir(stream); entry; entry = readdir(stream))
        add_entry(tree->arena, directory, entry);
    closedir(stream);
    strings_sort(&directory->names);
    strings_sort(&directory->folders);
    return directory;
}

// A repository's configuration may name a monitor or a remote's helper, and neither is to be run.
static const Map *tracked_paths(Arena *arena, const char *repository)
{
    const char *command[] = {
        "git",      "-C", repository, "-c", "core.fsmonitor=false", "-c", "protocol.allow=never",
        "ls-files", "-z", NULL};
    Map *tracked = arena_array(arena, Map, 1);
    Buffer listing = {0};
    if (!process_output(arena, command, &listing))
        return tracked;
    for (size_t at = 0; at < listing.count; at += strlen(listing.items + at) + 1) {
        const char *path = listing.items + at;
        const char *end = path + strlen(path);
        while (end && map_add(arena, tracked, path, (size_t)(end - path)))
            end = memrchr(path, '/', (size_t)(end - path));
    }
    return tracked;
}

static bool is_tracked(Tree *tree, Directory *repository, const char *path)
{
    if (!repository)
        return false;
    if (!repository->tracked)
        repository->tracked = tracked_paths(tree->arena, repository->path);
    const char *relative = path_relative(path, repository->path);
    return map_get(repository->tracked, relative, strlen(relative)).number;
}

static bool matches_ignored(const Directory *directory, const char *path, bool is_folder)
{
    return directory->holds_only_tracked || is_ignored(directory->ignored, path, is_folder);
}

static bool directory_has(Tree *tree, const Directory *directory, const char *name)
{
    return directory->is_read ? strings_contain(&directory->names, name)
                              : access(path_join(tree->arena, directory->path, name), F_OK) == 0;
}

static void read_ignore_file(Tree *tree, Directory *directory, const char *name)
{
    const char *path = path_join(tree->arena, directory->path, name);
    Buffer text;
    if (is_file(path) && file_read(tree->arena, path, &text))
        directory->ignored = ignore_parse(tree->arena, directory->ignored, directory->path, text.items);
}

static void learn_ignored(Tree *tree, Directory *directory)
{
    Directory *parent = directory->parent;
    if (directory->knows_ignored)
        return;
    directory->knows_ignored = true;
    if (directory_has(tree, directory, ".git")) {
        directory->repository = directory;
        read_ignore_file(tree, directory, ".git/info/exclude");
    } else if (parent) {
        learn_ignored(tree, parent);
        directory->repository = parent->repository;
        // With nothing tracked, an ignored directory is only entered when the user names it, and
        // then all of it is meant.
        if (matches_ignored(parent, directory->path, true))
            directory->holds_only_tracked = is_tracked(tree, parent->repository, directory->path);
        else
            directory->ignored = parent->ignored;
    }
    if (directory_has(tree, directory, ".gitignore"))
        read_ignore_file(tree, directory, ".gitignore");
}

static bool is_own(Tree *tree, const Directory *directory, const char *path, bool is_folder)
{
    return !text_equal(path_name(path), "CMakeFiles") &&
           (!matches_ignored(directory, path, is_folder) || is_tracked(tree, directory->repository, path));
}

static void list_name(Tree *tree, Directory *directory, const char *name)
{
    Arena *arena = tree->arena;
    bool is_link = strings_contain(&directory->links, name);
    bool is_source = file_kind(name) != FILE_OTHER;
    if (*name == '.' || !(is_source || is_link))
        return;
    const char *path = path_join(arena, directory->path, name);
    const char *resolved = is_link ? path_resolve(arena, path) : path;
    bool is_folder = is_link && is_directory(resolved);
    if (is_folder ? !path_is_within(directory->path, resolved) : is_source) {
        Strings *list = is_folder ? &directory->linked_directories : &directory->files;
        if (is_own(tree, directory, path, is_folder))
            vec_push(arena, list, resolved);
    }
}

Directory *tree_list(Tree *tree, const char *path)
{
    Directory *directory = tree_read(tree, path);
    if (directory->is_listed)
        return directory;
    directory->is_listed = true;
    learn_ignored(tree, directory);
    vec_each (name, &directory->names)
        list_name(tree, directory, *name);
    vec_each (folder, &directory->folders)
        if (is_own(tree, directory, *folder, true))
            vec_push(tree->arena, &directory->subdirectories, *folder);
    return directory;
}

bool tree_holds(Tree *tree, const char *directory, const char *patterns)
{
    Strings wanted = text_split(tree->arena, patterns, ' ');
    const Strings *names = &tree_read(tree, directory)->names;
    vec_each (name, names)
        vec_each (pattern, &wanted)
            if (fnmatch(*pattern, *name, FNM_CASEFOLD) == 0)
                return true;
    return false;
}

bool is_shared_folder(Arena *arena, const char *directory)
{
    const char *home = getenv("HOME");
    struct stat status;
    return text_equal(directory, "/") || (home && text_equal(directory, path_resolve(arena, home))) ||
           stat(directory, &status) != 0 || (status.st_mode & S_ISVTX);
}

static const char *find_root(Tree *tree, const char *directory)
{
    const char *root = directory;
    for (int level = 0; !is_shared_folder(tree->arena, directory); level++) {
        if (tree_holds(tree, directory, ".git .hg .svn"))
            return directory;
        if (level == 1 || (level <= MOST_LEVELS_UNKNOWN &&
                           tree_holds(tree, directory,
                                      "README* LICENSE* COPYING* CMakeLists.txt Makefile meson.build "
                                      "setup.py pyproject.toml *.sln .gitignore")))
            root = directory;
        directory = path_directory(tree->arena, directory);
    }
    return root;
}

const char *project_root(Tree *tree, const char *directory)
{
    Directory *start = tree_directory(tree, directory);
    if (!start->root)
        start->root = find_root(tree, start->path);
    return start->root;
}
