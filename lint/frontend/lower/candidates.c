// In a template as it is written, clang leaves open what many calls reach. The functions that such a call can
// mean still tell whether it may wait for other threads.
#include "frontend/lower/lowering.h"

enum {
    MOST_CANDIDATES = 64,
};

static NodeId place_candidates(Lowering *l, Node call, const Cursors *functions)
{
    if (!l->on_device || !functions->count || functions->count > MOST_CANDIDATES)
        return 0;
    Nodes nodes = {0};
    vec_each (function, functions) {
        Node node = node_like(NODE_FUNCTION, call, 0);
        node.ref = lower_function(l, *function);
        vec_push(l->arena, &nodes, node);
    }
    return place(l, block_like(l, call, &nodes));
}

NodeId lower_overloads(Lowering *l, Node call, CXCursor name)
{
    Cursors functions = {0};
    Cursors overloads = cursor_overloads(l->arena, name);
    vec_each (overload, &overloads)
        if (cursor_is_function(*overload) && !cursor_has_child(*overload, CXCursor_CUDAGlobalAttr))
            vec_push(l->arena, &functions, *overload);
    return place_candidates(l, call, &functions);
}

CXCursor class_template_of(CXCursor expression)
{
    CXType type = clang_getCanonicalType(clang_getCursorType(expression));
    CXCursor declaration = clang_getTypeDeclaration(type);
    return declaration.kind == CXCursor_ClassTemplate ? declaration : clang_getNullCursor();
}

// Those of the template and of the specialisations beside it. One that only declares it leaves it to others.
static Cursors methods_named(Lowering *l, CXCursor class_template, const char *name)
{
    Cursors methods = {0};
    const char *class_name = cursor_spelling(l->arena, class_template);
    Cursors siblings = cursor_children(l->arena, clang_getCursorLexicalParent(class_template));
    vec_each (sibling, &siblings) {
        if (!cursor_is_record(*sibling) || !text_equal(cursor_spelling(l->arena, *sibling), class_name))
            continue;
        Cursors members = cursor_children(l->arena, *sibling);
        vec_each (member, &members)
            if (cursor_is_function(*member) && text_equal(cursor_spelling(l->arena, *member), name) &&
                !clang_Cursor_isNull(clang_getCursorDefinition(*member)))
                vec_push(l->arena, &methods, *member);
    }
    return methods;
}

NodeId lower_methods(Lowering *l, Node call, CXCursor class_template, const char *name)
{
    if (!l->on_device)
        return 0;
    const char *key = text_format(l->arena, "%s::%s", cursor_qualified_name(l->arena, class_template), name);
    const Cursors *methods = map_get_text(&l->methods, key).constant;
    if (!methods) {
        Cursors found = methods_named(l, class_template, name);
        methods = arena_copy(l->arena, &found, sizeof found);
        map_slot_text(l->arena, &l->methods, key)->constant = methods;
    }
    return place_candidates(l, call, methods);
}
