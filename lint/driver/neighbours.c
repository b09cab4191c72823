// Picks, by their outlines, the unparsed files that may include, define or call what is loaded.
#include "driver/loader.h"
#include "support/paths.h"

#include <limits.h>

// A function whose callers are looked for.
typedef struct Export {
    const Input *input;
    const Function *function;
    const struct Export *next; // of the same name
} Export;

typedef struct {
    Arena *arena;
    Map by_name;
    bool has_low_bits[1 << 16]; // spares most names the look-up
} Exports;

// The files whose units would hold this one's code.
static ProjectFiles compiled_with(Project *project, Arena *arena, ProjectFile *file)
{
    ProjectFiles including = project_including(project, arena, file);
    ProjectFiles sources = {0};
    vec_each (includer, &including)
        if (!is_fragment(*includer))
            vec_push(arena, &sources, *includer);
    return sources;
}

static bool unit_has_file(const Unit *unit, const char *path)
{
    for (uint32_t i = UNIT_MAIN_FILE; i < unit->files.count; i++)
        if (text_equal(path, unit_file_path(unit, i)))
            return true;
    return false;
}

static bool are_beside(const char *a, const char *b)
{
    return path_distance(a, b) == 0;
}

bool may_link(Loader *loader, const ProjectFile *from, const char *declarer, ProjectFile *to)
{
    if (!project_separates(&loader->project, from->path, to->path))
        return true;
    // One program may use another's code, and then includes the header that goes with it.
    return !has_main(to) &&
           (are_beside(declarer, to->path) || project_includes(&loader->project, to, declarer));
}

void queue_includers(Loader *loader, ProjectFile *target)
{
    Arena scratch = {0};
    ProjectFiles sources = compiled_with(&loader->project, &scratch, target);
    size_t left = 3;
    vec_each (source, &sources)
        if (left && (!(target->outline.flags & OUTLINE_CUDA) || uses_cuda(&loader->project, *source))) {
            left--;
            loader_queue(loader, *source, "includes a named file");
        }
    arena_free(&scratch);
}

static const ProjectFiles *exporters_of(Loader *loader, Name name)
{
    static const ProjectFiles none = {0};
    const ProjectFiles *files = &loader->project.files;
    for (; loader->exporters_known < files->count; loader->exporters_known++) {
        ProjectFile *file = files->items[loader->exporters_known];
        vec_each (exported, &file->outline.exported) {
            MapValue *slot = map_slot(loader->arena, &loader->exporters, exported, sizeof(Name));
            if (!slot->pointer)
                slot->pointer = arena_array(loader->arena, ProjectFiles, 1);
            vec_push(loader->arena, (ProjectFiles *)slot->pointer, file);
        }
    }
    const ProjectFiles *exporters = map_get(&loader->exporters, &name, sizeof name).constant;
    return exporters ? exporters : &none;
}

// A method's name says little: whoever defines or calls it has its class's header.
static bool needs_header(const Unit *unit, const Function *function)
{
    return (function->flags & FUNCTION_METHOD) ||
           name_of(unit_string(unit, function->name)) == name_of("operator");
}

static bool is_unparsed_partner(const Loader *loader, const Input *input, const ProjectFile *other)
{
    return !loader_input(loader, other->path) && !(has_main(input->file) && has_main(other));
}

static const char *import_name(const Unit *unit, const Import *import)
{
    return unit_string(unit, import->function ? unit->functions.items[import->function].name
                                              : unit->variables.items[import->variable].name);
}

static bool mentions_class(Arena *arena, const ProjectFile *file, const char *method)
{
    const char *conversion = strstr(method, "::operator");
    const char *end = conversion ? conversion + 1 : strrchr(method, ':');
    return !end ||
           names_contain(&file->outline.used, name_of(text_slice(arena, method, (size_t)(end - 1 - method))));
}

// The unparsed files that may define the import, and are the nearest of those.
static ProjectFiles nearest_definers(Loader *loader, Arena *arena, const Input *input, const Import *import)
{
    const Unit *unit = input->unit;
    const Function *function = &unit->functions.items[import->function];
    const Variable *variable = &unit->variables.items[import->variable];
    uint32_t declaring_file = import->function ? function->span.file : variable->span.file;
    const char *declarer = unit_file_path(unit, declaring_file);
    if (declaring_file > UNIT_MAIN_FILE && !unit->files.items[declaring_file].is_library) {
        project_cover(&loader->project, path_directory(arena, declarer));
        project_link_includes(&loader->project);
    }
    bool is_by_header = declaring_file > UNIT_MAIN_FILE && needs_header(unit, function);
    const char *path = input->file->path;
    long least =
        import->definer ? path_distance(path, unit_file_path(import->definer, UNIT_MAIN_FILE)) : LONG_MAX;
    ProjectFiles nearest = {0};
    Name name = name_of(import_name(unit, import));
    const ProjectFiles *exporters = exporters_of(loader, name);
    vec_each (exporter, exporters) {
        if (unit_has_file(unit, (*exporter)->path) ||
            ((function->flags & FUNCTION_METHOD) &&
             !mentions_class(arena, *exporter, import_name(unit, import))))
            continue;
        ProjectFiles sources = compiled_with(&loader->project, arena, *exporter);
        vec_each (source, &sources) {
            long distance = path_distance(path, (*source)->path);
            const Input *known = loader_input(loader, (*source)->path);
            if (distance > least || (known && (known->unit || known->error)) ||
                (has_main(input->file) && has_main(*source)) ||
                !may_link(loader, input->file, declarer, *source) ||
                (is_by_header && !project_includes(&loader->project, *source, declarer)))
                continue;
            if (distance < least)
                nearest.count = 0;
            least = distance;
            vec_push(arena, &nearest, *source);
        }
    }
    return nearest;
}

