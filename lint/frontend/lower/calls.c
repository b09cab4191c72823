// Calls and constructions.
#include "frontend/lower/lowering.h"

Cursors call_arguments(Lowering *l, CXCursor call)
{
    Cursors arguments = {0};
    for (int i = 0, count = clang_Cursor_getNumArguments(call); i < count; i++)
        vec_push(l->arena, &arguments, clang_Cursor_getArgument(call, (unsigned)i));
    return arguments;
}

bool is_default_argument(CXCursor argument)
{
    return argument.kind == CXCursor_UnexposedExpr && clang_Range_isNull(clang_getCursorExtent(argument));
}

static Node default_argument(Lowering *l, Node call, CXCursor callee, size_t index)
{
    Cursors parameters = parameters_of(l, callee);
    if (index >= parameters.count)
        return (Node){0};
    CXCursor value = clang_Cursor_getVarDeclInitializer(parameters.items[index]);
    if (clang_Cursor_isNull(value))
        return (Node){0};
    Node node = lower_expression(l, value);
    node.span = (Span){call.span.file, call.span.begin, call.span.begin};
    node.flags |= NODE_IN_MACRO;
    return node;
}

// The library's bodies are not lowered, so what it only reads through a reference is passed as
// a value. That leaves the addresses as the things that a library call may change.
static bool passes_address(const Lowering *l, const Function *function, TypeId parameter, CXCursor callee,
                           size_t index)
{
    const Type *type = unit_type(l->unit, parameter);
    if (type->kind != TYPE_REFERENCE)
        return false;
    if (!(function->flags & FUNCTION_LIBRARY))
        return true;
    CXType declared = clang_getCanonicalType(clang_getArgType(clang_getCursorType(callee), (unsigned)index));
    return declared.kind == CXType_LValueReference && !unit_type(l->unit, type->element)->is_const;
}

void add_arguments(Lowering *l, Nodes *nodes, Node call, CXCursor callee, Cursors arguments)
{
    FunctionId id = cursor_is_function(callee) ? lower_function(l, callee) : 0;
    Function function = l->unit->functions.items[id];
    for (size_t i = 0; i < arguments.count || i < function.parameter_count; i++) {
        Node argument = i >= arguments.count || is_default_argument(arguments.items[i])
                            ? default_argument(l, call, callee, i)
                            : lower_expression(l, arguments.items[i]);
        TypeId parameter = i < function.parameter_count
                               ? l->unit->variables.items[unit_parameter(l->unit, &function, i)].type
                               : 0;
        if (argument.kind != NODE_NONE && passes_address(l, &function, parameter, callee, i))
            argument = address_of(l, argument, NODE_BY_REFERENCE);
        vec_push(l->arena, nodes, argument);
    }
}

// The null cursor if `this` is implied. The operands of `method<N>` are then its template's arguments.
static CXCursor written_object(Lowering *l, CXCursor member)
{
    Cursors operands = cursor_operands(l->arena, member);
    return operands.count && cursor_begins_with(member, operands.items[0]) ? operands.items[0]
                                                                           : clang_getNullCursor();
}

Node lower_object_address(Lowering *l, CXCursor member)
{
    CXCursor written = written_object(l, member);
    if (clang_Cursor_isNull(written))
        return node_like(NODE_THIS, node_at(l, NODE_NONE, member), l->this_type);
    Node object = lower_expression(l, written);
    TypeKind kind = kind_of(l, object.type);
    if (kind == TYPE_UNKNOWN) {
        Span between = {object.span.file, object.span.end, node_at(l, NODE_NONE, member).span.end};
        kind = strstr(span_text(l, between), "->") ? TYPE_POINTER : TYPE_RECORD;
    }
    return kind == TYPE_POINTER || kind == TYPE_ARRAY ? object : address_of(l, object, NODE_BY_REFERENCE);
}

static Node finish_call(Lowering *l, Node node, FunctionId function, const Nodes *arguments)
{
    TypeId result = l->unit->functions.items[function].result;
    node.ref = function;
    node = with_children(l, node, arguments->items, arguments->count);
    if (kind_of(l, result) != TYPE_REFERENCE)
        return node;
    node.type = result;
    return dereference(l, node);
}

