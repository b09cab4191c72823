// A range-for becomes the ordinary loop that it stands for.
#include "frontend/lower/lowering.h"

static Node operation(Lowering *l, NodeKind kind, Operator op, TypeId type, Node left, Node right)
{
    Node node = node_like(kind, left, type);
    node.op = op;
    return with(l, node, left, right);
}

static Node library_method_call(Lowering *l, Node object, TypeId owner, const char *method, TypeId result)
{
    const char *name =
        text_format(l->arena, "%s::%s", unit_string(l->unit, unit_type(l->unit, owner)->name), method);
    Node call = node_like(NODE_CALL, object, result);
    call.ref = function_named(l, name, 0, FUNCTION_LIBRARY | FUNCTION_METHOD | FUNCTION_CONST);
    return with(l, call, address_of(l, dereference(l, object), NODE_BY_REFERENCE));
}

// The hidden variables of a range-for are reachable only through the initialisers that use them.
static CXCursor first_variable_used(Lowering *l, CXCursor cursor)
{
    CXCursor declaration = clang_getCursorReferenced(cursor);
    if (cursor.kind == CXCursor_DeclRefExpr && declaration.kind == CXCursor_VarDecl)
        return declaration;
    Cursors operands = cursor_operands(l->arena, cursor);
    return operands.count ? first_variable_used(l, operands.items[0]) : clang_getNullCursor();
}

static CXCursor variable_behind(Lowering *l, CXCursor variable)
{
    CXCursor initialiser = clang_Cursor_getVarDeclInitializer(variable);
    Cursors operands = cursor_operands(l->arena, variable);
    return first_variable_used(l, clang_Cursor_isNull(initialiser) && operands.count ? operands.items[0]
                                                                                     : initialiser);
}

// Calls the method of that name, if the object's class has one with as many parameters.
static Node call_method(Lowering *l, Node object, CXType type, const char *name, const Node *argument)
{
    Cursors members = record_members(l, clang_getNonReferenceType(type));
    vec_each (member, &members) {
        if (member->kind != CXCursor_CXXMethod || !text_equal(cursor_spelling(l->arena, *member), name) ||
            parameters_of(l, *member).count != (argument != NULL))
            continue;
        FunctionId id = lower_function(l, *member);
        const Function *method = &l->unit->functions.items[id];
        Node call = node_like(NODE_CALL, object, method->result);
        call.ref = id;
        Node self = address_of(l, object, NODE_BY_REFERENCE);
        if (!argument)
            return with(l, call, self);
        TypeId parameter = l->unit->variables.items[unit_parameter(l->unit, method, 0)].type;
        return with(l, call, self, bind_to(l, *argument, parameter));
    }
    return (Node){0};
}

typedef struct {
    Nodes before;
    Node condition;
    Node step;
    Node element;
} Traversal;

static Node count_up_to(Lowering *l, Traversal *traversal, Node loop, Node count)
{
    VariableId id = synthetic_variable(l, "index", 0);
    Node plain = node_like(NODE_NONE, count, 0);
    Node index = variable_use(l, count, id);
    vec_push(l->arena, &traversal->before, declare(l, loop, id, integer_like(plain, 0)));
    traversal->condition = operation(l, NODE_BINARY, OP_LESS, 0, index, count);
    traversal->step = operation(l, NODE_ASSIGN, OP_ADD, 0, index, integer_like(plain, 1));
    return index;
}

static Node declare_synthetic(Lowering *l, Traversal *traversal, Node loop, const char *name, Node value)
{
    VariableId id = synthetic_variable(l, name, value.type);
    vec_push(l->arena, &traversal->before, declare(l, loop, id, value));
    return variable_use(l, value, id);
}

