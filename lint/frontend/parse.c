#include "frontend/parse.h"

#include "frontend/cursor.h"
#include "frontend/header_cache.h"
#include "support/files.h"

#include <fnmatch.h>

// The flags' macros and forced includes come after the prelude, precompiled or not.
#define COMMAND_LINE VIRTUAL_ROOT "/command line"

// Clang is stricter than nvcc in these, and keeps all of the code.
static const char *const HARMLESS[] = {
    "reference to __* function * in __host__ __device__ function",
    "cannot jump from *",
    "static assertion failed*",
    "dynamic initialization is not supported for *",
    "initialization is not supported for __shared__ variables*",
    "__shared__ local variables not allowed in __host__ functions",
    "cannot use '*' in __*__ function",
    "cannot use variable-length arrays in *",
    "CUDA device code does not support variadic functions",
    "'main' must return 'int'",
    "extra qualification on member *",
    "* is a private member of *",
    "* is a protected member of *",
    "redefinition of default argument",
};

typedef struct {
    Parser *parser;
    CXTranslationUnit translation_unit;
    bool differs;
} TextCheck;

const char *error_subject(Arena *arena, const ParseError *error)
{
    const char *quote = strchr(error->message, '\'');
    return quote ? text_slice(arena, quote + 1, strcspn(quote + 1, "'")) : "";
}

bool error_is_missing_header(const ParseError *error)
{
    return strstr(error->message, "' file not found");
}

static bool is_harmless(const char *message)
{
    for (size_t i = 0; i < COUNT_OF(HARMLESS); i++)
        if (fnmatch(HARMLESS[i], message, 0) == 0)
            return true;
    return false;
}

// A fault in a library's template counts only through what it does to the project's code, and
// whether clang even sees it depends on the header cache.
static bool concerns_project(const ParseError *error)
{
    return !clang_Location_isInSystemHeader(error->location) || error_is_missing_header(error) ||
           strstr(error->message, "redefinition");
}

static void collect_errors(Arena *arena, Parse *parse)
{
    for (unsigned i = 0, count = clang_getNumDiagnostics(parse->translation_unit); i < count; i++) {
        CXDiagnostic diagnostic = clang_getDiagnostic(parse->translation_unit, i);
        ParseError error = {take_string(arena, clang_getDiagnosticSpelling(diagnostic)),
                            clang_getDiagnosticLocation(diagnostic)};
        if (clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error && concerns_project(&error) &&
            !is_harmless(error.message))
            vec_push(arena, &parse->errors, error);
        clang_disposeDiagnostic(diagnostic);
    }
}

static const char *command_line_text(Arena *arena, const CompilerFlags *flags)
{
    Buffer text = {0};
    buffer_format(arena, &text, "%s", buffer_text(&flags->macros));
    vec_each (name, &flags->forced_includes)
        buffer_format(arena, &text, "#include \"%s\"\n", is_file(*name) ? path_resolve(arena, *name) : *name);
    return buffer_text(&text);
}

static VirtualFiles files_for_clang(const Parser *parser)
{
    Arena *arena = parser->arena;
    VirtualFiles files = builtin_files(arena);
    virtual_file_add(arena, &files, COMMAND_LINE, command_line_text(arena, parser->includes.flags));
    vec_each (file, &parser->includes.supplied)
        vec_push(arena, &files, *file);
    vec_each (file, &parser->includes.files)
        vec_push(arena, &files,
                 (struct CXUnsavedFile){file->source->path, file->source->text, file->source->size});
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
    const char *precompiled = prelude && parser->cache_directory
                                  ? header_cache_get(arena, parser->cache_directory, prelude, &arguments)
                                  : NULL;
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

static Parse parse_once(const Parser *parser, Dialect dialect)
{
    Strings arguments = arguments_for_clang(parser, dialect);
    VirtualFiles files = files_for_clang(parser);
    Parse parse = {
        clang_parseTranslationUnit(parser->index, parser->path, arguments.items, (int)arguments.count,
                                   files.items, (unsigned)files.count,
                                   CXTranslationUnit_KeepGoing |
                                       CXTranslationUnit_DetailedPreprocessingRecord),
        dialect,
    };
    if (parse.translation_unit)
        collect_errors(parser->arena, &parse);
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
        if (!error_is_missing_header(error))
            continue;
        CXFile file;
        clang_getExpansionLocation(error->location, &file, NULL, NULL, NULL);
        const char *includer = file ? file_path(arena, file) : parser->path;
        if (clang_Location_isInSystemHeader(error->location) || text_starts_with(includer, VIRTUAL_ROOT))
            includer = parser->path;
        changed |=
            includes_supply(&parser->includes, error_subject(arena, error), path_directory(arena, includer));
    }
    return changed;
}

Parse parse_file(Parser *parser, Dialect dialect)
{
    Parse parse = parse_once(parser, dialect);
    while (parse.translation_unit && complete_inputs(parser, &parse)) {
        clang_disposeTranslationUnit(parse.translation_unit);
        parse = parse_once(parser, dialect);
    }
    return parse;
}