static bool is_compiler_made(CXCursor function)
{
    return clang_CXXMethod_isDefaulted(function) || cursor_is_library(function);
}

// After `using Base::Base`, a class has constructors that bear the base's name and show no body.
static CXCursor written_constructor(Lowering *l, CXCursor constructor)
{
    CXCursor record = clang_getCursorSemanticParent(constructor);
    const char *name = cursor_spelling(l->arena, constructor);
    if (text_equal(text_slice(l->arena, name, strcspn(name, "<")), cursor_spelling(l->arena, record)))
        return constructor;
    Cursors members = record_members(l, clang_getCursorType(record));
    vec_each (base, &members) {
        Cursors inherited = base->kind == CXCursor_CXXBaseSpecifier
                                ? record_members(l, clang_getCursorType(*base))
                                : (Cursors){0};
        vec_each (member, &inherited)
            if (member->kind == CXCursor_Constructor &&
                clang_equalTypes(clang_getCanonicalType(clang_getCursorType(*member)),
                                 clang_getCanonicalType(clang_getCursorType(constructor))))
                return *member;
    }
    return constructor;
}

static Node lower_construction(Lowering *l, CXCursor cursor, CXCursor constructor)
{
    Node node = node_at(l, NODE_CONSTRUCT, cursor);
    Cursors arguments = call_arguments(l, cursor);
    bool copies = clang_CXXConstructor_isCopyConstructor(constructor) ||
                  clang_CXXConstructor_isMoveConstructor(constructor);
    if (copies && arguments.count && is_compiler_made(constructor))
        return lower_expression(l, arguments.items[0]);
    if (!arguments.count && clang_CXXMethod_isDefaulted(constructor) && !cursor_is_library(constructor))
        return default_initialiser(l, node, clang_getCursorType(cursor));
    if (!cursor_is_library(constructor))
        constructor = written_constructor(l, constructor);
    Nodes nodes = {0};
    add_arguments(l, &nodes, node, constructor, arguments);
    return finish_call(l, node, lower_function(l, constructor), &nodes);
}

// The one function that an unresolved name can mean with that many arguments, if there is one.
CXCursor only_candidate(Lowering *l, CXCursor name, size_t argument_count)
{
    if (cursor_is_function(name))
        return name;
    CXCursor found = clang_getNullCursor();
    Cursors overloads = cursor_overloads(l->arena, name);
    vec_each (overload, &overloads) {
        CXCursor candidate = *overload;
        if (!cursor_is_function(candidate))
            continue;
        // The analysis knows a library's functions by name, so any overload will do.
        if (overloads.count == 1 ||
            (cursor_is_library(candidate) && parameters_of(l, candidate).count >= argument_count))
            return candidate;
        if (parameters_of(l, candidate).count != argument_count)
            continue;
        if (!clang_Cursor_isNull(found))
            return clang_getNullCursor();
        found = candidate;
    }
    return found;
}

static bool forwards_rvalue(CXCursor forward)
{
    return clang_getCanonicalType(clang_getCursorResultType(forward)).kind == CXType_RValueReference;
}

