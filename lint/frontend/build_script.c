#include "frontend/build_script.h"

#include "project/build_files.h"
#include "support/files.h"

const char *build_script_read(Includes *includes)
{
    Arena *arena = includes->arena;
    const char *directory = path_directory(arena, includes->files.items[0].source->path);
    Strings names = text_split(arena, BUILD_SCRIPTS, ' ');
    vec_each (name, &names)
        includes_look_up(includes, (Include){*name, directory, .is_quoted = true});
    const char *path = build_script_near(arena, directory);
    const Source *script = path ? sources_get(includes->sources, path) : NULL;
    if (!script)
        return "";
    vec_push(arena, &includes->consulted, path);
    return script->text;
}

bool mentions_word(const char *text, const char *word)
{
    for (const char *at = strstr(text, word); at; at = strstr(at + 1, word))
        if ((at == text || !is_identifier_character(at[-1])) && !is_identifier_character(at[strlen(word)]))
            return true;
    return false;
}

// An #error's message is its author's, and usually names the macro.
static bool is_asked_for(const ParseErrors *errors, const char *name)
{
    vec_each (error, errors)
        if (error_is_unknown_name(error)
                ? text_equal(error->subject, name)
                : text_starts_with(error->after, "error") && mentions_word(error->message, name))
            return true;
    return false;
}

const char *build_script_macros(Arena *arena, const char *script, const ParseErrors *errors)
{
    Buffer macros = {0};
    Strings lines = text_split(arena, script, '\n');
    vec_each (line, &lines) {
        const char *text = text_slice(arena, *line, strcspn(*line, "#"));
        for (const char *at = strstr(text, "-D"); at; at = strstr(at + 2, "-D")) {
            const char *definition = text_slice(arena, at + 2, strcspn(at + 2, " \t\r)"));
            const char *name = text_slice(arena, definition, strcspn(definition, "="));
            bool is_literal = !strpbrk(definition, "$\\\"'`(");
            if (is_literal && is_identifier(name) && is_asked_for(errors, name))
                buffer_format(arena, &macros, "#ifndef %s\n#define %s %s\n#endif\n", name, name,
                              definition[strlen(name)] ? definition + strlen(name) + 1 : "1");
        }
    }
    return macros.items;
}
