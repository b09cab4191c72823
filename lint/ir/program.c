#include "ir/program.h"

#include "support/paths.h"

typedef struct Definition {
    const Unit *unit;
    uint32_t index;
    const struct Definition *next;
} Definition;

// The best definition seen so far.
typedef struct {
    const Definition *definition;
    long rank;
    bool tied;
} Choice;

bool callee_is_main(Callee callee)
{
    return callee.function->body && text_equal(callee_name(callee), "main");
}

static void define(Program *program, Map *table, const Unit *unit, StringId name, size_t index)
{
    MapValue *slot = map_slot_text(program->arena, table, unit_string(unit, name));
    slot->constant = arena_new(program->arena, Definition, unit, (uint32_t)index, slot->constant);
}

void program_add(Program *program, const Unit *unit)
{
    vec_push(program->arena, &program->units, unit);
    for (size_t i = 1; i < unit->functions.count; i++) {
        const Function *function = &unit->functions.items[i];
        if (function->body && (function->flags & FUNCTION_EXTERNAL))
            define(program, &program->functions, unit, function->name, i);
        if (callee_is_main((Callee){unit, function}))
            map_add(program->arena, &program->mains, (const void *)&unit, sizeof(const Unit *));
    }
    for (size_t i = 1; i < unit->variables.count; i++) {
        const Variable *variable = &unit->variables.items[i];
        if ((variable->flags & VARIABLE_EXTERNAL) && (variable->flags & VARIABLE_DEFINED))
            define(program, &program->variables, unit, variable->name, i);
    }
}

static bool defines_main(const Program *program, const Unit *unit)
{
    return map_get(&program->mains, (const void *)&unit, sizeof(const Unit *)).number;
}

static long distance(const Unit *from, const Unit *to)
{
    return path_distance(unit_file_path(from, UNIT_MAIN_FILE), unit_file_path(to, UNIT_MAIN_FILE));
}

static void consider(Choice *choice, const Definition *definition, long rank, bool same_as_choice)
{
    if (!choice->definition || rank < choice->rank)
        *choice = (Choice){definition, rank, false};
    else if (rank == choice->rank && !same_as_choice)
        choice->tied = true;
}

static bool can_link(const Program *program, const Unit *from, Span declaration, const Unit *to)
{
    if (from == to)
        return true;
    if (defines_main(program, from) && defines_main(program, to))
        return false;
    return !program->may_link || program->may_link(program->link_context, from, declaration, to);
}

static const Function *function_of(const Definition *definition)
{
    return &definition->unit->functions.items[definition->index];
}

// A header's definition reaches the program once for each unit that includes it.
static bool same_source(const Definition *a, const Definition *b)
{
    Span first = function_of(a)->span;
    Span second = function_of(b)->span;
    return first.begin == second.begin &&
           text_equal(unit_file_path(a->unit, first.file), unit_file_path(b->unit, second.file));
}

Callee program_resolve(const Program *program, const Unit *unit, FunctionId id)
{
    const Function *declared = &unit->functions.items[id];
    Callee callee = {unit, declared};
    if (declared->body || (declared->flags & FUNCTION_LIBRARY) || !(declared->flags & FUNCTION_EXTERNAL))
        return callee;
    Choice choice = {0};
    for (const Definition *at = map_get_text(&program->functions, callee_name(callee)).constant; at;
         at = at->next) {
        const Function *defined = function_of(at);
        if (defined->parameter_count != declared->parameter_count ||
            !can_link(program, unit, declared->span, at->unit) ||
            ((defined->flags ^ declared->flags) & FUNCTION_METHOD))
            continue;
        // C and C++ spell one signature differently, so a match is preferred but not required.
        bool exact =
            text_equal(unit_string(unit, declared->signature), unit_string(at->unit, defined->signature));
        consider(&choice, at, distance(unit, at->unit) * 2 + !exact,
                 choice.definition && same_source(choice.definition, at));
    }
    return choice.definition && !choice.tied
               ? (Callee){choice.definition->unit, function_of(choice.definition)}
               : callee;
}

Global program_resolve_global(const Program *program, const Unit *unit, VariableId id)
{
    const Variable *declared = &unit->variables.items[id];
    Choice choice = {0};
    if ((declared->flags & VARIABLE_EXTERNAL) && !(declared->flags & VARIABLE_DEFINED)) {
        const char *name = unit_string(unit, declared->name);
        for (const Definition *at = map_get_text(&program->variables, name).constant; at; at = at->next)
            if (can_link(program, unit, declared->span, at->unit))
                consider(&choice, at, distance(unit, at->unit), false);
    }
    if (!choice.definition || choice.tied)
        return (Global){unit, declared};
    return (Global){choice.definition->unit,
                    &choice.definition->unit->variables.items[choice.definition->index]};
}
