#include "frontend/cursor.h"

typedef struct {
    Arena *arena;
    Cursors cursors;
    bool expressions_only;
} Collector;

typedef struct {
    enum CXCursorKind kind;
    CXCursor found;
} Search;

const char *take_string(Arena *arena, CXString string)
{
    const char *text = clang_getCString(string);
    const char *copy = text_copy(arena, text ? text : "");
    clang_disposeString(string);
    return copy;
}

const char *cursor_spelling(Arena *arena, CXCursor cursor)
{
    return take_string(arena, clang_getCursorSpelling(cursor));
}

const char *cursor_qualified_name(Arena *arena, CXCursor cursor)
{
    const char *name = cursor_spelling(arena, cursor);
    // A template's constructor is spelled with the template's parameters.
    if (!text_starts_with(name, "operator"))
        name = text_slice(arena, name, strcspn(name, "<"));
    for (CXCursor scope = clang_getCursorSemanticParent(cursor); clang_isDeclaration(scope.kind);
         scope = clang_getCursorSemanticParent(scope)) {
        bool named_namespace = scope.kind == CXCursor_Namespace && !clang_Cursor_isInlineNamespace(scope);
        if ((named_namespace || cursor_is_record(scope)) && !clang_Cursor_isAnonymous(scope))
            name = text_format(arena, "%s::%s", cursor_spelling(arena, scope), name);
    }
    return name;
}

static enum CXChildVisitResult collect(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    Collector *collector = data;
    if (!collector->expressions_only || clang_isExpression(cursor.kind))
        vec_push(collector->arena, &collector->cursors, cursor);
    return CXChildVisit_Continue;
}

// These lists are most of what lowering allocates, so a short one gets no room to spare.
static Cursors collect_children(Arena *arena, CXCursor cursor, bool expressions_only)
{
    CXCursor few[16];
    Collector collector = {arena, {few, .capacity = COUNT_OF(few)}, expressions_only};
    clang_visitChildren(cursor, collect, &collector);
    size_t count = collector.cursors.count;
    if (count > COUNT_OF(few))
        return collector.cursors;
    return (Cursors){count ? arena_copy(arena, few, count * sizeof *few) : NULL, count, count};
}

Cursors cursor_children(Arena *arena, CXCursor cursor)
{
    return collect_children(arena, cursor, false);
}

Cursors cursor_operands(Arena *arena, CXCursor cursor)
{
    return collect_children(arena, cursor, true);
}

Cursors cursors_from(Cursors cursors, size_t first)
{
    return first < cursors.count ? (Cursors){cursors.items + first, cursors.count - first, 0} : (Cursors){0};
}

static enum CXChildVisitResult find_kind(CXCursor cursor, CXCursor parent, CXClientData data)
{
    Search *search = data;
    // Attributes come first but for a template's parameters, and to go on would load a precompiled body.
    if (clang_isAttribute(search->kind) && !clang_isAttribute(cursor.kind) &&
        !(parent.kind == CXCursor_FunctionTemplate && clang_isDeclaration(cursor.kind) &&
          cursor.kind != CXCursor_ParmDecl))
        return CXChildVisit_Break;
    if (cursor.kind != search->kind)
        return CXChildVisit_Continue;
    search->found = cursor;
    return CXChildVisit_Break;
}

CXCursor cursor_child_of_kind(CXCursor cursor, enum CXCursorKind kind)
{
    Search search = {kind, clang_getNullCursor()};
    clang_visitChildren(cursor, find_kind, &search);
    return search.found;
}

bool cursor_has_child(CXCursor cursor, enum CXCursorKind kind)
{
    return !clang_Cursor_isNull(cursor_child_of_kind(cursor, kind));
}

Cursors cursor_overloads(Arena *arena, CXCursor name)
{
    Cursors overloads = {0};
    unsigned count = name.kind == CXCursor_OverloadedDeclRef ? clang_getNumOverloadedDecls(name) : 0;
    for (unsigned i = 0; i < count; i++)
        vec_push(arena, &overloads, clang_getOverloadedDecl(name, i));
    return overloads;
}

bool cursor_begins_with(CXCursor outer, CXCursor inner)
{
    return clang_equalLocations(clang_getRangeStart(clang_getCursorExtent(outer)),
                                clang_getRangeStart(clang_getCursorExtent(inner)));
}

bool cursor_only_wraps(CXCursor outer, CXCursor inner)
{
    return clang_equalRanges(clang_getCursorExtent(outer), clang_getCursorExtent(inner));
}

bool cursor_is_template_argument(CXCursor cursor)
{
    return cursor.kind == CXCursor_DeclRefExpr && clang_isInvalid(clang_getCursorReferenced(cursor).kind);
}

CXCursor cursor_unwrapped(Arena *arena, CXCursor cursor)
{
    while (cursor.kind == CXCursor_UnexposedExpr || cursor.kind == CXCursor_ParenExpr ||
           cursor_is_template_argument(cursor)) {
        Cursors operands = cursor_operands(arena, cursor);
        if (operands.count != 1 ||
            (cursor.kind == CXCursor_UnexposedExpr && !cursor_only_wraps(cursor, operands.items[0])))
            break;
        cursor = operands.items[0];
    }
    return cursor;
}

bool cursor_same_expression(CXCursor a, CXCursor b)
{
    return clang_hashCursor(a) == clang_hashCursor(b) && cursor_only_wraps(a, b);
}

bool cursor_is_function(CXCursor cursor)
{
    switch (cursor.kind) {
    case CXCursor_FunctionDecl:
    case CXCursor_CXXMethod:
    case CXCursor_Constructor:
    case CXCursor_Destructor:
    case CXCursor_ConversionFunction:
    case CXCursor_FunctionTemplate:
        return true;
    default:
        return false;
    }
}

bool cursor_runs_on_device(CXCursor function)
{
    return cursor_has_child(function, CXCursor_CUDAGlobalAttr) ||
           cursor_has_child(function, CXCursor_CUDADeviceAttr);
}

bool cursor_is_record(CXCursor cursor)
{
    switch (cursor.kind) {
    case CXCursor_StructDecl:
    case CXCursor_ClassDecl:
    case CXCursor_UnionDecl:
    case CXCursor_ClassTemplate:
    case CXCursor_ClassTemplatePartialSpecialization:
        return true;
    default:
        return false;
    }
}

bool cursor_is_library(CXCursor cursor)
{
    CXSourceLocation location = clang_getCursorLocation(cursor);
    CXFile file;
    clang_getExpansionLocation(location, &file, NULL, NULL, NULL);
    return !file || clang_Location_isInSystemHeader(location);
}

bool file_is_library(CXTranslationUnit unit, CXFile file)
{
    return clang_Location_isInSystemHeader(clang_getLocationForOffset(unit, file, 0));
}
