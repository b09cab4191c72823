// Evaluating expressions.
#include "analysis/walk/walker.h"

#include "analysis/api/api.h"
#include "analysis/host/clocks.h"

static Argument evaluate_operand(Walker *w, const Node *node)
{
    return (Argument){evaluate(w, node), {w->frame->unit, node}};
}

static bool has_address(const Node *node)
{
    return node->kind == NODE_VARIABLE || node->kind == NODE_MEMBER || node->kind == NODE_DEREFERENCE;
}

// A pointer that is either null or one address is that address wherever it is used.
static const Sym *evaluate_pointer(Walker *w, const Node *node)
{
    const Sym *pointer = as_pointer(w, evaluate(w, node).sym);
    const Atom *base = sym_base(pointer);
    const Atom *select = base && base->kind == ATOM_ADDRESS ? sym_atom_of_kind(base->a, ATOM_SELECT) : NULL;
    if (!select || (!sym_is(select->b, 0) && !sym_is(select->c, 0)))
        return pointer;
    const Sym *target = as_pointer(w, sym_is(select->b, 0) ? select->c : select->b);
    return sym_add(w->symbols, target, sym_subtract(w->symbols, pointer, base->sym));
}

static Value evaluate_assignment(Walker *w, const Node *node, const Sym **address)
{
    const Node *target = child(node, 0);
    Argument right = evaluate_operand(w, child(node, 1));
    *address = evaluate_address(w, target);
    Value old = right.value;
    Value value;
    if (node->op == OP_NONE) {
        value = library_copy(w, child(node, 1), right.value);
    } else {
        old = load(w, *address, target);
        old.sym =
            type_of(w, target)->kind == TYPE_POINTER ? as_pointer(w, refine(w, old.sym)) : refine(w, old.sym);
        value = apply_operator(w, node, node->op, (Argument){old, {w->frame->unit, target}}, right);
    }
    value.assigned = right.site;
    store(w, *address, value, target);
    return node->flags & NODE_POSTFIX ? old : value;
}

static const Sym *address_by_kind(Walker *w, const Node *node)
{
    const Sym *address;
    switch (node->kind) {
    case NODE_VARIABLE:
        return variable_address(w, node);
    case NODE_MEMBER:
        return field_address(w->symbols, evaluate_pointer(w, child(node, 0)),
                             unit_string(w->frame->unit, node->ref));
    case NODE_DEREFERENCE:
        return evaluate_pointer(w, child(node, 0));
    case NODE_ASSIGN:
        evaluate_assignment(w, node, &address);
        return address;
    case NODE_CONSTRUCT:
    case NODE_LIST:
        w->frame->has_waiting_temporary |= destructor_may_wait(w, w->frame->unit, type_of(w, node));
        address = new_object(w, OBJECT_LOCAL, here(w, node), NULL)->address;
        initialise(w, address, node);
        return address;
    case NODE_CAST: // to a reference, which only an aggregate's type still shows
        if (has_address(child(node, 0)) && type_of(w, node)->kind >= TYPE_ARRAY)
            return evaluate_address(w, child(node, 0));
        return temporary(w, node, evaluate(w, node));
    default:
        return temporary(w, node, evaluate(w, node));
    }
}

const Sym *evaluate_address(Walker *w, const Node *node)
{
    const Sym *address = address_by_kind(w, node);
    if (node->flags & NODE_MOVED)
        hand_on(w, address, w->frame->unit, type_of(w, node));
    return address;
}

const Sym *evaluate_condition(Walker *w, const Node *node)
{
    return decide(w, node->kind == NODE_NONE ? sym_constant(w->symbols, 1) : evaluate(w, node).sym);
}

static Value evaluate_stored(Walker *w, const Node *node)
{
    const Sym *address = evaluate_address(w, node);
    if (type_of(w, node)->kind == TYPE_ARRAY)
        return value_of(address);
    Value value = load(w, address, node);
    value.sym = refine(w, value.sym);
    return value;
}

static Value evaluate_unary(Walker *w, const Node *node)
{
    Symbols *s = w->symbols;
    Value operand = evaluate(w, child(node, 0));
    if (node->op == OP_NOT)
        return value_of(sym_not(s, operand.sym));
    Value result = value_of(sym_offset(s, sym_scale(s, operand.sym, -1), node->op == OP_COMPLEMENT ? -1 : 0));
    result.time = time_negated(w, operand.time);
    return result;
}

static Value evaluate_logical(Walker *w, const Node *node)
{
    Symbols *s = w->symbols;
    const Sym *left = evaluate_condition(w, child(node, 0));
    bool is_and = node->op == OP_AND;
    if (sym_is(left, !is_and))
        return value_of(left);
    // The right side is walked under the left one's guard, and its value is taken out again.
    const Sym *condition = is_and ? left : sym_not(s, left);
    State before = w->state;
    assume(w, condition, GUARD_BRANCH, child(node, 0));
    const Sym *right = evaluate_condition(w, child(node, 1));
    if (!sym_is_constant(condition)) {
        State evaluated = w->state;
        w->state = before;
        assume(w, sym_not(s, condition), evaluated.status == PATH_LIVE ? GUARD_BRANCH : GUARD_AFTER_EXIT,
               child(node, 0));
        w->state = state_join(w, evaluated, w->state);
    }
    return value_of(is_and ? sym_and(s, left, right) : sym_or(s, left, right));
}

