#include "frontend/recovery.h"

#include "frontend/build_script.h"
#include "frontend/preamble.h"
#include "frontend/switches.h"
#include "support/files.h"

enum {
    MOST_ROUNDS = 3, // one error hides others, so guessing goes in rounds
    MOST_ROUNDS_IN_OPENING = 2,
    HEAVY_TREE_BYTES = 48 << 20, // about half a second of instantiating templates
    MANY_ERRORS = 300, // a library is missing, and no other reading or further round will make up for it
};

static bool adopt(Parse *best, Parse other, bool is_better)
{
    is_better = is_better && other.translation_unit;
    clang_disposeTranslationUnit(is_better ? best->translation_unit : other.translation_unit);
    if (is_better)
        *best = other;
    return is_better;
}

static bool is_hopeless(const Parse *parse, size_t errors)
{
    return errors > MANY_ERRORS && errors_include(&parse->errors, MISSING_HEADER);
}

// A guess may uncover more errors than it cures, so the count does not decide here.
static void guess_unknown_names(Parser *parser, Parse *best, int rounds)
{
    const Preamble *preamble = best->reading.preamble;
    size_t settled = preamble ? preamble->errors.count : 0;
    if (is_hopeless(best, best->errors.count - settled))
        rounds = 1;
    for (; rounds && best->translation_unit && best->reading.dialect.language == LANGUAGE_CUDA; rounds--)
        if (!guesses_add(best->reading.guesses, &parser->includes, best->errors.items + settled,
                         best->errors.count - settled) ||
            !adopt(best, parse_file(parser, best->reading), true))
            return;
}

static bool is_heavy(const Parse *parse)
{
    CXTUResourceUsage usage = clang_getCXTUResourceUsage(parse->translation_unit);
    bool exceeds = false;
    for (unsigned i = 0; i < usage.numEntries; i++)
        exceeds |=
            usage.entries[i].kind == CXTUResourceUsage_AST && usage.entries[i].amount > HEAVY_TREE_BYTES;
    clang_disposeCXTUResourceUsage(usage);
    return exceeds;
}

// The instances of a heavy file are made again only once, when the guessing is done.
static void guess_in_drafts(Parser *parser, Parse *best)
{
    size_t known = best->reading.guesses->names.count;
    best->reading.is_draft = true;
    guess_unknown_names(parser, best, MOST_ROUNDS);
    best->reading.is_draft = false;
    if (best->reading.guesses->names.count > known)
        adopt(best, parse_file(parser, best->reading), true);
}

static Parse parse_sparing_host(Parser *parser, Reading reading)
{
    Parse parse = parse_file(parser, reading);
    if (parse.translation_unit &&
        device_view_spare_host(&reading.view, &parser->includes, parse.texts, parse.translation_unit))
        adopt(&parse, parse_file(parser, reading), true);
    return parse;
}

static Parse parse_opening(Parser *parser, Reading reading)
{
    reading.guesses = guesses_new(&parser->includes, NULL);
    // Without a library's header, the first parse only shows what is to be guessed.
    reading.is_draft = parser->includes.missing_libraries.count;
    Parse parse = parse_sparing_host(parser, reading);
    size_t known = reading.guesses->names.count;
    parse.reading.is_draft = false;
    guess_unknown_names(parser, &parse, MOST_ROUNDS_IN_OPENING);
    if (reading.is_draft && reading.guesses->names.count == known)
        adopt(&parse, parse_file(parser, parse.reading), true);
    return parse;
}

// Starts afresh from the dialect, the macros and the architecture of `model`.
static Parse parse_as(Parser *parser, Reading model)
{
    Arena *arena = parser->arena;
    Reading whole = {model.dialect, {model.view.architecture, model.view.is_off}, model.macros};
    whole.guesses = model.dialect.language == LANGUAGE_CUDA ? guesses_new(&parser->includes, NULL)
                                                            : arena_new(arena, Guesses, arena);
    Reading rest = whole;
    rest.preamble = preamble_get(parser, whole, parse_opening);
    if (!rest.preamble)
        return parse_sparing_host(parser, whole);
    rest.view.host_regions = rest.preamble->host_regions;
    rest.guesses = guesses_new(&parser->includes, rest.preamble->guesses);
    rest.guesses->has_all_members = rest.preamble->has_unknown_type;
    Parse parse = parse_sparing_host(parser, rest);
    // Another process may have replaced the preamble meanwhile.
    return parse.translation_unit ? parse : parse_sparing_host(parser, whole);
}

