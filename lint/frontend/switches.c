#include "frontend/switches.h"

#include "frontend/build_script.h"
#include "source/scanner.h"

#include <fnmatch.h>
#include <strings.h>

bool is_cuda_switch(const char *name)
{
    return (!fnmatch("?(*_)@(USE|USING|WITH|HAVE|HAS|ENABLE|BUILD|BUILDING|GOOGLE)_@(CUDA|GPU)", name,
                     FNM_EXTMATCH) ||
            !fnmatch("?(*_)@(CUDA|GPU)_@(ENABLED|SUPPORT|FOUND)", name, FNM_EXTMATCH)) &&
           name[0] != '_' && fnmatch("?(*_)@(NO|NOT|DONT)_*", name, FNM_EXTMATCH);
}

// A compiler's macro, or one that the project or the flags set, was left off on purpose.
static bool is_decided(const Includes *includes, const char *name)
{
    vec_each (file, &includes->files)
        vec_each (directive, &file->directives)
            if (text_among(directive->name, "define undef") &&
                lexeme_is(lexeme_after(lexeme_before(directive->rest)), name))
                return true;
    return name[0] == '_' || mentions_word(buffer_text(&includes->flags->macros), name);
}

// ASTRA_CUDA, where headers are included as <astra/...>.
static bool is_named_after_library(const Includes *includes, const char *name)
{
    const char *folder = text_format(includes->arena, "%.*s/", (int)(strlen(name) - strlen("_CUDA")), name);
    vec_each (lookup, &includes->lookups)
        if (lookup->found && !strncasecmp(lookup->name, folder, strlen(folder)))
            return true;
    return false;
}

// A name such as GPU may as well be an enumerator's, so something has to vouch for it.
static bool is_turned_on(Includes *includes, const char *name)
{
    if (is_cuda_switch(name))
        return !is_decided(includes, name);
    bool has_prefix = text_ends_with(name, "_CUDA");
    if (!(has_prefix || text_among(name, "GPU CUDA")) || strstr(name, "NO_") || strstr(name, "DISABLE") ||
        is_decided(includes, name))
        return false;
    return (has_prefix && is_named_after_library(includes, name)) ||
           mentions_word(build_script_read(includes), text_format(includes->arena, "-D%s", name));
}

const char *switches_by_name(Includes *includes)
{
    Arena *arena = includes->arena;
    Buffer macros = {0};
    Map seen = {0};
    vec_each (file, &includes->files) {
        vec_each (directive, &file->directives) {
            if (!text_among(directive->name, "if ifdef ifndef elif") ||
                !(strstr(directive->rest, "CUDA") || strstr(directive->rest, "GPU")))
                continue;
            for (Lexeme at = lexeme_after(lexeme_before(directive->rest)); at.kind != LEXEME_END;
                 at = lexeme_after(at)) {
                const char *name = text_slice(arena, at.text, at.length);
                if (map_add_text(arena, &seen, name) && is_turned_on(includes, name))
                    buffer_format(arena, &macros, "#define %s 1\n", name);
            }
        }
    }
    return buffer_text(&macros);
}

static bool holds_gpu_code(const char *text, size_t size)
{
    return memmem(text, size, "__global__", strlen("__global__")) || memmem(text, size, "<<<", strlen("<<<"));
}

static const Directive *condition_of(const ScannedFile *file, uint32_t begin, uint32_t end)
{
    const char *text = file->source->text;
    if (begin >= end || end > file->source->size || !holds_gpu_code(text + begin, end - begin) ||
        holds_gpu_code(text, begin) || holds_gpu_code(text + end, file->source->size - end))
        return NULL;
    vec_each (directive, &file->directives)
        if (directive->begin == begin)
            return end - begin >= (file->source->size - file->directives.items[0].begin) / 2 ? directive
                                                                                             : NULL;
    return NULL;
}

const Directive *switch_around_file(const Parser *parser, const Parse *parse)
{
    const Directive *condition = NULL;
    CXTranslationUnit unit = parse->translation_unit;
    CXSourceRangeList *skipped = clang_getSkippedRanges(unit, clang_getFile(unit, parser->path));
    for (unsigned i = 0; i < skipped->count && !condition; i++) {
        unsigned begin;
        unsigned end;
        clang_getFileLocation(clang_getRangeStart(skipped->ranges[i]), NULL, NULL, NULL, &begin);
        clang_getFileLocation(clang_getRangeEnd(skipped->ranges[i]), NULL, NULL, NULL, &end);
        condition = condition_of(&parser->includes.files.items[0], begin, end);
    }
    clang_disposeSourceRangeList(skipped);
    return condition;
}

// The number in `NAME == 2` or `NAME >= 2`.
static const char *asked_value(Arena *arena, Lexeme name)
{
    Lexeme sign = lexeme_after(name);
    Lexeme value = lexeme_after(lexeme_after(sign));
    bool is_compared = text_starts_with(sign.text, "==") || text_starts_with(sign.text, ">=");
    return is_compared && value.kind == LEXEME_LITERAL ? text_slice(arena, value.text, value.length) : "1";
}

// Meets the first alternative that can be met: defines each name in it that is not negated.
const char *switches_for(const Includes *includes, const Directive *condition)
{
    Arena *arena = includes->arena;
    Buffer macros = {0};
    bool is_negated = false;
    Lexeme at = lexeme_after(lexeme_before(text_among(condition->name, "if ifdef") ? condition->rest : ""));
    for (; at.kind != LEXEME_END && !(macros.count && lexeme_mark(at) == '|'); at = lexeme_after(at)) {
        is_negated |= lexeme_mark(at) == '!';
        if (at.kind != LEXEME_WORD || lexeme_is(at, "defined"))
            continue;
        const char *name = text_slice(arena, at.text, at.length);
        if (!is_negated && !is_decided(includes, name) && !strstr(name, "HIP") && !strstr(name, "ROCM"))
            buffer_format(arena, &macros, "#ifndef %s\n#define %s %s\n#endif\n", name, name,
                          asked_value(arena, at));
        is_negated = false;
    }
    return buffer_text(&macros);
}
