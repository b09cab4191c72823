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
