// Uses of the names that the frontend had to guess. What is left of them says nothing about
// their types or values.
#include "frontend/lower/lowering.h"

#include "frontend/members.h"

bool is_guessed(Lowering *l, CXCursor declaration)
{
    if (!clang_isDeclaration(declaration.kind))
        return false;
    CXFile file;
    clang_getExpansionLocation(clang_getCursorLocation(declaration), &file, NULL, NULL, NULL);
    const char *path = text_of_file(l->texts, file)->path;
    return text_starts_with(path, VIRTUAL_ROOT) &&
           (text_equal(path, GUESSES_FILE) || text_equal(path, LATER_GUESSES_FILE) ||
            text_equal(path, UNKNOWN_TYPE_FILE) || text_equal(path, MEMBERS_FILE));
}

int64_t trusted_array_size(const Lowering *l, int64_t size)
{
    return size < 0 || (l->guesses->has_constants && size >= GUESSED_SIZE) ? 0 : size;
}

int64_t trusted_size(const Lowering *l, int64_t size)
{
    return l->guesses->has_types && size >= GUESSED_SIZE ? 0 : trusted_array_size(l, size);
}

FunctionId guessed_function(Lowering *l, CXCursor declaration, size_t parameter_count)
{
    const char *name = cursor_qualified_name(l->arena, declaration);
    // A C++ library's function may take any argument by reference, as an undeclared one may.
    bool is_library = guesses_expect(l->guesses, name) && !strstr(name, "::");
    return function_named(l, name, parameter_count,
                          FUNCTION_EXTERNAL | (is_library ? FUNCTION_LIBRARY : FUNCTION_UNDECLARED));
}

static Node lower_guessed_operator(Lowering *l, Node node, const char *sign, Nodes *operands)
{
    Node first = operands->items[0];
    if (text_equal(sign, "()")) {
        node.kind = NODE_CALL_INDIRECT;
    } else if (text_equal(sign, "->")) {
        return first;
    } else if (text_equal(sign, "[]") || (text_equal(sign, "*") && operands->count == 1)) {
        Node pointer = with(l, node_like(NODE_CAST, first, pointer_to(l, 0)), first);
        Node sum = as_binary(node_like(NODE_NONE, node, pointer.type), "+");
        return dereference(l, operands->count == 1 ? pointer : with(l, sum, pointer, operands->items[1]));
    } else if (text_among(sign, "++ --")) {
        node = as_binary(node, sign[0] == '+' ? "+=" : "-=");
        node.flags |= operands->count == 2 ? NODE_POSTFIX : 0;
        return with(l, node, first, integer_like(node, 1));
    } else if (operands->count == 2) {
        node = as_binary(node, sign);
    }
    return with_children(l, node, operands->items, operands->count);
}

Node lower_guessed_call(Lowering *l, CXCursor cursor, CXCursor callee, Cursors arguments)
{
    Node node = node_at(l, NODE_UNKNOWN, cursor);
    Nodes operands = {0};
    vec_each (argument, &arguments)
        vec_push(l->arena, &operands, lower_expression(l, *argument));
    const char *name = cursor_spelling(l->arena, callee);
    if (callee.kind == CXCursor_Constructor && operands.count <= 1)
        return operands.count ? operands.items[0] : node;
    if (text_starts_with(name, "operator") && operands.count)
        return lower_guessed_operator(l, node, name + strlen("operator"), &operands);
    if (callee.kind == CXCursor_ConversionFunction) {
        Cursors parts = cursor_operands(l->arena, cursor);
        return parts.count ? dereference(l, lower_object_address(l, parts.items[0])) : node;
    }
    node.kind = NODE_CALL;
    node.ref = guessed_function(l, callee, operands.count);
    return with_children(l, node, operands.items, operands.count);
}
