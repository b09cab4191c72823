// Variables and functions. Each gets its entry when first mentioned; a body waits in the queue.
#include "frontend/lower/lowering.h"

typedef struct Declared {
    CXCursor cursor;
    uint32_t id;
    struct Declared *next;
} Declared;

static uint32_t *id_of(Lowering *l, CXCursor cursor)
{
    cursor = clang_getCanonicalCursor(cursor);
    unsigned hash = clang_hashCursor(cursor);
    MapValue *slot = map_slot(l->arena, &l->declarations, &hash, sizeof hash);
    for (Declared *at = slot->pointer; at; at = at->next)
        if (clang_equalCursors(at->cursor, cursor))
            return &at->id;
    Declared *added = arena_new(l->arena, Declared, cursor, 0, slot->pointer);
    slot->pointer = added;
    return &added->id;
}

static Span name_span(Lowering *l, CXCursor cursor)
{
    Span span = span_at(l, clang_getCursorLocation(cursor));
    span.end += (uint32_t)strlen(cursor_spelling(l->arena, cursor));
    return span;
}

static bool is_annotation(Lowering *l, CXCursor attribute, const char *text)
{
    return attribute.kind == CXCursor_AnnotateAttr && text_equal(cursor_spelling(l->arena, attribute), text);
}

static uint32_t variable_flags(Lowering *l, CXCursor cursor)
{
    if (cursor.kind != CXCursor_VarDecl)
        return cursor.kind == CXCursor_NonTypeTemplateParameter ? VARIABLE_TEMPLATE_PARAMETER : 0;
    uint32_t flags = is_guessed(l, cursor) ? VARIABLE_GUESSED : 0;
    Cursors children = cursor_children(l->arena, cursor);
    vec_each (attribute, &children) {
        if (attribute->kind == CXCursor_CUDASharedAttr || is_annotation(l, *attribute, "shared"))
            flags |= VARIABLE_SHARED;
        else if (attribute->kind == CXCursor_CUDADeviceAttr)
            flags |= VARIABLE_DEVICE;
        else if (attribute->kind == CXCursor_CUDAConstantAttr)
            flags |= VARIABLE_DEVICE | VARIABLE_CONSTANT;
        else if (is_annotation(l, *attribute, "managed"))
            flags |= VARIABLE_MANAGED;
    }
    if ((flags & VARIABLE_SHARED) || clang_Cursor_hasVarDeclGlobalStorage(cursor) == 1)
        flags |= VARIABLE_GLOBAL;
    if (clang_getCursorLinkage(cursor) == CXLinkage_External)
        flags |= VARIABLE_EXTERNAL;
    // C's tentative definitions and in-class constants are not definitions to clang.
    bool is_member = cursor_is_record(clang_getCursorLexicalParent(cursor));
    if (!cursor_is_library(cursor) && (clang_isCursorDefinition(cursor) ||
                                       !clang_Cursor_isNull(clang_Cursor_getVarDeclInitializer(cursor)) ||
                                       (!is_member && clang_Cursor_getStorageClass(cursor) != CX_SC_Extern)))
        flags |= VARIABLE_DEFINED;
    return flags;
}

static VariableId add_variable(Lowering *l, Variable variable)
{
    vec_push(l->arena, &l->unit->variables, variable);
    return (VariableId)l->unit->variables.count - 1;
}

VariableId synthetic_variable(Lowering *l, const char *name, TypeId type)
{
    return add_variable(l, (Variable){.name = intern(l, name), .type = type});
}

VariableId lower_variable(Lowering *l, CXCursor declaration)
{
    uint32_t *id = id_of(l, declaration);
    if (*id)
        return *id;
    CXCursor definition = clang_getCursorDefinition(declaration);
    CXCursor cursor = definition.kind == CXCursor_VarDecl ? definition : declaration;
    CXType type = clang_getCursorType(cursor);
    Variable variable = {
        .type = cursor.kind == CXCursor_ParmDecl ? parameter_type(l, type) : lower_type(l, type),
        .flags = variable_flags(l, cursor),
        .span = name_span(l, cursor),
    };
    bool is_global = variable.flags & VARIABLE_GLOBAL;
    variable.name =
        is_global ? intern(l, cursor_qualified_name(l->arena, cursor)) : intern_spelling(l, cursor);
    // Clang makes `int` of a type that it does not know.
    if (clang_isInvalidDeclaration(cursor))
        variable.type = 0;
    *id = add_variable(l, variable);
    Node initialiser = {0};
    Cursors defaults =
        variable.flags & VARIABLE_TEMPLATE_PARAMETER ? cursor_operands(l->arena, cursor) : (Cursors){0};
    if (defaults.count)
        initialiser = lower_expression(l, vec_last(&defaults));
    else if (is_global && (variable.flags & VARIABLE_DEFINED) && !(variable.flags & VARIABLE_SHARED))
        initialiser = lower_variable_initialiser(l, cursor);
    NodeId placed = initialiser.kind == NODE_NONE ? 0 : place(l, initialiser);
    l->unit->variables.items[*id].initialiser = placed;
    return *id;
}

