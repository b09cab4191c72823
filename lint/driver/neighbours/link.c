// What a name means among the members of a neighbourhood.
#include "driver/loader.h"
#include "support/paths.h"

bool neighbourhood_has(const Neighbourhood *neighbourhood, const ProjectFile *file)
{
    vec_each (member, &neighbourhood->members)
        if ((*member)->file == file)
            return true;
    return false;
}

// A definition counts only if none that is nearer can have been left unread.
static bool links_as_built(const void *context, const Unit *from, Import import, const Unit *to)
{
    const Neighbourhood *neighbourhood = context;
    Project *project = &neighbourhood->loader->project;
    Input *user = loader_input_of(neighbourhood->loader, from);
    const Input *definer = loader_input_of(neighbourhood->loader, to);
    if (is_header(definer->file) ||
        !may_link(project, user->file, import_declarer(from, import), definer->file))
        return false;
    long distance = path_distance(user->file->path, definer->file->path);
    vec_each (other, possible_definers(project, user, import)) {
        bool could_win =
            other->distance < distance || (other->distance == distance && definer != neighbourhood->own);
        if (other->is_ruled_out ? other->file == definer->file
                                : could_win && !neighbourhood_has(neighbourhood, other->file))
            return false;
    }
    return true;
}

Program *neighbourhood_link(Arena *arena, const Neighbourhood *neighbourhood)
{
    Program *program = arena_new(arena, Program, arena, links_as_built, neighbourhood);
    vec_each (member, &neighbourhood->members)
        if ((*member)->unit)
            program_add(program, (*member)->unit);
    // The file is checked as a part of whichever program holds it.
    vec_push(arena, &program->preferred, neighbourhood->own->unit);
    return program;
}

uint64_t hash_of_links(const Neighbourhood *neighbourhood, const Program *program)
{
    Writer links = {program->arena};
    vec_each (each, &program->units) {
        const Unit *unit = *each;
        write_text(&links, unit_file_path(unit, UNIT_MAIN_FILE));
        for (FunctionId id = 1; id < unit->functions.count; id++) {
            Rivals rivals = program_rivals(program, unit, id);
            vec_each (rival, &rivals) {
                write_number(&links, id);
                write_text(&links, unit_file_path(rival->unit, UNIT_MAIN_FILE));
            }
        }
        for (VariableId id = 1; id < unit->variables.count; id++)
            if (variable_is_import(&unit->variables.items[id]))
                write_text(&links,
                           unit_file_path(program_resolve_global(program, unit, id).unit, UNIT_MAIN_FILE));
    }
    vec_each (tie, &neighbourhood->ties)
        vec_each (unit, tie)
            write_text(&links, unit_file_path(*unit, UNIT_MAIN_FILE));
    return writer_hash(&links);
}
