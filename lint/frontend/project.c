#include "frontend/project.h"

#include "frontend/build_script.h"
#include "support/files.h"

#include <dirent.h>
#include <fnmatch.h>
#include <strings.h>
#include <sys/stat.h>

enum {
    MOST_FOLDERS = 20000,    // in one search
    MOST_LEVELS_UNKNOWN = 5, // above a file that is in no repository
};

typedef struct {
    Strings files;
    Strings folders; // their paths, without hidden ones and links
} Folder;

typedef struct {
    ProjectTree *tree;
    const char *suffix; // with a leading slash
    size_t folders_left;
    int (*compare)(const char *, const char *);
    Strings matches;
} Search;

static const Folder *folder_at(ProjectTree *tree, const char *path)
{
    Arena *arena = tree->arena;
    MapValue *slot = map_slot_text(arena, &tree->folders, path);
    if (slot->pointer)
        return slot->pointer;
    Folder *folder = slot->pointer = arena_array(arena, Folder, 1);
    DIR *directory = opendir(path);
    if (!directory)
        return folder;
    for (const struct dirent *entry = readdir(directory); entry; entry = readdir(directory)) {
        struct stat status;
        bool is_folder =
            entry->d_type == DT_DIR ||
            (entry->d_type == DT_UNKNOWN && lstat(path_join(arena, path, entry->d_name), &status) == 0 &&
             S_ISDIR(status.st_mode));
        if (is_folder && entry->d_name[0] != '.')
            vec_push(arena, &folder->folders, path_join(arena, path, entry->d_name));
        else
            vec_push(arena, &folder->files, text_copy(arena, entry->d_name));
    }
    closedir(directory);
    strings_sort(&folder->files);
    strings_sort(&folder->folders);
    return folder;
}

static bool holds_one_of(ProjectTree *tree, const char *directory, const char *patterns)
{
    Strings wanted = text_split(tree->arena, patterns, ' ');
    const Folder *folder = folder_at(tree, directory);
    vec_each (name, &folder->files)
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

const char *project_root(ProjectTree *tree, const char *directory)
{
    const char *root = directory;
    for (int level = 0; !is_shared_folder(tree->arena, directory); level++) {
        if (holds_one_of(tree, directory, ".git .hg .svn"))
            return directory;
        if (level == 1 || (level <= MOST_LEVELS_UNKNOWN &&
                           holds_one_of(tree, directory,
                                        "README* LICENSE* COPYING* CMakeLists.txt Makefile meson.build "
                                        "setup.py pyproject.toml *.sln .gitignore")))
            root = directory;
        directory = path_directory(tree->arena, directory);
    }
    return root;
}

static void search_below(Search *search, const char *directory, const char *searched)
{
    if (!search->folders_left)
        return;
    search->folders_left--;
    const Folder *folder = folder_at(search->tree, directory);
    const char *name = path_name(search->suffix);
    vec_each (file, &folder->files) {
        const char *path =
            search->compare(*file, name) ? "" : path_join(search->tree->arena, directory, *file);
        size_t length = strlen(search->suffix);
        if (strlen(path) >= length && !search->compare(path + strlen(path) - length, search->suffix) &&
            is_file(path))
            vec_push(search->tree->arena, &search->matches, path);
    }
    vec_each (inner, &folder->folders)
        if (!text_equal(*inner, searched))
            search_below(search, *inner, searched);
}

static const char *script_text(Arena *arena, const char *directory)
{
    const char *path = build_script_near(arena, directory);
    Buffer text;
    return path && file_read(arena, path, &text) ? text.items : "";
}

static bool is_named_by(Arena *arena, const char *script, const char *match)
{
    return strstr(script, text_format(arena, "/%s", path_name(path_directory(arena, match))));
}

// Higher for a folder that the build file names, then for one named like the source's own
// (sort-cuda and sort-common), then for a shallower one.
static long closeness(Arena *arena, const char *match, const char *directory, const char *script)
{
    enum {
        RANK = 1000,
    };
    long shared = 0;
    while (match[shared] && match[shared] == directory[shared])
        shared++;
    long depth = 0;
    for (const char *at = match + shared; *at; at++)
        depth += *at == '/';
    bool is_named = is_named_by(arena, script, match);
    return (((long)is_named * RANK) + shared) * RANK - depth;
}

static const char *closest(Arena *arena, const Strings *matches, const char *directory)
{
    const char *script = matches->count > 1 ? script_text(arena, directory) : "";
    const char *best = matches->items[0];
    vec_each (match, matches)
        if (closeness(arena, *match, directory, script) > closeness(arena, best, directory, script))
            best = *match;
    return path_resolve(arena, best);
}

static const char *find_shared(const Search *search, const char *level)
{
    const Folder *folder = folder_at(search->tree, level);
    vec_each (inner, &folder->folders) {
        const char *path = text_format(search->tree->arena, "%s%s", *inner, search->suffix);
        if (text_among(path_name(*inner), "include inc common Common shared") && is_file(path))
            return path_resolve(search->tree->arena, path);
    }
    return NULL;
}

static bool belongs_to_other_program(ProjectTree *tree, const char *match, const char *own)
{
    const char *other = path_directory(tree->arena, match);
    return !path_is_within(other, own) && !path_is_within(own, other) &&
           holds_one_of(tree, other, "Makefile CMakeLists.txt *.cu") &&
           !is_named_by(tree->arena, script_text(tree->arena, own), match);
}

// Among many programs, what they all share is likelier meant than another one's own copy.
static const char *choose(const Search *search, const char *directory, const char *level, const char *root)
{
    Arena *arena = search->tree->arena;
    const char *best = closest(arena, &search->matches, directory);
    if (!belongs_to_other_program(search->tree, best, directory))
        return best;
    const char *shared = find_shared(search, level);
    while (!shared && !text_equal(level, root)) {
        level = path_directory(arena, level);
        shared = find_shared(search, level);
    }
    return shared ? shared : best;
}

static const char *search_outward(Search search, const char *directory)
{
    const char *root = project_root(search.tree, directory);
    const char *searched = "";
    for (const char *level = directory; !text_equal(searched, root);
         level = path_directory(search.tree->arena, level)) {
        search_below(&search, level, searched);
        if (search.matches.count)
            return choose(&search, directory, level, root);
        searched = level;
    }
    return NULL;
}

const char *project_find(ProjectTree *tree, const char *directory, const char *name)
{
    while (text_starts_with(name, "../") || text_starts_with(name, "./"))
        name = strchr(name, '/') + 1;
    // Of a shared folder, only what lies right beside the source belongs with it.
    size_t folders = is_shared_folder(tree->arena, directory) ? 1 : MOST_FOLDERS;
    const char *suffix = text_format(tree->arena, "/%s", name);
    const char *found = search_outward((Search){tree, suffix, folders, strcmp}, directory);
    // Sources written on Windows or macOS may spell a name in another case.
    return found ? found : search_outward((Search){tree, suffix, folders, strcasecmp}, directory);
}
