#include "ir/program.h"

#include "support/paths.h"

#include <limits.h>

typedef struct Definition {
    const Unit *unit;
    uint32_t index;
    const struct Definition *next;
} Definition;

bool function_is_import(const Function *function)
{
    return !function->body && (function->flags & (FUNCTION_EXTERNAL | FUNCTION_LIBRARY)) == FUNCTION_EXTERNAL;
}

bool variable_is_import(const Variable *variable)
{
    return (variable->flags & (VARIABLE_EXTERNAL | VARIABLE_DEFINED)) == VARIABLE_EXTERNAL;
}

// The compiler declares its own built-ins where they are first used.
bool callee_is_provided(Callee callee)
{
    uint32_t flags = callee.function->flags;
    return (flags & FUNCTION_LIBRARY) ||
           (!(flags & FUNCTION_UNDECLARED) && text_starts_with(callee_name(callee), "__"));
}

bool units_contain(const Units *units, const Unit *unit)
{
    vec_each (member, units)
        if (*member == unit)
            return true;
    return false;
}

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

// Lower is better: the nearer, then the one with the same signature, then the preferred.
static long rank_of(const Program *program, const Unit *from, const Unit *to, bool is_exact)
{
    long distance = path_distance(unit_file_path(from, UNIT_MAIN_FILE), unit_file_path(to, UNIT_MAIN_FILE));
    return (distance * 2 + !is_exact) * 2 + !units_contain(&program->preferred, to);
}

static bool can_link(const Program *program, const Unit *from, Import import, const Unit *to)
{
    if (from == to)
        return true;
    if (defines_main(program, from) && defines_main(program, to))
        return false;
    return !program->may_link || program->may_link(program->link_context, from, import, to);
}

// A header's definition reaches the program once for each unit that includes it.
static bool has_same_source(const Rivals *rivals, Callee callee)
{
    Span span = callee.function->span;
    vec_each (rival, rivals)
        if (rival->function->span.begin == span.begin &&
            text_equal(unit_file_path(rival->unit, rival->function->span.file),
                       unit_file_path(callee.unit, span.file)))
            return true;
    return false;
}

Rivals program_rivals(const Program *program, const Unit *unit, FunctionId id)
{
    const Function *declared = &unit->functions.items[id];
    Rivals rivals = {0};
    long best = LONG_MAX;
    if (!function_is_import(declared))
        return rivals;
    for (const Definition *at = map_get_text(&program->functions, unit_string(unit, declared->name)).constant;
         at; at = at->next) {
        Callee defined = {at->unit, &at->unit->functions.items[at->index]};
        if (defined.function->parameter_count != declared->parameter_count ||
            ((defined.function->flags ^ declared->flags) & FUNCTION_METHOD) ||
            !can_link(program, unit, (Import){.function = id}, at->unit))
            continue;
        // C and C++ spell one signature differently, so a match is preferred but not required.
        long rank = rank_of(program, unit, at->unit,
                            text_equal(unit_string(unit, declared->signature),
                                       unit_string(at->unit, defined.function->signature)));
        if (rank < best) {
            best = rank;
            rivals.count = 0;
        }
        if (rank == best && !has_same_source(&rivals, defined))
            vec_push(program->arena, &rivals, defined);
    }
    return rivals;
}

Callee program_resolve(const Program *program, const Unit *unit, FunctionId id)
{
    Rivals rivals = program_rivals(program, unit, id);
    return rivals.count == 1 ? rivals.items[0] : (Callee){unit, &unit->functions.items[id]};
}

Global program_resolve_global(const Program *program, const Unit *unit, VariableId id)
{
    const Global declared = {unit, &unit->variables.items[id]};
    Global chosen = declared;
    long best = LONG_MAX;
    if (!variable_is_import(declared.variable))
        return declared;
    for (const Definition *at =
             map_get_text(&program->variables, unit_string(unit, declared.variable->name)).constant;
         at; at = at->next) {
        long rank = rank_of(program, unit, at->unit, true);
        if (rank > best || !can_link(program, unit, (Import){.variable = id}, at->unit))
            continue;
        chosen = rank < best ? (Global){at->unit, &at->unit->variables.items[at->index]} : declared;
        best = rank;
    }
    return chosen;
}
