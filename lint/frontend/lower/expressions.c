// Expressions other than names, calls and initialisers.
#include "frontend/lower/lowering.h"

Node lower_operands(Lowering *l, Node node, CXCursor cursor)
{
    Nodes operands = {0};
    Cursors cursors = cursor_operands(l->arena, cursor);
    vec_each (operand, &cursors)
        vec_push(l->arena, &operands, lower_expression(l, *operand));
    return with_children(l, node, operands.items, operands.count);
}

Node lower_constant(Lowering *l, CXCursor cursor)
{
    Node node = node_at(l, NODE_UNKNOWN, cursor);
    CXEvalResult result = clang_Cursor_Evaluate(cursor);
    if (!result)
        return node;
    if (clang_EvalResult_getKind(result) == CXEval_Int) {
        node = integer_like(node, clang_EvalResult_getAsLongLong(result));
    } else if (clang_EvalResult_getKind(result) == CXEval_Float) {
        node.kind = NODE_REAL;
        node.real = clang_EvalResult_getAsDouble(result);
    }
    clang_EvalResult_dispose(result);
    return node;
}

// Short strings are kept, since they serve as keys; all longer ones count as one.
static Node lower_string(Lowering *l, CXCursor cursor)
{
    enum {
        LONGEST_KEY = 64,
    };
    Node node = node_at(l, NODE_STRING, cursor);
    if (unit_type(l->unit, node.type)->size <= LONGEST_KEY)
        node.ref = intern_spelling(l, cursor);
    return node;
}

static bool is_pointer_like(const Lowering *l, Node node)
{
    return kind_of(l, node.type) == TYPE_POINTER || kind_of(l, node.type) == TYPE_ARRAY;
}

static Node lower_subscript(Lowering *l, CXCursor cursor, Cursors operands)
{
    Node node = node_at(l, NODE_DEREFERENCE, cursor);
    Node base = lower_expression(l, operands.items[0]);
    Node index = lower_expression(l, operands.items[1]);
    Node sum = node_like(NODE_BINARY, node, pointer_to(l, node.type));
    sum.op = OP_ADD;
    if (!is_pointer_like(l, base) && !is_pointer_like(l, index))
        base = with(l, node_like(NODE_CAST, base, sum.type), base);
    return with(l, node, with(l, sum, base, index));
}

static Node increment(Lowering *l, Node node, Node operand, Operator op, uint16_t flags)
{
    node.kind = NODE_ASSIGN;
    node.op = op;
    node.type = operand.type;
    node.flags |= flags;
    return with(l, node, operand, integer_like(node_like(NODE_NONE, node, 0), 1));
}

static Node lower_unary(Lowering *l, CXCursor cursor, CXCursor operand_cursor)
{
    Node node = node_at(l, NODE_UNARY, cursor);
    Node operand = lower_expression(l, operand_cursor);
    switch (clang_getCursorUnaryOperatorKind(cursor)) {
    case CXUnaryOperator_PostInc:
        return increment(l, node, operand, OP_ADD, NODE_POSTFIX);
    case CXUnaryOperator_PostDec:
        return increment(l, node, operand, OP_SUBTRACT, NODE_POSTFIX);
    case CXUnaryOperator_PreInc:
        return increment(l, node, operand, OP_ADD, 0);
    case CXUnaryOperator_PreDec:
        return increment(l, node, operand, OP_SUBTRACT, 0);
    case CXUnaryOperator_AddrOf:
        node.kind = NODE_ADDRESS;
        return operand.kind == NODE_FUNCTION ? operand : with(l, node, operand);
    case CXUnaryOperator_Deref:
        node.kind = NODE_DEREFERENCE;
        return kind_of(l, node.type) == TYPE_FUNCTION ? operand : with(l, node, operand);
    case CXUnaryOperator_Minus:
        node.op = OP_NEGATE;
        break;
    case CXUnaryOperator_Not:
        node.op = OP_COMPLEMENT;
        break;
    case CXUnaryOperator_LNot:
        node.op = OP_NOT;
        break;
    case CXUnaryOperator_Plus:
    case CXUnaryOperator_Extension:
        return operand;
    default:
        node.kind = NODE_UNKNOWN;
    }
    return with(l, node, operand);
}

