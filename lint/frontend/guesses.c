#include "frontend/guesses.h"

#include "frontend/usage.h"

#include <ctype.h>

#define UNKNOWN_TYPE "__cudalint_unknown"

// Each @ stands for the name.
static const char *const DECLARATIONS[] = {
    [GUESS_NAMESPACE] = "namespace @ {}",
    [GUESS_KERNEL] = "template <class... A> __global__ void @(A...);"
                     "template <auto, auto..., class... A> __global__ void @(A...);"
                     "template <class, auto, auto..., class... A> __global__ void @(A...);",
    [GUESS_DEFINING_MACRO] = "\n#define @(...) static void __CUDALINT_JOIN(@_, __COUNTER__)()\n",
    [GUESS_TYPE] = "typedef " UNKNOWN_TYPE " @;",
    [GUESS_FUNCTION] =
        "template <class..., class... A> __host__ __device__ " UNKNOWN_TYPE " @(const A &...);"
        "template <auto, auto..., class... A> __host__ __device__ " UNKNOWN_TYPE " @(const A &...);",
    [GUESS_CONSTANT] = "const int @ = __CUDALINT_GUESSED_SIZE;",
    [GUESS_VARIABLE] = "extern " UNKNOWN_TYPE " @;",
};

static void append_named(Arena *arena, Buffer *text, const char *pattern, const char *name)
{
    for (const char *at = pattern; *at; at++)
        buffer_append(arena, text, *at == '@' ? name : at, *at == '@' ? strlen(name) : 1);
}

// A library's macro for where a function runs says so in its name, as CUTLASS_HOST_DEVICE does.
static const char *attribute_for(const char *name)
{
    if (text_ends_with(name, "_GLOBAL"))
        return "__global__";
    if (!strstr(name, "DEVICE"))
        return "";
    return strstr(name, "HOST") ? "__host__ __device__" : "__device__";
}

static const char *pattern_for(Guesses *guesses, Usage usage, Family family)
{
    enum {
        FIRST_CODE = 1 << 14, // above those that the stand-ins spell out
    };
    Arena *arena = guesses->arena;
    GuessKind kind = usage.kind;
    if (kind == GUESS_TYPE && text_among(usage.name, "int8 int16 int32 int64 uint8 uint16 uint32 uint64"))
        return "typedef @_t @;";
    if (kind == GUESS_ATTRIBUTE)
        return text_format(arena, "\n#define @ %s\n", attribute_for(usage.name));
    // A library's constants differ from each other, since programs switch over them.
    if (family.header && (kind == GUESS_CONSTANT || kind == GUESS_VARIABLE))
        return text_format(arena, "constexpr __cudalint_code @{%zu};", FIRST_CODE + guesses->known.count);
    if (family.result && kind == GUESS_FUNCTION)
        return text_format(arena, "template <class..., class... A> __host__ __device__ %s @(A...);",
                           family.result);
    guesses->has_constants |= kind == GUESS_CONSTANT;
    guesses->has_types |= kind == GUESS_TYPE || kind == GUESS_TEMPLATE || kind == GUESS_VARIABLE;
    return kind == GUESS_TEMPLATE
               ? text_format(arena, "template <%s> using @ = " UNKNOWN_TYPE ";", usage.parameters)
               : DECLARATIONS[kind];
}

static bool is_news(Guesses *guesses, const char *name)
{
    if (!map_add_text(guesses->arena, &guesses->known, name))
        return false;
    vec_push(guesses->arena, &guesses->names, name);
    return true;
}

static void include(Guesses *guesses, const char *header)
{
    if (!is_news(guesses, header))
        return;
    vec_push(guesses->arena, &guesses->headers, header);
    buffer_format(guesses->arena, &guesses->declarations, "#include <%s>\n", header);
}

// After `using namespace`, a second guess of one name would make it ambiguous. Returns the first, or NULL.
static const char *guessed_namesake(const Guesses *guesses, Usage usage)
{
    const char *ending = text_format(guesses->arena, "::%s", usage.name);
    bool is_declaration =
        usage.kind != GUESS_NAMESPACE && usage.kind != GUESS_ATTRIBUTE && usage.kind != GUESS_DEFINING_MACRO;
    vec_each (name, &guesses->names)
        if (is_declaration && (*usage.scope ? text_equal(*name, ending) : text_ends_with(*name, ending)))
            return *name;
    return NULL;
}

