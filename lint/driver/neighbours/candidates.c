// Picks, by their outlines, the files that may define or call a function.
#include "driver/neighbours/neighbours.h"

#include "project/build_files.h"
#include "support/paths.h"

static bool are_beside(const char *a, const char *b)
{
    return path_distance(a, b) == 0;
}

bool may_link(Project *project, const ProjectFile *from, const char *declarer, ProjectFile *to)
{
    if (has_main(from) && has_main(to))
        return false;
    if (!project_separates(project, from->path, to->path))
        return true;
    // One program may use another's code, and then includes the header that goes with it.
    return !has_main(to) && (are_beside(declarer, to->path) || project_includes(project, to, declarer));
}

const char *import_name(const Unit *unit, Import import)
{
    return unit_string(unit, import.function ? unit->functions.items[import.function].name
                                             : unit->variables.items[import.variable].name);
}

static uint32_t declaring_file(const Unit *unit, Import import)
{
    return import.function ? unit->functions.items[import.function].span.file
                           : unit->variables.items[import.variable].span.file;
}

const char *import_declarer(const Unit *unit, Import import)
{
    return unit_file_path(unit, declaring_file(unit, import));
}

// A method's name says little: whoever defines or calls it has its class's header.
static bool needs_header(const Unit *unit, const Function *function)
{
    return (function->flags & FUNCTION_METHOD) ||
           name_of(unit_string(unit, function->name)) == name_of("operator");
}

static Name class_of(Arena *arena, const char *method)
{
    const char *conversion = strstr(method, "::operator");
    const char *end = conversion ? conversion + 1 : strrchr(method, ':');
    return name_of(end ? text_slice(arena, method, (size_t)(end - 1 - method)) : method);
}

static int compare_definers(const void *first, const void *second)
{
    const Definer *a = first;
    const Definer *b = second;
    return a->distance != b->distance ? (a->distance > b->distance) - (a->distance < b->distance)
                                      : strcmp(a->file->path, b->file->path);
}

static void rule_out_unbuilt(Project *project, const ProjectFile *user, Definers *definers)
{
    for (size_t first = 0, end = 0; first < definers->count; first = end) {
        while (end < definers->count && definers->items[end].distance == definers->items[first].distance)
            end++;
        BuildBond best = BOND_NONE;
        for (size_t i = first; end - first > 1 && i < end; i++) {
            BuildBond bond = build_bond(project->tree, user->path, definers->items[i].file->path);
            best = bond > best ? bond : best;
        }
        for (size_t i = first; best != BOND_NONE && i < end; i++)
            definers->items[i].is_ruled_out =
                build_bond(project->tree, user->path, definers->items[i].file->path) < best;
    }
}

static Definers find_definers(Project *project, Arena *scratch, const Input *input, Import import)
{
    const Unit *unit = input->unit;
    const Function *function = &unit->functions.items[import.function];
    const char *name = import_name(unit, import);
    const char *declarer = import_declarer(unit, import);
    bool is_in_header = declaring_file(unit, import) > UNIT_MAIN_FILE;
    project_cover(project, input->file->directory);
    if (is_in_header && !unit->files.items[declaring_file(unit, import)].is_library)
        project_cover(project, path_directory(scratch, declarer));
    Definers definers = {0};
    Map seen = {0};
    ProjectFiles exporters = project_exporters(project, name_of(name));
    vec_each (exporter, &exporters) {
        if (((function->flags & FUNCTION_METHOD) &&
             !names_contain(&(*exporter)->outline.used, class_of(scratch, name))) ||
            input_holds(input, (*exporter)->path))
            continue;
        ProjectFiles sources = project_compiled_with(project, scratch, *exporter);
        vec_each (source, &sources)
            if (*source != input->file && may_link(project, input->file, declarer, *source) &&
                (!is_in_header || !needs_header(unit, function) ||
                 project_includes(project, *source, declarer)) &&
                map_add_text(scratch, &seen, (*source)->path))
                vec_push(project->arena, &definers,
                         (Definer){*source, path_distance(input->file->path, (*source)->path)});
    }
    vec_sort(&definers, compare_definers);
    rule_out_unbuilt(project, input->file, &definers);
    return definers;
}