static Operator binary_operator(const char *spelling, size_t length)
{
    for (Operator op = OP_ADD; op <= OP_COMMA; op++)
        if (strlen(operator_spelling(op)) == length && !strncmp(operator_spelling(op), spelling, length))
            return op;
    return OP_NONE;
}

Node as_binary(Node node, const char *spelling)
{
    size_t length = strlen(spelling);
    node.op = binary_operator(spelling, length);
    node.kind = node.op == OP_NONE ? NODE_UNKNOWN : NODE_BINARY;
    if (node.op == OP_NONE && text_ends_with(spelling, "=")) {
        node.kind = NODE_ASSIGN;
        node.op = binary_operator(spelling, length - 1);
    }
    return node;
}

static Node lower_binary(Lowering *l, CXCursor cursor)
{
    CXString spelling = clang_getBinaryOperatorKindSpelling(clang_getCursorBinaryOperatorKind(cursor));
    Node node = as_binary(node_at(l, NODE_UNKNOWN, cursor), take_string(l->arena, spelling));
    node = lower_operands(l, node, cursor);
    if (kind_of(l, node.type) == TYPE_ARRAY && node.op != OP_COMMA)
        node.type = pointer_to(l, unit_type(l->unit, node.type)->element);
    return node;
}

static bool is_arithmetic(const Lowering *l, TypeId type)
{
    return kind_of(l, type) == TYPE_BOOL || kind_of(l, type) == TYPE_INTEGER || kind_of(l, type) == TYPE_REAL;
}

// A conversion that tests or truncates is a CAST. The others are noted on the operand, so that
// whoever looks for a shape of expression need not look through them.
static Node convert(Lowering *l, Node operand, TypeId target)
{
    const Type *from = unit_type(l->unit, node_used_type(&operand));
    const Type *to = unit_type(l->unit, target);
    if ((to->kind == TYPE_BOOL && from->kind != TYPE_BOOL) ||
        (to->kind == TYPE_INTEGER && from->kind == TYPE_REAL))
        return with(l, node_like(NODE_CAST, operand, target), operand);
    if (!is_arithmetic(l, target) || !is_arithmetic(l, operand.type) ||
        (from->kind == to->kind && from->size == to->size && from->is_unsigned == to->is_unsigned))
        return operand;
    bool was_promoted = from->kind == TYPE_INTEGER && !from->is_unsigned &&
                        from->size > unit_type(l->unit, operand.type)->size;
    if (operand.converted && !was_promoted)
        operand = with(l, node_like(NODE_CAST, operand, operand.converted), operand);
    operand.converted = target;
    return operand;
}

// libclang calls many things unexposed: implicit conversions, temporaries, and what is left of an expression
// after an error.
static Node lower_unexposed(Lowering *l, CXCursor cursor, Cursors operands)
{
    if (!operands.count)
        return lower_constant(l, cursor);
    CXCursor first = operands.items[0];
    TypeId type = lower_type(l, clang_getCursorType(cursor));
    if (cursor_only_wraps(cursor, first))
        return convert(l, lower_expression(l, first), type);
    const char *text = span_text(l, node_at(l, NODE_NONE, cursor).span);
    if (operands.count == 4 && cursor_only_wraps(first, operands.items[2])) { // a ?: b
        Node value = lower_expression(l, first);
        return with(l, node_at(l, NODE_CONDITIONAL, cursor), value, value,
                    lower_expression(l, operands.items[3]));
    }
    if (cursor_begins_with(cursor, first) && text_ends_with(text, ")"))
        return lower_unresolved_call(l, cursor, operands);
    if (operands.count == 1 && type)
        return lower_expression(l, first);
    return lower_operands(l, node_at(l, NODE_UNKNOWN, cursor), cursor);
}

// libclang does not show that the written type is a reference, but only then is an object cast
// without being read first. In a template, nothing is read yet.
static bool casts_to_reference(Lowering *l, CXCursor cursor, CXCursor written, Node cast, Node operand)
{
    while (written.kind == CXCursor_ParenExpr && cursor_operands(l->arena, written).count)
        written = cursor_operands(l->arena, written).items[0];
    if ((operand.kind != NODE_VARIABLE && operand.kind != NODE_MEMBER && operand.kind != NODE_DEREFERENCE) ||
        written.kind == CXCursor_UnexposedExpr || kind_of(l, cast.type) == TYPE_VOID)
        return false;
    if (!(l->unit->functions.items[l->function].flags & FUNCTION_TEMPLATE))
        return cast.type && operand.type;
    const char *text = spelled_text(l, cursor);
    const char *end = text + strcspn(text, *text == '(' ? "&)" : "&(");
    return *end == '&';
}

