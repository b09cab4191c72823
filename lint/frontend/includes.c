#include "frontend/includes.h"

#include "frontend/generated.h"
#include "support/files.h"

#include <ctype.h>

static bool exists(const Includes *includes, const char *path)
{
    if (includes->sources)
        vec_each (unsaved, &includes->sources->unsaved)
            if (text_equal((*unsaved)->path, path))
                return true;
    return is_file(path);
}

static const char *find_in(const Includes *includes, const Strings *directories, const char *name)
{
    vec_each (directory, directories) {
        const char *path = path_join(includes->arena, *directory, name);
        if (exists(includes, path))
            return path_resolve(includes->arena, path);
    }
    return NULL;
}

const char *include_find(const Includes *includes, const Include *include)
{
    const char *beside = include->directory;
    const char *found = include->is_quoted ? find_in(includes, &(Strings){&beside, 1}, include->name) : NULL;
    if (!found)
        found = find_in(includes, &includes->flags->project_directories, include->name);
    if (!found && include->searched_project)
        found = project_find(includes->tree, include->directory, include->name, includes->source);
    return found;
}

static void scan(Includes *includes, const char *path, bool is_certain);

static bool is_thrust(const char *name)
{
    return text_starts_with(name, "thrust/") || text_starts_with(name, "cub/") ||
           text_starts_with(name, "cuda/");
}

static bool is_torch(const char *name)
{
    return text_starts_with(name, "torch/") || text_starts_with(name, "ATen/") ||
           text_starts_with(name, "c10/");
}

static void note_installed(Includes *includes, const char *name)
{
    Prelude needed = is_thrust(name) ? PRELUDE_THRUST : PRELUDE_NONE;
    needed = is_torch(name) && includes->flags->has_torch ? PRELUDE_TORCH : needed;
    if (includes->flags->toolkit && needed > includes->prelude)
        includes->prelude = needed;
}

