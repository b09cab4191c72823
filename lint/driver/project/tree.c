#include "driver/project/tree.h"

#include "support/files.h"

#include <dirent.h>
#include <errno.h>
#include <unistd.h>

FileKind file_kind(const char *path)
{
    const char *extension = path_extension(path);
    if (text_among(extension, ".cu .cuh"))
        return text_equal(extension, ".cu") ? FILE_CUDA : FILE_CUDA_HEADER;
    if (text_among(extension, ".c .cc .cpp .cxx .c++ .C"))
        return FILE_HOST;
    return text_among(extension, ".h .hh .hpp .hxx .h++ .H .inl .inc .ipp .tpp .tcc .txx") ? FILE_HEADER
                                                                                           : FILE_OTHER;
}

static void read_ignore_file(Tree *tree, Directory *directory, const char *name)
{
    const char *path = path_join(tree->arena, directory->path, name);
    Buffer text;
    if (is_file(path) && file_read(tree->arena, path, &text))
        directory->ignored = ignore_parse(tree->arena, directory->ignored, directory->path, text.items);
}

static Directory *tree_directory(Tree *tree, const char *path)
{
    MapValue *slot = map_slot_text(tree->arena, &tree->directories, path);
    if (slot->pointer)
        return slot->pointer;
    Directory *directory = slot->pointer = arena_new(tree->arena, Directory, text_copy(tree->arena, path));
    if (*path == '/' && path[1])
        directory->parent = tree_directory(tree, path_directory(tree->arena, path));
    // An ignored directory is only entered when the user names it, and then all of it is meant.
    if (access(path_join(tree->arena, path, ".git"), F_OK) == 0)
        read_ignore_file(tree, directory, ".git/info/exclude");
    else if (directory->parent && !is_ignored(directory->parent->ignored, path, true))
        directory->ignored = directory->parent->ignored;
    read_ignore_file(tree, directory, ".gitignore");
    return directory;
}

static void add_entry(Tree *tree, Directory *directory, const struct dirent *entry)
{
    Arena *arena = tree->arena;
    bool may_be_link = entry->d_type == DT_LNK || entry->d_type == DT_UNKNOWN;
    bool is_source = file_kind(entry->d_name) != FILE_OTHER;
    if (entry->d_name[0] == '.' || text_equal(entry->d_name, "CMakeFiles") ||
        !(is_source || may_be_link || entry->d_type == DT_DIR))
        return;
    const char *path = path_join(arena, directory->path, entry->d_name);
    const char *resolved = may_be_link ? path_resolve(arena, path) : path;
    bool descends = may_be_link ? is_directory(resolved) : entry->d_type == DT_DIR;
    if (!(descends || is_source) || is_ignored(directory->ignored, path, descends))
        return;
    if (!descends)
        vec_push(arena, &directory->files, resolved);
    else if (text_equal(path, resolved))
        vec_push(arena, &directory->subdirectories, path);
    else if (!path_is_within(directory->path, resolved))
        vec_push(arena, &directory->linked_directories, resolved);
}

Directory *tree_list(Tree *tree, const char *path)
{
    Directory *directory = tree_directory(tree, path);
    if (directory->is_listed)
        return directory;
    directory->is_listed = true;
    DIR *stream = opendir(path);
    if (!stream) {
        directory->error = errno;
        return directory;
    }
    for (const struct dirent *entry = readdir(stream); entry; entry = readdir(stream)) {
        directory->entry_count++;
        directory->is_environment |= text_among(entry->d_name, "pyvenv.cfg conda-meta");
        add_entry(tree, directory, entry);
    }
    closedir(stream);
    strings_sort(&directory->files);
    strings_sort(&directory->subdirectories);
    strings_sort(&directory->linked_directories);
    return directory;
}
