// Chooses what to lower, and works through the queue of bodies.
#include "frontend/lower/lowering.h"

static bool is_entry_point(Lowering *l, CXCursor function)
{
    CXFile file;
    clang_getExpansionLocation(clang_getCursorLocation(function), &file, NULL, NULL, NULL);
    if (file && map_get(&l->files, (const void *)&file, sizeof file).number == UNIT_MAIN_FILE)
        return true;
    if (cursor_has_child(function, CXCursor_CUDAGlobalAttr))
        return true;
    return function.kind != CXCursor_FunctionTemplate && !clang_Cursor_isFunctionInlined(function) &&
           clang_getCursorLinkage(function) == CXLinkage_External;
}

static enum CXChildVisitResult find_entry_points(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    Lowering *l = data;
    if (cursor.kind == CXCursor_MacroDefinition && !cursor_is_library(cursor) &&
        text_equal(cursor_spelling(l->arena, cursor), "CUDA_API_PER_THREAD_DEFAULT_STREAM"))
        l->unit->flags |= UNIT_PER_THREAD_STREAM;
    if (!clang_isDeclaration(cursor.kind) || clang_Location_isInSystemHeader(clang_getCursorLocation(cursor)))
        return CXChildVisit_Continue;
    if (cursor_is_function(cursor)) {
        if (clang_isCursorDefinition(cursor) && is_entry_point(l, cursor))
            lower_function(l, cursor);
        else if (clang_isCursorDefinition(cursor))
            vec_push(l->arena, &l->other_functions, node_at(l, NODE_NONE, cursor).span);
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
    l->declaration = queued.declaration;
    l->lambda = lambda_key(l, definition);
    l->on_device = definition.kind == CXCursor_LambdaExpr || cursor_runs_on_device(definition);
    l->this_type =
        pointer_to(l, lower_type(l, clang_getCursorType(clang_getCursorSemanticParent(definition))));
    note_host_branch(l, queued);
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

static void add_included_file(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData data)
{
    (void)stack;
    (void)depth;
    Lowering *l = data;
    if (!text_starts_with(take_string(l->arena, clang_getFileName(file)), VIRTUAL_ROOT))
        add_file(l, file, file_is_library(l->translation_unit, file));
}

static void add_inputs(Lowering *l, const Parser *parser)
{
    add_file(l, clang_getFile(l->translation_unit, parser->path), false);
    clang_getInclusions(l->translation_unit, add_included_file, l);
    vec_each (include, &parser->includes.lookups)
        vec_push(l->arena, &l->unit->lookups,
                 (Lookup){intern(l, include->name), intern(l, include->directory),
                          include->found ? intern(l, include->found) : 0, include->is_quoted,
                          include->searched_project});
}

Unit *lower_unit(const Parser *parser, const Parse *parse)
{
    Arena *arena = parser->arena;
    Lowering l = {.arena = arena,
                  .translation_unit = parse->translation_unit,
                  .sources = parser->includes.sources,
                  .unit = unit_new(arena)};
    add_inputs(&l, parser);
    if (parse->reading.script)
        vec_push(arena, &l.unit->files, (File){intern(&l, parse->reading.script), true});
    guessed_begin(&l, parse);
    losses_begin(&l, parser, parse);
    clang_visitChildren(clang_getTranslationUnitCursor(parse->translation_unit), find_entry_points, &l);
    for (size_t i = 0; i < l.queue.count; i++)
        lower_body(&l, l.queue.items[i]);
    losses_report(&l, parser, parse);
    return l.unit;
}