Node variable_use(Lowering *l, Node model, VariableId variable)
{
    Node node = node_like(NODE_VARIABLE, model, l->unit->variables.items[variable].type);
    node.ref = variable;
    return kind_of(l, node.type) == TYPE_REFERENCE ? dereference(l, node) : node;
}

Cursors parameters_of(Lowering *l, CXCursor function)
{
    Cursors parameters = {0};
    int count = clang_isDeclaration(function.kind) ? clang_Cursor_getNumArguments(function) : -1;
    for (int i = 0; i < count; i++)
        vec_push(l->arena, &parameters, clang_Cursor_getArgument(function, (unsigned)i));
    Cursors children = count < 0 ? cursor_children(l->arena, function) : (Cursors){0};
    vec_each (cursor, &children)
        if (cursor->kind == CXCursor_ParmDecl)
            vec_push(l->arena, &parameters, *cursor);
    return parameters;
}

static bool has_body(CXCursor function)
{
    return cursor_has_child(function, CXCursor_CompoundStmt) ||
           cursor_has_child(function, CXCursor_CXXTryStmt);
}

// A template that clang did not instantiate, here or for an error, is taken as written.
static CXCursor find_definition(CXCursor declaration)
{
    if (declaration.kind == CXCursor_LambdaExpr)
        return declaration;
    CXCursor definition = clang_getCursorDefinition(declaration);
    if (!has_body(definition))
        definition = clang_getCursorDefinition(clang_getSpecializedCursorTemplate(declaration));
    return has_body(definition) && !cursor_is_library(definition) ? definition : clang_getNullCursor();
}

static bool is_template(CXCursor cursor)
{
    for (; clang_isDeclaration(cursor.kind); cursor = clang_getCursorSemanticParent(cursor))
        if (cursor.kind == CXCursor_FunctionTemplate || cursor.kind == CXCursor_ClassTemplate ||
            cursor.kind == CXCursor_ClassTemplatePartialSpecialization)
            return true;
    return false;
}

// `[[noreturn]]` is no part of the type, and libclang shows it only in the printed declaration.
static bool has_noreturn_attribute(CXCursor cursor)
{
    if (clang_getCursorResultType(cursor).kind != CXType_Void ||
        !cursor_has_child(cursor, CXCursor_UnexposedAttr))
        return false;
    CXPrintingPolicy policy = clang_getCursorPrintingPolicy(cursor);
    clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_TerseOutput, true);
    CXString printed = clang_getCursorPrettyPrinted(cursor, policy);
    bool has_it =
        strstr(clang_getCString(printed), "[[noreturn]]") || strstr(clang_getCString(printed), "_Noreturn");
    clang_disposeString(printed);
    clang_PrintingPolicy_dispose(policy);
    return has_it;
}

static uint32_t function_flags(Lowering *l, CXCursor cursor, const char *signature)
{
    if (cursor.kind == CXCursor_LambdaExpr)
        return FUNCTION_LAMBDA | FUNCTION_METHOD;
    CXCursor owner = clang_getCursorSemanticParent(cursor);
    uint32_t flags = 0;
    if (cursor_has_child(cursor, CXCursor_CUDAGlobalAttr))
        flags |= FUNCTION_KERNEL;
    else if (cursor_has_child(cursor, CXCursor_CUDADeviceAttr) &&
             !cursor_has_child(cursor, CXCursor_CUDAHostAttr))
        flags |= FUNCTION_DEVICE_ONLY;
    if (cursor_is_record(owner) && !clang_CXXMethod_isStatic(cursor))
        flags |= FUNCTION_METHOD;
    if (cursor_is_record(owner) && text_starts_with(cursor_spelling(l->arena, owner), "(lambda"))
        flags |= FUNCTION_LAMBDA;
    if (clang_getCursorLinkage(cursor) == CXLinkage_External)
        flags |= FUNCTION_EXTERNAL;
    if (clang_CXXMethod_isConst(cursor))
        flags |= FUNCTION_CONST;
    if (strstr(signature, "noreturn") || has_noreturn_attribute(cursor))
        flags |= FUNCTION_NO_RETURN;
    return flags | (is_template(cursor) ? FUNCTION_TEMPLATE : 0);
}

