// CUB's collectives in a template as it is written. The analysis knows their functions by name, and so needs
// no instance of their class.
#include "frontend/lower/lowering.h"

bool is_collective(Lowering *l, CXCursor owner)
{
    return l->on_device && !clang_Cursor_isNull(owner) && cursor_is_library(owner) &&
           text_starts_with(cursor_qualified_name(l->arena, owner), "cub::");
}

// They take their storage and their items by reference.
static Node lower_argument(Lowering *l, CXCursor argument)
{
    Node value = lower_expression(l, argument);
    bool is_place =
        value.kind == NODE_VARIABLE || value.kind == NODE_MEMBER || value.kind == NODE_DEREFERENCE;
    TypeKind kind = kind_of(l, value.type);
    return is_place && kind != TYPE_POINTER && kind != TYPE_INTEGER ? address_of(l, value, NODE_BY_REFERENCE)
                                                                    : value;
}

static Node call_method(Lowering *l, Node call, CXCursor owner, const char *name, Nodes nodes,
                        Cursors arguments)
{
    vec_each (argument, &arguments)
        vec_push(l->arena, &nodes, lower_argument(l, *argument));
    call.ref =
        function_named(l, text_format(l->arena, "%s::%s", cursor_qualified_name(l->arena, owner), name),
                       arguments.count, FUNCTION_LIBRARY | FUNCTION_METHOD);
    return with_children(l, call, nodes.items, nodes.count);
}

Node lower_collective_call(Lowering *l, Node call, CXCursor owner, CXCursor member, Cursors arguments)
{
    Nodes nodes = {0};
    vec_push(l->arena, &nodes, lower_object_address(l, member));
    return call_method(l, call, owner, member_name(l, member), nodes, arguments);
}

Node lower_collective_construction(Lowering *l, Node call, CXCursor owner, Cursors operands)
{
    // The operands begin with the template's arguments, and the storage is the only one that is no number.
    bool has_storage =
        operands.count && kind_of(l, node_at(l, NODE_NONE, vec_last(&operands)).type) != TYPE_INTEGER;
    return call_method(l, call, owner, cursor_spelling(l->arena, owner), (Nodes){0},
                       cursors_from(operands, operands.count - has_storage));
}