static Node lower_direct_call(Lowering *l, CXCursor cursor, CXCursor callee, CXCursor target,
                              Cursors arguments)
{
    Node node = node_at(l, NODE_CALL, cursor);
    FunctionId id = lower_function(l, callee);
    Function function = l->unit->functions.items[id];
    const char *name = text_copy(l->arena, unit_string(l->unit, function.name));
    if (arguments.count == 1 && text_among(name, "std::move std::forward __builtin_bit_cast")) {
        Node operand = lower_expression(l, arguments.items[0]);
        bool moves =
            text_equal(name, "std::move") || (text_equal(name, "std::forward") && forwards_rvalue(callee));
        operand.flags |= moves ? NODE_MOVED : 0;
        return operand;
    }
    if ((function.flags & FUNCTION_LAMBDA) &&
        callee.kind == CXCursor_ConversionFunction) // to a function pointer
        return dereference(l, lower_object_address(l, cursor_unwrapped(l->arena, target)));
    Nodes nodes = {0};
    if (function.flags & FUNCTION_METHOD) {
        // An overloaded operator has its object among the arguments; other calls name it in the callee.
        bool is_operator = arguments.count && cursor_same_expression(target, arguments.items[0]);
        target = cursor_unwrapped(l->arena, target);
        Node object = is_operator ? address_of(l, lower_expression(l, arguments.items[0]), NODE_BY_REFERENCE)
                                  : lower_object_address(l, target);
        arguments = cursors_from(arguments, is_operator);
        bool assigns = clang_CXXMethod_isCopyAssignmentOperator(callee) ||
                       clang_CXXMethod_isMoveAssignmentOperator(callee);
        if (assigns && is_compiler_made(callee) && arguments.count == 1)
            return with(l, node_like(NODE_ASSIGN, node, node.type), dereference(l, object),
                        lower_expression(l, arguments.items[0]));
        // `Base::method()` is not dispatched.
        if (clang_CXXMethod_isVirtual(callee) && !cursor_has_child(target, CXCursor_TypeRef))
            node.flags |= NODE_VIRTUAL;
        vec_push(l->arena, &nodes, object);
    } else if (!arguments.count && text_starts_with(name, "cooperative_groups::") &&
               cursor_unwrapped(l->arena, target).kind == CXCursor_MemberRefExpr) {
        // A tile's methods are static, and only its object tells the analysis which tile is meant.
        vec_push(l->arena, &nodes, lower_object_address(l, cursor_unwrapped(l->arena, target)));
    }
    add_arguments(l, &nodes, node, callee, arguments);
    return finish_call(l, node, id, &nodes);
}

// A name that clang could not look up is spelled as it was written, without template arguments.
static const char *written_name(Lowering *l, CXCursor target, CXCursor name)
{
    Node node = node_at(l, NODE_NONE, target);
    const char *text = span_text(l, node.span);
    const char *written = text_slice(l->arena, text, strcspn(text, "< \t\r\n"));
    const char *spelling = cursor_spelling(l->arena, name);
    return !(node.flags & NODE_IN_MACRO) && text_ends_with(written, spelling) ? written : spelling;
}

static Node lower_indirect_call(Lowering *l, Node node, CXCursor callee, Cursors arguments)
{
    CXCursor target = cursor_unwrapped(l->arena, callee);
    CXCursor owner = target.kind == CXCursor_MemberRefExpr ? class_template_of(written_object(l, target))
                                                           : clang_getNullCursor();
    if (is_collective(l, owner))
        return lower_collective_call(l, node, owner, target, arguments);
    if (!clang_Cursor_isNull(owner) && !cursor_is_library(owner))
        node.value = lower_methods(l, node, owner, member_name(l, target));
    node.kind = NODE_CALL_INDIRECT;
    Nodes nodes = {0};
    vec_push(l->arena, &nodes, lower_expression(l, callee));
    add_arguments(l, &nodes, node, clang_getNullCursor(), arguments);
    return with_children(l, node, nodes.items, nodes.count);
}

// T(x) for a dependent T.
static Node lower_dependent_construction(Lowering *l, CXCursor cursor, Cursors parts)
{
    CXCursor owner = class_template_of(cursor);
    if (is_collective(l, owner))
        return lower_collective_construction(l, node_at(l, NODE_CONSTRUCT, cursor), owner, parts);
    Node node = lower_operands(l, node_at(l, NODE_UNKNOWN, cursor), cursor);
    node.kind = parts.count == 1 ? NODE_CAST : NODE_UNKNOWN;
    return node;
}