static void declare(Guesses *guesses, Usage usage, Family family)
{
    Arena *arena = guesses->arena;
    Buffer *text = &guesses->declarations;
    const char *qualified = text_format(arena, "%s::%s", usage.scope, usage.name);
    if (map_get_text(&guesses->known, qualified).number)
        return;
    const char *namesake = family.header ? NULL : guessed_namesake(guesses, usage);
    is_news(guesses, qualified);
    if (family.result)
        include(guesses, family.header);
    if (*usage.scope)
        buffer_format(arena, text, "namespace %s { ", usage.scope);
    if (namesake)
        buffer_format(arena, text, "using %s;", namesake);
    else
        append_named(arena, text, pattern_for(guesses, usage, family), usage.name);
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
        if ((family.header || strstr(error->message, UNKNOWN_TYPE)) && !guesses->has_all_members &&
            is_news(guesses, usage.name))
            vec_push(arena, &guesses->members,
                     text_format(arena, "%s%s", usage.name, usage.kind == GUESS_MEMBER ? "" : "<"));
    } else if (header) {
        include(guesses, header);
    } else {
        declare(guesses, usage, family);
        if (!family.header) {
            vec_push(arena, &guesses->unexpected, *error);
            vec_last(&guesses->unexpected).was_guessed = true;
        }
    }
}

// `library::inner::` at `at`. A name with a capital is more likely a class's.
static void declare_namespaces(Guesses *guesses, Lexeme at)
{
    Arena *arena = guesses->arena;
    const char *scope = "";
    while (at.kind == LEXEME_WORD && islower((unsigned char)*at.text) &&
           text_starts_with(at.text + at.length, "::")) {
        const char *name = text_slice(arena, at.text, at.length);
        if (text_ends_with(name, "_t"))
            return;
        declare(guesses, (Usage){GUESS_NAMESPACE, name, scope}, (Family){0});
        scope = *scope ? text_format(arena, "%s::%s", scope, name) : name;
        at = lexeme_after(lexeme_before(at.text + at.length + strlen("::")));
    }
}

static void guess_namespaces(Guesses *guesses, const Includes *includes, const char *library)
{
    const char *qualifier = text_format(guesses->arena, "%s::", library);
    vec_each (file, &includes->files) {
        const char *text = file->source->text;
        for (const char *at = strstr(text, qualifier); at; at = strstr(at + 1, qualifier))
            if (at > text && !is_identifier_character(at[-1]) && at[-1] != ':')
                declare_namespaces(guesses, lexeme_after(lexeme_before(at)));
    }
}

Guesses *guesses_new(const Includes *includes, const Guesses *earlier)
{
    Guesses *guesses = arena_new(includes->arena, Guesses, includes->arena);
    if (!earlier) {
        vec_each (library, &includes->missing_libraries)
            guess_namespaces(guesses, includes, *library);
        return guesses;
    }
    vec_each (name, &earlier->names)
        is_news(guesses, *name);
    strings_extend(guesses->arena, &guesses->headers, &earlier->headers);
    guesses->has_types = earlier->has_types;
    guesses->has_constants = earlier->has_constants;
    return guesses;
}

bool guesses_add(Guesses *guesses, const Includes *includes, const ParseError *errors, size_t count)
{
    vec_each (header, &includes->stand_ins)
        if (!strings_contain(&guesses->headers, *header))
            vec_push(guesses->arena, &guesses->headers, *header);
    size_t known = guesses->known.count;
    Usage *usages = arena_array(guesses->arena, Usage, count);
    for (size_t i = 0; i < count; i++)
        usages[i] = usage_in_error(guesses->arena, &errors[i]);
    for (GuessKind kind = 0; kind < GUESS_NONE; kind++)
        for (size_t i = 0; i < count; i++)
            if (usages[i].kind == kind && !errors[i].was_guessed)
                guess(guesses, usages[i], &errors[i]);
    return guesses->known.count > known;
}

const char *guesses_text(const Guesses *guesses)
{
    if (!guesses->declarations.count)
        return "";
    return text_format(guesses->arena, "#pragma clang system_header\n#include <prelude/unknown.h>\n%s",
                       guesses->declarations.items);
}

bool guesses_expect(const Guesses *guesses, const char *name)
{
    return builtin_family(guesses->arena, &guesses->headers, name).header;
}
