// Every loop becomes one LOOP node, in a block with what its head declares.
#include "frontend/lower/lowering.h"

typedef enum {
    FOR_INITIALISER,
    FOR_CONDITION,
    FOR_STEP,
} ForPart;

static Node finish_loop(Lowering *l, Node loop, Nodes *before, Node condition, Node step, Node body)
{
    loop = with(l, loop, condition, step, body);
    if (!before->count)
        return loop;
    vec_push(l->arena, before, loop);
    return block_like(l, loop, before);
}

// `while (T x = value)` declares x anew on every trip.
static Node with_declarations(Lowering *l, Nodes *declarations, Node condition)
{
    if (!declarations->count)
        return condition;
    Node block = block_like(l, condition, declarations);
    block.flags |= NODE_SCOPELESS;
    Node comma = node_like(NODE_BINARY, condition, condition.type);
    comma.op = OP_COMMA;
    return with(l, comma, block, condition);
}

static size_t count_semicolons(const char *text)
{
    size_t count = 0;
    for (; *text; text++)
        count += *text == ';';
    return count;
}

// libclang leaves out the parts that a `for` lacks. The semicolons before a part tell which it
// is; in a macro there are none to see, and its form has to.
static ForPart identify_part(Lowering *l, CXCursor loop_cursor, Node loop, Cursors children, size_t index)
{
    CXCursor cursor = children.items[index];
    if (children.count == 4 && children.items[1].kind != CXCursor_VarDecl)
        return (ForPart)index;
    if (cursor.kind == CXCursor_DeclStmt)
        return FOR_INITIALISER;
    Node part = node_at(l, NODE_NONE, cursor);
    if (!(loop.flags & NODE_IN_MACRO)) {
        size_t semicolons = count_semicolons(
            span_text(l, loop_cursor, (Span){loop.span.file, loop.span.begin, part.span.begin}));
        return semicolons < FOR_STEP ? (ForPart)semicolons : FOR_STEP;
    }
    if (kind_of(l, part.type) == TYPE_BOOL)
        return FOR_CONDITION;
    return index ? FOR_STEP : FOR_INITIALISER;
}

static Node lower_for(Lowering *l, CXCursor cursor, Node loop, Cursors children)
{
    Nodes before = {0};
    Nodes declarations = {0};
    Node condition = {0};
    Node step = {0};
    for (size_t i = 0; i + 1 < children.count; i++) {
        ForPart part = identify_part(l, cursor, loop, children, i);
        if (part == FOR_CONDITION)
            condition = lower_condition(l, children.items[i], &declarations);
        else if (part == FOR_STEP)
            step = lower_statement(l, children.items[i]);
        else
            vec_push(l->arena, &before, lower_statement(l, children.items[i]));
    }
    condition = with_declarations(l, &declarations, condition);
    return finish_loop(l, loop, &before, condition, step, lower_branch(l, vec_last(&children)));
}

static Node declare(Lowering *l, Node model, VariableId variable, Node initialiser)
{
    Node node = node_like(NODE_DECLARE, model, l->unit->variables.items[variable].type);
    node.ref = variable;
    return with(l, node, initialiser);
}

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

// The hidden iterator of a range-for is reachable only through the element's initialiser.
static Node first_iterator(Lowering *l, CXCursor cursor)
{
    CXCursor declaration = clang_getCursorReferenced(cursor);
    if (cursor.kind == CXCursor_DeclRefExpr && declaration.kind == CXCursor_VarDecl)
        return lower_variable_initialiser(l, declaration);
    Cursors operands = cursor_operands(l->arena, cursor);
    return operands.count ? first_iterator(l, operands.items[0]) : (Node){0};
}

