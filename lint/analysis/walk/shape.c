#include "analysis/walk/shape.h"

#include "analysis/walk/walker.h"

enum {
    MOST_ATOMS = 256, // in a launch; those beyond are like no other
};

typedef struct {
    uint64_t text;
    uint64_t shape; // 0 until it is asked for
} Identity;

// A launch being hashed. An atom that recurs counts by when it was first met.
typedef struct {
    Summaries *summaries;
    uint64_t hash;
    const Atom *met[MOST_ATOMS];
    size_t count;
} LaunchShape;

static void mix(uint64_t *hash, uint64_t word)
{
    *hash = hash_bytes((uint64_t[]){*hash, word}, 2 * sizeof word);
}

static Identity *identity_of(Summaries *summaries, Callee callee)
{
    MapValue *slot = map_slot(summaries->arena, &summaries->identities, (const void *)&callee.function,
                              sizeof(const Function *));
    if (!slot->pointer) {
        const char *path = unit_file_path(callee.unit, callee.function->span.file);
        Identity *identity = arena_new(summaries->arena, Identity, hash_bytes(path, strlen(path)));
        mix(&identity->text, callee.function->span.begin);
        slot->pointer = identity;
    }
    return slot->pointer;
}

uint64_t text_of_function(Summaries *summaries, Callee callee)
{
    return identity_of(summaries, callee)->text;
}

static void mix_arguments(uint64_t *hash, const Unit *unit, TemplateArguments arguments)
{
    for (size_t i = 0; i < arguments.count; i++) {
        const TemplateArgument *argument = unit_template_argument(unit, arguments, i);
        mix(hash, (uint64_t)(argument->is_number ? argument->number : unit_type(unit, argument->type)->size));
    }
}

static uint64_t layout_of(const Unit *unit, TypeId id)
{
    const Type *type = unit_type(unit, id);
    uint64_t layout = (uint64_t)type->size << 32 ^ (uint64_t)unit_type(unit, type->element)->size << 8 ^
                      (uint64_t)type->kind << 2 ^ (uint64_t)type->is_unsigned << 1 ^ type->is_volatile;
    if (type->is_library)
        mix_arguments(&layout, unit, type->arguments);
    if (type->destructor)
        mix(&layout, unit->functions.items[type->destructor].span.begin);
    return layout;
}

static void mix_callee(Summaries *summaries, uint64_t *hash, const Unit *unit, FunctionId id)
{
    Resolution target = summaries_resolve(summaries, unit, id);
    if (target.api)
        mix_arguments(hash, target.callee.unit, target.callee.function->arguments);
    mix(hash, !target.api && target.callee.function->body ? shape_of_function(summaries, target.callee)
                                                          : (uintptr_t)target.api);
}

// A node's place in the text stands for the names in it.
static void mix_node(Summaries *summaries, uint64_t *hash, const Unit *unit, const Node *node)
{
    uint64_t words[] = {*hash, (uint64_t)node->span.begin << 32 | (uint64_t)node->kind << 8 | node->op,
                        layout_of(unit, node->type), (uint64_t)node->value};
    if (node->kind == NODE_ASSEMBLY) {
        const char *code = unit_string(unit, unit->assemblies.items[node->value].code);
        words[3] = hash_bytes(code, strlen(code));
    } else if (node->kind == NODE_VARIABLE) {
        const Variable *variable = &unit->variables.items[node->ref];
        const Node *initialiser = &unit->nodes.items[variable->initialiser];
        // An initialiser may lead back to its variable, so only a plain number is looked into.
        words[3] = variable->initialiser && initialiser->kind != NODE_INTEGER
                       ? (uintptr_t)variable
                       : (uint64_t)variable->span.begin << 32 ^ (uint64_t)initialiser->value;
    }
    *hash = hash_bytes(words, sizeof words);
    if (node_names_function(node))
        mix_callee(summaries, hash, unit, node->ref);
    for (size_t i = 0; i < node->child_count; i++)
        mix_node(summaries, hash, unit, child(node, i));
}

