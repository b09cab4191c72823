// Chooses what to lower, and works through the queue of bodies.
#include "frontend/lower/lowering.h"

static bool is_entry_point(CXCursor function)
{
    if (clang_Location_isFromMainFile(clang_getCursorLocation(function)) ||
        cursor_has_child(function, CXCursor_CUDAGlobalAttr))
        return true;
    CXFile file;
    clang_getExpansionLocation(clang_getCursorLocation(function), &file, NULL, NULL, NULL);
    CXTranslationUnit unit = clang_Cursor_getTranslationUnit(function);
    if (clang_Location_isFromMainFile(clang_getLocationForOffset(unit, file, 0)))
        return true; // defined by a macro
    return function.kind != CXCursor_FunctionTemplate && !clang_Cursor_isFunctionInlined(function) &&
           clang_getCursorLinkage(function) == CXLinkage_External;
}

static enum CXChildVisitResult find_entry_points(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    Lowering *l = data;
    if (!clang_isDeclaration(cursor.kind) || clang_Location_isInSystemHeader(clang_getCursorLocation(cursor)))
        return CXChildVisit_Continue;
    if (cursor_is_function(cursor)) {
        if (clang_isCursorDefinition(cursor) && is_entry_point(cursor))
            lower_function(l, cursor);
        return CXChildVisit_Continue;
    }
    if (cursor.kind == CXCursor_VarDecl) {
        lower_variable(l, cursor);
        return CXChildVisit_Continue;
    }
    return CXChildVisit_Recurse;
}

static void lower_body(Lowering *l, QueuedBody queued)
{
    CXCursor definition = queued.definition;
    l->function = queued.id;
    l->this_type =
        pointer_to(l, lower_type(l, clang_getCursorType(clang_getCursorSemanticParent(definition))));
    Nodes statements = {0};
    if (definition.kind == CXCursor_Constructor ||
        clang_getTemplateCursorKind(definition) == CXCursor_Constructor)
        lower_member_initialisers(l, definition, &statements);
    CXCursor body = cursor_child_of_kind(definition, CXCursor_CompoundStmt);
    Node node = lower_statement(
        l, clang_Cursor_isNull(body) ? cursor_child_of_kind(definition, CXCursor_CXXTryStmt) : body);
    if (statements.count) {
        vec_push(l->arena, &statements, node);
        node = block_like(l, node, &statements);
    }
    NodeId placed = place(l, node);
    l->unit->functions.items[queued.id].body = placed;
}

static void collect_errors(Lowering *l)
{
    for (unsigned i = 0, count = clang_getNumDiagnostics(l->translation_unit); i < count; i++) {
        CXDiagnostic diagnostic = clang_getDiagnostic(l->translation_unit, i);
        if (clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error) {
            Span span = span_at(l, clang_getDiagnosticLocation(diagnostic));
            const char *cause = take_string(l->arena, clang_getDiagnosticSpelling(diagnostic));
            const char *cure = text_ends_with(cause, "file not found") ? "-I DIR" : "";
            vec_push(l->arena, &l->errors, span);
            vec_push(l->arena, &l->unit->problems, (Problem){span, intern(l, cause), intern(l, cure)});
        }
        clang_disposeDiagnostic(diagnostic);
    }
}

Unit *lower_unit(Arena *arena, const Parse *parse)
{
    Lowering l = {.arena = arena, .translation_unit = parse->translation_unit, .unit = unit_new(arena)};
    add_file(&l, clang_getFile(parse->translation_unit, parse->path), false);
    collect_errors(&l);
    clang_visitChildren(clang_getTranslationUnitCursor(parse->translation_unit), find_entry_points, &l);
    for (size_t i = 0; i < l.queue.count; i++)
        lower_body(&l, l.queue.items[i]);
    return l.unit;
}
