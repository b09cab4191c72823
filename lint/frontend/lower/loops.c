// Every loop becomes one LOOP node, in a block with what its head declares.
#include "frontend/lower/lowering.h"

typedef enum {
    FOR_INITIALISER,
    FOR_CONDITION,
    FOR_STEP,
} ForPart;

Node finish_loop(Lowering *l, Node loop, Nodes *before, Node condition, Node step, Node body)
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
static ForPart identify_part(Lowering *l, Node loop, Cursors children, size_t index)
{
    CXCursor cursor = children.items[index];
    if (children.count == 4 && children.items[1].kind != CXCursor_VarDecl)
        return (ForPart)index;
    if (cursor.kind == CXCursor_DeclStmt)
        return FOR_INITIALISER;
    Node part = node_at(l, NODE_NONE, cursor);
    if (!(loop.flags & NODE_IN_MACRO)) {
        size_t semicolons =
            count_semicolons(span_text(l, (Span){loop.span.file, loop.span.begin, part.span.begin}));
        return semicolons < FOR_STEP ? (ForPart)semicolons : FOR_STEP;
    }
    if (kind_of(l, part.type) == TYPE_BOOL)
        return FOR_CONDITION;
    return index ? FOR_STEP : FOR_INITIALISER;
}

static Node lower_for(Lowering *l, Node loop, Cursors children)
{
    Nodes before = {0};
    Nodes declarations = {0};
    Node condition = {0};
    Node step = {0};
    for (size_t i = 0; i + 1 < children.count; i++) {
        ForPart part = identify_part(l, loop, children, i);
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

Node lower_loop(Lowering *l, CXCursor cursor)
{
    Node loop = node_at(l, NODE_LOOP, cursor);
    Cursors children = cursor_children(l->arena, cursor);
    if (children.count && cursor.kind == CXCursor_ForStmt)
        return lower_for(l, loop, children);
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
