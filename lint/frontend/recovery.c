#include "frontend/recovery.h"

#include "support/files.h"

static void try_dialect(Parser *parser, Parse *best, Dialect dialect)
{
    Parse other = parse_file(parser, dialect);
    bool is_better = other.translation_unit && other.errors.count < best->errors.count;
    clang_disposeTranslationUnit(is_better ? best->translation_unit : other.translation_unit);
    if (is_better)
        *best = other;
}

static bool some_error_says(const Parse *parse, const char *words)
{
    vec_each (error, &parse->errors)
        if (strstr(error->message, words))
            return true;
    return false;
}

// Whether a declaration or a macro that the file never asked for may be in its way.
static bool may_clash_with_prelude(const Parse *parse)
{
    if (some_error_says(parse, "ambiguous") || some_error_says(parse, "redefinition") ||
        some_error_says(parse, "conflicting"))
        return true;
    return parse->errors.count && !some_error_says(parse, "file not found") &&
           !some_error_says(parse, "undeclared identifier") && !some_error_says(parse, "unknown type name");
}

Parse parse_with_recovery(Parser *parser)
{
    const CompilerFlags *flags = parser->includes.flags;
    Parse best = parse_file(parser, dialect_usual(flags, parser->path, parser->includes.uses_thrust));
    if (best.dialect.language == LANGUAGE_C && best.errors.count) // nvcc -x cu
        try_dialect(parser, &best, dialect_usual(flags, "", parser->includes.uses_thrust));
    if (best.dialect.language == LANGUAGE_C)
        return best;
    if (may_clash_with_prelude(&best))
        try_dialect(parser, &best, (Dialect){LANGUAGE_CUDA, PRELUDE_RUNTIME, best.dialect.standard});
    if (may_clash_with_prelude(&best) && !text_among(path_extension(parser->path), ".cu .cuh"))
        try_dialect(parser, &best, (Dialect){LANGUAGE_CXX, PRELUDE_NONE, best.dialect.standard});
    return best;
}
