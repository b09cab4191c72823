#include "frontend/generated.h"

#include "frontend/switches.h"
#include "source/scanner.h"
#include "support/files.h"

static const Source *find_template(Includes *includes, const char *name, const char *directory)
{
    static const char *const endings[] = {".in", ".cmake", ".cmake.in", ".cmakein"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        const char *wanted = text_format(includes->arena, "%s%s", path_name(name), endings[i]);
        const char *path = includes_look_up(includes, (Include){wanted, directory, true, true});
        if (path)
            return sources_get(includes->sources, path);
    }
    return NULL;
}

// `@NAME@` and `${NAME}`.
static void append_substituted(Arena *arena, Buffer *text, const char *line)
{
    for (const char *at = line; *at; at++) {
        const char *start = at + (text_starts_with(at, "${") ? 2 : 1);
        const char *name = *at == '@' || *at == '$' ? text_slice(arena, start, strcspn(start, "@}")) : "";
        if (is_identifier(name) && start[strlen(name)]) {
            buffer_format(arena, text, "%s", strstr(name, "HAVE_") || is_cuda_switch(name) ? "1" : name);
            at = start + strlen(name);
        } else {
            buffer_append(arena, text, at, 1);
        }
    }
    buffer_append(arena, text, "\n", 1);
}

static void append_line(Arena *arena, Buffer *text, const char *line)
{
    Lexeme hash = lexeme_after(lexeme_before(line));
    Lexeme directive = lexeme_after(hash);
    Lexeme operand = lexeme_after(directive);
    if (lexeme_mark(hash) != '#' || !lexeme_among(directive, "cmakedefine cmakedefine01 mesondefine undef")) {
        // A line that is one placeholder would hold declarations.
        if (lexeme_mark(hash) != '@')
            append_substituted(arena, text, line);
        return;
    }
    const char *name = text_slice(arena, operand.text, operand.length);
    if (is_cuda_switch(name) || lexeme_is(directive, "cmakedefine01"))
        buffer_format(arena, text, "#define %s %d\n", name, is_cuda_switch(name));
    else if (strpbrk(operand.text, "@$") && !strstr(name, "HAVE_"))
        append_substituted(arena, text, text_format(arena, "#define %s", operand.text));
}

const char *generated_header(Includes *includes, const char *name, const char *directory)
{
    const Source *source = *path_extension(name) ? find_template(includes, name, directory) : NULL;
    if (!source)
        return NULL;
    vec_push(includes->arena, &includes->consulted, source->path);
    Buffer text = {0};
    buffer_format(includes->arena, &text, "#pragma once\n");
    Strings lines = text_split(includes->arena, source->text, '\n');
    vec_each (line, &lines)
        append_line(includes->arena, &text, *line);
    return text.items;
}
