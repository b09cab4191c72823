// Statements other than loops.
#include "frontend/lower/lowering.h"

#include <ctype.h>

Node block_like(Lowering *l, Node model, const Nodes *statements)
{
    return with_children(l, node_like(NODE_BLOCK, model, 0), statements->items, statements->count);
}

static bool binds_temporary(const Lowering *l, Node initialiser)
{
    if (initialiser.kind != NODE_ADDRESS || !(initialiser.flags & NODE_BY_REFERENCE))
        return false;
    Node object = unplaced_child(l, initialiser, 0);
    return kind_of(l, object.type) == TYPE_RECORD &&
           (object.kind == NODE_CONSTRUCT || object.kind == NODE_LIST || object.kind == NODE_CALL);
}

static Node lower_declaration(Lowering *l, CXCursor variable, Node statement)
{
    Node node = node_like(NODE_DECLARE, statement, 0);
    node.ref = lower_variable(l, variable);
    Variable declared = l->unit->variables.items[node.ref];
    node.type = declared.type;
    if (declared.flags & VARIABLE_GLOBAL)
        return (Node){0};
    Node initialiser = lower_variable_initialiser(l, variable);
    // An unknown type drops the initialiser, and the constructor may have done anything.
    if (clang_isInvalidDeclaration(variable) && initialiser.kind == NODE_NONE)
        initialiser = lost_like(l, statement);
    if (!binds_temporary(l, initialiser))
        return with(l, node, initialiser);
    // The temporary lives as long as the reference, so the variable may as well be the object.
    Node object = unplaced_child(l, initialiser, 0);
    node.type = l->unit->variables.items[node.ref].type = object.type;
    return with(l, node, object);
}

static Node lower_declarations(Lowering *l, CXCursor cursor)
{
    Node statement = node_at(l, NODE_NONE, cursor);
    Nodes nodes = {0};
    Cursors children = cursor_children(l->arena, cursor);
    vec_each (declaration, &children) {
        if (declaration->kind == CXCursor_VarDecl) {
            vec_push(l->arena, &nodes, lower_declaration(l, *declaration, statement));
        } else if (declaration->kind == CXCursor_UnexposedDecl) { // a structured binding
            Cursors operands = cursor_operands(l->arena, *declaration);
            Node value = operands.count ? lower_expression(l, vec_last(&operands)) : lost_like(l, statement);
            vec_push(l->arena, &nodes, lower_bindings(l, statement, *declaration, value));
        }
    }
    if (nodes.count == 1)
        return nodes.items[0];
    Node block = block_like(l, statement, &nodes);
    block.flags |= NODE_SCOPELESS;
    return block;
}

// Labels become statements of their own, so that the labels of a block are all its children.
static void add_statement(Lowering *l, Nodes *statements, CXCursor cursor)
{
    while (cursor.kind == CXCursor_CaseStmt || cursor.kind == CXCursor_DefaultStmt ||
           cursor.kind == CXCursor_LabelStmt) {
        Cursors children = cursor_children(l->arena, cursor);
        Node label = node_at(l, cursor.kind == CXCursor_LabelStmt ? NODE_LABEL : NODE_CASE, cursor);
        if (!children.count)
            return;
        if (cursor.kind == CXCursor_LabelStmt)
            label.ref = intern_spelling(l, cursor);
        else if (children.count > 2) // case 1 ... 5
            label = with(l, label, node_like(NODE_UNKNOWN, label, 0));
        else
            label = with(l, label, children.count == 2 ? lower_expression(l, children.items[0]) : (Node){0});
        vec_push(l->arena, statements, label);
        cursor = vec_last(&children);
    }
    vec_push(l->arena, statements, lower_statement(l, cursor));
}

// Clang drops a statement that it cannot parse, which leaves a gap between its neighbours.
static void mark_dropped(Lowering *l, Nodes *statements, Node block, uint32_t begin, uint32_t end)
{
    Span gap = {block.span.file, begin, end};
    if (claim_losses(l, gap, true) || (!(block.flags & NODE_IN_MACRO) && gap_holds_code(l, gap)))
        vec_push(l->arena, statements, lost_like(l, (Node){.span = gap}));
}

