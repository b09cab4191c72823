// Lambdas. A body uses the variables around it directly, so what a lambda holds itself is declared
// before it: its init-captures, and a copy of each number or pointer that it captures by value.
#include "frontend/lower/lowering.h"

#include "source/scanner.h"

typedef struct {
    unsigned lambda;
    VariableId variable;
} Capture;

typedef struct {
    Lowering *l;
    CXCursor cursor;
    Node node;
    Nodes declarations;
    Map own; // the variables that it declares
} Lambda;

// A call refers to the method of the lambda's class, which stands where the lambda does.
unsigned lambda_key(Lowering *l, CXCursor definition)
{
    if (!(l->unit->functions.items[lower_function(l, definition)].flags & FUNCTION_LAMBDA))
        return 0;
    bool is_method = definition.kind != CXCursor_LambdaExpr;
    return clang_getCursorLocation(is_method ? clang_getCursorSemanticParent(definition) : definition)
        .int_data;
}

VariableId variable_in_sight(Lowering *l, CXCursor declaration)
{
    Capture capture = {l->lambda, lower_variable(l, declaration)};
    VariableId copy = l->lambda ? (VariableId)map_get(&l->captures, &capture, sizeof capture).number : 0;
    return copy ? copy : capture.variable;
}

// libclang does not tell how a variable is captured.
static bool is_captured_by_value(const char *introducer, const char *name)
{
    Lexeme previous = lexeme_after(lexeme_before(introducer));
    if (lexeme_mark(previous) != '[')
        return false;
    bool by_default = lexeme_mark(lexeme_after(previous)) == '=';
    for (Lexeme at = lexeme_after(previous); at.kind != LEXEME_END && lexeme_mark(at) != ']';
         previous = at, at = lexeme_after(at))
        if (lexeme_is(at, name) && lexeme_among(previous, "[ , &"))
            return lexeme_mark(previous) != '&';
    return by_default;
}

static void capture(Lambda *lambda, CXCursor declaration)
{
    Lowering *l = lambda->l;
    Capture key = {lambda_key(l, lambda->cursor), lower_variable(l, declaration)};
    Variable variable = l->unit->variables.items[key.variable];
    if ((variable.flags & VARIABLE_GLOBAL) ||
        !map_add(l->arena, &lambda->own, &key.variable, sizeof key.variable))
        return;
    MapValue *slot = map_slot(l->arena, &l->captures, &key, sizeof key);
    VariableId outer = variable_in_sight(l, declaration);
    Node value = variable_use(l, lambda->node, outer);
    const Type *type = unit_type(l->unit, value.type);
    bool may_change = type->kind >= TYPE_BOOL && type->kind <= TYPE_POINTER && !type->is_const;
    if (!may_change ||
        !is_captured_by_value(spelled_text(l, lambda->cursor), cursor_spelling(l->arena, declaration))) {
        slot->number = outer;
        return;
    }
    // The function around it is lowered twice if it is a lambda too.
    if (!slot->number) {
        variable.type = value.type;
        vec_push(l->arena, &l->unit->variables, variable);
        slot->number = l->unit->variables.count - 1;
    }
    vec_push(l->arena, &lambda->declarations, declare(l, lambda->node, (VariableId)slot->number, value));
}

static bool is_variable(CXCursor cursor)
{
    return cursor.kind == CXCursor_VarDecl || cursor.kind == CXCursor_ParmDecl;
}

static void note_own(Lambda *lambda, CXCursor declaration)
{
    VariableId id = lower_variable(lambda->l, declaration);
    map_add(lambda->l->arena, &lambda->own, &id, sizeof id);
}

static enum CXChildVisitResult find_captures(CXCursor cursor, CXCursor parent, CXClientData data)
{
    Lambda *lambda = data;
    Lowering *l = lambda->l;
    if (is_variable(cursor))
        note_own(lambda, cursor);
    if (cursor.kind != CXCursor_DeclRefExpr && cursor.kind != CXCursor_VariableRef)
        return CXChildVisit_Recurse;
    CXCursor variable = clang_getCursorReferenced(cursor);
    if (!is_variable(variable))
        return CXChildVisit_Continue;
    if (!clang_equalLocations(clang_getCursorLocation(cursor), clang_getCursorLocation(variable))) {
        capture(lambda, variable);
    } else if (cursor.kind == CXCursor_VariableRef) { // an init-capture
        note_own(lambda, variable);
        if (cursor_same_expression(parent, lambda->cursor))
            vec_push(l->arena, &lambda->declarations,
                     declare(l, lambda->node, lower_variable(l, variable),
                             lower_variable_initialiser(l, variable)));
    }
    return CXChildVisit_Continue;
}

Node lower_lambda(Lowering *l, CXCursor cursor)
{
    Lambda lambda = {l, cursor, node_at(l, NODE_LAMBDA, cursor)};
    lambda.node.ref = lower_function(l, cursor);
    clang_visitChildren(cursor, find_captures, &lambda);
    if (!lambda.declarations.count)
        return lambda.node;
    Node block = block_like(l, lambda.node, &lambda.declarations);
    block.flags |= NODE_SCOPELESS;
    return with(l, as_binary(node_like(NODE_NONE, lambda.node, lambda.node.type), ","), block, lambda.node);
}
