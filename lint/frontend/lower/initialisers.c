// How objects come to be: initialisers, braced lists, `new`, and what constructors do unasked.
#include "frontend/lower/lowering.h"

#include "source/scanner.h"

Node bind_to(Lowering *l, Node value, TypeId target)
{
    return kind_of(l, target) == TYPE_REFERENCE ? address_of(l, value, NODE_BY_REFERENCE) : value;
}

Node lower_initialiser(Lowering *l, CXCursor expression, TypeId target)
{
    return bind_to(l, lower_expression(l, expression), target);
}

Node lower_variable_initialiser(Lowering *l, CXCursor variable)
{
    CXCursor expression = clang_Cursor_getVarDeclInitializer(variable);
    if (clang_Cursor_isNull(expression))
        return (Node){0};
    return lower_initialiser(l, expression, lower_type(l, clang_getCursorType(variable)));
}

static Node base_node(Lowering *l, TypeId type, Node value)
{
    return with(l, node_like(NODE_FIELD, value, type), value);
}

static Node field_node(Lowering *l, CXCursor field, Node value)
{
    Node node = node_like(NODE_FIELD, value, lower_type(l, clang_getCursorType(field)));
    node.ref = intern_spelling(l, field);
    node.value = field_offset(l, clang_getCursorReferenced(field));
    return with(l, node, value);
}

static Node named_field(Lowering *l, CXCursor field, CXCursor expression)
{
    return field_node(l, field, lower_initialiser(l, expression, lower_type(l, clang_getCursorType(field))));
}

// The expressions among a field's children are its array bounds and bit width, and then its
// default value, which alone follows an `=` or stands in braces.
static Node field_default(Lowering *l, Node model, CXCursor field)
{
    CXType type = clang_getCursorType(field);
    Cursors operands = cursor_operands(l->arena, field);
    if (operands.count) {
        Span value = node_at(l, NODE_NONE, vec_last(&operands)).span;
        Span name = span_at(l, clang_getCursorLocation(field));
        bool follows_name = value.begin > name.begin;
        const char *between =
            follows_name ? span_text(l, (Span){name.file, name.begin, value.begin + 1}) : "";
        if (strpbrk(between, "={") || (follows_name && !strpbrk(between, "[:")))
            return lower_initialiser(l, vec_last(&operands), lower_type(l, type));
    }
    return default_initialiser(l, model, type);
}

// Adds a FIELD for each base and field of the record that has something to do by default.
static void add_member_defaults(Lowering *l, Node model, CXType type, const Strings *given, Nodes *fields)
{
    Cursors members = record_members(l, type);
    vec_each (base, &members) {
        if (base->kind != CXCursor_CXXBaseSpecifier)
            continue;
        CXType base_type = clang_getCursorType(*base);
        TypeId id = lower_type(l, base_type);
        if (strings_contain(given, unit_string(l->unit, unit_type(l->unit, id)->name)))
            continue;
        Node value = default_initialiser(l, model, base_type);
        if (value.kind != NODE_NONE)
            vec_push(l->arena, fields, base_node(l, id, value));
    }
    Cursors declared = record_fields(l, type);
    vec_each (field, &declared) {
        const char *name = cursor_spelling(l->arena, *field);
        Node value = strings_contain(given, name) ? (Node){0} : field_default(l, model, *field);
        if (value.kind != NODE_NONE)
            vec_push(l->arena, fields, field_node(l, *field, value));
    }
}

Node default_initialiser(Lowering *l, Node model, CXType type)
{
    TypeId id = lower_type(l, type);
    if (kind_of(l, id) != TYPE_RECORD)
        return (Node){0};
    Node node = node_like(NODE_CONSTRUCT, model, id);
    if (unit_type(l->unit, id)->is_library) {
        CXCursor record = clang_getTypeDeclaration(clang_getCanonicalType(type));
        const char *name = text_format(l->arena, "%s::%s", cursor_qualified_name(l->arena, record),
                                       cursor_spelling(l->arena, record));
        node.ref = function_named(l, name, 0, FUNCTION_LIBRARY | FUNCTION_METHOD);
        return node;
    }
    Cursors members = record_members(l, type);
    vec_each (member, &members) {
        if (member->kind == CXCursor_Constructor && clang_CXXConstructor_isDefaultConstructor(*member) &&
            !clang_CXXMethod_isDefaulted(*member)) {
            node.ref = lower_function(l, *member);
            return node;
        }
    }
    Nodes fields = {0};
    add_member_defaults(l, model, type, &(Strings){0}, &fields);
    return with_children(l, node_like(NODE_LIST, model, id), fields.items, fields.count);
}

static Node initialise_member(Lowering *l, Node field)
{
    Node address = node_like(NODE_THIS, field, l->this_type);
    if (field.ref)
        address = address_of(l, member_of(l, address, field.ref, field.type, field.value), 0);
    return with(l, node_like(NODE_INITIALISE, field, field.type), address, unplaced_child(l, field, 0));
}