// Clang passes over the pragma, which stands on the line before.
static bool follows_parallel_pragma(const Lowering *l, Node statement)
{
    const Text *text = l->file_texts.items[statement.span.file];
    if (l->on_device || statement.span.begin > text->size)
        return false;
    const char *end = text->text + statement.span.begin;
    while (end > text->text && isspace((unsigned char)end[-1]))
        end--;
    const char *line = memrchr(text->text, '\n', (size_t)(end - text->text));
    line = line ? line + strspn(line, " \t\n") : "";
    return *line == '#' && line < end &&
           memmem(line, (size_t)(end - line), "omp parallel", strlen("omp parallel"));
}

static Node lower_block(Lowering *l, CXCursor cursor)
{
    Node block = node_at(l, NODE_BLOCK, cursor);
    Nodes statements = {0};
    uint32_t covered = block.span.begin;
    Cursors children = cursor_children(l->arena, cursor);
    vec_each (statement, &children) {
        Span span = l->has_errors || l->own_losses.count ? node_at(l, NODE_NONE, *statement).span : (Span){0};
        if (span.file == block.span.file) {
            mark_dropped(l, &statements, block, covered, span.begin);
            covered = span.end > covered ? span.end : covered;
        }
        add_statement(l, &statements, *statement);
    }
    // The branch that `if constexpr` discards is an empty block in an instance.
    if (children.count || l->own_losses.count)
        mark_dropped(l, &statements, block, covered, block.span.end);
    return block_like(l, block, &statements);
}

Node lower_branch(Lowering *l, CXCursor cursor)
{
    Node node = lower_statement(l, cursor);
    if (cursor.kind != CXCursor_CompoundStmt)
        node.flags |= NODE_UNBRACED;
    return node;
}

Node lower_condition(Lowering *l, CXCursor cursor, Nodes *before)
{
    if (cursor.kind == CXCursor_VarDecl) {
        vec_push(l->arena, before, lower_declaration(l, cursor, node_at(l, NODE_NONE, cursor)));
        return (Node){0};
    }
    if (clang_isExpression(cursor.kind))
        return lower_expression(l, cursor);
    vec_push(l->arena, before, lower_statement(l, cursor));
    return (Node){0};
}

// In `if (init; condition)` the first semicolon lies outside the initialiser when that is an expression.
static bool ends_before_semicolon(Lowering *l, CXCursor first, CXCursor second)
{
    Node a = node_at(l, NODE_NONE, first);
    Node b = node_at(l, NODE_NONE, second);
    const char *between = span_text(l, (Span){a.span.file, a.span.end, b.span.begin});
    return !((a.flags | b.flags) & NODE_IN_MACRO) && between[strspn(between, " \t\r\n")] == ';';
}

// Lowers the head of an `if` or `switch`, and returns the index of the first child after it.
static size_t lower_head(Lowering *l, Cursors children, Nodes *before, Node *condition)
{
    size_t at = 0;
    while (condition->kind == NODE_NONE && at + 1 < children.count) {
        CXCursor cursor = children.items[at++];
        *condition = lower_condition(l, cursor, before);
        if (condition->kind != NODE_NONE && at + 1 < children.count &&
            ends_before_semicolon(l, cursor, children.items[at])) {
            vec_push(l->arena, before, *condition);
            *condition = (Node){0};
        }
    }
    return at;
}

static Node lower_selection(Lowering *l, CXCursor cursor)
{
    Node node = node_at(l, cursor.kind == CXCursor_IfStmt ? NODE_IF : NODE_SWITCH, cursor);
    Cursors children = cursor_children(l->arena, cursor);
    Nodes statements = {0};
    Node condition = {0};
    size_t at = lower_head(l, children, &statements, &condition);
    if (condition.kind == NODE_NONE)
        return lost_like(l, node);
    if (node.kind == NODE_IF) {
        Node then = lower_branch(l, children.items[at]);
        Node otherwise = at + 1 < children.count ? lower_branch(l, children.items[at + 1]) : (Node){0};
        node = with(l, node, condition, then, otherwise);
    } else {
        Nodes body = {0};
        add_statement(l, &body, children.items[at]);
        bool braced = children.items[at].kind == CXCursor_CompoundStmt;
        node = with(l, node, condition, braced ? body.items[0] : block_like(l, node, &body));
    }
    if (!statements.count)
        return node;
    vec_push(l->arena, &statements, node);
    return block_like(l, node, &statements);
}

