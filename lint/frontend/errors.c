#include "frontend/errors.h"

#include "frontend/cursor.h"

#include <ctype.h>
#include <fnmatch.h>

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
    "use 'template' keyword to treat *",
    // Old code defines what the toolkit has since gained.
    "redefinition of 'atomicAdd'",
    "redefinition of '__shfl*'",
};

bool error_matches(const ParseError *error, const char *pattern)
{
    return fnmatch(pattern, error->message, 0) == 0;
}

bool errors_include(const ParseErrors *errors, const char *pattern)
{
    vec_each (error, errors)
        if (error_matches(error, pattern))
            return true;
    return false;
}

bool error_is_unknown_name(const ParseError *error)
{
    return error_matches(error, "use of undeclared identifier '*") ||
           error_matches(error, "unknown type name '*") || error_matches(error, "no template named '*") ||
           error_matches(error, "no * named '*' in *namespace*");
}

static bool costs_code(const ParseError *error)
{
    for (size_t i = 0; i < COUNT_OF(HARMLESS); i++)
        if (error_matches(error, HARMLESS[i]))
            return false;
    // A fault in a library's template counts only through what it does to the project's code, and
    // whether clang even sees it depends on the header cache.
    return !error->in_library || error_matches(error, MISSING_HEADER) ||
           error_matches(error, "*redefinition*") || error_matches(error, "*exceeded maximum*");
}

static void add_context(Arena *arena, CXTranslationUnit unit, CXSourceLocation location, ParseError *error)
{
    enum {
        CONTEXT_LENGTH = 200,
    };
    CXFile file;
    unsigned offset;
    size_t size = 0;
    clang_getSpellingLocation(location, &file, NULL, NULL, &offset);
    const char *text = file ? clang_getFileContents(unit, file, &size) : NULL;
    if (!text || offset > size)
        return;
    error->after =
        text_slice(arena, text + offset, size - offset < CONTEXT_LENGTH ? size - offset : CONTEXT_LENGTH);
    while (offset && isspace((unsigned char)text[offset - 1]))
        offset--;
    error->before = (char)(offset ? text[offset - 1] : ';');
}

static ParseError describe(Arena *arena, CXTranslationUnit unit, CXDiagnostic diagnostic)
{
    CXSourceLocation location = clang_getDiagnosticLocation(diagnostic);
    ParseError error = {take_string(arena, clang_getDiagnosticSpelling(diagnostic)), .after = "",
                        .in_library = clang_Location_isInSystemHeader(location)};
    const char *quote = strchr(error.message, '\'');
    error.subject = quote ? text_slice(arena, quote + 1, strcspn(quote + 1, "'")) : "";
    CXFile file;
    clang_getFileLocation(location, &file, NULL, NULL, &error.offset);
    error.path = file ? take_string(arena, clang_getFileName(file)) : NULL;
    add_context(arena, unit, location, &error);
    return error;
}

ParseErrors errors_collect(Arena *arena, CXTranslationUnit unit)
{
    ParseErrors errors = {0};
    CXDiagnosticSet diagnostics = clang_getDiagnosticSetFromTU(unit);
    for (unsigned i = 0, count = clang_getNumDiagnosticsInSet(diagnostics); i < count; i++) {
        CXDiagnostic diagnostic = clang_getDiagnosticInSet(diagnostics, i);
        if (clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error) {
            ParseError error = describe(arena, unit, diagnostic);
            if (costs_code(&error))
                vec_push(arena, &errors, error);
        }
        clang_disposeDiagnostic(diagnostic);
    }
    clang_disposeDiagnosticSet(diagnostics);
    return errors;
}
