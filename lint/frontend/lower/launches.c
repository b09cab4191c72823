// Kernel launches.
#include "frontend/lower/lowering.h"

bool is_launch_configuration(Lowering *l, CXCursor cursor)
{
    return cursor.kind == CXCursor_CallExpr &&
           text_among(cursor_spelling(l->arena, cursor),
                      "__cudaPushCallConfiguration cudaConfigureCall cudaLaunchDevice");
}

static bool was_braced(Lowering *l, CXCursor setting)
{
    Span span = node_at(l, NODE_NONE, setting).span;
    if (*span_text(l, span) != '(')
        return false;
    const Source *source = sources_get(l->sources, unit_file_path(l->unit, span.file));
    return source && span.begin < source->size && source->text[span.begin] == '{';
}

static void add_comma_operands(Lowering *l, Node node, Nodes *operands)
{
    if (node.kind == NODE_BINARY && node.op == OP_COMMA) {
        add_comma_operands(l, unplaced_child(l, node, 0), operands);
        node = unplaced_child(l, node, 1);
    }
    vec_push(l->arena, operands, node);
}

// Clang took `{x, y}` for `dim3((x, y))`; see braced_sizes.h.
static Node lower_setting(Lowering *l, CXCursor setting)
{
    Node node = lower_expression(l, setting);
    if (!was_braced(l, setting))
        return node;
    Nodes sizes = {0};
    add_comma_operands(l, node.kind == NODE_CONSTRUCT && node.child_count ? unplaced_child(l, node, 0) : node,
                       &sizes);
    if (sizes.count == 1)
        return node;
    while (sizes.count < 3)
        vec_push(l->arena, &sizes, integer_like(node_like(NODE_NONE, node, 0), 1));
    return axes_list(l, node, sizes.items);
}

Node lower_launch(Lowering *l, CXCursor cursor, CXCursor kernel, CXCursor configuration, Cursors arguments)
{
    Node node = node_at(l, NODE_LAUNCH, cursor);
    CXCursor name = clang_getCursorReferenced(cursor_unwrapped(l->arena, kernel));
    CXCursor callee = only_candidate(l, name, arguments.count);
    Node target = lower_expression(l, kernel);
    if (cursor_is_function(callee) || name.kind == CXCursor_OverloadedDeclRef) {
        target = node_like(NODE_FUNCTION, target, 0);
        target.ref = cursor_is_function(callee)
                         ? lower_function(l, callee)
                         : function_named(l, cursor_spelling(l->arena, name), arguments.count,
                                          FUNCTION_UNDECLARED | FUNCTION_EXTERNAL);
    }
    Nodes parts = {0};
    vec_push(l->arena, &parts, target);
    Cursors settings = call_arguments(l, configuration);
    if (settings.count > LAUNCH_FIRST_ARGUMENT - LAUNCH_GRID) // in device code, two others come first
        settings = cursors_from(settings, 2);
    for (size_t i = 0; i < LAUNCH_FIRST_ARGUMENT - LAUNCH_GRID; i++) {
        bool given = i < settings.count && !is_default_argument(settings.items[i]);
        vec_push(l->arena, &parts, given ? lower_setting(l, settings.items[i]) : (Node){0});
    }
    add_arguments(l, &parts, node, callee, arguments);
    return with_children(l, node, parts.items, parts.count);
}
