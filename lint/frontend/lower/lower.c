// Chooses what to lower, and works through the queue of bodies.
#include "frontend/lower/lowering.h"

#include "frontend/build_script.h"
#include "support/files.h"

enum {
    MOST_NODES_OF_INSTANCES = 120000, // of one kernel with all that they call; more than an analysis follows
};

static bool is_in_main_file(Lowering *l, CXCursor cursor)
{
    CXFile file;
    clang_getExpansionLocation(clang_getCursorLocation(cursor), &file, NULL, NULL, NULL);
    return text_of_file(l->texts, file) == l->file_texts.items[UNIT_MAIN_FILE];
}

static bool is_entry_point(Lowering *l, CXCursor function)
{
    if (is_in_main_file(l, function) || cursor_has_child(function, CXCursor_CUDAGlobalAttr))
        return true;
    return function.kind != CXCursor_FunctionTemplate && !clang_Cursor_isFunctionInlined(function) &&
           clang_getCursorLinkage(function) == CXLinkage_External &&
           clang_Cursor_isNull(clang_getSpecializedCursorTemplate(function));
}

// As `template void run<64>();` makes one. Libclang does not tell those from the instances that a call makes.
static bool may_be_explicit_instance(CXCursor function)
{
    return function.kind != CXCursor_FunctionTemplate && !clang_Cursor_isFunctionInlined(function) &&
           clang_getCursorLinkage(function) == CXLinkage_External && !cursor_runs_on_device(function) &&
           !clang_Cursor_isNull(clang_getSpecializedCursorTemplate(function));
}

// A header's constant matters only where it is used.
static bool is_root_variable(Lowering *l, CXCursor variable)
{
    return is_in_main_file(l, variable) ||
           !clang_isConstQualifiedType(clang_getCanonicalType(clang_getCursorType(variable)));
}