// The proper spelling of an installed header that was named with backslashes or in another case.
static const char *installed_as(const Includes *includes, const char *name, const char *portable)
{
    char *lower = text_copy(includes->arena, portable);
    for (char *at = lower; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    const char *spellings[] = {portable, lower};
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        if (!text_equal(spellings[i], name) &&
            find_in(includes, &includes->flags->system_directories, spellings[i]))
            return spellings[i];
    return NULL;
}

const char *includes_look_up(Includes *includes, Include include)
{
    include.found = include_find(includes, &include);
    const char *key = text_format(includes->arena, "%s %d%d%s", include.directory, include.is_quoted,
                                  include.searched_project, include.name);
    if (map_add_text(includes->arena, &includes->seen, key))
        vec_push(includes->arena, &includes->lookups, include);
    return include.found;
}

static void note_root(Includes *includes, const char *found, const char *name)
{
    if (!text_ends_with(found, name))
        return;
    const char *root = text_slice(includes->arena, found, strlen(found) - strlen(name));
    if (!strings_contain(&includes->roots, root))
        vec_push(includes->arena, &includes->roots, root);
}

// The text to put in a missing header's place, or NULL.
static const char *replacement_for(Includes *includes, const char *name, const char *directory)
{
    Arena *arena = includes->arena;
    // Sources written on Windows may separate folders with backslashes.
    char *portable = text_copy(arena, name);
    for (char *at = strchr(portable, '\\'); at; at = strchr(at, '\\'))
        *at = '/';
    // The stand-in for PyTorch would clash with its other headers.
    const char *stand_in =
        includes->flags->has_torch && is_torch(portable) ? NULL : builtin_stand_in(arena, portable);
    // A stray copy of one of the toolkit's headers would not go with the rest.
    const char *found =
        includes_look_up(includes, (Include){portable, directory, true, !is_cuda_stand_in(stand_in)});
    if (found) {
        note_root(includes, found, portable);
        scan(includes, found, true);
        return text_format(arena, "#include \"%s\"\n", found);
    }
    const char *installed = installed_as(includes, name, portable);
    if (installed) {
        note_installed(includes, installed);
        return text_format(arena, "#include <%s>\n", installed);
    }
    if (!stand_in)
        return generated_header(includes, portable, directory);
    vec_push(arena, &includes->stand_ins, stand_in);
    return text_format(arena, "#include <%s>\n", stand_in);
}

// Returns what stands in the header's place by now; empty if nothing does.
static const char *supply(Includes *includes, const char *name, const char *directory)
{
    const char *path = text_format(includes->arena, SUPPLIED_ROOT "/%s", name);
    MapValue *slot = map_slot_text(includes->arena, &includes->seen, path);
    if (slot->constant)
        return slot->constant;
    slot->constant = "?"; // headers may include each other
    const char *text = name[0] == '/' ? NULL : replacement_for(includes, name, directory);
    if (text)
        virtual_file_add(includes->arena, &includes->supplied, path, text);
    return slot->constant = text ? text : "";
}

bool includes_supply(Includes *includes, const char *name, const char *directory)
{
    size_t supplied = includes->supplied.count;
    vec_push(includes->arena, &includes->requests,
             (Request){name, directory, supply(includes, name, directory)});
    return includes->supplied.count > supplied;
}

bool includes_repeat(Includes *includes, const Request *request)
{
    if (request->directory)
        return text_equal(supply(includes, request->name, request->directory), request->answer);
    scan(includes, request->name, true);
    return true;
}

// The standard library's headers have no extension, and only clang knows where they are.
static bool is_installed(const Includes *includes, const char *name)
{
    return (!*path_extension(name) && !is_thrust(name)) ||
           find_in(includes, &includes->flags->system_directories, name);
}

static bool is_other_library(const Includes *includes, const char *name)
{
    const char *toolkit = includes->flags->toolkit;
    if (toolkit && is_file(text_format(includes->arena, "%s/include/%s", toolkit, name)))
        return false;
    return (strchr(name, '/') && !is_thrust(name) && !text_starts_with(name, "sys/"));
}

static void note_missing(Includes *includes, const char *name)
{
    const char *library = text_slice(includes->arena, name, strcspn(name, "/"));
    if (name[strlen(library)] && is_identifier(library) &&
        !strings_contain(&includes->missing_libraries, library))
        vec_push(includes->arena, &includes->missing_libraries, library);
}

static Include include_of(Arena *arena, const char *directory, const char *operand)
{
    return (Include){text_slice(arena, operand + 1, strcspn(operand + 1, "\">")), directory, *operand == '"'};
}

static void follow(Includes *includes, const char *directory, const char *operand, bool is_certain)
{
    Arena *arena = includes->arena;
    if ((*operand != '"' && *operand != '<') ||
        !map_add_text(arena, &includes->seen, text_format(arena, "%s %d%s", directory, is_certain, operand)))
        return;
    Include include = include_of(arena, directory, operand);
    const char *found = includes_look_up(includes, include);
    if (found) {
        scan(includes, found, is_certain);
        return;
    }
    const char *toolkit = includes->flags->toolkit;
    // Without a toolkit, a stray copy in /usr/include would not go with the built-in declarations.
    bool is_built_in = !toolkit && is_cuda_stand_in(builtin_stand_in(arena, include.name));
    if (!is_built_in && is_installed(includes, include.name)) {
        note_installed(includes, include.name);
        includes->uses_other_library |= is_certain && is_other_library(includes, include.name);
        return;
    }
    // A search is costly, so one under a condition waits until clang asks, unless it is sure to succeed.
    bool is_in_sight = is_certain || find_in(includes, &includes->roots, include.name) ||
                       find_in(includes, &(Strings){&directory, 1}, include.name);
    if ((is_built_in || is_in_sight) && !*supply(includes, include.name, directory) && is_certain)
        note_missing(includes, include.name);
}

// The unit depends on whether such a file is there, though it may never be included.
static void follow_tests(Includes *includes, const char *directory, const char *condition)
{
    static const char test[] = "__has_include";
    for (const char *at = strstr(condition, test); at; at = strstr(at + 1, test)) {
        const char *operand = at + strlen(test) + strspn(at + strlen(test), " (");
        if (*operand == '"' || *operand == '<')
            includes_look_up(includes, include_of(includes->arena, directory, operand));
    }
}

static void scan(Includes *includes, const char *path, bool is_certain)
{
    Arena *arena = includes->arena;
    const Source *source =
        map_add_text(arena, &includes->seen, path) ? sources_get(includes->sources, path) : NULL;
    if (!source)
        return;
    Directives directives = directives_read(arena, source);
    vec_push(arena, &includes->files, (ScannedFile){source, directives});
    uint32_t plain_depth = directives_open_with_guard(&directives);
    const char *directory = path_directory(arena, path);
    vec_each (directive, &directives) {
        if (text_equal(directive->name, "include"))
            follow(includes, directory, directive->rest, is_certain && directive->depth <= plain_depth);
        else
            follow_tests(includes, directory, directive->rest);
    }
}

void includes_begin(Includes *includes, const char *path)
{
    // The stand-ins include these by their usual names, since a toolkit may have them.
    static const char *const basics[] = {"cuda_runtime.h", "cuda_fp16.h", "cuComplex.h"};
    for (size_t i = 0; !includes->flags->toolkit && i < COUNT_OF(basics); i++)
        supply(includes, basics[i], path_directory(includes->arena, path));
    scan(includes, path, true);
    vec_each (name, &includes->flags->forced_includes)
        if (is_file(*name))
            scan(includes, path_resolve(includes->arena, *name), true);
}

bool includes_scan(Includes *includes, const char *path)
{
    size_t count = includes->files.count;
    scan(includes, path, true);
    if (includes->files.count > count)
        vec_push(includes->arena, &includes->requests, (Request){path});
    return includes->files.count > count;
}