Node lower_unresolved_call(Lowering *l, CXCursor cursor, Cursors parts)
{
    if (parts.count >= 2 && is_launch_configuration(l, parts.items[1]))
        return lower_launch(l, cursor, parts.items[0], parts.items[1], cursors_from(parts, 2));
    CXCursor target = cursor_unwrapped(l->arena, parts.items[0]);
    if (target.kind == CXCursor_UnaryOperator &&
        clang_getCursorUnaryOperatorKind(target) == CXUnaryOperator_AddrOf)
        target = cursor_unwrapped(l->arena, cursor_operands(l->arena, target).items[0]);
    CXCursor name = clang_getCursorReferenced(target);
    Cursors arguments = cursors_from(parts, 1);
    bool is_name = target.kind == CXCursor_DeclRefExpr || target.kind == CXCursor_MemberRefExpr;
    CXCursor callee = is_name ? only_candidate(l, name, arguments.count) : clang_getNullCursor();
    if (is_guessed(l, callee) && !cursor_has_child(callee, CXCursor_CUDAGlobalAttr))
        return lower_guessed_call(l, cursor, callee, arguments);
    if (cursor_is_function(callee) && !cursor_has_child(callee, CXCursor_CUDAGlobalAttr))
        return lower_direct_call(l, cursor, callee, parts.items[0], arguments);

    Node node = node_at(l, NODE_CALL, cursor);
    if (cursor_is_function(callee))
        return lost_like(l, node); // a launch whose configuration did not parse
    if (target.kind != CXCursor_DeclRefExpr ||
        (name.kind != CXCursor_OverloadedDeclRef && clang_isDeclaration(name.kind)))
        return lower_indirect_call(l, node, parts.items[0], arguments);
    Nodes nodes = {0};
    add_arguments(l, &nodes, node, callee, arguments);
    node.value = lower_overloads(l, node, name);
    FunctionId function = function_named(l, written_name(l, target, name), arguments.count,
                                         FUNCTION_UNDECLARED | FUNCTION_EXTERNAL);
    return finish_call(l, node, function, &nodes);
}

// Where overloads of an operator are in sight, its use on a dependent or unknown type is a call.
static Node lower_dependent_operator(Lowering *l, CXCursor cursor, Cursors parts, Cursors arguments)
{
    Node node = node_at(l, NODE_UNKNOWN, cursor);
    const char *name =
        parts.count == 3 ? cursor_spelling(l->arena, clang_getCursorReferenced(parts.items[1])) : "";
    if (arguments.count == 2 && text_starts_with(name, "operator"))
        node = as_binary(node, name + strlen("operator"));
    Nodes operands = {0};
    vec_each (argument, &arguments)
        vec_push(l->arena, &operands, lower_expression(l, *argument));
    return with_children(l, node, operands.items, operands.count);
}

Node lower_call(Lowering *l, CXCursor cursor)
{
    CXCursor callee = clang_getCursorReferenced(cursor);
    Cursors parts = cursor_operands(l->arena, cursor);
    Cursors arguments = call_arguments(l, cursor);
    if (parts.count >= 2 && is_launch_configuration(l, parts.items[1]))
        return lower_launch(l, cursor, parts.items[0], parts.items[1], arguments);
    // A call of what another call returns refers to that one's callee.
    bool is_operator =
        arguments.count && parts.count && cursor_same_expression(parts.items[0], arguments.items[0]);
    if (parts.count > arguments.count && !is_operator && callee.kind != CXCursor_Constructor &&
        cursor_unwrapped(l->arena, parts.items[0]).kind == CXCursor_CallExpr &&
        clang_Cursor_getNumArguments(cursor) >= 0)
        return lower_unresolved_call(l, cursor, parts);
    if (cursor_is_function(callee) && is_guessed(l, callee))
        return lower_guessed_call(l, cursor, callee, arguments);
    bool constructs = callee.kind == CXCursor_Constructor && clang_Cursor_getNumArguments(cursor) >= 0;
    if (constructs)
        return lower_construction(l, cursor, callee);
    if (!parts.count || clang_Cursor_getNumArguments(cursor) < 0)
        return lower_dependent_construction(l, cursor, parts);
    if (cursor_is_function(callee))
        return lower_direct_call(l, cursor, callee, parts.items[0], arguments);
    if (is_operator)
        return lower_dependent_operator(l, cursor, parts, arguments);
    return lower_unresolved_call(l, cursor, parts);
}
