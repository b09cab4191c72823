#include "frontend/includes.h"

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
        found = project_find(includes->tree, include->directory, include->name);
    return found;
}

static void scan(Includes *includes, const char *path, bool is_certain);

static bool is_thrust(const char *name)
{
    return text_starts_with(name, "thrust/") || text_starts_with(name, "cub/") ||
           text_starts_with(name, "cuda/");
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

bool includes_supply(Includes *includes, const char *name, const char *directory)
{
    Arena *arena = includes->arena;
    const char *path = text_format(arena, SUPPLIED_ROOT "/%s", name);
    if (name[0] == '/' || !map_add_text(arena, &includes->seen, path))
        return false;
    // Sources written on Windows may separate folders with backslashes.
    char *portable = text_copy(arena, name);
    for (char *at = strchr(portable, '\\'); at; at = strchr(at, '\\'))
        *at = '/';
    const char *stand_in = builtin_stand_in(arena, portable);
    // A stray copy of one of the toolkit's headers would not go with the rest.
    Include include = {portable, directory, .is_quoted = true,
                       .searched_project = !is_cuda_stand_in(stand_in)};
    include.found = include_find(includes, &include);
    vec_push(arena, &includes->lookups, include);
    const char *installed = installed_as(includes, name, portable);
    if (include.found) {
        virtual_file_add(arena, &includes->supplied, path,
                         text_format(arena, "#include \"%s\"\n", include.found));
        scan(includes, include.found, true);
    } else if (installed) {
        virtual_file_add(arena, &includes->supplied, path, text_format(arena, "#include <%s>\n", installed));
        includes->uses_thrust |= includes->flags->toolkit && is_thrust(installed);
    } else if (stand_in) {
        virtual_file_add(arena, &includes->supplied, path, text_format(arena, "#include <%s>\n", stand_in));
        vec_push(arena, &includes->stand_ins, stand_in);
    }
    return include.found || installed || stand_in;
}

// The standard library's headers have no extension, and only clang knows where they are.
static bool is_installed(const Includes *includes, const char *name)
{
    return (!*path_extension(name) && !is_thrust(name)) ||
           find_in(includes, &includes->flags->system_directories, name);
}

static void follow(Includes *includes, const char *directory, const char *operand, bool is_certain)
{
    Arena *arena = includes->arena;
    if (*operand != '"' && *operand != '<')
        return;
    Include include = {text_slice(arena, operand + 1, strcspn(operand + 1, "\">")), directory,
                       *operand == '"'};
    include.found = include_find(includes, &include);
    if (map_add_text(arena, &includes->seen, text_format(arena, "%s %s", directory, operand)))
        vec_push(arena, &includes->lookups, include);
    if (include.found) {
        scan(includes, include.found, is_certain);
        return;
    }
    const char *toolkit = includes->flags->toolkit;
    // Without a toolkit, a stray copy in /usr/include would not go with the built-in declarations.
    bool is_built_in = !toolkit && is_cuda_stand_in(builtin_stand_in(arena, include.name));
    if (!is_built_in && is_installed(includes, include.name))
        includes->uses_thrust |= toolkit && is_thrust(include.name);
    else if (is_built_in || is_certain) // a search is costly, so one under a condition waits until clang asks
        includes_supply(includes, include.name, directory);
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
    vec_each (directive, &directives)
        if (text_equal(directive->name, "include"))
            follow(includes, directory, directive->rest, is_certain && directive->depth <= plain_depth);
}

void includes_begin(Includes *includes, const char *path)
{
    // The stand-ins include these by their usual names, since a toolkit may have them.
    static const char *const basics[] = {"cuda_runtime.h", "cuda_fp16.h", "cuComplex.h"};
    for (size_t i = 0; !includes->flags->toolkit && i < COUNT_OF(basics); i++)
        includes_supply(includes, basics[i], path_directory(includes->arena, path));
    scan(includes, path, true);
    vec_each (name, &includes->flags->forced_includes)
        if (is_file(*name))
            scan(includes, path_resolve(includes->arena, *name), true);
}

const Source *includes_scan(Includes *includes, const char *path)
{
    size_t index = includes->files.count;
    scan(includes, path, true);
    return index < includes->files.count ? includes->files.items[index].source : NULL;
}