// The prelude turns the attributes that libclang does not show into annotations. A number that is
// left out is 1.
static void read_annotation(Lowering *l, CXCursor kernel, const char *name, uint32_t *numbers, size_t count)
{
    Cursors attributes = cursor_children(l->arena, kernel);
    vec_each (attribute, &attributes) {
        Cursors values =
            is_annotation(l, *attribute, name) ? cursor_operands(l->arena, *attribute) : (Cursors){0};
        for (size_t i = 0; values.count && i < count; i++)
            numbers[i] = i < values.count
                             ? (uint32_t)trusted_array_size(l, lower_constant(l, values.items[i]).value)
                             : 1;
    }
}

FunctionId lower_function(Lowering *l, CXCursor declaration)
{
    uint32_t *id = id_of(l, declaration);
    if (*id)
        return *id;
    if (is_guessed(l, declaration))
        return *id = guessed_function(l, declaration, parameters_of(l, declaration).count);
    *id = (FunctionId)l->unit->functions.count;
    vec_push(l->arena, &l->unit->functions, (Function){0});

    CXCursor definition = find_definition(declaration);
    bool defined = !clang_Cursor_isNull(definition);
    CXCursor cursor = defined ? definition : declaration;
    CXType type = clang_getCanonicalType(clang_getCursorType(declaration));
    const char *signature = take_string(l->arena, clang_getTypeSpelling(type));
    Function function = {
        .name = intern(l, cursor.kind == CXCursor_LambdaExpr ? "lambda"
                                                             : cursor_qualified_name(l->arena, declaration)),
        .signature = intern(l, signature),
        .flags = function_flags(l, cursor, signature),
        .result = lower_type(l, clang_getResultType(type)),
        .span = name_span(l, cursor),
    };
    if (!defined && cursor_is_library(clang_getCanonicalCursor(declaration)))
        function.flags |= FUNCTION_LIBRARY;
    if (cursor_is_function(declaration)) {
        function.owner = lower_type(l, clang_getCursorType(clang_getCursorSemanticParent(declaration)));
        function.arguments = lower_template_arguments(l, declaration);
    }
    if (function.flags & FUNCTION_KERNEL) {
        read_annotation(l, cursor, "launch_bounds", &function.max_threads, 1);
        read_annotation(l, cursor, "cluster_dims", function.cluster, COUNT_OF(function.cluster));
    }

    VEC(VariableId) parameters = {0};
    Cursors cursors = parameters_of(l, cursor);
    vec_each (parameter, &cursors)
        vec_push(l->arena, &parameters, lower_variable(l, *parameter));
    function.first_parameter = (uint32_t)l->unit->parameters.count;
    function.parameter_count = (uint32_t)parameters.count;
    vec_each (parameter, &parameters)
        vec_push(l->arena, &l->unit->parameters, *parameter);

    l->unit->functions.items[*id] = function;
    if (defined)
        vec_push(l->arena, &l->queue,
                 (QueuedBody){*id, definition, node_at(l, NODE_NONE, definition).span,
                              definition.kind == CXCursor_LambdaExpr ? l->declaration : definition});
    return *id;
}

FunctionId function_named(Lowering *l, const char *name, size_t parameter_count, uint32_t flags)
{
    const char *key = text_format(l->arena, "%s %zu %u", name, parameter_count, flags);
    MapValue *slot = map_slot_text(l->arena, &l->undeclared, key);
    if (!slot->number) {
        slot->number = l->unit->functions.count;
        Function function = {
            .name = intern(l, name),
            .flags = flags,
            .first_parameter = (uint32_t)l->unit->parameters.count,
            .parameter_count = (uint32_t)parameter_count,
        };
        for (size_t i = 0; i < parameter_count; i++)
            vec_push(l->arena, &l->unit->parameters, 0);
        vec_push(l->arena, &l->unit->functions, function);
    }
    return (FunctionId)slot->number;
}