static enum CXChildVisitResult find_entry_points(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    Lowering *l = data;
    if (cursor.kind == CXCursor_TypeAliasDecl &&
        text_equal(cursor_spelling(l->arena, cursor), OPENING_ANCHOR "_name")) {
        CXCursor anchor = clang_getTypeDeclaration(clang_getCanonicalType(clang_getCursorType(cursor)));
        CXCursor opening = clang_getCursorLexicalParent(anchor);
        if (opening.kind != CXCursor_TranslationUnit) // as it is after a header's stray brace
            clang_visitChildren(opening, find_entry_points, l);
    }
    if (!clang_isDeclaration(cursor.kind) || clang_Location_isInSystemHeader(clang_getCursorLocation(cursor)))
        return CXChildVisit_Continue;
    if (cursor_is_function(cursor)) {
        // Asking whether it is a definition loads a precompiled body, and so comes last.
        if (is_entry_point(l, cursor) && clang_isCursorDefinition(cursor))
            lower_function(l, cursor);
        else if (holds_error(l, cursor) && clang_isCursorDefinition(cursor))
            vec_push(l->arena, &l->other_functions, node_at(l, NODE_NONE, cursor).span);
        if (may_be_explicit_instance(cursor))
            vec_push(l->arena, &l->host_instances, cursor);
        return CXChildVisit_Continue;
    }
    if (cursor.kind == CXCursor_VarDecl) {
        if (is_root_variable(l, cursor))
            lower_variable(l, cursor);
        return CXChildVisit_Continue;
    }
    bool is_needless = cursor_is_record(cursor) && !is_in_main_file(l, cursor) && !holds_error(l, cursor);
    return is_needless ? CXChildVisit_Continue : CXChildVisit_Recurse;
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
    losses_enter(l, queued);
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

static bool is_kernel(const Lowering *l, QueuedBody queued)
{
    return l->unit->functions.items[queued.id].flags & FUNCTION_KERNEL;
}

// `spent` counts nodes by the place where a kernel is written.
static void lower_kernel(Lowering *l, QueuedBody kernel, Map *spent)
{
    size_t *nodes = &map_slot(l->arena, spent, &kernel.span, sizeof kernel.span)->number;
    if (*nodes > MOST_NODES_OF_INSTANCES) {
        Function *function = &l->unit->functions.items[kernel.id];
        function->flags |= FUNCTION_SURPLUS;
        function->body = place(l, (Node){.kind = NODE_LOST, .span = kernel.span});
        return;
    }
    size_t first_node = l->unit->nodes.count;
    size_t first_callee = l->queue.count;
    lower_body(l, kernel);
    for (size_t i = first_callee; i < l->queue.count; i++)
        if (!is_kernel(l, l->queue.items[i]))
            lower_body(l, l->queue.items[i]);
    *nodes += l->unit->nodes.count - first_node;
}

static void lower_queue(Lowering *l, size_t first)
{
    Map spent = {0};
    for (size_t i = first; i < l->queue.count; i++) {
        QueuedBody queued = l->queue.items[i];
        if (is_kernel(l, queued))
            lower_kernel(l, queued, &spent);
        else if (!l->unit->functions.items[queued.id].body)
            lower_body(l, queued);
    }
}

// Whether there is an instance of a kernel that no lowered code names.
static bool has_orphan_kernel(Lowering *l)
{
    const Unit *unit = l->unit;
    bool *is_named = arena_array(l->arena, bool, unit->functions.count);
    vec_each (node, &unit->nodes)
        if (node_names_function(node))
            is_named[node->ref] = true;
    for (size_t id = 0; id < unit->functions.count; id++)
        if (!is_named[id] && (unit->functions.items[id].flags & FUNCTION_KERNEL) &&
            unit->functions.items[id].arguments.count)
            return true;
    return false;
}

// A file that only instantiates a header's launcher has its launches there.
static void lower_launchers(Lowering *l)
{
    size_t first = l->queue.count;
    if (!l->host_instances.count || !has_orphan_kernel(l))
        return;
    vec_each (instance, &l->host_instances)
        if (clang_isCursorDefinition(*instance))
            lower_function(l, *instance);
    lower_queue(l, first);
}

// nvcc includes the runtime's header ahead of a source, so there a #define comes too late.
static bool has_per_thread_stream(const Parser *parser)
{
    static const char macro[] = "CUDA_API_PER_THREAD_DEFAULT_STREAM";
    if (mentions_word(buffer_text(&parser->includes.flags->macros),
                      text_format(parser->arena, "define %s", macro)))
        return true;
    if (is_cuda_file(parser->path))
        return false;
    vec_each (file, &parser->includes.files)
        vec_each (directive, &file->directives)
            if (text_equal(directive->name, "define") && text_starts_with(directive->rest, macro))
                return true;
    return false;
}

static void add_inputs(Lowering *l, const Parser *parser, const Parse *parse)
{
    vec_push(l->arena, &l->file_texts, text_at(l->texts, ""));
    add_file(l, parser->path, false);
    // It is on no disk, and holds no code.
    map_slot_text(l->arena, &l->file_paths, parser->opening.path)->number =
        add_file(l, VIRTUAL_ROOT "/opening", true);
    vec_each (file, &parse->files)
        if (!text_starts_with(file->path, VIRTUAL_ROOT))
            add_file(l, file->path, file->is_library);
    vec_each (path, &parser->includes.consulted)
        add_file(l, *path, true);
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
                  .texts = parse->texts,
                  .guesses = parse->reading.guesses,
                  .sources = parser->includes.sources,
                  .unit = unit_new(arena)};
    l.unit->flags = has_per_thread_stream(parser) ? UNIT_PER_THREAD_STREAM : 0;
    add_inputs(&l, parser, parse);
    losses_begin(&l, parser, parse);
    clang_visitChildren(clang_getTranslationUnitCursor(parse->translation_unit), find_entry_points, &l);
    lower_queue(&l, 0);
    lower_launchers(&l);
    losses_report(&l, parser, parse);
    return l.unit;
}