// A range-for over an array or a library container becomes a loop over its indices. Over any
// other range, the elements and their number are unknown values that depend on its iterator.
static Node lower_range_for(Lowering *l, Node loop, CXCursor element, CXCursor range_cursor,
                            CXCursor body_cursor)
{
    Node range = lower_expression(l, range_cursor);
    Type range_type = *unit_type(l->unit, range.type);
    Node plain = node_like(NODE_NONE, range, 0);
    VariableId range_id = synthetic_variable(l, "range", pointer_to(l, range.type));
    VariableId index_id = synthetic_variable(l, "index", 0);
    Nodes before = {0};
    vec_push(l->arena, &before, declare(l, loop, range_id, address_of(l, range, 0)));
    vec_push(l->arena, &before, declare(l, loop, index_id, integer_like(plain, 0)));
    Node pointer = variable_use(l, range, range_id);
    Node index = variable_use(l, range, index_id);

    TypeId elements = pointer_to(l, range_type.element);
    int64_t element_size = unit_type(l->unit, range_type.element)->size;
    Node count;
    Node value;
    if (range_type.kind == TYPE_ARRAY || range_type.is_library) {
        bool is_array = range_type.kind == TYPE_ARRAY;
        Node first = is_array ? dereference(l, pointer)
                              : library_method_call(l, pointer, range.type, "begin", elements);
        if (!is_array)
            count = library_method_call(l, pointer, range.type, "size", 0);
        else if (range_type.size && element_size)
            count = integer_like(plain, range_type.size / element_size);
        else
            count = node_like(NODE_UNKNOWN, range, 0);
        value = dereference(l, operation(l, NODE_BINARY, OP_ADD, elements, first, index));
    } else {
        VariableId iterator = synthetic_variable(l, "iterator", 0);
        vec_push(l->arena, &before,
                 declare(l, loop, iterator, first_iterator(l, clang_Cursor_getVarDeclInitializer(element))));
        count = with(l, node_like(NODE_UNKNOWN, range, 0), variable_use(l, range, iterator));
        value = with(l, node_like(NODE_UNKNOWN, range, 0), variable_use(l, range, iterator), index);
    }

    Nodes body = {0};
    if (element.kind == CXCursor_VarDecl) {
        VariableId variable = lower_variable(l, element);
        bool by_reference = kind_of(l, l->unit->variables.items[variable].type) == TYPE_REFERENCE;
        vec_push(l->arena, &body,
                 declare(l, loop, variable, by_reference ? address_of(l, value, NODE_BY_REFERENCE) : value));
    }
    vec_push(l->arena, &body, lower_branch(l, body_cursor));
    Node condition = operation(l, NODE_BINARY, OP_LESS, 0, index, count);
    Node step = operation(l, NODE_ASSIGN, OP_ADD, 0, index, integer_like(plain, 1));
    return finish_loop(l, loop, &before, condition, step, block_like(l, loop, &body));
}

Node lower_loop(Lowering *l, CXCursor cursor)
{
    Node loop = node_at(l, NODE_LOOP, cursor);
    Cursors children = cursor_children(l->arena, cursor);
    if (children.count && cursor.kind == CXCursor_ForStmt)
        return lower_for(l, cursor, loop, children);
    if (children.count < (cursor.kind == CXCursor_CXXForRangeStmt ? 3 : 2))
        return lost_like(l, loop);
    CXCursor last = vec_last(&children);
    if (cursor.kind == CXCursor_CXXForRangeStmt)
        return lower_range_for(l, loop, children.items[children.count - 3],
                               children.items[children.count - 2], last);
    if (cursor.kind == CXCursor_DoStmt) {
        loop.flags |= NODE_BODY_FIRST;
        return with(l, loop, lower_expression(l, last), (Node){0}, lower_branch(l, children.items[0]));
    }
    Nodes declarations = {0};
    Node condition = {0};
    for (size_t i = 0; i + 1 < children.count; i++)
        condition = lower_condition(l, children.items[i], &declarations);
    return with(l, loop, with_declarations(l, &declarations, condition), (Node){0}, lower_branch(l, last));
}
