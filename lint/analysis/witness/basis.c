#include "analysis/witness/basis.h"

#include "analysis/memory/object.h"

typedef struct {
    Arena *arena;
    const Trace *trace;
    Basis basis;
    Table ranks; // by address
} Hasher;

static void add_number(Hasher *h, uint64_t number)
{
    h->basis.hash = scramble(h->basis.hash, number);
}

static void add_text(Hasher *h, const char *text)
{
    add_number(h, text ? hash_bytes(text, strlen(text)) : 0);
}

// What recurs counts by when it was first met. Returns whether that is now.
static bool add_identity(Hasher *h, const void *thing)
{
    const size_t *rank = thing ? table_get(&h->ranks, (uintptr_t)thing) : NULL;
    add_number(h, rank ? *rank : thing != NULL);
    if (rank || !thing)
        return false;
    size_t next = h->ranks.count + 2;
    *table_slot(h->arena, &h->ranks, (uintptr_t)thing) = arena_copy(h->arena, &next, sizeof next);
    return true;
}

static void add_type(Hasher *h, const Unit *unit, TypeId id);
static void add_node(Hasher *h, const Unit *unit, const Node *node);

static void add_template_arguments(Hasher *h, const Unit *unit, TemplateArguments arguments)
{
    add_number(h, arguments.count);
    for (size_t i = 0; i < arguments.count; i++) {
        const TemplateArgument *argument = unit_template_argument(unit, arguments, i);
        add_number(h, argument->is_number);
        add_number(h, (uint64_t)argument->number);
        add_type(h, unit, argument->type);
    }
}

static void add_type(Hasher *h, const Unit *unit, TypeId id)
{
    const Type *type = unit_type(unit, id);
    if (!add_identity(h, type))
        return;
    int64_t facts[] = {type->kind,    type->is_const, type->is_volatile,  type->is_library, type->is_unsigned,
                       type->is_enum, type->is_union, type->member_count, type->size,       type->length};
    add_number(h, hash_bytes(facts, sizeof facts));
    add_text(h, unit_string(unit, type->name));
    add_type(h, unit, type->element);
    add_template_arguments(h, unit, type->arguments);
    for (size_t i = 0; i < type->member_count; i++) {
        const Member *member = &unit->members.items[type->first_member + i];
        add_number(h, member->kind);
        add_number(h, (uint64_t)member->offset);
        add_text(h, unit_string(unit, member->name));
        add_type(h, unit, member->type);
    }
}

static void add_variable(Hasher *h, const Unit *unit, VariableId id)
{
    Global global = {unit, &unit->variables.items[id]};
    if (global.variable->flags & VARIABLE_GLOBAL)
        global = program_resolve_global(h->trace->surveys->program, unit, id);
    if (!add_identity(h, global.variable))
        return;
    add_number(h, global.variable->flags);
    add_text(h, unit_string(global.unit, global.variable->name));
    add_type(h, global.unit, global.variable->type);
    add_node(h, global.unit, &global.unit->nodes.items[global.variable->initialiser]);
}

static void add_function(Hasher *h, Callee callee)
{
    const Function *function = callee.function;
    if (!add_identity(h, function))
        return;
    vec_push(h->arena, &h->basis.functions, callee);
    uint32_t facts[] = {function->flags,      function->max_threads, function->parameter_count,
                        function->cluster[0], function->cluster[1],  function->cluster[2],
                        function->body != 0};
    add_number(h, hash_bytes(facts, sizeof facts));
    add_text(h, callee_name(callee));
    add_type(h, callee.unit, function->result);
    add_type(h, callee.unit, function->owner);
    add_template_arguments(h, callee.unit, function->arguments);
    for (size_t i = 0; i < function->parameter_count; i++)
        add_variable(h, callee.unit, unit_parameter(callee.unit, function, i));
    if (function->body)
        add_node(h, callee.unit, callee_body(callee));
}

