#include "frontend/guesses.h"

#include "frontend/usage.h"

#define UNKNOWN_TYPE "__cudalint_unknown"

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
    [GUESS_MEMBER_TEMPLATE] =
        " template <class..., class... A> static " UNKNOWN_TYPE " @(const A &...);"
        " template <auto, auto..., class... A> static " UNKNOWN_TYPE " @(const A &...);",
    [GUESS_MEMBER] = " static " UNKNOWN_TYPE " @;",
};

static void append_named(Arena *arena, Buffer *text, const char *pattern, const char *name)
{
    for (const char *at = pattern; *at; at++)
        buffer_append(arena, text, *at == '@' ? name : at, *at == '@' ? strlen(name) : 1);
}

static const char *pattern_for(Guesses *guesses, GuessKind kind, Family family)
{
    enum {
        FIRST_CODE = 1 << 14, // above those that the stand-ins spell out
    };
    Arena *arena = guesses->arena;
    // A library's constants differ from each other, since programs switch over them.
    if (family.header && (kind == GUESS_CONSTANT || kind == GUESS_VARIABLE))
        return text_format(arena, "constexpr __cudalint_code @{%zu};", FIRST_CODE + guesses->known.count);
    if (family.result && kind == GUESS_FUNCTION)
        return text_format(arena, "template <class..., class... A> __host__ __device__ %s @(A...);",
                           family.result);
    guesses->has_constants |= kind == GUESS_CONSTANT;
    guesses->has_types |= kind == GUESS_TYPE || kind == GUESS_TEMPLATE || kind == GUESS_VARIABLE;
    return DECLARATIONS[kind];
}

static void include(Guesses *guesses, const char *header)
{
    if (!map_add_text(guesses->arena, &guesses->known, header))
        return;
    vec_push(guesses->arena, &guesses->headers, header);
    buffer_format(guesses->arena, &guesses->declarations, "#include <%s>\n", header);
}

static void declare(Guesses *guesses, Usage usage, Family family)
{
    Arena *arena = guesses->arena;
    Buffer *text = &guesses->declarations;
    if (!map_add_text(arena, &guesses->known, text_format(arena, "%s::%s", usage.scope, usage.name)))
        return;
    if (family.result)
        include(guesses, family.header);
    if (*usage.scope)
        buffer_format(arena, text, "namespace %s { ", usage.scope);
    append_named(arena, text, pattern_for(guesses, usage.kind, family), usage.name);
    buffer_format(arena, text, "%s\n", *usage.scope ? " }" : "");
}

static void guess(Guesses *guesses, Usage usage, const ParseError *error)
{
    Arena *arena = guesses->arena;
    const char *name = *usage.scope ? text_format(arena, "%s::%s", usage.scope, usage.name) : usage.name;
    Family family = builtin_family(arena, &guesses->headers, name);
    const char *header = builtin_declaring(arena, name);
    if (usage.kind == GUESS_MEMBER || usage.kind == GUESS_MEMBER_TEMPLATE) {
        // A stand-in's classes derive from the unknown type, and so gain the member too.
        if ((family.header || strstr(error->message, UNKNOWN_TYPE)) &&
            map_add_text(arena, &guesses->known, usage.name))
            append_named(arena, &guesses->members, DECLARATIONS[usage.kind], usage.name);
    } else if (header) {
        include(guesses, header);
    } else {
        declare(guesses, usage, family);
        if (!family.header)
            vec_push(arena, &guesses->unexpected, *error);
    }
}

bool guesses_add(Guesses *guesses, const ParseErrors *errors)
{
    size_t known = guesses->known.count;
    Usage *usages = arena_array(guesses->arena, Usage, errors->count);
    for (size_t i = 0; i < errors->count; i++)
        usages[i] = usage_in_error(guesses->arena, &errors->items[i]);
    for (GuessKind kind = 0; kind < GUESS_NONE; kind++)
        for (size_t i = 0; i < errors->count; i++)
            if (usages[i].kind == kind)
                guess(guesses, usages[i], &errors->items[i]);
    return guesses->known.count > known;
}

const char *guesses_text(const Guesses *guesses)
{
    return text_format(
        guesses->arena,
        "#pragma clang system_header\n#define __CUDALINT_MEMBERS%s\n#include <prelude/unknown.h>\n%s",
        buffer_text(&guesses->members), buffer_text(&guesses->declarations));
}

bool guesses_expect(const Guesses *guesses, const char *name)
{
    return builtin_family(guesses->arena, &guesses->headers, name).header;
}
