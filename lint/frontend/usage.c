#include "frontend/usage.h"

#include "source/directives.h"

#include <ctype.h>

static const char TYPE_WORDS[] =
    "void bool char short int long float double unsigned signed struct class auto "
    "for while static inline extern template constexpr typename explicit __host__ __device__ __global__";

static bool is_upper_case(const char *name)
{
    return !strpbrk(name, "abcdefghijklmnopqrstuvwxyz");
}

static Lexeme after_template_arguments(Lexeme at)
{
    int depth = 0;
    do {
        depth += (lexeme_mark(at) == '<') - (lexeme_mark(at) == '>');
        at = lexeme_after(at);
    } while (depth > 0 && at.kind != LEXEME_END && !strchr(";{", lexeme_mark(at) ? *at.text : ' '));
    return depth ? (Lexeme){LEXEME_END, .text = ""} : at;
}

bool opens_template_call(Lexeme next)
{
    return lexeme_mark(next) == '<' && next.text[1] != '<' &&
           lexeme_mark(after_template_arguments(next)) == '(';
}

// By the way it is spelled: 8, true, N, BLOCK_SIZE, kStages, sizeof(T) or a sum.
static bool reads_as_value(Arena *arena, Lexeme first)
{
    const char *name = text_slice(arena, first.text, first.length);
    if (first.kind != LEXEME_WORD || lexeme_among(first, "true false sizeof") ||
        lexeme_among(lexeme_after(first), "+ - / %"))
        return true;
    return (name[0] == 'k' && isupper((unsigned char)name[1])) || text_ends_with(name, "_size") ||
           (is_upper_case(name) && (first.length > 2 || strchr("MNK", name[0])));
}

static const char *parameters_for(Arena *arena, const ParseError *error)
{
    Buffer parameters = {0};
    Lexeme at = lexeme_after(lexeme_after(lexeme_before(error->after)));
    for (int depth = 0; at.kind != LEXEME_END && (depth || (!parameters.count && lexeme_mark(at) == '<'));
         at = lexeme_after(at)) {
        bool begins_argument = depth ? depth == 1 && lexeme_mark(at) == ',' : true;
        depth += lexeme_among(at, "< (") - lexeme_among(at, "> )");
        if (begins_argument)
            buffer_format(arena, &parameters, "%s, ",
                          reads_as_value(arena, lexeme_after(at)) ? "auto = 0" : "class = void");
    }
    return text_format(arena, "%sclass...", strstr(buffer_text(&parameters), "auto") ? parameters.items : "");
}

// `T *p = ...` at the start of a statement, `(T *)`, `(T)x`, `<T>` or `T x`.
static bool reads_as_type(char before, Lexeme next)
{
    if (next.kind == LEXEME_WORD || (before == '<' && lexeme_mark(next) == '>'))
        return true;
    if (before == '(' && lexeme_mark(next) == ')')
        return lexeme_after(next).kind == LEXEME_LITERAL ||
               (lexeme_after(next).kind == LEXEME_WORD && lexeme_after(next).text == next.text + 1);
    if (lexeme_mark(next) != '*' && lexeme_mark(next) != '&')
        return false;
    while (lexeme_mark(next) == '*' || lexeme_mark(next) == '&')
        next = lexeme_after(next);
    return next.kind == LEXEME_WORD ? before && strchr(";{}", before) : lexeme_among(next, ") > ,");
}

static GuessKind guess_for_type(const char *name, Lexeme next)
{
    bool precedes_type = lexeme_among(next, TYPE_WORDS) ||
                         (next.kind == LEXEME_WORD && lexeme_after(next).kind == LEXEME_WORD &&
                          !lexeme_among(next, "const volatile __restrict__"));
    return precedes_type && (is_upper_case(name) || name[0] == '_') ? GUESS_ATTRIBUTE : GUESS_TYPE;
}

static GuessKind guess_for_use(const ParseError *error, const char *name, Lexeme next)
{
    if (text_starts_with(next.text, "::"))
        return GUESS_NAMESPACE;
    bool has_arguments = lexeme_mark(next) == '<' && !text_starts_with(next.text, "<<");
    Lexeme after = has_arguments ? after_template_arguments(next) : next;
    if (text_starts_with(after.text, "<<<"))
        return GUESS_KERNEL;
    if (lexeme_mark(after) == '(')
        return GUESS_FUNCTION;
    if (error_matches(error, "no template *") || (has_arguments && after.kind == LEXEME_WORD))
        return GUESS_TEMPLATE;
    if (error_matches(error, "*type name*") || reads_as_type(error->before, next))
        return guess_for_type(name, next);
    return is_upper_case(name) && !lexeme_among(next, "[ .") && !text_starts_with(next.text, "->")
               ? GUESS_CONSTANT
               : GUESS_VARIABLE;
}

static GuessKind guess_for(Arena *arena, const ParseError *error, const char **name)
{
    Lexeme first = lexeme_after(lexeme_before(error->after));
    *name = error->subject;
    Lexeme next = lexeme_is(first, *name) ? lexeme_after(first) : lexeme_before("");
    if (error_is_unknown_name(error))
        return guess_for_use(error, *name, next);
    if (error_matches(error, "no member named '*' in '*"))
        return opens_template_call(next) ? GUESS_MEMBER_TEMPLATE : GUESS_MEMBER;
    *name = text_slice(arena, first.text, first.length);
    if (first.kind != LEXEME_WORD)
        return GUESS_NONE;
    if (error_matches(error, "expected namespace name") && lexeme_mark(lexeme_after(first)) == ';' &&
        error->before != ':')
        return GUESS_NAMESPACE;
    bool defines = error_matches(error, "*type specifier*") && lexeme_mark(lexeme_after(first)) == '(';
    return defines && is_upper_case(*name) ? GUESS_DEFINING_MACRO : GUESS_NONE;
}

// Clang quotes the scope after the name.
static const char *scope_of(Arena *arena, const ParseError *error)
{
    const char *at = error_matches(error, "no * named '*' in *'*'*") ? strstr(error->message, "' in ") : NULL;
    at = at ? strchr(at + 1, '\'') + 1 : "";
    return text_slice(arena, at, strcspn(at, "'<"));
}

Usage usage_in_error(Arena *arena, const ParseError *error)
{
    Usage usage = {.scope = scope_of(arena, error)};
    GuessKind kind = guess_for(arena, error, &usage.name);
    usage.kind = is_identifier(usage.name) ? kind : GUESS_NONE;
    usage.parameters = kind == GUESS_TEMPLATE ? parameters_for(arena, error) : NULL;
    return usage;
}
