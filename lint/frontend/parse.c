#include "frontend/parse.h"

#include "frontend/braced_sizes.h"
#include "frontend/cursor.h"
#include "frontend/members.h"
#include "frontend/prelude.h"
#include "frontend/shared_objects.h"
#include "support/files.h"

// The flags' macros and forced includes come after the prelude, precompiled or not.
#define COMMAND_LINE VIRTUAL_ROOT "/command line"
#define AFTER_PREAMBLE VIRTUAL_ROOT "/after the preamble"

typedef struct {
    Parser *parser;
    Parse *parse;
    Map seen;
    bool has_undecoded;
} FileSearch;

static const char *command_line_text(Arena *arena, const CompilerFlags *flags, const Reading *reading)
{
    Buffer text = {0};
    // Clang defines the list for a GPU of its own choice.
    buffer_format(arena, &text, "#undef __CUDA_ARCH_LIST__\n%s%s%s#include \"" GUESSES_FILE "\"\n",
                  buffer_text(&flags->macros), reading->macros, device_view_macros(arena, &reading->view));
    vec_each (name, &flags->forced_includes)
        buffer_format(arena, &text, "#include \"%s\"\n", is_file(*name) ? path_resolve(arena, *name) : *name);
    return buffer_text(&text);
}

static void add_own_files(const Parser *parser, const Reading *reading, VirtualFiles *files)
{
    Arena *arena = parser->arena;
    const char *guesses = guesses_text(reading->guesses);
    if (reading->preamble) {
        virtual_file_add(arena, files, AFTER_PREAMBLE,
                         "#include \"" LATER_GUESSES_FILE "\"\nusing " OPENING_ANCHOR
                         "_name = " OPENING_ANCHOR ";\n");
        virtual_file_add(arena, files, LATER_GUESSES_FILE, guesses);
    } else {
        virtual_file_add(arena, files, COMMAND_LINE,
                         command_line_text(arena, parser->includes.flags, reading));
        virtual_file_add(arena, files, GUESSES_FILE, guesses);
    }
    if (reading->preamble && reading->preamble->has_unknown_type)
        return;
    bool is_needed = reading->guesses->declarations.count || parser->includes.stand_ins.count;
    virtual_file_add(arena, files, MEMBERS_FILE,
                     is_needed ? members_text(&parser->includes, &reading->guesses->members) : "");
}

static VirtualFiles files_for_clang(const Parser *parser, const Reading *reading)
{
    Arena *arena = parser->arena;
    VirtualFiles files = builtin_files(arena);
    add_own_files(parser, reading, &files);
    vec_each (file, &parser->includes.supplied)
        vec_push(arena, &files, *file);
    vec_each (file, &parser->includes.files) {
        const Source *source = file->source;
        const char *text =
            braced_sizes_hidden(arena, device_view_text(arena, &reading->view, file), source->size);
        text = shared_objects_hidden(arena, text, source->size);
        if (file == parser->includes.files.items && (reading->is_opening_only || reading->preamble)) {
            virtual_file_add(arena, &files, parser->opening.path,
                             opening_text(arena, &parser->opening, text));
            text = opening_blanked(arena, &parser->opening, text);
        }
        vec_push(arena, &files, (struct CXUnsavedFile){source->path, text, source->size});
    }
    // An editor's new file may be reached in a way that the scan cannot follow.
    vec_each (source, &parser->includes.sources->unsaved)
        if (!map_get_text(&parser->includes.seen, (*source)->path).number)
            vec_push(arena, &files,
                     (struct CXUnsavedFile){(*source)->path, (*source)->text, (*source)->size});
    return files;
}

static Strings arguments_for_clang(const Parser *parser, const Reading *reading)
{
    Arena *arena = parser->arena;
    const CompilerFlags *flags = parser->includes.flags;
    Strings arguments = dialect_arguments(arena, reading->dialect, flags);
    const char *precompiled = reading->preamble
                                  ? reading->preamble->precompiled
                                  : prelude_get(arena, parser->cache, reading->dialect, flags).precompiled;
    if (precompiled) {
        // The cache has checked it already.
        const char *use[] = {"-include-pch", precompiled, "-Xclang", "-fno-validate-pch"};
        strings_extend(arena, &arguments, &(Strings){use, COUNT_OF(use)});
    } else if (dialect_prelude(reading->dialect)) {
        vec_push(arena, &arguments, "-include");
        vec_push(arena, &arguments, dialect_prelude(reading->dialect));
    }
    if (reading->is_draft || parser->why_no_instances)
        vec_push(arena, &arguments, "-fno-pch-instantiate-templates");
    strings_extend(arena, &arguments, &flags->search);
    const char *own[] = {"-I" SUPPLIED_ROOT, "-include", reading->preamble ? AFTER_PREAMBLE : COMMAND_LINE};
    strings_extend(arena, &arguments, &(Strings){own, COUNT_OF(own)});
    return arguments;
}

