// Expressions other than calls and initialisers.
#include "frontend/lower/lowering.h"

#include "support/scanner.h"

Node lower_operands(Lowering *l, Node node, CXCursor cursor)
{
    Nodes operands = {0};
    Cursors cursors = cursor_operands(l->arena, cursor);
    vec_each (operand, &cursors)
        vec_push(l->arena, &operands, lower_expression(l, *operand));
    return with_children(l, node, operands.items, operands.count);
}

static Node lower_constant(Lowering *l, CXCursor cursor)
{
    long long value;
    Node node = node_at(l, NODE_UNKNOWN, cursor);
    return cursor_integer_value(cursor, &value) ? integer_like(node, value) : node;
}

static Node lower_sizeof(Lowering *l, CXCursor cursor)
{
    Node node = lower_constant(l, cursor);
    node.kind = NODE_SIZEOF;
    node.value = trusted_size(l, node.value);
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

static bool is_geometry(Lowering *l, CXCursor cursor, uint32_t *geometry)
{
    static const char *const names[] = {"threadIdx", "blockIdx", "blockDim", "gridDim"};
    if (cursor.kind != CXCursor_DeclRefExpr)
        return false;
    const char *name = cursor_spelling(l->arena, cursor);
    for (*geometry = 0; *geometry < COUNT_OF(names); ++*geometry)
        if (text_equal(name, names[*geometry]))
            return cursor_is_library(clang_getCursorReferenced(cursor));
    return false;
}

static Node geometry_axis(Node model, uint32_t geometry, int axis)
{
    Node node = node_like(NODE_GEOMETRY, model, model.type);
    node.ref = geometry;
    node.value = axis;
    return node;
}

static Node whole_geometry(Lowering *l, Node model, uint32_t geometry)
{
    Node fields[3];
    for (int axis = 0; axis < 3; axis++) {
        Node field = node_like(NODE_FIELD, model, 0);
        field.ref = intern(l, (char[]){(char)('x' + axis), '\0'});
        fields[axis] = with(l, field, geometry_axis(field, geometry, axis));
    }
    return with_children(l, node_like(NODE_LIST, model, model.type), fields, 3);
}

static Node function_use(Lowering *l, Node node, CXCursor function)
{
    node.kind = NODE_FUNCTION;
    node.ref = lower_function(l, function);
    return node;
}

static bool is_doubtful_constant(Lowering *l, CXCursor declaration)
{
    if (is_guessed(l, declaration))
        return true;
    bool is_constant = declaration.kind == CXCursor_EnumConstantDecl ||
                       declaration.kind == CXCursor_VarDecl ||
                       declaration.kind == CXCursor_NonTypeTemplateParameter;
    return is_constant && !cursor_is_library(declaration);
}

static Node lower_name(Lowering *l, CXCursor cursor, CXCursor declaration)
{
    Node node = node_at(l, NODE_UNKNOWN, cursor);
    uint32_t geometry;
    if (is_geometry(l, cursor, &geometry))
        return whole_geometry(l, node, geometry);
    if (cursor_is_function(declaration))
        return function_use(l, node, declaration);
    // The value of a constant may stem from a guess.
    if (l->has_guesses && is_doubtful_constant(l, declaration))
        return variable_use(l, node, lower_variable(l, declaration));
    switch (declaration.kind) {
    case CXCursor_EnumConstantDecl:
        return integer_like(node, clang_getEnumConstantDeclValue(declaration));
    case CXCursor_OverloadedDeclRef:
        if (clang_getNumOverloadedDecls(declaration) != 1)
            return node;
        declaration = clang_getOverloadedDecl(declaration, 0);
        return cursor_is_function(declaration) ? function_use(l, node, declaration) : node;
    case CXCursor_VarDecl:
        if (cursor_is_library(declaration) || cursor_is_record(clang_getCursorSemanticParent(declaration))) {
            Node constant = lower_constant(l, cursor);
            if (constant.kind == NODE_INTEGER)
                return constant;
            if (text_equal(cursor_spelling(l->arena, declaration), "warpSize"))
                return integer_like(node, 32);
        }
        return variable_use(l, node, lower_variable(l, declaration));
    case CXCursor_ParmDecl:
    case CXCursor_UnexposedDecl: // a structured binding
        return variable_use(l, node, lower_variable(l, declaration));
    case CXCursor_NonTypeTemplateParameter: {
        Node constant = lower_constant(l, cursor);
        return constant.kind == NODE_INTEGER ? constant
                                             : variable_use(l, node, lower_variable(l, declaration));
    }
    default:
        return lower_constant(l, cursor);
    }
}

// A member of a dependent type has no declaration, so its name is read from the text after its
// object. That fails in a macro's body.
static const char *member_name(Lowering *l, CXCursor cursor, Node member, Cursors operands)
{
    const char *name = cursor_spelling(l->arena, cursor);
    if (*name || !operands.count)
        return name;
    Span object = node_at(l, NODE_NONE, operands.items[0]).span;
    const char *text = span_text(l, cursor, (Span){object.file, object.end, member.span.end});
    Lexeme lexeme = lexeme_after(lexeme_before(text));
    if (lexeme_mark(lexeme) != '.' && lexeme_mark(lexeme) != '-')
        return "";
    while (lexeme.kind == LEXEME_MARK || lexeme_is(lexeme, "template"))
        lexeme = lexeme_after(lexeme);
    return text_slice(l->arena, lexeme.text, lexeme.length);
}

static Node lower_member(Lowering *l, CXCursor cursor)
{
    CXCursor declaration = clang_getCursorReferenced(cursor);
    if ((declaration.kind == CXCursor_VarDecl && !is_guessed(l, declaration)) ||
        declaration.kind == CXCursor_EnumConstantDecl)
        return lower_name(l, cursor, declaration);
    Node node = node_at(l, NODE_MEMBER, cursor);
    Cursors operands = cursor_operands(l->arena, cursor);
    const char *name = member_name(l, cursor, node, operands);
    uint32_t geometry;
    if (operands.count && is_geometry(l, cursor_unwrapped(l->arena, operands.items[0]), &geometry)) {
        int axis = strlen(name) == 1 ? name[0] - 'x' : -1;
        return axis >= 0 && axis < 3 ? geometry_axis(node, geometry, axis)
                                     : whole_geometry(l, node, geometry);
    }
    Node object = lower_object_address(l, cursor);
    if (declaration.kind == CXCursor_FieldDecl) {
        if (clang_Cursor_isAnonymousRecordDecl(clang_getTypeDeclaration(clang_getCursorType(declaration))))
            return with(l, node_like(NODE_DEREFERENCE, node, node.type), object);
        node.type =
            clang_isInvalidDeclaration(declaration) ? 0 : lower_type(l, clang_getCursorType(declaration));
    }
    if (!*name) // some part of the object
        return dereference(l, with(l, node_like(NODE_UNKNOWN, node, 0), object, dereference(l, object)));
    node.ref = intern(l, name);
    node = with(l, node, object);
    return kind_of(l, node.type) == TYPE_REFERENCE ? dereference(l, node) : node;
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

static bool changes_value(const Lowering *l, TypeId from, TypeId to)
{
    if (kind_of(l, to) == TYPE_BOOL)
        return kind_of(l, from) != TYPE_BOOL;
    return kind_of(l, to) == TYPE_INTEGER && kind_of(l, from) == TYPE_REAL;
}

// libclang calls many things unexposed: implicit conversions, temporaries, and what is left of an expression
// after an error.
static Node lower_unexposed(Lowering *l, CXCursor cursor, Cursors operands)
{
    if (!operands.count)
        return lower_constant(l, cursor);
    CXCursor first = operands.items[0];
    TypeId type = lower_type(l, clang_getCursorType(cursor));
    if (cursor_only_wraps(cursor, first)) {
        Node inner = lower_expression(l, first);
        return changes_value(l, inner.type, type) ? with(l, node_like(NODE_CAST, inner, type), inner) : inner;
    }
    CXSourceLocation start = clang_getRangeStart(clang_getCursorExtent(cursor));
    bool begins_with_first = clang_equalLocations(start, clang_getRangeStart(clang_getCursorExtent(first)));
    const char *text = span_text(l, cursor, node_at(l, NODE_NONE, cursor).span);
    if (operands.count == 4 && cursor_only_wraps(first, operands.items[2])) { // a ?: b
        Node value = lower_expression(l, first);
        return with(l, node_at(l, NODE_CONDITIONAL, cursor), value, value,
                    lower_expression(l, operands.items[3]));
    }
    if (begins_with_first && text_ends_with(text, ")"))
        return lower_unresolved_call(l, cursor, operands);
    if (operands.count == 1 && type)
        return lower_expression(l, first);
    return lower_operands(l, node_at(l, NODE_UNKNOWN, cursor), cursor);
}

static Node lower_cast(Lowering *l, CXCursor cursor, Cursors operands)
{
    Node node = node_at(l, NODE_CAST, cursor);
    Node operand = lower_expression(l, vec_last(&operands));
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
        return lower_name(l, cursor, clang_getCursorReferenced(cursor));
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