static Node lower_cast(Lowering *l, CXCursor cursor, Cursors operands)
{
    Node node = node_at(l, NODE_CAST, cursor);
    Node operand = lower_expression(l, vec_last(&operands));
    node.flags |= casts_to_reference(l, cursor, vec_last(&operands), node, operand) ? NODE_AS_REFERENCE : 0;
    if (operand.kind != NODE_CONSTRUCT && operand.kind != NODE_LIST)
        return with(l, node, operand);
    operand.span = node.span;
    return operand;
}

static Node lower_statement_expression(Lowering *l, CXCursor cursor)
{
    Node node = node_at(l, NODE_UNKNOWN, cursor);
    return with(l, node, lower_statement(l, cursor_child_of_kind(cursor, CXCursor_CompoundStmt)));
}

static Node lower_with_operands(Lowering *l, CXCursor cursor)
{
    Cursors operands = cursor_operands(l->arena, cursor);
    if (cursor.kind == CXCursor_UnexposedExpr)
        return lower_unexposed(l, cursor, operands);
    if (!operands.count)
        return lower_constant(l, cursor);
    switch (cursor.kind) {
    case CXCursor_ParenExpr:
    case CXCursor_PackExpansionExpr:
    case CXCursor_CompoundLiteralExpr:
        return lower_expression(l, vec_last(&operands));
    case CXCursor_UnaryOperator:
        return lower_unary(l, cursor, operands.items[0]);
    case CXCursor_CStyleCastExpr:
    case CXCursor_CXXStaticCastExpr:
    case CXCursor_CXXReinterpretCastExpr:
    case CXCursor_CXXConstCastExpr:
    case CXCursor_CXXDynamicCastExpr:
    case CXCursor_CXXFunctionalCastExpr:
        return lower_cast(l, cursor, operands);
    case CXCursor_CXXDeleteExpr:
        return with(l, node_at(l, NODE_DELETE, cursor), lower_expression(l, operands.items[0]));
    default:
        break;
    }
    if (operands.count == 2 && cursor.kind == CXCursor_ArraySubscriptExpr)
        return lower_subscript(l, cursor, operands);
    if (operands.count == 2 &&
        (cursor.kind == CXCursor_BinaryOperator || cursor.kind == CXCursor_CompoundAssignOperator))
        return lower_binary(l, cursor);
    bool is_conditional = operands.count == 3 && cursor.kind == CXCursor_ConditionalOperator;
    return lower_operands(l, node_at(l, is_conditional ? NODE_CONDITIONAL : NODE_UNKNOWN, cursor), cursor);
}

Node lower_expression(Lowering *l, CXCursor cursor)
{
    switch (cursor.kind) {
    case CXCursor_CXXNullPtrLiteralExpr:
    case CXCursor_GNUNullExpr:
        return integer_like(node_at(l, NODE_NONE, cursor), 0);
    case CXCursor_StringLiteral:
        return lower_string(l, cursor);
    case CXCursor_UnaryExpr:
        return lower_sizeof(l, cursor);
    case CXCursor_SizeOfPackExpr:
    case CXCursor_CXXTypeidExpr:
        return lower_constant(l, cursor);
    case CXCursor_DeclRefExpr:
        return cursor_is_template_argument(cursor) ? lower_template_argument(l, cursor)
                                                   : lower_name(l, cursor, clang_getCursorReferenced(cursor));
    case CXCursor_MemberRefExpr:
        return lower_member(l, cursor);
    case CXCursor_CXXThisExpr:
        return node_at(l, NODE_THIS, cursor);
    case CXCursor_CallExpr:
        return lower_call(l, cursor);
    case CXCursor_InitListExpr:
    case CXCursor_CXXParenListInitExpr:
        return lower_list(l, cursor);
    case CXCursor_CXXNewExpr:
        return lower_new(l, cursor);
    case CXCursor_LambdaExpr:
        return lower_lambda(l, cursor);
    case CXCursor_StmtExpr:
        return lower_statement_expression(l, cursor);
    case CXCursor_CXXThrowExpr:
        return node_at(l, NODE_THROW, cursor);
    default:
        return lower_with_operands(l, cursor);
    }
}