uint64_t shape_of_function(Summaries *summaries, Callee callee)
{
    Identity *identity = identity_of(summaries, callee);
    if (identity->shape)
        return identity->shape;
    const Function *function = callee.function;
    uint64_t hash = identity->shape = ~identity->text; // which is what a recursive call finds
    mix(&hash, function->max_threads);
    mix(&hash, hash_bytes(function->cluster, sizeof function->cluster));
    if (function->body)
        mix_node(summaries, &hash, callee.unit, callee_body(callee));
    return identity->shape = hash;
}

static void mix_sym(LaunchShape *shape, const Sym *sym);

static void mix_atom(LaunchShape *shape, const Atom *atom)
{
    size_t rank = 0;
    while (rank < shape->count && shape->met[rank] != atom)
        rank++;
    mix(&shape->hash, rank < MOST_ATOMS ? rank : MOST_ATOMS + ++shape->summaries->unique_shapes);
    if (rank < shape->count || rank == MOST_ATOMS)
        return;
    shape->met[shape->count++] = atom;
    int64_t words[] = {atom->kind, atom->number, atom->range.low, atom->range.high};
    mix(&shape->hash, hash_bytes(words, sizeof words));
    const Closure *closure = sym_as_entity(atom->sym, ENTITY_CLOSURE);
    if (closure) {
        mix(&shape->hash, shape_of_function(shape->summaries, closure->callee));
        mix(&shape->hash, closure->frame ? ++shape->summaries->unique_shapes : 0); // for its captures
    } else if (atom->kind == ATOM_NAME) {
        mix(&shape->hash, hash_bytes(atom->name, strlen(atom->name)));
    } else if (atom->kind == ATOM_ADDRESS) {
        mix_sym(shape, ((const Object *)atom->entity)->size);
    } else if (atom->kind != ATOM_OPAQUE && atom->kind != ATOM_PART) {
        mix_sym(shape, atom->a);
        mix_sym(shape, atom->b);
        mix_sym(shape, atom->c);
    }
}

static void mix_sym(LaunchShape *shape, const Sym *sym)
{
    mix(&shape->hash, sym ? (uint64_t)sym->constant : UINT64_MAX);
    for (size_t i = 0; sym && i < sym->count; i++)
        mix(&shape->hash, (uint64_t)sym->terms[i].coefficient * MAX_FACTORS + sym->terms[i].count);
    sym_each_atom (atom, sym)
        mix_atom(shape, atom);
}

static void mix_value(LaunchShape *shape, Value value)
{
    mix_sym(shape, value.sym);
    for (size_t i = 0; value.parts && i < value.parts->count; i++) {
        mix_sym(shape, value.parts->items[i].key);
        mix_value(shape, value.parts->items[i].value);
    }
}

uint64_t shape_of_launch(Summaries *summaries, const Launch *launch)
{
    LaunchShape shape = {summaries, shape_of_function(summaries, launch->kernel)};
    for (size_t axis = 0; axis < 3; axis++) {
        mix_sym(&shape, launch->grid_size[axis]);
        mix_sym(&shape, launch->block_size[axis]);
    }
    mix_sym(&shape, launch->shared_bytes.value.sym);
    vec_each (argument, &launch->arguments)
        mix_value(&shape, argument->value);
    return shape.hash;
}

bool mark_walked(Summaries *summaries, uint64_t shape)
{
    return map_add(summaries->arena, &summaries->walked, &shape, sizeof shape);
}

bool was_walked(const Summaries *summaries, uint64_t shape)
{
    return map_get(&summaries->walked, &shape, sizeof shape).number;
}

Allowance *steps_allowed_for(Summaries *summaries, Callee callee)
{
    uint64_t text = text_of_function(summaries, callee);
    return allowance_for(summaries->arena, &summaries->spent_by_text, &text, sizeof text);
}