// An array or a library container is traversed by index.
static void traverse_container(Lowering *l, Traversal *traversal, Node loop, Node range)
{
    Type type = *unit_type(l->unit, range.type);
    Node pointer = declare_synthetic(l, traversal, loop, "range", address_of(l, range, 0));
    TypeId elements = pointer_to(l, type.element);
    int64_t element_size = unit_type(l->unit, type.element)->size;
    Node first = dereference(l, pointer);
    Node count = node_like(NODE_UNKNOWN, range, 0);
    if (type.kind != TYPE_ARRAY) {
        first = library_method_call(l, pointer, range.type, "begin", elements);
        count = library_method_call(l, pointer, range.type, "size", 0);
    } else if (type.size && element_size) {
        count = integer_like(count, type.size / element_size);
    }
    Node index = count_up_to(l, traversal, loop, count);
    traversal->element = dereference(l, operation(l, NODE_BINARY, OP_ADD, elements, first, index));
}

// Of a range that cannot be followed, the elements and their number depend on `origin`.
static void traverse_unknown(Lowering *l, Traversal *traversal, Node loop, Node origin)
{
    Node unknown = node_like(NODE_UNKNOWN, origin, 0);
    Node index = count_up_to(l, traversal, loop, with(l, unknown, origin));
    traversal->element = with(l, unknown, origin, index);
}

static void traverse_own_range(Lowering *l, Traversal *traversal, Node loop, Node range, CXCursor element)
{
    CXCursor begin = variable_behind(l, element);
    CXCursor hidden_range = variable_behind(l, begin);
    if (hidden_range.kind != CXCursor_VarDecl) {
        traverse_unknown(l, traversal, loop, declare_synthetic(l, traversal, loop, "range", range));
        return;
    }
    VariableId range_id = lower_variable(l, hidden_range);
    VariableId iterator_id = lower_variable(l, begin);
    vec_push(l->arena, &traversal->before, declare(l, loop, range_id, address_of(l, range, 0)));
    vec_push(l->arena, &traversal->before,
             declare(l, loop, iterator_id, lower_variable_initialiser(l, begin)));
    Node iterator = variable_use(l, range, iterator_id);
    Node end =
        call_method(l, variable_use(l, range, range_id), clang_getCursorType(hidden_range), "end", NULL);
    if (end.kind == NODE_NONE) {
        traverse_unknown(l, traversal, loop, iterator);
        return;
    }
    end.type = end.type ? end.type : iterator.type;
    end = declare_synthetic(l, traversal, loop, "end", end);
    if (kind_of(l, iterator.type) == TYPE_POINTER) {
        Node index =
            count_up_to(l, traversal, loop, operation(l, NODE_BINARY, OP_SUBTRACT, 0, end, iterator));
        traversal->element =
            dereference(l, operation(l, NODE_BINARY, OP_ADD, iterator.type, iterator, index));
        return;
    }
    traversal->condition = call_method(l, iterator, clang_getCursorType(begin), "operator!=", &end);
    traversal->step = call_method(l, iterator, clang_getCursorType(begin), "operator++", NULL);
    traversal->step.flags |= NODE_DISCARDED;
    CXCursor value = clang_Cursor_getVarDeclInitializer(element);
    if (traversal->condition.kind == NODE_NONE || traversal->step.kind == NODE_NONE ||
        clang_Cursor_isNull(value))
        traverse_unknown(l, traversal, loop, iterator);
    else
        traversal->element = lower_expression(l, value);
}

Node lower_range_for(Lowering *l, Node loop, CXCursor element, CXCursor range_cursor, CXCursor body_cursor)
{
    Node range = lower_expression(l, range_cursor);
    Traversal traversal = {0};
    if (kind_of(l, range.type) == TYPE_ARRAY || unit_type(l->unit, range.type)->is_library)
        traverse_container(l, &traversal, loop, range);
    else
        traverse_own_range(l, &traversal, loop, range, element);
    Nodes body = {0};
    if (element.kind == CXCursor_VarDecl) {
        VariableId variable = lower_variable(l, element);
        Node value = bind_to(l, traversal.element, l->unit->variables.items[variable].type);
        vec_push(l->arena, &body, declare(l, loop, variable, value));
    } else {
        vec_push(l->arena, &body, lower_bindings(l, loop, element, traversal.element));
    }
    vec_push(l->arena, &body, lower_branch(l, body_cursor));
    return finish_loop(l, loop, &traversal.before, traversal.condition, traversal.step,
                       block_like(l, loop, &body));
}