void queue_definers(Loader *loader)
{
    vec_each (input, &loader->inputs) {
        Arena scratch = {0};
        vec_each (import, &(*input)->imports) {
            if (!(*input)->is_needed || import->is_searched)
                continue;
            ProjectFiles nearest = nearest_definers(loader, &scratch, *input, import);
            import->is_searched = !nearest.count;
            vec_each (file, &nearest)
                loader_queue(
                    loader, *file,
                    text_format(loader->arena, "may define '%s'", import_name((*input)->unit, import)));
        }
        arena_free(&scratch);
    }
}

static void add_exports(const Project *project, const Input *input, Exports *exports)
{
    const Unit *unit = input->unit;
    vec_each (function, &unit->functions) {
        if (!function->body || !(function->flags & FUNCTION_EXTERNAL) ||
            callee_is_main((Callee){unit, function}))
            continue;
        Name name = name_of(unit_string(unit, function->name));
        const ProjectFile *file = project_lookup(project, unit_file_path(unit, function->span.file));
        // Whoever calls an inline function or a template of a header has it in their own unit.
        if (!file || (is_header(file) && !names_contain(&file->outline.exported, name)))
            continue;
        MapValue *slot = map_slot(exports->arena, &exports->by_name, &name, sizeof name);
        slot->constant = arena_new(exports->arena, Export, input, function, slot->constant);
        exports->has_low_bits[name % COUNT_OF(exports->has_low_bits)] = true;
    }
}

// Whether the file includes a header of the unit's, or one beside the unit's main file.
static bool knows_header_of(Project *project, ProjectFile *file, const Unit *unit, bool or_beside)
{
    Arena scratch = {0};
    ProjectFiles included = project_included(project, &scratch, file);
    bool found = false;
    for (size_t i = 1; i < included.count && !found; i++) {
        const char *path = included.items[i]->path;
        found = unit_has_file(unit, path) ||
                (or_beside && are_beside(path, unit_file_path(unit, UNIT_MAIN_FILE)));
    }
    arena_free(&scratch);
    return found;
}

static bool may_call(Loader *loader, ProjectFile *source, const ProjectFile *user, Name name,
                     const Export *export)
{
    const Input *input = export->input;
    const char *home = unit_file_path(input->unit, export->function->span.file);
    // A file that includes the definition has its own copy.
    if (!is_unparsed_partner(loader, input, source) || project_includes(&loader->project, source, home))
        return false;
    bool has_namesake =
        names_contain(&user->outline.exported, name) || names_contain(&user->outline.internal, name);
    bool is_separate = project_separates(&loader->project, source->path, input->file->path);
    if (is_separate && has_main(input->file))
        return false;
    if (has_namesake || needs_header(input->unit, export->function))
        return knows_header_of(&loader->project, source, input->unit, false);
    return !is_separate || knows_header_of(&loader->project, source, input->unit, true);
}

static void queue_if_caller(Loader *loader, const Exports *exports, ProjectFile *user)
{
    ProjectFiles sources = {0};
    vec_each (name, &user->outline.used) {
        if (!exports->has_low_bits[*name % COUNT_OF(exports->has_low_bits)])
            continue;
        for (const Export *export = map_get(&exports->by_name, name, sizeof *name).constant; export;
             export = export->next) {
            if (!sources.count)
                sources = compiled_with(&loader->project, exports->arena, user);
            vec_each (source, &sources)
                if (may_call(loader, *source, user, *name, export))
                    loader_queue(loader, *source,
                                 text_format(loader->arena, "may call '%s'",
                                             callee_name((Callee){export->input->unit, export->function})));
        }
    }
}

static bool is_all_queued(Loader *loader, Arena *arena, ProjectFile *file)
{
    ProjectFiles sources = compiled_with(&loader->project, arena, file);
    vec_each (source, &sources)
        if (!loader_input(loader, (*source)->path))
            return false;
    return true;
}

void queue_callers(Loader *loader)
{
    Arena scratch = {0};
    Exports *exports = arena_array(&scratch, Exports, 1);
    exports->arena = &scratch;
    vec_each (input, &loader->inputs) {
        if ((*input)->leads_to_target && !(*input)->callers_are_searched && !is_header((*input)->file))
            add_exports(&loader->project, *input, exports);
        (*input)->callers_are_searched |= (*input)->leads_to_target;
    }
    vec_each (file, &loader->project.files)
        if (exports->by_name.count && !is_all_queued(loader, &scratch, *file))
            queue_if_caller(loader, exports, *file);
    arena_free(&scratch);
}
