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
    "missing 'typename' prior to *",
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

// A source for NVRTC spells out the few library types that it needs, and the library's own will do.
static bool repeats_library_type(const ParseError *error)
{
    size_t length = strcspn(error->after, "; \t\r\n");
    return error_matches(error, "typedef redefinition *") && error->involves_library && length > 2 &&
           (!strncmp(error->after + length - 2, "_t", 2) || text_starts_with(error->after, "CU"));
}

static bool costs_code(const ParseError *error)
{
    if (repeats_library_type(error))
        return false;
    for (size_t i = 0; i < COUNT_OF(HARMLESS); i++)
        if (error_matches(error, HARMLESS[i]))
            return false;
    // A fault in a library's template counts only through what it does to the project's code, and
    // whether clang even sees it depends on the header cache.
    return !error->in_library || error_matches(error, MISSING_HEADER) ||
           error_matches(error, "*redefinition*") || error_matches(error, "*exceeded maximum*");
}

static void add_context(Texts *texts, CXSourceLocation location, ParseError *error)
{
    enum {
        CONTEXT_LENGTH = 200,
    };
    const Text *whole;
    const char *at = text_spelled_at(texts, location, &whole);
    error->after = text_slice(texts->arena, at, strnlen(at, CONTEXT_LENGTH));
    while (at > whole->text && isspace((unsigned char)at[-1]))
        at--;
    error->before = (char)(at > whole->text ? at[-1] : ';');
}

static bool has_note_in_library(Texts *texts, CXDiagnostic diagnostic)
{
    CXDiagnosticSet notes = clang_getChildDiagnostics(diagnostic);
    for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(notes); i++) {
        CXSourceLocation location = clang_getDiagnosticLocation(clang_getDiagnosticInSet(notes, i));
        CXFile file;
        clang_getFileLocation(location, &file, NULL, NULL, NULL);
        if (clang_Location_isInSystemHeader(location) &&
            !text_starts_with(text_of_file(texts, file)->path, VIRTUAL_ROOT))
            return true;
    }
    return false;
}

static ParseError describe(Texts *texts, CXDiagnostic diagnostic)
{
    CXSourceLocation location = clang_getDiagnosticLocation(diagnostic);
    ParseError error = {take_string(texts->arena, clang_getDiagnosticSpelling(diagnostic)),
                        .in_library = clang_Location_isInSystemHeader(location),
                        .involves_library = has_note_in_library(texts, diagnostic)};
    const char *quote = strchr(error.message, '\'');
    error.subject = quote ? text_slice(texts->arena, quote + 1, strcspn(quote + 1, "'")) : "";
    CXFile file;
    clang_getFileLocation(location, &file, NULL, NULL, &error.offset);
    error.path = file ? text_of_file(texts, file)->path : NULL;
    add_context(texts, location, &error);
    return error;
}

void errors_collect(Texts *texts, CXTranslationUnit unit, ParseErrors *errors)
{
    CXDiagnosticSet diagnostics = clang_getDiagnosticSetFromTU(unit);
    for (unsigned i = 0, count = clang_getNumDiagnosticsInSet(diagnostics); i < count; i++) {
        CXDiagnostic diagnostic = clang_getDiagnosticInSet(diagnostics, i);
        if (clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error) {
            ParseError error = describe(texts, diagnostic);
            if (costs_code(&error))
                vec_push(texts->arena, errors, error);
        }
        clang_disposeDiagnostic(diagnostic);
    }
    clang_disposeDiagnosticSet(diagnostics);
}