static Node lower_return(Lowering *l, CXCursor cursor)
{
    Cursors operands = cursor_operands(l->arena, cursor);
    TypeId result = l->unit->functions.items[l->function].result;
    Node value = operands.count ? lower_initialiser(l, operands.items[0], result) : (Node){0};
    return with(l, node_at(l, NODE_RETURN, cursor), value);
}

static Node lower_try(Lowering *l, CXCursor cursor)
{
    Nodes blocks = {0};
    Cursors children = cursor_children(l->arena, cursor);
    vec_each (part, &children) {
        bool is_handler = part->kind == CXCursor_CXXCatchStmt;
        vec_push(l->arena, &blocks,
                 lower_statement(l, is_handler ? cursor_child_of_kind(*part, CXCursor_CompoundStmt) : *part));
    }
    return with_children(l, node_at(l, NODE_TRY, cursor), blocks.items, blocks.count);
}

static Node lower_goto(Lowering *l, CXCursor cursor)
{
    Node node = node_at(l, NODE_GOTO, cursor);
    node.ref = intern_spelling(l, cursor_child_of_kind(cursor, CXCursor_LabelRef));
    return node;
}

static Node lower_wrapped(Lowering *l, CXCursor cursor)
{
    Cursors children = cursor_children(l->arena, cursor);
    return children.count ? lower_statement(l, vec_last(&children)) : (Node){0};
}

static Node lower_by_kind(Lowering *l, CXCursor cursor)
{
    switch (cursor.kind) {
    case CXCursor_CompoundStmt:
        return lower_block(l, cursor);
    case CXCursor_DeclStmt:
        return lower_declarations(l, cursor);
    case CXCursor_IfStmt:
    case CXCursor_SwitchStmt:
        return lower_selection(l, cursor);
    case CXCursor_ForStmt:
    case CXCursor_WhileStmt:
    case CXCursor_DoStmt:
    case CXCursor_CXXForRangeStmt:
        return lower_loop(l, cursor);
    case CXCursor_ReturnStmt:
        return lower_return(l, cursor);
    case CXCursor_BreakStmt:
        return node_at(l, NODE_BREAK, cursor);
    case CXCursor_ContinueStmt:
        return node_at(l, NODE_CONTINUE, cursor);
    case CXCursor_GotoStmt:
        return lower_goto(l, cursor);
    case CXCursor_GCCAsmStmt:
        return lower_assembly(l, cursor);
    case CXCursor_CXXTryStmt:
        return lower_try(l, cursor);
    case CXCursor_NullStmt:
        return (Node){0};
    case CXCursor_UnexposedStmt: // with attributes, such as #pragma unroll
    case CXCursor_LabelStmt:
    case CXCursor_CaseStmt:
    case CXCursor_DefaultStmt:
        return lower_wrapped(l, cursor);
    default:
        break;
    }
    if (!clang_isExpression(cursor.kind))
        return lost_like(l, node_at(l, NODE_NONE, cursor));
    Node node = lower_expression(l, cursor);
    node.flags |= NODE_DISCARDED;
    return node;
}

Node lower_statement(Lowering *l, CXCursor cursor)
{
    Node node = lower_by_kind(l, cursor);
    node.flags |= follows_parallel_pragma(l, node) ? NODE_PARALLEL : 0;
    if (!l->own_losses.count)
        return node;
    Node whole = node_at(l, NODE_NONE, cursor);
    if (!claim_losses(l, whole.span, false))
        return node;
    if (clang_isExpression(cursor.kind))
        return lost_like(l, whole);
    // What a declaration declares must stay, and so can the body of a branch or loop.
    Node both = node_like(NODE_BLOCK, whole, 0);
    both.flags |= NODE_SCOPELESS;
    return cursor.kind == CXCursor_DeclStmt ? with(l, both, node, lost_like(l, whole))
                                            : with(l, both, lost_like(l, whole), node);
}