static Value evaluate_binary(Walker *w, const Node *node)
{
    if (node->op == OP_AND || node->op == OP_OR)
        return evaluate_logical(w, node);
    Argument left = evaluate_operand(w, child(node, 0));
    Argument right = evaluate_operand(w, child(node, 1));
    return node->op == OP_COMMA ? right.value : apply_operator(w, node, node->op, left, right);
}

static Value evaluate_cast(Walker *w, const Node *node)
{
    Value value = evaluate(w, child(node, 0));
    TypeKind to = type_of(w, node)->kind;
    if (to == TYPE_BOOL)
        return value_of(sym_truth(w->symbols, value.sym));
    return to == TYPE_INTEGER && type_of(w, child(node, 0))->kind == TYPE_REAL ? truncate_real(w, value)
                                                                               : value;
}

static Value evaluate_unknown(Walker *w, const Node *node)
{
    Value result = unknown_value(w);
    for (size_t i = 0; i < node->child_count; i++) {
        Value operand = evaluate(w, child(node, i));
        result.sym = sym_derived(w->symbols, result.sym,
                                 operand.parts ? value_digest(w->symbols, operand) : operand.sym);
        if (node->child_count == 1)
            result.time = operand.time;
    }
    return result;
}

// A literal such as 0.5 is opaque, but the same wherever the walk comes by.
static Value evaluate_real(Walker *w, const Node *node)
{
    if (node->real > -1e15 && node->real < 1e15 && node->real == (double)(int64_t)node->real)
        return constant_value(w, (int64_t)node->real);
    return value_of(sym_intern_atom(w->symbols, (Atom){.entity = node, .kind = ATOM_OPAQUE}));
}

static Value evaluate_sizeof(Walker *w, const Node *node)
{
    if (node->value)
        return (Value){sym_constant(w->symbols, node->value), .size_factor = node->value};
    return (Value){size_of_unsized_type(w, w->frame->unit), .size_factor = -1};
}

static Value evaluate_kind(Walker *w, const Node *node)
{
    const Unit *unit = w->frame->unit;
    switch (node->kind) {
    case NODE_INTEGER:
        return constant_value(w, node->value);
    case NODE_REAL:
        return evaluate_real(w, node);
    case NODE_SIZEOF:
        return evaluate_sizeof(w, node);
    case NODE_STRING:
        return value_of(as_pointer(w, sym_name(w->symbols, unit_string(unit, node->ref))));
    case NODE_VARIABLE:
    case NODE_MEMBER:
    case NODE_DEREFERENCE:
        return evaluate_stored(w, node);
    case NODE_CONSTRUCT:
    case NODE_LIST:
        return type_of(w, node)->kind == TYPE_ARRAY
                   ? value_of(evaluate_address(w, node))
                   : memory_load(w->symbols, w->state.memory, evaluate_address(w, node));
    case NODE_FUNCTION:
    case NODE_LAMBDA:
        return closure_value(w, summaries_resolve(w->summaries, unit, node->ref).callee,
                             node->kind == NODE_LAMBDA ? w->frame : NULL);
    case NODE_THIS:
        return w->frame->this_address ? value_of(w->frame->this_address) : unknown_value(w);
    case NODE_GEOMETRY:
        return evaluate_geometry(w, node->ref, (int)node->value);
    case NODE_ADDRESS:
        return value_of(evaluate_address(w, child(node, 0)));
    case NODE_UNARY:
        return evaluate_unary(w, node);
    case NODE_BINARY:
        return evaluate_binary(w, node);
    case NODE_ASSIGN:
        return evaluate_assignment(w, node, &(const Sym *){NULL});
    case NODE_CONDITIONAL:
        return branch(w, node, evaluate_condition(w, child(node, 0)), child(node, 1), child(node, 2));
    case NODE_CAST:
        return evaluate_cast(w, node);
    case NODE_CALL:
    case NODE_CALL_INDIRECT:
        return evaluate_call(w, node);
    case NODE_LAUNCH:
        return evaluate_launch(w, node);
    case NODE_NEW:
        return evaluate_new(w, node);
    case NODE_DELETE:
        evaluate_delete(w, node);
        return constant_value(w, 0);
    case NODE_ASSEMBLY:
        return evaluate_assembly(w, node);
    case NODE_THROW:
        w->state.status = is_live(w) ? PATH_EXITED : w->state.status;
        return unknown_value(w);
    case NODE_LOST:
        anything_may_happen(w, here(w, node));
        return w->run ? thread_dependent_value(w, NULL) : unknown_value(w);
    case NODE_BLOCK:
        execute(w, node);
        return unknown_value(w);
    default:
        return evaluate_unknown(w, node);
    }
}

Value evaluate(Walker *w, const Node *node)
{
    w->steps_left -= w->steps_left > 0;
    Value value = evaluate_kind(w, node);
    TypeKind kind = type_of(w, node)->kind;
    if (kind == TYPE_POINTER || kind == TYPE_REFERENCE)
        value.sym = as_pointer(w, value.sym);
    if (!value.computed.node)
        value.computed = (Site){w->frame->unit, node};
    return value;
}