void parse_describe_opening(const Parser *parser, const Reading *reading, Writer *key)
{
    Arena *arena = parser->arena;
    Strings arguments = arguments_for_clang(parser, reading);
    write_strings(key, &arguments);
    write_text(key, command_line_text(arena, parser->includes.flags, reading));
    write_number(key, reading->view.is_off);
    write_text(key, parser->opening.path);
    write_text(key, opening_text(arena, &parser->opening, parser->includes.files.items[0].source->text));
}

// An #include of a macro leads to a file that the scan did not see, and clang read it undecoded.
static void note_file(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData data)
{
    (void)stack;
    FileSearch *search = data;
    Parse *parse = search->parse;
    const Text *text = text_of_file(parse->texts, file);
    if (!depth || !map_add_text(search->parser->arena, &search->seen, text->path))
        return;
    bool is_library =
        text_starts_with(text->path, VIRTUAL_ROOT) || file_is_library(parse->translation_unit, file);
    vec_push(search->parser->arena, &parse->files, (IncludedFile){text->path, is_library});
    search->has_undecoded |= !is_library && includes_scan(&search->parser->includes, text->path);
}

static void add_preamble(const Parser *parser, const Preamble *preamble, Parse *parse)
{
    vec_each (file, &preamble->files)
        vec_push(parser->arena, &parse->files, *file);
    vec_each (kept, &preamble->errors) {
        ParseError error = *kept;
        if (error.path && text_equal(error.path, parser->opening.path)) {
            error.path = parser->path;
            error.offset = opening_source_offset(&parser->opening, error.offset);
        }
        vec_push(parser->arena, &parse->errors, error);
    }
}

static Parse parse_once(const Parser *parser, Reading reading)
{
    Strings arguments = arguments_for_clang(parser, &reading);
    VirtualFiles files = files_for_clang(parser, &reading);
    // At the end of a complete unit clang loads every device function of the prelude, for checks
    // that are of no use here and take most of a small file's time.
    unsigned options = CXTranslationUnit_Incomplete | CXTranslationUnit_KeepGoing |
                       CXTranslationUnit_DetailedPreprocessingRecord |
                       (reading.is_opening_only ? CXTranslationUnit_ForSerialization : 0);
    const char *path = reading.is_opening_only ? parser->opening.path : parser->path;
    Parse parse = {
        clang_parseTranslationUnit(parser->index, path, arguments.items, (int)arguments.count, files.items,
                                   (unsigned)files.count, options),
        reading,
        texts_new(parser->arena, &files),
    };
    if (reading.preamble)
        add_preamble(parser, reading.preamble, &parse);
    vec_each (error, &reading.guesses->unexpected)
        vec_push(parser->arena, &parse.errors, *error);
    if (parse.translation_unit)
        errors_collect(parse.texts, parse.translation_unit, &parse.errors);
    return parse;
}

// Returns whether clang would now be given more.
static bool complete_inputs(Parser *parser, Parse *parse)
{
    Arena *arena = parser->arena;
    FileSearch search = {parser, parse};
    clang_getInclusions(parse->translation_unit, note_file, &search);
    bool changed = search.has_undecoded;
    vec_each (error, &parse->errors) {
        if (!error_matches(error, MISSING_HEADER))
            continue;
        bool is_own = error->path && !error->in_library && !text_starts_with(error->path, VIRTUAL_ROOT);
        // An installed library needs more of its own dependencies than a stand-in has.
        const char *stand_in = builtin_stand_in(arena, error->subject);
        if (error->in_library && !text_starts_with(error->path, VIRTUAL_ROOT) && stand_in &&
            !is_cuda_stand_in(stand_in))
            continue;
        const char *includer = is_own ? error->path : parser->path;
        changed |= includes_supply(&parser->includes, error->subject, path_directory(arena, includer));
    }
    return changed;
}

Parse parse_file(Parser *parser, Reading reading)
{
    Parse parse = parse_once(parser, reading);
    while (parse.translation_unit && complete_inputs(parser, &parse)) {
        clang_disposeTranslationUnit(parse.translation_unit);
        parse = parse_once(parser, reading);
    }
    return parse;
}