static bool try_reading(Parser *parser, Parse *best, Reading reading)
{
    Parse other = parse_as(parser, reading);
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

static bool is_clash(const ParseError *error)
{
    return error_matches(error, "reference to * is ambiguous") || error_matches(error, "*redefinition*") ||
           error_matches(error, "*conflicting*");
}

// Its notes name the library's candidates, of which fewer would be no help.
static bool is_failed_overload(const ParseError *error)
{
    return error_matches(error, "no matching *") || error_matches(error, "no viable *") ||
           error_matches(error, "invalid operands *") || error_matches(error, "use of overloaded operator *");
}

// Whether a declaration or a macro that the file never asked for may be in its way.
static bool may_suffer_from_prelude(const Parse *parse)
{
    bool is_complete = !lacks_declarations(parse);
    vec_each (error, &parse->errors)
        if ((error->involves_library || error->in_library) &&
            (is_clash(error) || (is_complete && !is_failed_overload(error))))
            return true;
    return false;
}

static bool needs_cxx20(const Parse *parse)
{
    static const char names[] =
        "concept requires consteval constinit char8_t co_await co_return span ranges views "
        "numbers bit_cast source_location same_as integral floating_point popcount "
        "remove_cvref_t type_identity_t jthread format ssize midpoint lerp";
    vec_each (error, &parse->errors)
        if (error_is_unknown_name(error) && text_among(error->subject, names) &&
            (!error_matches(error, "* in namespace *") || error_matches(error, "* in namespace 'std'*")))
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
    Dialect usual = dialect_usual(flags, "", parser->includes.prelude);
    if (best->reading.dialect.language == LANGUAGE_C && best->errors.count)
        try_dialect(parser, best, usual); // as `nvcc -x cu` would
    if (best->reading.dialect.language == LANGUAGE_C)
        return;
    if (!flags->standard && needs_cxx20(best))
        try_dialect(parser, best, (Dialect){LANGUAGE_CUDA, usual.prelude, "gnu++20"});
    const char *standard = best->reading.dialect.standard;
    if (flags->toolkit && usual.prelude < PRELUDE_THRUST && lacks_thrust(best))
        try_dialect(parser, best, (Dialect){LANGUAGE_CUDA, PRELUDE_THRUST, standard});
    if (usual.prelude == PRELUDE_TORCH)
        return; // without its prelude, a parse would take half a minute
    if (may_suffer_from_prelude(best))
        try_dialect(parser, best, (Dialect){LANGUAGE_CUDA, PRELUDE_RUNTIME, standard});
    if (may_suffer_from_prelude(best) && !is_cuda_file(parser->path))
        try_dialect(parser, best, (Dialect){LANGUAGE_CXX, PRELUDE_NONE, standard});
    // C++17 brought std::byte, std::size and std::data, which older code may have named itself.
    if (errors_include(&best->errors, "reference to '*' is ambiguous") && text_equal(standard, "gnu++17"))
        try_dialect(parser, best, (Dialect){LANGUAGE_CUDA, PRELUDE_RUNTIME, "gnu++14"});
}

static void try_build_script(Parser *parser, Parse *best)
{
    const char *script = best->errors.count ? build_script_read(&parser->includes) : "";
    for (int round = 0; round < MOST_ROUNDS; round++) {
        const char *macros = build_script_macros(parser->arena, script, &best->errors);
        Reading reading = best->reading;
        reading.macros = text_format(parser->arena, "%s%s", reading.macros, macros ? macros : "");
        if (!macros || !try_reading(parser, best, reading) || is_hopeless(best, best->errors.count))
            return;
    }
}

static void switch_file_on(Parser *parser, Parse *best)
{
    for (int round = 0; round < MOST_ROUNDS; round++) {
        const Directive *condition = switch_around_file(parser, best);
        const char *macros = condition ? switches_for(&parser->includes, condition) : "";
        Reading reading = best->reading;
        if (strstr(reading.macros, macros))
            return;
        reading.macros = text_format(parser->arena, "%s%s", reading.macros, macros);
        adopt(best, parse_as(parser, reading), true);
    }
}

static bool may_suffer_from_view(const Includes *includes, const Parse *parse)
{
    bool is_complete = !lacks_declarations(parse);
    vec_each (error, &parse->errors)
        if (error->path && (is_complete || is_clash(error)) && device_view_changes(includes, error->path))
            return true;
    return false;
}

static void try_without_view(Parser *parser, Parse *best)
{
    Reading reading = best->reading;
    reading.view.is_off = true;
    if (may_suffer_from_view(&parser->includes, best))
        try_reading(parser, best, reading);
}

Parse parse_with_recovery(Parser *parser)
{
    Includes *includes = &parser->includes;
    Parse best = parse_as(parser, (Reading){dialect_usual(includes->flags, parser->path, includes->prelude),
                                            device_view_of(includes), switches_by_name(includes)});
    if (!best.translation_unit)
        return best;
    switch_file_on(parser, &best);
    try_build_script(parser, &best);
    if (!is_hopeless(&best, best.errors.count)) {
        try_without_view(parser, &best);
        try_languages(parser, &best);
    }
    if (is_heavy(&best))
        guess_in_drafts(parser, &best);
    else
        guess_unknown_names(parser, &best, MOST_ROUNDS);
    return best;
}
