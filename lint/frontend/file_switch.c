#include "frontend/file_switch.h"

#include "source/scanner.h"

// The name in `#ifdef NAME`, `#if NAME` or `#if defined(NAME)`, or NULL.
static const char *tested_macro(Arena *arena, const Directive *directive)
{
    const char *name = NULL;
    if (!text_among(directive->name, "if ifdef"))
        return NULL;
    for (Lexeme at = lexeme_after(lexeme_before(directive->rest)); at.kind != LEXEME_END;
         at = lexeme_after(at)) {
        if (lexeme_among(at, "defined ( )"))
            continue;
        if (name || at.kind != LEXEME_WORD)
            return NULL;
        name = text_slice(arena, at.text, at.length);
    }
    return name;
}

static bool holds_gpu_code(const char *text, size_t size)
{
    return memmem(text, size, "__global__", strlen("__global__")) || memmem(text, size, "<<<", strlen("<<<"));
}

// A compiler's macro, or one that the project or the flags set, was left off on purpose.
static bool is_decided(const Includes *includes, const char *name)
{
    vec_each (file, &includes->files)
        vec_each (directive, &file->directives)
            if (text_among(directive->name, "define undef") &&
                lexeme_is(lexeme_after(lexeme_before(directive->rest)), name))
                return true;
    return name[0] == '_' || strstr(buffer_text(&includes->flags->macros), name);
}

static const char *switch_of(const Includes *includes, uint32_t begin, uint32_t end)
{
    const ScannedFile *file = &includes->files.items[0];
    const char *text = file->source->text;
    if (begin >= end || end > file->source->size || !holds_gpu_code(text + begin, end - begin) ||
        holds_gpu_code(text, begin) || holds_gpu_code(text + end, file->source->size - end) ||
        end - begin < file->source->size / 2)
        return NULL;
    vec_each (directive, &file->directives) {
        const char *name = directive->begin == begin ? tested_macro(includes->arena, directive) : NULL;
        if (name && !is_decided(includes, name))
            return name;
    }
    return NULL;
}

const char *file_switch_missed(const Includes *includes, CXTranslationUnit unit)
{
    const char *name = NULL;
    CXSourceRangeList *skipped =
        clang_getSkippedRanges(unit, clang_getFile(unit, includes->files.items[0].source->path));
    for (unsigned i = 0; i < skipped->count && !name; i++) {
        unsigned begin;
        unsigned end;
        clang_getFileLocation(clang_getRangeStart(skipped->ranges[i]), NULL, NULL, NULL, &begin);
        clang_getFileLocation(clang_getRangeEnd(skipped->ranges[i]), NULL, NULL, NULL, &end);
        name = switch_of(includes, begin, end);
    }
    clang_disposeSourceRangeList(skipped);
    return name;
}
