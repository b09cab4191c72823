#include "frontend/guesses.h"

#include "frontend/directives.h"
#include "support/scanner.h"

#define UNKNOWN_TYPE "__cudalint_unknown"

// Where a name is used in several ways, the earlier kind wins.
typedef enum {
    GUESS_NAMESPACE,
    GUESS_KERNEL,
    GUESS_TEMPLATE,
    GUESS_ATTRIBUTE,      // EXPORT void f()
    GUESS_DEFINING_MACRO, // TEST(a, b) { ... }
    GUESS_TYPE,
    GUESS_FUNCTION,
    GUESS_CONSTANT,
    GUESS_VARIABLE,
    GUESS_NONE,
} GuessKind;

// Each @ stands for the name.
static const char *const DECLARATIONS[] = {
    [GUESS_NAMESPACE] = "namespace @ {}",
    [GUESS_KERNEL] = "template <class... A> __global__ void @(A...);"
                     "template <auto, auto..., class... A> __global__ void @(A...);"
                     "template <class, auto, auto..., class... A> __global__ void @(A...);",
    [GUESS_TEMPLATE] = "template <class...> using @ = " UNKNOWN_TYPE ";",
    [GUESS_ATTRIBUTE] = "\n#define @\n",
    [GUESS_DEFINING_MACRO] = "\n#define @(...) static void __CUDALINT_JOIN(@_, __COUNTER__)()\n",
    [GUESS_TYPE] = "typedef " UNKNOWN_TYPE " @;",
    [GUESS_FUNCTION] =
        "template <class..., class... A> __host__ __device__ " UNKNOWN_TYPE " @(const A &...);"
        "template <auto, auto..., class... A> __host__ __device__ " UNKNOWN_TYPE " @(const A &...);",
    [GUESS_CONSTANT] = "const int @ = __CUDALINT_GUESSED_SIZE;",
    [GUESS_VARIABLE] = "extern " UNKNOWN_TYPE " @;",
};

static const char TYPE_WORDS[] =
    "void bool char short int long float double unsigned signed struct class auto "
    "static inline extern template __host__ __device__ __global__";

bool error_is_unknown_name(const ParseError *error)
{
    return error_matches(error, "use of undeclared identifier '*") ||
           error_matches(error, "unknown type name '*") || error_matches(error, "no template named '*") ||
           error_matches(error, "no * named '*' in *namespace*");
}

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
    if (error_is_unknown_name(error))
        return guess_for_use(error, *name, lexeme_is(first, *name) ? lexeme_after(first) : lexeme_before(""));
    *name = text_slice(arena, first.text, first.length);
    if (first.kind != LEXEME_WORD)
        return GUESS_NONE;
    if (error_matches(error, "expected namespace name") && lexeme_mark(lexeme_after(first)) == ';' &&
        error->before != ':')
        return GUESS_NAMESPACE;
    bool defines = error_matches(error, "*type specifier*") && lexeme_mark(lexeme_after(first)) == '(';
    return defines && is_upper_case(*name) ? GUESS_DEFINING_MACRO : GUESS_NONE;
}

static const char *scope_of(Arena *arena, const ParseError *error)
{
    static const char marker[] = "in namespace '";
    const char *at = strstr(error->message, marker);
    return at ? text_slice(arena, at + strlen(marker), strcspn(at + strlen(marker), "'")) : "";
}

static void declare(Arena *arena, Guesses *guesses, GuessKind kind, const char *scope, const char *name)
{
    Buffer *text = &guesses->declarations;
    if (!map_add_text(arena, &guesses->known, text_format(arena, "%s::%s", scope, name)))
        return;
    if (*scope)
        buffer_format(arena, text, "namespace %s { ", scope);
    for (const char *at = DECLARATIONS[kind]; *at; at++)
        buffer_append(arena, text, *at == '@' ? name : at, *at == '@' ? strlen(name) : 1);
    buffer_format(arena, text, "%s\n", *scope ? " }" : "");
}

bool guesses_add(Arena *arena, Guesses *guesses, const ParseErrors *errors)
{
    size_t known = guesses->known.count;
    for (GuessKind kind = 0; kind < GUESS_NONE; kind++) {
        vec_each (error, errors) {
            const char *name;
            if (guess_for(arena, error, &name) == kind && is_identifier(name))
                declare(arena, guesses, kind, scope_of(arena, error), name);
        }
    }
    vec_each (error, errors)
        if (error_matches(error, "no member named '*' in '*" UNKNOWN_TYPE "'*") &&
            is_identifier(error->subject) && map_add_text(arena, &guesses->known, error->subject))
            buffer_format(arena, &guesses->members, " static " UNKNOWN_TYPE " %s;", error->subject);
    return guesses->known.count > known;
}

const char *guesses_text(Arena *arena, const Guesses *guesses)
{
    return text_format(arena,
                       "#pragma clang system_header\n#define __CUDALINT_GUESSED_SIZE %d\n"
                       "#define __CUDALINT_MEMBERS%s\n#include <prelude/unknown.h>\n%s",
                       GUESSED_SIZE, buffer_text(&guesses->members), buffer_text(&guesses->declarations));
}
