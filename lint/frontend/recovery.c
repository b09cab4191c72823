#include "frontend/recovery.h"

#include "frontend/build_script.h"
#include "frontend/file_switch.h"
#include "support/files.h"

enum {
    MOST_ROUNDS = 4, // one error hides others, so guessing goes in rounds
};

static bool adopt(Parse *best, Parse other, bool is_better)
{
    is_better = is_better && other.translation_unit;
    clang_disposeTranslationUnit(is_better ? best->translation_unit : other.translation_unit);
    if (is_better)
        *best = other;
    return is_better;
}

static bool try_reading(Parser *parser, Parse *best, Reading reading)
{
    Parse other = parse_file(parser, reading);
    return adopt(best, other, other.errors.count < best->errors.count);
}

static void try_dialect(Parser *parser, Parse *best, Dialect dialect)
{
    Reading reading = best->reading;
    reading.dialect = dialect;
    try_reading(parser, best, reading);
}

static bool lacks_declarations(const Parse *parse)
{
    vec_each (error, &parse->errors)
        if (error_is_unknown_name(error) || error_matches(error, MISSING_HEADER))
            return true;
    return false;
}

static bool has_clash(const Parse *parse)
{
    return errors_include(&parse->errors, "*ambiguous*") ||
           errors_include(&parse->errors, "*redefinition*") ||
           errors_include(&parse->errors, "*conflicting*");
}

// Whether a declaration or a macro that the file never asked for may be in its way.
static bool may_suffer_from_prelude(const Parse *parse)
{
    return parse->errors.count && (has_clash(parse) || !lacks_declarations(parse));
}

static bool needs_cxx20(const Parse *parse)
{
    static const char names[] =
        "concept requires consteval constinit char8_t co_await co_return span ranges views "
        "numbers bit_cast source_location same_as integral floating_point popcount "
        "remove_cvref_t type_identity_t jthread format ssize midpoint lerp";
    vec_each (error, &parse->errors)
        if (error_is_unknown_name(error) && text_among(error->subject, names))
            return true;
    return false;
}

// Its #include may stand in a header that is missing.
static bool lacks_thrust(const Parse *parse)
{
    return errors_include(&parse->errors, "use of undeclared identifier 'thrust'") ||
           errors_include(&parse->errors, "no * in namespace 'thrust'*") ||
           errors_include(&parse->errors, "use of undeclared identifier 'cub'");
}

static void try_languages(Parser *parser, Parse *best)
{
    const CompilerFlags *flags = parser->includes.flags;
    Dialect usual = dialect_usual(flags, "", parser->includes.uses_thrust);
    if (best->reading.dialect.language == LANGUAGE_C && best->errors.count)
        try_dialect(parser, best, usual); // as `nvcc -x cu` would
    if (best->reading.dialect.language == LANGUAGE_C)
        return;
    if (!flags->standard && needs_cxx20(best))
        try_dialect(parser, best, (Dialect){LANGUAGE_CUDA, usual.prelude, "gnu++20"});
    const char *standard = best->reading.dialect.standard;
    if (flags->toolkit && usual.prelude != PRELUDE_THRUST && lacks_thrust(best))
        try_dialect(parser, best, (Dialect){LANGUAGE_CUDA, PRELUDE_THRUST, standard});
    if (may_suffer_from_prelude(best))
        try_dialect(parser, best, (Dialect){LANGUAGE_CUDA, PRELUDE_RUNTIME, standard});
    if (may_suffer_from_prelude(best) && !text_among(path_extension(parser->path), ".cu .cuh"))
        try_dialect(parser, best, (Dialect){LANGUAGE_CXX, PRELUDE_NONE, standard});
    // C++17 brought std::byte, std::size and std::data, which older code may have named itself.
    if (errors_include(&best->errors, "reference to '*' is ambiguous") && text_equal(standard, "gnu++17"))
        try_dialect(parser, best, (Dialect){LANGUAGE_CUDA, PRELUDE_RUNTIME, "gnu++14"});
}

// The unit depends on which build script there is, as it does on a header.
static const Source *read_build_script(Parser *parser)
{
    Arena *arena = parser->arena;
    const char *directory = path_directory(arena, parser->path);
    Strings names = text_split(arena, BUILD_SCRIPTS, ' ');
    vec_each (name, &names) {
        Include lookup = {*name, directory, .is_quoted = true};
        lookup.found = include_find(&parser->includes, &lookup);
        vec_push(arena, &parser->includes.lookups, lookup);
    }
    const char *path = build_script_near(arena, directory);
    return path ? sources_get(parser->includes.sources, path) : NULL;
}

static void try_build_script(Parser *parser, Parse *best)
{
    Arena *arena = parser->arena;
    const Source *script = best->errors.count ? read_build_script(parser) : NULL;
    best->reading.script = script ? script->path : NULL;
    for (int round = 0; script && round < MOST_ROUNDS; round++) {
        const char *macros = build_script_macros(arena, script->text, &best->errors);
        Reading reading = best->reading;
        reading.macros =
            text_format(arena, "%s%s", reading.macros ? reading.macros : "", macros ? macros : "");
        if (!macros || !try_reading(parser, best, reading))
            return;
    }
}

static void switch_file_on(Parser *parser, Parse *best)
{
    const char *name = file_switch_missed(&parser->includes, best->translation_unit);
    if (!name)
        return;
    Reading reading = best->reading;
    reading.macros = text_format(parser->arena, "#define %s 1\n", name);
    adopt(best, parse_file(parser, reading), true);
}

static void choose_view(Parser *parser, Parse *best)
{
    Reading reading = best->reading;
    if (device_view_spare_host(&reading.view, &parser->includes, best->translation_unit))
        adopt(best, parse_file(parser, reading), true);
    reading.view.is_off = true;
    if (may_suffer_from_prelude(best) && device_view_matters(&parser->includes))
        try_reading(parser, best, reading);
}

// A guess may uncover more errors than it cures, so the count does not decide here.
bool guess_unknown_names(Parser *parser, Parse *best)
{
    if (best->reading.dialect.language != LANGUAGE_CUDA)
        return false;
    Guesses *guesses = arena_new(parser->arena, Guesses, parser->arena);
    strings_extend(parser->arena, &guesses->headers, &parser->includes.stand_ins);
    Reading reading = best->reading;
    reading.guesses = guesses;
    for (int round = 0; round < MOST_ROUNDS && guesses_add(guesses, &best->errors); round++)
        if (!adopt(best, parse_file(parser, reading), true))
            break;
    return best->reading.guesses;
}

Parse parse_with_recovery(Parser *parser)
{
    const Includes *includes = &parser->includes;
    Parse best =
        parse_file(parser, (Reading){dialect_usual(includes->flags, parser->path, includes->uses_thrust)});
    if (!best.translation_unit)
        return best;
    switch_file_on(parser, &best);
    try_build_script(parser, &best);
    choose_view(parser, &best);
    try_languages(parser, &best);
    return best;
}
