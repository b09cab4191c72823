// Uses of variables, functions, constants and members.
#include "frontend/lower/lowering.h"

#include "source/scanner.h"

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

Node axes_list(Lowering *l, Node model, const Node values[3])
{
    Node fields[3];
    for (int axis = 0; axis < 3; axis++) {
        Node field = node_like(NODE_FIELD, values[axis], values[axis].type);
        field.ref = intern(l, (char[]){(char)('x' + axis), '\0'});
        field.value = axis * (int64_t)sizeof(uint32_t);
        fields[axis] = with(l, field, values[axis]);
    }
    return with_children(l, node_like(NODE_LIST, model, model.type), fields, 3);
}

static Node whole_geometry(Lowering *l, Node model, uint32_t geometry)
{
    Node axes[3];
    for (int axis = 0; axis < 3; axis++)
        axes[axis] = geometry_axis(node_like(NODE_NONE, model, 0), geometry, axis);
    return axes_list(l, model, axes);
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
    if (!l->guesses->has_constants)
        return false;
    bool is_constant = declaration.kind == CXCursor_EnumConstantDecl ||
                       declaration.kind == CXCursor_VarDecl ||
                       declaration.kind == CXCursor_NonTypeTemplateParameter;
    return is_constant && !cursor_is_library(declaration);
}

Node lower_name(Lowering *l, CXCursor cursor, CXCursor declaration)
{
    Node node = node_at(l, NODE_UNKNOWN, cursor);
    uint32_t geometry;
    if (is_geometry(l, cursor, &geometry))
        return whole_geometry(l, node, geometry);
    if (cursor_is_function(declaration))
        return function_use(l, node, declaration);
    // The value of a constant may stem from a guess.
    if (is_doubtful_constant(l, declaration))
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
            if (constant.kind != NODE_UNKNOWN)
                return constant;
            if (text_equal(cursor_spelling(l->arena, declaration), "warpSize"))
                return integer_like(node, 32);
        }
        return variable_use(l, node, variable_in_sight(l, declaration));
    case CXCursor_ParmDecl:
    case CXCursor_UnexposedDecl: // a structured binding
        return variable_use(l, node, variable_in_sight(l, declaration));
    case CXCursor_NonTypeTemplateParameter: {
        Node constant = lower_constant(l, cursor);
        return constant.kind == NODE_INTEGER ? constant
                                             : variable_use(l, node, lower_variable(l, declaration));
    }
    default:
        return lower_constant(l, cursor);
    }
}

Node lower_template_argument(Lowering *l, CXCursor cursor)
{
    Node node = lower_constant(l, cursor);
    if (node.kind != NODE_UNKNOWN)
        return node;
    Cursors operands = cursor_operands(l->arena, cursor);
    if (node.type && operands.count == 1 && cursor_only_wraps(cursor, operands.items[0]))
        return lower_expression(l, operands.items[0]);
    node.ref = node.flags & NODE_IN_MACRO ? 0 : intern(l, span_text(l, node.span));
    return node;
}

// A member of a dependent type has no declaration, so its name is read from the text after its
// object. That fails in a macro's body.
const char *member_name(Lowering *l, CXCursor cursor)
{
    const char *name = cursor_spelling(l->arena, cursor);
    Cursors operands = *name ? (Cursors){0} : cursor_operands(l->arena, cursor);
    if (!operands.count)
        return name;
    Node member = node_at(l, NODE_NONE, cursor);
    Span object = node_at(l, NODE_NONE, operands.items[0]).span;
    const char *text = span_text(l, (Span){object.file, object.end, member.span.end});
    Lexeme lexeme = lexeme_after(lexeme_before(text));
    if (lexeme_mark(lexeme) != '.' && lexeme_mark(lexeme) != '-')
        return "";
    while (lexeme.kind == LEXEME_MARK || lexeme_is(lexeme, "template"))
        lexeme = lexeme_after(lexeme);
    return text_slice(l->arena, lexeme.text, lexeme.length);
}

Node lower_member(Lowering *l, CXCursor cursor)
{
    CXCursor declaration = clang_getCursorReferenced(cursor);
    if ((declaration.kind == CXCursor_VarDecl && !is_guessed(l, declaration)) ||
        declaration.kind == CXCursor_EnumConstantDecl)
        return lower_name(l, cursor, declaration);
    Node node = node_at(l, NODE_MEMBER, cursor);
    Cursors operands = cursor_operands(l->arena, cursor);
    const char *name = member_name(l, cursor);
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
    node.value = field_offset(l, declaration);
    node = with(l, node, object);
    return kind_of(l, node.type) == TYPE_REFERENCE ? dereference(l, node) : node;
}
