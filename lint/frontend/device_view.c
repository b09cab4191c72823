#include "frontend/device_view.h"

#include "frontend/cursor.h"

static const char ARCHITECTURE[] = "__CUDA_ARCH__";

enum {
    USUAL_ARCHITECTURE = 900,
    NEWEST_ARCHITECTURE = 1210,
};

// Each with a name of the same length, which device_view_macros defines or leaves undefined.
static const char *const COMPILER_MACROS[][2] = {
    {"__NVCC__", "__NVcc__"}, {"__GNUC__", "__GNuc__"}, {"__clang__", "__CLANG__"},
    {"__llvm__", "__LLVM__"}, {"__CUDA__", "__CUda__"}, {"__clang_major__", "__CLANG_MAJOR__"},
};

typedef struct {
    DeviceView *view;
    Texts *texts;
} HostSearch;

static const Directive *next_in_group(const Directives *directives, const Directive *directive)
{
    for (const Directive *at = directive + 1; at < directives->items + directives->count; at++)
        if (at->depth == directive->depth)
            return at;
    return NULL;
}

// The number in `__CUDA_ARCH__ >= 1000` or `== 750`, if the usual architecture fails that test; else 0.
static int asked_architecture(const Directive *directive)
{
    int first = 0;
    for (const char *at = strstr(directive->rest, ARCHITECTURE); at; at = strstr(at + 1, ARCHITECTURE)) {
        const char *sign = at + strlen(ARCHITECTURE) + strspn(at + strlen(ARCHITECTURE), " )");
        if (!text_starts_with(sign, ">=") && !text_starts_with(sign, "=="))
            continue;
        int number = (int)strtol(sign + 2, NULL, 10);
        if (number == USUAL_ARCHITECTURE || (*sign == '>' && number < USUAL_ARCHITECTURE))
            return 0;
        first = first ? first : number;
    }
    return first <= NEWEST_ARCHITECTURE ? first : 0;
}

DeviceView device_view_of(const Includes *includes)
{
    vec_each (file, &includes->files) {
        size_t bytes = 0;
        int least = NEWEST_ARCHITECTURE;
        vec_each (directive, &file->directives) {
            int asked = text_equal(directive->name, "if") ? asked_architecture(directive) : 0;
            const Directive *end = asked > 0 ? next_in_group(&file->directives, directive) : NULL;
            bytes += end ? end->begin - directive->begin : 0;
            least = end && asked < least ? asked : least;
        }
        if (bytes > file->source->size / 4 && strstr(file->source->text, "__global__"))
            return (DeviceView){least};
    }
    return (DeviceView){USUAL_ARCHITECTURE};
}

const char *device_view_macros(Arena *arena, const DeviceView *view)
{
    return text_format(
        arena,
        "#if defined(__CUDA_ARCH__)\n#define " DEVICE_ARCHITECTURE " __CUDA_ARCH__\n"
        "#elif defined(__CUDA_ARCH_LIST__)\n#define " DEVICE_ARCHITECTURE " __CUDA_ARCH_LIST__\n"
        "#else\n#define " DEVICE_ARCHITECTURE " %d\n#define __CUDA_ARCH_FEAT_SM%d_ALL 1\n#endif\n"
        "#ifndef __CUDA_ARCH_LIST__\n#define __CUDA_ARCH_LIST__ " DEVICE_ARCHITECTURE "\n#endif\n"
        "#define __GNuc__ 12\n#ifdef __CUDA__\n#define __NVcc__ 1\n#endif\n",
        view->architecture, view->architecture / 10);
}

static bool tests_compiler(const Directive *directive)
{
    if (!strstr(directive->rest, "__"))
        return false;
    for (size_t i = 0; i < COUNT_OF(COMPILER_MACROS); i++)
        if (strstr(directive->rest, COMPILER_MACROS[i][0]))
            return true;
    return strstr(directive->rest, ARCHITECTURE);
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
    const Directive *next = is_negative ? next_in_group(directives, directive) : NULL;
    return next && text_equal(next->name, "endif");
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
        if (view->is_off || !tests_compiler(directive))
            continue;
        text = text ? text : text_slice(arena, source->text, source->size);
        for (size_t i = 0; i < COUNT_OF(COMPILER_MACROS); i++)
            rename_within(text, directive->begin, directive->end, COMPILER_MACROS[i][0],
                          COMPILER_MACROS[i][1]);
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

bool device_view_changes(const Includes *includes, const char *path)
{
    vec_each (file, &includes->files)
        if (!path || text_equal(file->source->path, path))
            vec_each (directive, &file->directives)
                if (tests_compiler(directive))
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
    const Text *text = text_of_file(search->texts, file);
    if (file != last_file || region.begin >= region.end || region.end > text->size)
        return;
    const char *body = text->text + region.begin;
    size_t size = region.end - region.begin;
    if (!memmem(body, size, DEVICE_ARCHITECTURE, strlen(DEVICE_ARCHITECTURE)) ||
        memmem(body, size, "__device__", strlen("__device__")) || // it may hold a device lambda
        is_in_host_region(search->view, text->path, region.begin))
        return;
    region.path = text->path;
    vec_push(search->texts->arena, &search->view->host_regions, region);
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

bool device_view_spare_host(DeviceView *view, const Includes *includes, Texts *texts, CXTranslationUnit unit)
{
    size_t known = view->host_regions.count;
    if (!view->is_off && device_view_changes(includes, NULL))
        clang_visitChildren(clang_getTranslationUnitCursor(unit), find_host_functions,
                            &(HostSearch){view, texts});
    return view->host_regions.count > known;
}
