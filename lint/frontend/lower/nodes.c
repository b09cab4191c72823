// Building nodes, and the strings and spans that they refer to.
#include "frontend/lower/lowering.h"

StringId intern(Lowering *l, const char *text)
{
    if (!*text)
        return 0;
    MapValue *slot = map_slot_text(l->arena, &l->strings, text);
    if (!slot->number) {
        slot->number = l->unit->strings.count;
        for (size_t i = 0, size = strlen(text); i <= size; i++)
            vec_push(l->arena, &l->unit->strings, text[i]);
    }
    return (StringId)slot->number;
}

StringId intern_spelling(Lowering *l, CXCursor cursor)
{
    return intern(l, cursor_spelling(l->arena, cursor));
}

uint32_t add_file(Lowering *l, const char *path, bool is_library)
{
    MapValue *slot = map_slot_text(l->arena, &l->file_paths, path);
    if (!slot->number) {
        slot->number = l->unit->files.count;
        is_library |= text_starts_with(path, VIRTUAL_ROOT);
        vec_push(l->arena, &l->unit->files, (File){intern(l, path), is_library});
        vec_push(l->arena, &l->file_texts, text_at(l->texts, path));
    }
    return (uint32_t)slot->number;
}

Span span_at(Lowering *l, CXSourceLocation location)
{
    CXFile file;
    unsigned offset;
    clang_getFileLocation(location, &file, NULL, NULL, &offset);
    if (!file)
        return (Span){0};
    MapValue *slot = map_slot(l->arena, &l->files, (const void *)&file, sizeof file);
    if (!slot->number)
        slot->number =
            add_file(l, text_of_file(l->texts, file)->path, clang_Location_isInSystemHeader(location));
    return (Span){(uint32_t)slot->number, offset, offset};
}

const char *span_text(Lowering *l, Span span)
{
    const Text *text = l->file_texts.items[span.file];
    if (span.begin > span.end || span.end > text->size)
        return "";
    return text_slice(l->arena, text->text + span.begin, span.end - span.begin);
}

const char *spelled_text(Lowering *l, CXCursor cursor)
{
    const Text *whole;
    return text_spelled_at(l->texts, clang_getRangeStart(clang_getCursorExtent(cursor)), &whole);
}

// Clang sets the top bit of a location that a macro produced. Asking for its spelling instead
// would not do: before version 19 that gives the place of the macro's use.
static bool is_macro_location(CXSourceLocation location)
{
    return location.int_data >> 31;
}

// A macro's argument is written in the file, so only the body counts.
static bool is_in_macro_body(CXSourceLocation location, Span span)
{
    if (!is_macro_location(location))
        return false;
    unsigned spelled;
    unsigned expanded;
    clang_getSpellingLocation(location, NULL, NULL, NULL, &spelled);
    clang_getExpansionLocation(location, NULL, NULL, NULL, &expanded);
    return spelled != span.begin || expanded == span.begin;
}

Node node_at(Lowering *l, NodeKind kind, CXCursor cursor)
{
    CXSourceRange extent = clang_getCursorExtent(cursor);
    CXSourceLocation start = clang_getRangeStart(extent);
    Node node = {.kind = kind, .span = span_at(l, start)};
    Span end = span_at(l, clang_getRangeEnd(extent));
    if (end.file == node.span.file && end.begin > node.span.begin)
        node.span.end = end.begin;
    if (is_in_macro_body(start, node.span))
        node.flags |= NODE_IN_MACRO;
    if (clang_isExpression(cursor.kind))
        node.type = lower_type(l, clang_getCursorType(cursor));
    return node;
}

Node node_like(NodeKind kind, Node model, TypeId type)
{
    return (Node){.kind = kind, .flags = model.flags & NODE_IN_MACRO, .type = type, .span = model.span};
}

Node integer_like(Node model, int64_t value)
{
    Node node = node_like(NODE_INTEGER, model, model.type);
    node.value = value;
    return node;
}

NodeId place(Lowering *l, Node node)
{
    NodeId id = (NodeId)l->unit->nodes.count;
    node.children = node.child_count ? id - node.children : 0;
    vec_push(l->arena, &l->unit->nodes, node);
    return id;
}

Node with_children(Lowering *l, Node node, const Node *children, size_t count)
{
    node.children = (uint32_t)l->unit->nodes.count;
    node.child_count = (uint32_t)count;
    for (size_t i = 0; i < count; i++)
        place(l, children[i]);
    return node;
}

Node unplaced_child(const Lowering *l, Node node, size_t index)
{
    NodeId id = node.children + (NodeId)index;
    Node copy = l->unit->nodes.items[id];
    copy.children = id - copy.children;
    return copy;
}

Node address_of(Lowering *l, Node operand, uint16_t flags)
{
    Node node = node_like(NODE_ADDRESS, operand, pointer_to(l, node_used_type(&operand)));
    node.flags |= flags;
    return with(l, node, operand);
}

Node dereference(Lowering *l, Node pointer)
{
    return with(l, node_like(NODE_DEREFERENCE, pointer, unit_type(l->unit, pointer.type)->element), pointer);
}

Node member_of(Lowering *l, Node address, StringId name, TypeId type, int64_t offset)
{
    Node node = node_like(NODE_MEMBER, address, type);
    node.value = offset;
    node.ref = name;
    return with(l, node, address);
}

Node lost_like(Lowering *l, Node model)
{
    l->unit->functions.items[l->function].flags |= l->function ? FUNCTION_INCOMPLETE : 0;
    Node lost = node_like(NODE_LOST, model, 0);
    bool calls = true;
    lost.ref = l->has_errors ? lost_names(l, lost.span, &calls) : 0;
    lost.flags |= calls ? 0 : NODE_CALLS_NOTHING;
    return lost;
}

Node declare(Lowering *l, Node model, VariableId variable, Node initialiser)
{
    Node node = node_like(NODE_DECLARE, model, l->unit->variables.items[variable].type);
    node.ref = variable;
    return with(l, node, initialiser);
}
