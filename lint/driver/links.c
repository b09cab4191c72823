// Which input uses which, and what follows from it.
#include "driver/loader.h"

void find_imports(Arena *arena, Input *input)
{
    const Unit *unit = input->unit;
    for (FunctionId id = 1; id < unit->functions.count; id++) {
        const Function *function = &unit->functions.items[id];
        if (!function->body &&
            (function->flags & (FUNCTION_EXTERNAL | FUNCTION_LIBRARY)) == FUNCTION_EXTERNAL)
            vec_push(arena, &input->imports, (Import){.function = id});
    }
    bool *is_imported = arena_array(arena, bool, unit->variables.count);
    vec_each (node, &unit->nodes) {
        if (node->kind != NODE_VARIABLE || is_imported[node->ref] ||
            (unit->variables.items[node->ref].flags & (VARIABLE_EXTERNAL | VARIABLE_DEFINED)) !=
                VARIABLE_EXTERNAL)
            continue;
        is_imported[node->ref] = true;
        vec_push(arena, &input->imports, (Import){.variable = node->ref});
    }
}

static bool inputs_contain(const Inputs *inputs, const Input *input)
{
    vec_each (member, inputs)
        if (*member == input)
            return true;
    return false;
}

static bool links_within_project(const void *context, const Unit *from, Span declaration, const Unit *to)
{
    Loader *loader = (Loader *)context;
    return may_link(loader, loader_input_of(loader, from)->file, unit_file_path(from, declaration.file),
                    loader_input_of(loader, to)->file);
}

static void resolve_imports(Loader *loader, const Program *program, Input *input)
{
    vec_each (import, &input->imports) {
        const Unit *unit = import->function
                               ? program_resolve(program, input->unit, import->function).unit
                               : program_resolve_global(program, input->unit, import->variable).unit;
        import->definer = unit == input->unit ? NULL : unit;
        if (!import->definer)
            continue;
        Input *definer = loader_input_of(loader, unit);
        if (!inputs_contain(&input->definers, definer))
            vec_push(loader->arena, &input->definers, definer);
        if (import->function && !(definer->callers.count && vec_last(&definer->callers) == input))
            vec_push(loader->arena, &definer->callers, input);
    }
}

static void mark_needed(Input *input)
{
    if (input->is_needed)
        return;
    input->is_needed = true;
    vec_each (definer, &input->definers)
        mark_needed(*definer);
}

static void mark_leading(Input *input)
{
    if (input->leads_to_target)
        return;
    input->leads_to_target = true;
    mark_needed(input);
    vec_each (caller, &input->callers)
        mark_leading(*caller);
}

// Whether the input is a part of another's unit and nothing else.
static bool is_only_included(const Loader *loader, const Input *input)
{
    return loader_hosts(loader, input->file)->count && !has_main(input->file) && !input->callers.count;
}

static void mark_targets(Loader *loader)
{
    vec_each (target, &loader->discovery.targets) {
        const Inputs *hosts = loader_hosts(loader, *target);
        vec_each (host, hosts)
            mark_leading(*host);
        Input *own = loader_input(loader, (*target)->path);
        if (own && own->unit && !(own->unit->problems.count && is_only_included(loader, own)))
            mark_leading(own);
    }
}

void link_inputs(Loader *loader)
{
    Arena scratch = {0};
    Program program = {&scratch, .may_link = links_within_project, .link_context = loader};
    vec_each (input, &loader->inputs) {
        (*input)->definers.count = (*input)->callers.count = 0;
        (*input)->leads_to_target = (*input)->is_needed = false;
        if ((*input)->unit && !is_header((*input)->file))
            program_add(&program, (*input)->unit);
    }
    vec_each (input, &loader->inputs)
        resolve_imports(loader, &program, *input);
    arena_free(&scratch);
    mark_targets(loader);
}

static Input *group_of(Input *input)
{
    while (input->group) {
        if (input->group->group)
            input->group = input->group->group;
        input = input->group;
    }
    return input;
}

static void unite(Input *a, Input *b)
{
    enum {
        LARGEST_GROUP = 100000, // in nodes
    };
    a = group_of(a);
    b = group_of(b);
    size_t linked = a->linked_nodes + b->linked_nodes + a->unit->nodes.count;
    if (a != b && linked + b->unit->nodes.count <= LARGEST_GROUP) {
        a->group = b;
        b->linked_nodes = linked;
    }
}

Groups group_inputs(Loader *loader)
{
    vec_each (input, &loader->inputs) {
        if (!(*input)->is_needed)
            continue;
        vec_each (definer, &(*input)->definers)
            unite(*definer, *input);
        // Beside its host, what the host calls is not walked again without its arguments.
        if (is_only_included(loader, *input))
            unite(*input, loader_hosts(loader, (*input)->file)->items[0]);
    }
    Groups groups = {arena_array(loader->arena, Inputs, loader->inputs.count),
                     .capacity = loader->inputs.count};
    Map numbers = {0};
    vec_each (input, &loader->inputs) {
        if (!(*input)->is_needed)
            continue;
        MapValue *number = map_slot_text(loader->arena, &numbers, group_of(*input)->file->path);
        if (!number->number)
            number->number = ++groups.count;
        vec_push(loader->arena, &groups.items[number->number - 1], *input);
    }
    return groups;
}

// A name that was a tie, or out of reach, must not find a definition just because that is in the group.
static bool links_as_loaded(const void *context, const Unit *from, Span declaration, const Unit *to)
{
    (void)declaration;
    const Input *input = map_get(context, (const void *)&from, sizeof(const Unit *)).constant;
    vec_each (definer, &input->definers)
        if ((*definer)->unit == to)
            return true;
    return false;
}

Program *link_group(Arena *arena, const Inputs *group)
{
    Map *by_unit = arena_array(arena, Map, 1);
    Program *program = arena_new(arena, Program, arena, .may_link = links_as_loaded, .link_context = by_unit);
    vec_each (input, group) {
        map_slot(arena, by_unit, (const void *)&(*input)->unit, sizeof(const Unit *))->constant = *input;
        program_add(program, (*input)->unit);
    }
    return program;
}
