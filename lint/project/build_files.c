#include "project/build_files.h"

#include "support/files.h"

const char *build_script_near(Arena *arena, const char *directory)
{
    Strings names = text_split(arena, BUILD_SCRIPTS, ' ');
    vec_each (name, &names) {
        const char *path = path_join(arena, directory, *name);
        if (is_file(path))
            return path_resolve(arena, path);
    }
    return NULL;
}

const char *build_script_text(Tree *tree, const char *directory)
{
    Directory *folder = tree_read(tree, directory);
    if (!folder->build_script) {
        const char *path = build_script_near(tree->arena, directory);
        Buffer text;
        folder->build_script = path && file_read(tree->arena, path, &text) ? text.items : "";
    }
    return folder->build_script;
}

// Whether the word is the source's path, or that of its object file.
static bool names_source(Arena *arena, const char *word, const char *path)
{
    size_t stem = strlen(word) - strlen(path_extension(word));
    if (text_among(word + stem, ".o .obj"))
        word = text_format(arena, "%.*s%s", (int)stem, word, path_extension(path));
    const char *folder = path_name(path_directory(arena, word));
    bool is_spelled_out = strchr(word, '/') && *folder && !strpbrk(folder, "$.");
    return text_equal(path_name(word), path_name(path)) &&
           (!is_spelled_out || text_equal(folder, path_name(path_directory(arena, path))));
}

// A statement is a line of make with its continuations, or a command of CMake.
BuildBond build_bond(Tree *tree, const char *source, const char *other)
{
    Arena arena = {0};
    BuildBond bond = BOND_NONE;
    bool names_first = false;
    bool names_other = false;
    int depth = 0;
    for (const char *at = build_script_text(tree, path_directory(&arena, source));
         *at && bond != BOND_TOGETHER;) {
        size_t length = strcspn(at, " \t\r\n\\():;=\"#");
        if (length) {
            const char *word = text_slice(&arena, at, length);
            names_first |= names_source(&arena, word, source);
            names_other |= names_source(&arena, word, other);
        } else if (*at == '#') {
            length = strcspn(at, "\n");
        } else if (*at == '\\') {
            length = 1 + strspn(at + 1, "\r\n");
        } else if (*at == '\n' && depth <= 0) {
            names_first = names_other = false;
        }
        depth += (*at == '(') - (*at == ')' && depth);
        if (names_other)
            bond = names_first ? BOND_TOGETHER : BOND_BUILT;
        at += length ? length : 1;
    }
    arena_free(&arena);
    return bond;
}
