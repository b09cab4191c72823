#include "frontend/parse.h"

#include "frontend/braced_sizes.h"
#include "frontend/cursor.h"
#include "support/files.h"

// The flags' macros and forced includes come after the prelude, precompiled or not.
#define COMMAND_LINE VIRTUAL_ROOT "/command line"

typedef struct {
    Parser *parser;
    CXTranslationUnit translation_unit;
    bool differs;
} TextCheck;

static const char *command_line_text(Arena *arena, const CompilerFlags *flags, const Reading *reading)
{
    Buffer text = {0};
    buffer_format(arena, &text, "%s%s%s", buffer_text(&flags->macros), reading->macros ? reading->macros : "",
                  device_view_macros());
    if (reading->guesses)
        buffer_format(arena, &text, "#include \"" GUESSES_FILE "\"\n");
    vec_each (name, &flags->forced_includes)
        buffer_format(arena, &text, "#include \"%s\"\n", is_file(*name) ? path_resolve(arena, *name) : *name);
    return buffer_text(&text);
}

static VirtualFiles files_for_clang(const Parser *parser, const Reading *reading)
{
    Arena *arena = parser->arena;
    VirtualFiles files = builtin_files(arena);
    virtual_file_add(arena, &files, COMMAND_LINE, command_line_text(arena, parser->includes.flags, reading));
    if (reading->guesses)
        virtual_file_add(arena, &files, GUESSES_FILE, guesses_text(reading->guesses));
    vec_each (file, &parser->includes.supplied)
        vec_push(arena, &files, *file);
    vec_each (file, &parser->includes.files) {
        const Source *source = file->source;
        const char *text =
            braced_sizes_hidden(arena, device_view_text(arena, &reading->view, file), source->size);
        vec_push(arena, &files, (struct CXUnsavedFile){source->path, text, source->size});
    }
    // An editor's new file may be reached in a way that the scan cannot follow.
    vec_each (source, &parser->includes.sources->unsaved)
        if (!map_get_text(&parser->includes.seen, (*source)->path).number)
            vec_push(arena, &files,
                     (struct CXUnsavedFile){(*source)->path, (*source)->text, (*source)->size});
    return files;
}

static Strings arguments_for_clang(const Parser *parser, Dialect dialect)
{
    Arena *arena = parser->arena;
    Strings arguments = dialect_arguments(arena, dialect, parser->includes.flags);
    const char *prelude = dialect_prelude(dialect);
    const char *precompiled = prelude ? header_cache_get(arena, parser->cache, prelude, &arguments) : NULL;
    if (precompiled) {
        // The cache has checked it already.
        const char *use[] = {"-include-pch", precompiled, "-Xclang", "-fno-validate-pch"};
        strings_extend(arena, &arguments, &(Strings){use, COUNT_OF(use)});
    } else if (prelude) {
        vec_push(arena, &arguments, "-include");
        vec_push(arena, &arguments, prelude + strlen(BUILTIN_ROOT "/"));
    }
    strings_extend(arena, &arguments, &parser->includes.flags->search);
    const char *own[] = {"-I" SUPPLIED_ROOT, "-include", COMMAND_LINE};
    strings_extend(arena, &arguments, &(Strings){own, COUNT_OF(own)});
    return arguments;
}

static Parse parse_once(const Parser *parser, Reading reading)
{
    Strings arguments = arguments_for_clang(parser, reading.dialect);
    VirtualFiles files = files_for_clang(parser, &reading);
    // At the end of a complete unit clang loads every device function of the prelude, for checks
    // that are of no use here and take most of a small file's time.
    unsigned options = CXTranslationUnit_Incomplete | CXTranslationUnit_KeepGoing |
                       CXTranslationUnit_DetailedPreprocessingRecord;
    Parse parse = {
        clang_parseTranslationUnit(parser->index, parser->path, arguments.items, (int)arguments.count,
                                   files.items, (unsigned)files.count, options),
        reading,
    };
    if (parse.translation_unit)
        parse.errors = errors_collect(parser->arena, parse.translation_unit);
    return parse;
}

// An #include of a macro leads to a file that the scan did not see, and clang read it undecoded.
static void check_text(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData data)
{
    (void)stack;
    (void)depth;
    TextCheck *check = data;
    const char *path = file_path(check->parser->arena, file);
    if (text_starts_with(path, VIRTUAL_ROOT) || file_is_library(check->translation_unit, file))
        return;
    const Source *source = includes_scan(&check->parser->includes, path);
    size_t size = 0;
    const char *text = source ? clang_getFileContents(check->translation_unit, file, &size) : NULL;
    check->differs |= source && (!text || size != source->size || memcmp(text, source->text, size) != 0);
}

static bool complete_inputs(Parser *parser, const Parse *parse)
{
    Arena *arena = parser->arena;
    TextCheck check = {parser, parse->translation_unit};
    clang_getInclusions(parse->translation_unit, check_text, &check);
    bool changed = check.differs;
    vec_each (error, &parse->errors) {
        if (!error_matches(error, MISSING_HEADER))
            continue;
        bool is_own = error->path && !error->in_library && !text_starts_with(error->path, VIRTUAL_ROOT);
        const char *includer = is_own ? path_resolve(arena, error->path) : parser->path;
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