const Definers *possible_definers(Project *project, Input *input, Import import)
{
    MapValue *slot = map_slot(project->arena, &input->definers, &import, sizeof import);
    if (!slot->constant) {
        Arena scratch = {0};
        Definers definers = find_definers(project, &scratch, input, import);
        slot->constant = arena_copy(project->arena, &definers, sizeof definers);
        arena_free(&scratch);
    }
    return slot->constant;
}

// Whether `source` includes a header that `definer` does, or one beside it.
static bool knows_header_of(Project *project, ProjectFile *source, ProjectFile *definer, bool or_beside)
{
    Arena scratch = {0};
    Map known = files_read_with(project, &scratch, definer);
    ProjectFiles included = project_included(project, &scratch, source);
    bool found = false;
    for (size_t i = 1; i < included.count && !found; i++)
        found = map_get(&known, (const void *)&included.items[i], sizeof(ProjectFile *)).number ||
                (or_beside && are_beside(included.items[i]->path, definer->path));
    arena_free(&scratch);
    return found;
}

// What is looked for in the files that may call into `definer`.
typedef struct {
    ProjectFile *definer;
    const char *home; // the file with the definition's text, which `definer` includes or is
    Name name;
    const char *class_header; // a method's caller includes it
} Export;

static bool may_call(Project *project, ProjectFile *source, const ProjectFile *user, const Export *export)
{
    bool is_separate = project_separates(project, source->path, export->definer->path);
    // A file that includes the definition has its own copy.
    if ((has_main(export->definer) && (is_separate || has_main(source))) ||
        project_includes(project, source, export->home))
        return false;
    bool has_namesake = names_contain(&user->outline.exported, export->name) ||
                        names_contain(&user->outline.internal, export->name);
    if (export->class_header)
        return project_includes(project, source, export->class_header);
    if (has_namesake)
        return knows_header_of(project, source, export->definer, false);
    return !is_separate || knows_header_of(project, source, export->definer, true);
}

static void add_callers(Project *project, Arena *arena, ProjectFile *user, const Export *export,
                        ProjectFiles *callers)
{
    if (text_equal(user->path, export->home))
        return;
    ProjectFiles sources = project_compiled_with(project, arena, user);
    vec_each (source, &sources)
        if ((!is_header(user) || count_names_used(*source, user)) && may_call(project, *source, user, export))
            vec_push(arena, callers, *source);
}

static const char *class_header(Project *project, Arena *arena, ProjectFile *source, Name class)
{
    ProjectFiles included = project_included(project, arena, source);
    vec_each (file, &included)
        if (names_contain(&(*file)->outline.classes, class))
            return (*file)->path;
    return NULL;
}

ProjectFiles possible_callers(Project *project, Arena *arena, const Input *input, const Function *function)
{
    const Unit *unit = input->unit;
    const char *name = unit_string(unit, function->name);
    Export export = {input->file, unit_file_path(unit, function->span.file), name_of(name)};
    ProjectFiles callers = {0};
    project_cover(project, input->file->directory);
    const ProjectFile *home = project_lookup(project, export.home);
    // Whoever calls an inline function or a template of a header has it in their own unit.
    bool is_template = (function->flags & FUNCTION_TEMPLATE) || function->arguments.count ||
                       unit_type(unit, function->owner)->arguments.count;
    if (!home || (is_header(home) && (is_template || !names_contain(&home->outline.exported, export.name))))
        return callers;
    if (function->flags & FUNCTION_METHOD)
        export.class_header = class_header(project, arena, input->file, class_of(arena, name));
    ProjectFiles users = project_users(project, export.name);
    vec_each (user, &users)
        add_callers(project, arena, *user, &export, &callers);
    return callers;
}

ProjectFiles possible_users(Project *project, Arena *arena, ProjectFile *file)
{
    ProjectFiles callers = {0};
    project_cover(project, file->directory);
    vec_each (name, &file->outline.entries) {
        ProjectFiles users = project_users(project, *name);
        vec_each (user, &users)
            add_callers(project, arena, *user, &(Export){file, file->path, *name}, &callers);
    }
    return callers;
}