void lower_member_initialisers(Lowering *l, CXCursor constructor, Nodes *statements)
{
    Nodes written = {0};
    Strings given = {0};
    CXType record = clang_getCursorType(clang_getCursorSemanticParent(constructor));
    bool delegates = false;
    Cursors children = cursor_children(l->arena, constructor);
    for (size_t i = 1; i < children.count; i++) {
        CXCursor label = children.items[i - 1];
        if (!clang_isExpression(children.items[i].kind) || !clang_isReference(label.kind))
            continue;
        if (label.kind == CXCursor_MemberRef) {
            vec_push(l->arena, &written, named_field(l, label, children.items[i]));
            vec_push(l->arena, &given, cursor_spelling(l->arena, label));
            continue;
        }
        Node base = lower_expression(l, children.items[i]);
        delegates |= base.type == lower_type(l, record);
        vec_push(l->arena, &written, base_node(l, base.type, base));
        vec_push(l->arena, &given,
                 text_copy(l->arena, unit_string(l->unit, unit_type(l->unit, base.type)->name)));
    }
    Nodes defaults = {0};
    if (!delegates && kind_of(l, lower_type(l, record)) == TYPE_RECORD)
        add_member_defaults(l, node_at(l, NODE_NONE, constructor), record, &given, &defaults);
    vec_each (field, &defaults)
        vec_push(l->arena, statements, initialise_member(l, *field));
    vec_each (field, &written)
        vec_push(l->arena, statements, initialise_member(l, *field));
}

static bool is_aggregate(const Lowering *l, TypeId type)
{
    return kind_of(l, type) == TYPE_RECORD || kind_of(l, type) == TYPE_ARRAY;
}

// With braces left out, values no longer pair up with fields or elements.
static bool omits_braces(const Lowering *l, TypeId slot, Node value)
{
    return is_aggregate(l, slot) && !is_aggregate(l, value.type) &&
           !(value.kind == NODE_INTEGER && !value.value);
}

static Node lower_record_list(Lowering *l, Node node, CXCursor cursor, Cursors values)
{
    CXType type = clang_getCursorType(cursor);
    Cursors fields = record_fields(l, type);
    Nodes nodes = {0};
    Strings given = {0};
    for (size_t i = 0; i < values.count && i < fields.count; i++) {
        CXCursor field = fields.items[i];
        CXCursor value = values.items[i];
        if (value.kind == CXCursor_UnexposedExpr && cursor_has_child(value, CXCursor_MemberRef)) {
            field = cursor_child_of_kind(value, CXCursor_MemberRef); // .field = value
            Cursors operands = cursor_operands(l->arena, value);
            value = operands.count ? vec_last(&operands) : value;
        }
        Node lowered = named_field(l, field, value);
        Node content = unplaced_child(l, lowered, 0);
        if (values.count == 1 &&
            unit_type(l->unit, content.type)->name == unit_type(l->unit, node.type)->name)
            return content; // T copy{original}
        if (omits_braces(l, lowered.type, content))
            return lower_operands(l, node_like(NODE_UNKNOWN, node, node.type), cursor);
        vec_push(l->arena, &nodes, lowered);
        vec_push(l->arena, &given, cursor_spelling(l->arena, field));
    }
    if (!unit_type(l->unit, node.type)->is_library)
        add_member_defaults(l, node, type, &given, &nodes);
    return with_children(l, node, nodes.items, nodes.count);
}

Node lower_list(Lowering *l, CXCursor cursor)
{
    enum {
        LONGEST_LIST = 64, // a longer one is a table of data, whose values do not matter
    };
    Node node = node_at(l, NODE_LIST, cursor);
    node.flags |= NODE_ZEROED;
    Cursors values = cursor_operands(l->arena, cursor);
    if (values.count > LONGEST_LIST)
        return node_like(NODE_UNKNOWN, node, node.type);
    if (kind_of(l, node.type) == TYPE_RECORD)
        return lower_record_list(l, node, cursor, values);
    if (kind_of(l, node.type) != TYPE_ARRAY && values.count <= 1)
        return values.count ? lower_expression(l, values.items[0]) : integer_like(node, 0);
    node = lower_operands(l, node, cursor);
    if (kind_of(l, node.type) != TYPE_ARRAY ||
        (values.count && omits_braces(l, unit_type(l->unit, node.type)->element, unplaced_child(l, node, 0))))
        node.kind = NODE_UNKNOWN;
    return node;
}

static bool has_operator_new(Lowering *l, CXType type)
{
    Cursors members = type.kind == CXType_Record ? record_members(l, type) : (Cursors){0};
    vec_each (member, &members) {
        CXType base = clang_getCanonicalType(clang_getCursorType(*member));
        if (member->kind == CXCursor_CXXBaseSpecifier
                ? has_operator_new(l, base)
                : text_starts_with(cursor_spelling(l->arena, *member), "operator new"))
            return true;
    }
    return false;
}

static bool has_placement(const char *text)
{
    text += strspn(text, ":");
    return lexeme_mark(lexeme_after(lexeme_after(lexeme_before(text)))) == '(';
}

Node lower_new(Lowering *l, CXCursor cursor)
{
    Node node = node_at(l, NODE_NEW, cursor);
    CXType type = clang_getPointeeType(clang_getCanonicalType(clang_getCursorType(cursor)));
    node.flags |=
        has_placement(spelled_text(l, cursor)) || has_operator_new(l, type) ? NODE_OWN_ALLOCATOR : 0;
    Node count = {0};
    Node initialiser = {0};
    Cursors operands = cursor_operands(l->arena, cursor);
    vec_each (operand, &operands) {
        Node value = lower_expression(l, *operand);
        Span before = {node.span.file, node.span.begin, value.span.begin};
        const char *text = span_text(l, before);
        bool is_integer = kind_of(l, value.type) == TYPE_INTEGER || !value.type;
        if (count.kind == NODE_NONE && is_integer && (strchr(text, '[') || (node.flags & NODE_IN_MACRO)))
            count = value;
        else if (count.kind == NODE_NONE &&
                 kind_of(l, value.type) == kind_of(l, unit_type(l->unit, node.type)->element))
            initialiser = value;
    }
    return with(l, node, count, count.kind == NODE_NONE ? initialiser : (Node){0});
}
