#include "project/resolve.h"

#include "project/build_files.h"
#include "support/files.h"

#include <strings.h>

enum {
    MOST_FOLDERS = 20000, // in one search
};

typedef struct {
    Tree *tree;
    const char *suffix; // with a leading slash
    size_t folders_left;
    int (*compare)(const char *, const char *);
    const Strings *known; // the paths to choose from; NULL for all that is on disk
    const char *source;   // the folder of the file being compiled; may be NULL
    Strings matches;
} Search;

static const char *without_dots(const char *name)
{
    while (text_starts_with(name, "../") || text_starts_with(name, "./"))
        name = strchr(name, '/') + 1;
    return name;
}

static Search search_for(Tree *tree, const char *name, size_t folders)
{
    return (Search){tree, text_format(tree->arena, "/%s", without_dots(name)), folders, strcmp};
}

static bool has_suffix(const Search *search, const char *path)
{
    size_t length = strlen(search->suffix);
    return strlen(path) >= length && !search->compare(path + strlen(path) - length, search->suffix);
}

static void search_below(Search *search, const char *directory, const char *searched)
{
    if (!search->folders_left)
        return;
    search->folders_left--;
    const Directory *folder = tree_read(search->tree, directory);
    const char *name = path_name(search->suffix);
    vec_each (file, &folder->names) {
        const char *path =
            search->compare(*file, name) ? "" : path_join(search->tree->arena, directory, *file);
        if (has_suffix(search, path) && is_file(path))
            vec_push(search->tree->arena, &search->matches, path);
    }
    vec_each (inner, &folder->folders)
        if (!text_equal(*inner, searched))
            search_below(search, *inner, searched);
}

static void search_among(Search *search, const char *directory)
{
    vec_each (path, search->known)
        if (path_is_within(*path, directory) && has_suffix(search, *path))
            vec_push(search->tree->arena, &search->matches, *path);
    strings_sort(&search->matches);
}

static bool is_named_by(Arena *arena, const char *script, const char *match)
{
    return strstr(script, text_format(arena, "/%s", path_name(path_directory(arena, match))));
}

static long shared_length(const char *a, const char *b)
{
    long length = 0;
    while (b && a[length] && a[length] == b[length])
        length++;
    return length;
}

// Higher for a folder that the build file names, then for one named like the source's own
// (sort-cuda and sort-common), then for a shallower one.
static long closeness(const Search *search, const char *match, const char *directory, const char *script)
{
    enum {
        RANK = 1000,
    };
    long shared = shared_length(match, directory);
    if (shared < shared_length(match, search->source))
        shared = shared_length(match, search->source);
    long depth = 0;
    for (const char *at = match + shared; *at; at++)
        depth += *at == '/';
    bool is_named = is_named_by(search->tree->arena, script, match);
    return (((long)is_named * RANK) + shared) * RANK - depth;
}

static const char *closest(const Search *search, const char *directory)
{
    const Strings *matches = &search->matches;
    const char *script = matches->count > 1 ? build_script_text(search->tree, directory) : "";
    const char *best = matches->items[0];
    vec_each (match, matches)
        if (closeness(search, *match, directory, script) > closeness(search, best, directory, script))
            best = *match;
    return best;
}

static const char *find_shared(const Search *search, const char *level)
{
    const Directory *folder = tree_read(search->tree, level);
    vec_each (inner, &folder->folders) {
        const char *path = text_format(search->tree->arena, "%s%s", *inner, search->suffix);
        if (text_among(path_name(*inner), "include inc common Common shared") && is_file(path))
            return path;
    }
    return NULL;
}

static bool belongs_to_other_program(Tree *tree, const char *match, const char *own)
{
    const char *other = path_directory(tree->arena, match);
    return !path_is_within(other, own) && !path_is_within(own, other) &&
           tree_holds(tree, other, "Makefile CMakeLists.txt *.cu") &&
           !is_named_by(tree->arena, build_script_text(tree, own), match);
}

// Among many programs, what they all share is likelier meant than another one's own copy.
static const char *choose(const Search *search, const char *directory, const char *level, const char *root)
{
    Arena *arena = search->tree->arena;
    const char *best = closest(search, directory);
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
        if (search.known)
            search_among(&search, level);
        else
            search_below(&search, level, searched);
        if (search.matches.count)
            return choose(&search, directory, level, root);
        searched = level;
    }
    return NULL;
}

const char *project_find(Tree *tree, const char *directory, const char *name, const char *source)
{
    // Of a shared folder, only what lies right beside the source belongs with it.
    Search search = search_for(tree, name, is_shared_folder(tree->arena, directory) ? 1 : MOST_FOLDERS);
    search.source = path_directory(tree->arena, source);
    const char *found = search_outward(search, directory);
    // Sources written on Windows or macOS may spell a name in another case.
    search.compare = strcasecmp;
    found = found ? found : search_outward(search, directory);
    return found ? path_resolve(tree->arena, found) : NULL;
}

const char *project_find_among(Tree *tree, const char *directory, const char *name, const Strings *known)
{
    Search search = search_for(tree, name, 0);
    search.known = known;
    if (known->count == 1)
        return has_suffix(&search, known->items[0]) ? known->items[0] : NULL;
    return search_outward(search, directory);
}
