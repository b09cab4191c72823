// The names in code that did not parse. They are all the variables that it can have changed.
#include "frontend/lower/lowering.h"

#include "source/scanner.h"

typedef struct {
    Lowering *lowering;
    Map seen;
    Buffer words;
    bool has_parentheses;
} Names;

void note_macros(Lowering *l, const Parser *parser)
{
    vec_each (file, &parser->includes.files) {
        vec_each (directive, &file->directives) {
            if (!text_equal(directive->name, "define"))
                continue;
            Lexeme name = lexeme_after(lexeme_before(directive->rest));
            MapValue *bodies = map_slot(l->arena, &l->macros, name.text, name.length);
            bodies->constant = bodies->constant ? text_format(l->arena, "%s %s",
                                                              (const char *)bodies->constant, directive->rest)
                                                : directive->rest;
        }
    }
}

static void add_name(Names *names, Lexeme word)
{
    Lowering *l = names->lowering;
    names->has_parentheses |= lexeme_mark(word) == '(';
    if (word.kind != LEXEME_WORD || !map_add(l->arena, &names->seen, word.text, word.length))
        return;
    buffer_format(l->arena, &names->words, "%s%.*s", names->words.count ? " " : "", (int)word.length,
                  word.text);
    const char *body = map_get(&l->macros, word.text, word.length).constant;
    for (Lexeme at = lexeme_after(lexeme_before(body ? body : "")); at.kind != LEXEME_END;
         at = lexeme_after(at))
        add_name(names, at);
}

StringId lost_names(Lowering *l, Span span, bool *calls)
{
    const Text *file = l->file_texts.items[span.file];
    if (span.begin >= span.end || span.end > file->size)
        return 0;
    Names names = {l};
    // Clang may have stopped short of the statement's end.
    const char *last = file->text + span.end - 1;
    for (Lexeme at = lexeme_after(lexeme_before(file->text + span.begin)); at.kind != LEXEME_END;
         at = lexeme_after(at)) {
        if (at.text >= last && (lexeme_mark(at) == ';' || lexeme_mark(at) == '}'))
            break;
        add_name(&names, at);
    }
    *calls = names.has_parentheses || !names.words.count;
    return names.words.count ? intern(l, buffer_text(&names.words)) : 0;
}
