#include "frontend/device_view.h"

#include "frontend/cursor.h"

static const char ARCHITECTURE[] = "__CUDA_ARCH__";

typedef struct {
    DeviceView *view;
    Arena *arena;
} HostSearch;

const char *device_view_macros(void)
{
    return "#ifdef __CUDA_ARCH__\n#define " DEVICE_ARCHITECTURE " __CUDA_ARCH__\n"
           "#else\n#define " DEVICE_ARCHITECTURE " 900\n#endif\n"
           "#ifdef __CUDA__\n#define __NVcc__ 1\n#endif\n";
}

static void rename_within(char *text, uint32_t from, uint32_t to, const char *name, const char *other)
{
    size_t length = strlen(name);
    char *end = text + to;
    for (char *at = text + from; (at = memmem(at, (size_t)(end - at), name, length)); at += length)
        if (!is_identifier_character(at[-1]) && !is_identifier_character(at[length]))
            memcpy(at, other, length); // NOLINT(bugprone-not-null-terminated-result): within a text
}

// `#ifndef __CUDA_ARCH__` with no other branch: both passes' code can be shown.
static bool only_adds_host_code(const Directives *directives, const Directive *directive)
{
    bool is_negative = text_equal(directive->name, "ifndef") ||
                       (text_equal(directive->name, "if") && directive->rest[0] == '!' &&
                        !strpbrk(directive->rest, "|&<>="));
    for (const Directive *at = directive + 1; is_negative && at < directives->items + directives->count; at++)
        if (at->depth == directive->depth)
            return text_equal(at->name, "endif");
    return false;
}

static bool is_in_host_region(const DeviceView *view, const char *path, uint32_t offset)
{
    vec_each (region, &view->host_regions)
        if (offset >= region->begin && offset < region->end && text_equal(region->path, path))
            return true;
    return false;
}

const char *device_view_text(Arena *arena, const DeviceView *view, const ScannedFile *file)
{
    const Source *source = file->source;
    char *text = NULL;
    vec_each (directive, &file->directives) {
        if (view->is_off || !(strstr(directive->rest, ARCHITECTURE) || strstr(directive->rest, "__NVCC__")))
            continue;
        text = text ? text : text_slice(arena, source->text, source->size);
        rename_within(text, directive->begin, directive->end, "__NVCC__", "__NVcc__");
        if (!only_adds_host_code(&file->directives, directive) &&
            !is_in_host_region(view, source->path, directive->begin))
            rename_within(text, directive->begin, directive->end, ARCHITECTURE, DEVICE_ARCHITECTURE);
    }
    // The code that the directives guard may use the number too.
    for (size_t i = 0; text && i + 1 < file->directives.count; i++)
        rename_within(text, file->directives.items[i].end, file->directives.items[i + 1].begin, ARCHITECTURE,
                      DEVICE_ARCHITECTURE);
    return text ? text : source->text;
}

bool device_view_matters(const Includes *includes)
{
    vec_each (file, &includes->files)
        vec_each (directive, &file->directives)
            if (strstr(directive->rest, ARCHITECTURE) || strstr(directive->rest, "__NVCC__"))
                return true;
    return false;
}

static void note_if_host_function(HostSearch *search, CXCursor function)
{
    if (cursor_runs_on_device(function))
        return;
    CXSourceRange extent = clang_getCursorExtent(function);
    CXFile file;
    CXFile last_file;
    HostRegion region;
    clang_getExpansionLocation(clang_getRangeStart(extent), &file, NULL, NULL, &region.begin);
    clang_getExpansionLocation(clang_getRangeEnd(extent), &last_file, NULL, NULL, &region.end);
    size_t size = 0;
    const char *text =
        file ? clang_getFileContents(clang_Cursor_getTranslationUnit(function), file, &size) : NULL;
    if (!text || file != last_file || region.begin >= region.end || region.end > size)
        return;
    const char *body = text_slice(search->arena, text + region.begin, region.end - region.begin);
    if (!strstr(body, DEVICE_ARCHITECTURE) || strstr(body, "__device__")) // it may hold a device lambda
        return;
    region.path = file_path(search->arena, file);
    vec_push(search->arena, &search->view->host_regions, region);
}

static enum CXChildVisitResult find_host_functions(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    if (!clang_isDeclaration(cursor.kind) || cursor_is_library(cursor))
        return CXChildVisit_Continue;
    if (!cursor_is_function(cursor))
        return CXChildVisit_Recurse;
    note_if_host_function(data, cursor);
    return CXChildVisit_Continue;
}

bool device_view_spare_host(DeviceView *view, const Includes *includes, CXTranslationUnit unit)
{
    if (!view->is_off && device_view_matters(includes))
        clang_visitChildren(clang_getTranslationUnitCursor(unit), find_host_functions,
                            &(HostSearch){view, includes->arena});
    return view->host_regions.count;
}
