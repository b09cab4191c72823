// Structured bindings.
#include "frontend/lower/lowering.h"

static Node part_of(Lowering *l, Node address, CXType type, size_t index, size_t count)
{
    Node whole = dereference(l, address);
    if (kind_of(l, whole.type) == TYPE_ARRAY) {
        TypeId element = unit_type(l->unit, whole.type)->element;
        Node sum = as_binary(node_like(NODE_NONE, whole, pointer_to(l, element)), "+");
        return dereference(l,
                           with(l, sum, whole, integer_like(node_like(NODE_NONE, whole, 0), (int64_t)index)));
    }
    Cursors fields = record_fields(l, clang_getNonReferenceType(type));
    if (fields.count != count) // a tuple, or of a dependent type
        return with(l, node_like(NODE_UNKNOWN, whole, 0), whole, address);
    CXCursor field = fields.items[index];
    return member_of(l, address, intern_spelling(l, field), lower_type(l, clang_getCursorType(field)),
                     field_offset(l, field));
}

// Each name becomes a reference to its part of the value, or of a copy of it.
Node lower_bindings(Lowering *l, Node model, CXCursor decomposition, Node value)
{
    Cursors names = {0};
    Cursors children = cursor_children(l->arena, decomposition);
    vec_each (cursor, &children)
        if (cursor->kind == CXCursor_UnexposedDecl)
            vec_push(l->arena, &names, *cursor);
    CXType type = clang_getCursorType(decomposition);
    TypeId whole_type = lower_type(l, type);
    VariableId whole = synthetic_variable(l, "whole", whole_type);
    Nodes nodes = {0};
    vec_push(l->arena, &nodes, declare(l, model, whole, bind_to(l, value, whole_type)));
    for (size_t i = 0; i < names.count; i++) {
        Node part = part_of(l, address_of(l, variable_use(l, model, whole), 0), type, i, names.count);
        VariableId name = lower_variable(l, names.items[i]);
        TypeId reference = reference_to(l, part.type ? part.type : l->unit->variables.items[name].type);
        l->unit->variables.items[name].type = reference;
        vec_push(l->arena, &nodes, declare(l, model, name, bind_to(l, part, reference)));
    }
    Node block = block_like(l, model, &nodes);
    block.flags |= NODE_SCOPELESS;
    return block;
}