static void add_reference(Hasher *h, const Unit *unit, const Node *node)
{
    if (node_names_function(node))
        add_function(h, survey_target(h->trace->surveys, unit, node->ref)->callee);
    else if (node->kind == NODE_VARIABLE || node->kind == NODE_DECLARE)
        add_variable(h, unit, node->ref);
    else if (node->kind == NODE_SIZEOF)
        add_type(h, unit, node->ref);
    else if (node->kind == NODE_GEOMETRY)
        add_number(h, node->ref);
    else if (node->ref)
        add_text(h, unit_string(unit, node->ref));
}

static void add_node(Hasher *h, const Unit *unit, const Node *node)
{
    add_number(h,
               (uint64_t)node->child_count << 32 | (uint64_t)node->flags << 16 | node->op << 8 | node->kind);
    add_type(h, unit, node->type);
    if (node->converted)
        add_type(h, unit, node->converted);
    add_reference(h, unit, node);
    if (call_candidates(unit, node)) {
        add_node(h, unit, call_candidates(unit, node));
    } else if (node->kind == NODE_ASSEMBLY) {
        add_text(h, unit_string(unit, unit->assemblies.items[node->value].code));
        add_text(h, unit_string(unit, unit->assemblies.items[node->value].constraints));
    } else {
        add_number(h, (uint64_t)node->value);
    }
    for (size_t i = 0; i < node->child_count; i++)
        add_node(h, unit, child(node, i));
}

static void add_sym(Hasher *h, const Sym *sym);

static void add_atom(Hasher *h, const Atom *atom)
{
    if (!add_identity(h, atom))
        return;
    int64_t facts[] = {atom->kind, atom->number, atom->range.low, atom->range.high};
    add_number(h, hash_bytes(facts, sizeof facts));
    add_identity(h, atom->entity);
    add_sym(h, atom->a);
    add_sym(h, atom->b);
    add_sym(h, atom->c);
    if (atom->kind == ATOM_NAME) {
        add_text(h, atom->name);
    } else if (atom->kind == ATOM_LOOP) {
        add_number(h, ((const Loop *)atom->entity)->trips != NULL);
        add_number(h, loop_step(h->trace->symbols, atom) != NULL);
    } else if (atom->kind == ATOM_ADDRESS) {
        const Object *buffer = atom->entity;
        vec_push(h->arena, &h->basis.buffers, buffer);
        add_number(h, buffer->allocation != NULL);
        add_text(h, buffer->name);
        add_sym(h, buffer->size);
    }
}

static void add_sym(Hasher *h, const Sym *sym)
{
    if (!add_identity(h, sym))
        return;
    add_number(h, (uint64_t)sym->constant);
    add_number(h, sym->count);
    for (size_t i = 0; i < sym->count; i++) {
        add_number(h, (uint64_t)sym->terms[i].coefficient);
        add_number(h, sym->terms[i].count);
    }
    sym_each_atom (atom, sym)
        add_atom(h, atom);
}

static void add_value(Hasher *h, Value value)
{
    add_sym(h, value.sym);
    add_number(h, value.parts ? value.parts->count : 0);
    for (size_t i = 0; value.parts && i < value.parts->count; i++) {
        add_sym(h, value.parts->items[i].key);
        add_value(h, value.parts->items[i].value);
    }
}

Basis basis_of_search(Arena *arena, const Trace *trace, const Event *launch)
{
    const KernelRun *run = launch->run;
    Hasher h = {arena, trace};
    add_function(&h, run->kernel);
    add_number(&h, run->is_launched);
    for (size_t axis = 0; axis < 3; axis++) {
        add_sym(&h, run->grid[axis]);
        add_sym(&h, run->block[axis]);
    }
    add_sym(&h, run->shared_bytes);
    add_number(&h, run->arguments.count);
    vec_each (argument, &run->arguments)
        add_value(&h, argument->value);
    for (const Guard *guard = launch->guards; guard; guard = guard->outer)
        add_sym(&h, guard->condition);
    return h.basis;
}
