#include "analysis/place.h"

static const Type *pointee_of(Site pointer)
{
    const Type *type = site_type(pointer);
    return unit_type(pointer.unit, type_is_pointer(type) ? type->element : 0);
}

int64_t pointee_size(Site pointer)
{
    return pointee_of(pointer)->size;
}

const Type *pointee_type(Site pointer)
{
    while (pointer.node->kind == NODE_CAST && pointee_size(pointer) <= 1)
        pointer.node = child(pointer.node, 0);
    return pointee_of(pointer);
}

const Type *allocated_type(Site output)
{
    while (output.node->kind == NODE_CAST)
        output.node = child(output.node, 0);
    const Type *pointer = unit_type(output.unit, site_type(output)->element);
    return unit_type(output.unit, pointer->kind == TYPE_POINTER ? pointer->element : 0);
}

Place place_in(Place place, const Activation *outer)
{
    while (place.activation != outer && place.activation->call.activation)
        place = place.activation->call;
    return place;
}

const Activation *common_activation(const Activation *a, const Activation *b)
{
    while (a && b && a != b) {
        if (a->depth >= b->depth)
            a = a->call.activation;
        else
            b = b->call.activation;
    }
    return a == b ? a : NULL;
}

Place place_beside(Place place, Place other)
{
    return place_in(place, common_activation(place.activation, other.activation));
}

static int depth_of(const Guard *guard)
{
    return guard ? guard->depth : 0;
}

static uint64_t topics_of(const Sym *condition)
{
    const Atom *atom = sym_atom(condition);
    return atom && atom->topics ? atom->topics : UINT64_MAX;
}

const Guard *guard_push(Symbols *s, const Guard *outer, const Sym *condition, GuardKind kind, Place place)
{
    if (sym_is_constant(condition))
        return outer;
    const Atom *both = sym_atom_of_kind(condition, ATOM_AND);
    if (both)
        return guard_push(s, guard_push(s, outer, both->a, kind, place), both->b, kind, place);
    return arena_new(s->arena, Guard, condition, kind, place, outer, depth_of(outer) + 1,
                     topics_of(condition));
}

const Guard *guards_common(const Guard *a, const Guard *b)
{
    while (a && b && a != b) {
        if (a->depth >= b->depth)
            a = a->outer;
        else
            b = b->outer;
    }
    return a == b ? a : NULL;
}

const Sym *guards_condition(Symbols *s, const Guard *inner, const Guard *outer)
{
    if (!inner || inner == outer)
        return sym_constant(s, 1);
    if (!inner->conjunction || inner->conjoined_up_to != outer) {
        Guard *cache = (Guard *)inner;
        cache->conjunction = sym_and(s, guards_condition(s, inner->outer, outer), inner->condition);
        cache->conjoined_up_to = outer;
    }
    return inner->conjunction;
}

bool guards_imply(Symbols *s, const Guard *guards, const Sym *condition)
{
    const Atom *both = sym_atom_of_kind(condition, ATOM_AND);
    if (both)
        return guards_imply(s, guards, both->a) && guards_imply(s, guards, both->b);
    if (sym_is_constant(condition))
        return condition->constant;
    uint64_t topics = topics_of(condition);
    for (; guards; guards = guards->outer)
        if ((guards->topics & topics) && sym_implies(s, guards->condition, condition))
            return true;
    return false;
}

const Sym *guards_refine(Symbols *s, const Guard *guards, const Sym *sym)
{
    for (const Atom *select; guards && (select = sym_atom_of_kind(sym, ATOM_SELECT));) {
        if (guards_imply(s, guards, select->a))
            sym = select->b;
        else if (guards_imply(s, guards, sym_not(s, select->a)))
            sym = select->c;
        else
            break;
    }
    return sym;
}

bool guards_compatible(Symbols *s, const Guard *a, const Guard *b)
{
    const Guard *common = guards_common(a, b);
    for (; a && a != common; a = a->outer)
        if (guards_imply(s, b, sym_not(s, a->condition)))
            return false;
    return true;
}

const Sym *guards_telling_apart(Symbols *s, const Guard *a, const Guard *b)
{
    const Guard *common = guards_common(a, b);
    if (a != common)
        return guards_condition(s, a, common);
    if (b != common)
        return sym_not(s, guards_condition(s, b, common));
    return sym_truth(s, sym_opaque(s));
}

static bool declares(const Node *statement, VariableId variable)
{
    for (size_t i = 0; (statement->flags & NODE_SCOPELESS) && i < statement->child_count; i++)
        if (declares(child(statement, i), variable))
            return true;
    return statement->kind == NODE_DECLARE && statement->ref == variable;
}

// Finds the statement below `node`, and says in `visible` whether a block on the way declared the variable.
static bool find_statement(const Node *node, const Node *statement, VariableId variable, bool *visible)
{
    bool declared = false;
    for (size_t i = 0; node != statement && i < node->child_count; i++) {
        if (find_statement(child(node, i), statement, variable, visible)) {
            *visible |= declared;
            return true;
        }
        declared |= node->kind == NODE_BLOCK && declares(child(node, i), variable);
    }
    return node == statement;
}

bool variable_is_visible(Place place, VariableId variable)
{
    Callee callee = place.activation->callee;
    const Variable *declared = &callee.unit->variables.items[variable];
    if (declared->flags & VARIABLE_GLOBAL)
        return declared->span.file != place.site.node->span.file ||
               declared->span.begin < callee.function->span.begin;
    bool visible = false;
    for (size_t i = 0; i < callee.function->parameter_count; i++)
        visible |= unit_parameter(callee.unit, callee.function, i) == variable;
    find_statement(callee_body(callee), place.statement, variable, &visible);
    return visible;
}

bool node_holds(const Node *node, const Node *part)
{
    for (size_t i = 0; node != part && i < node->child_count; i++)
        if (node_holds(child(node, i), part))
            return true;
    return node == part;
}

const Node *without_casts(const Node *node)
{
    while (node->kind == NODE_CAST)
        node = child(node, 0);
    return node;
}

bool contains_kind(const Node *node, NodeKind kind)
{
    for (size_t i = 0; i < node->child_count; i++)
        if (contains_kind(child(node, i), kind))
            return true;
    return node->kind == kind;
}

bool is_same_expression(const Node *a, const Node *b)
{
    const Node *first = without_casts(a);
    const Node *second = without_casts(b);
    bool same = first->kind == second->kind && first->op == second->op && first->ref == second->ref &&
                first->value == second->value && first->child_count == second->child_count;
    for (size_t i = 0; same && i < first->child_count; i++)
        same = is_same_expression(child(first, i), child(second, i));
    return same;
}

static bool passes_pointer_twice(Site call)
{
    for (size_t i = 0; i < call.node->child_count; i++) {
        const Node *argument = child(call.node, i);
        for (size_t j = 0; argument->kind == NODE_VARIABLE && j < i; j++)
            if (child(call.node, j)->kind == NODE_VARIABLE && child(call.node, j)->ref == argument->ref &&
                type_is_pointer(unit_type(call.unit, argument->type)))
                return true;
    }
    return false;
}

Place call_passing_twice(Place place)
{
    Place found = {0};
    for (; place.activation; place = place.activation->call)
        if (passes_pointer_twice(place.site))
            found = place;
    return found;
}
