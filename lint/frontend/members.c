#include "frontend/members.h"

#include "frontend/usage.h"

// Neither `...name` nor the `) -> Type` of a declaration.
static bool selects_member(Lexeme before, Lexeme mark)
{
    if (lexeme_mark(mark) == '.')
        return lexeme_mark(before) != '.';
    return lexeme_mark(mark) == '>' && lexeme_mark(before) == '-' && before.text + 1 == mark.text &&
           mark.text[1] != ' ';
}

static void add_members(Arena *arena, const Source *source, Map *seen, Strings *names)
{
    Lexeme before = lexeme_before(source->text);
    Lexeme mark = before;
    for (Lexeme at = lexeme_after(mark); at.kind != LEXEME_END;
         before = mark, mark = at, at = lexeme_after(at)) {
        if (at.kind != LEXEME_WORD || !selects_member(before, mark))
            continue;
        Lexeme name = lexeme_is(at, "template") ? lexeme_after(at) : at;
        Lexeme next = lexeme_after(name);
        bool is_template = opens_template_call(next);
        size_t length = name.length + (is_template && next.text == name.text + name.length);
        if (name.kind == LEXEME_WORD && next.kind != LEXEME_WORD && map_add(arena, seen, name.text, length))
            vec_push(arena, names, text_slice(arena, name.text, length));
    }
}

Strings members_used_in(Arena *arena, const Source *source)
{
    Strings names = {0};
    add_members(arena, source, &(Map){0}, &names);
    strings_sort(&names);
    return names;
}

static void declare(Arena *arena, Buffer *text, const char *name, const char *macro)
{
    if (!text_among(name, "begin end std") && !text_ends_with(name, "_t"))
        buffer_format(arena, text, "#if !defined(%s)\n#if __is_identifier(%s)\n%s(%s)\n#endif\n#endif\n",
                      name, name, macro, name);
}

const char *members_text(const Includes *includes, const Strings *others)
{
    Arena *arena = includes->arena;
    Map seen = {0};
    Strings names = {0};
    vec_each (file, &includes->files)
        add_members(arena, file->source, &seen, &names);
    vec_each (name, others)
        if (map_add_text(arena, &seen, *name))
            vec_push(arena, &names, *name);
    Buffer text = {0};
    vec_each (name, &names) {
        if (text_ends_with(*name, "<"))
            declare(arena, &text, text_slice(arena, *name, strlen(*name) - 1), "__CUDALINT_MEMBER_TEMPLATE");
        else if (!map_get_text(&seen, text_format(arena, "%s<", *name)).number)
            declare(arena, &text, *name, "__CUDALINT_MEMBER");
    }
    return buffer_text(&text);
}
