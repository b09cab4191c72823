// asm statements. libclang shows only their operands before version 21, so their strings are read
// from clang's print of the function, in which macros are expanded and literals joined.
#include "frontend/lower/lowering.h"

#include "source/scanner.h"

typedef struct {
    Arena *arena;
    Cursors statements;
} Search;

static enum CXChildVisitResult find_statements(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    Search *search = data;
    if (cursor.kind == CXCursor_GCCAsmStmt)
        vec_push(search->arena, &search->statements, cursor);
    return CXChildVisit_Recurse;
}

static const char *literal_text(Arena *arena, Lexeme literal)
{
    static const char escapes[] = "ntr";
    Buffer text = {0};
    for (size_t i = 1; i + 1 < literal.length; i++) {
        char c = literal.text[i];
        if (c == '\\') {
            const char *escape = strchr(escapes, literal.text[++i]);
            c = *(escape ? &"\n\t\r"[escape - escapes] : &literal.text[i]);
        }
        buffer_append(arena, &text, &c, 1);
    }
    return buffer_text(&text);
}

// `at` is the keyword.
static AsmText read_statement(Lowering *l, Lexeme at)
{
    AsmText assembly = {0};
    Buffer constraints = {0};
    int depth = 0;
    int section = 0;
    for (; at.kind != LEXEME_END && !(depth == 1 && lexeme_mark(at) == ')'); at = lexeme_after(at)) {
        depth += (lexeme_mark(at) == '(') - (lexeme_mark(at) == ')');
        assembly.is_volatile |= !depth && lexeme_is(at, "volatile");
        section += depth == 1 && lexeme_mark(at) == ':';
        if (depth != 1 || at.kind != LEXEME_LITERAL)
            continue;
        const char *text = literal_text(l->arena, at);
        if (!section)
            assembly.code = intern(l, text);
        else if (section <= 2)
            buffer_format(l->arena, &constraints, "%s%s", constraints.count ? " " : "", text);
        else
            assembly.clobbers_memory |= text_equal(text, "memory");
    }
    assembly.constraints = intern(l, buffer_text(&constraints));
    return assembly;
}

static MapValue *slot_of(Lowering *l, CXCursor statement)
{
    return map_slot(l->arena, &l->assemblies, (const void *)&statement.data[1], sizeof statement.data[1]);
}

// Reads all the statements of a declaration, which are printed in the order in which they are visited.
static void read_statements(Lowering *l, CXCursor declaration)
{
    Search search = {l->arena};
    clang_visitChildren(declaration, find_statements, &search);
    VEC(Lexeme) keywords = {0};
    const char *text = take_string(l->arena, clang_getCursorPrettyPrinted(declaration, NULL));
    for (Lexeme at = lexeme_after(lexeme_before(text)); at.kind != LEXEME_END; at = lexeme_after(at))
        if (lexeme_is(at, "asm"))
            vec_push(l->arena, &keywords, at);
    for (size_t i = 0; i < search.statements.count; i++) {
        bool is_paired = keywords.count == search.statements.count;
        AsmText assembly = is_paired ? read_statement(l, keywords.items[i]) : (AsmText){0};
        slot_of(l, search.statements.items[i])->number = l->unit->assemblies.count;
        vec_push(l->arena, &l->unit->assemblies, assembly);
    }
}

// In a macro, the statement is read from the macro's body, to the end of its line or lines.
static const char *spelled_statement(Lowering *l, CXCursor cursor)
{
    Lexeme first = lexeme_after(lexeme_before(spelled_text(l, cursor)));
    Lexeme at = lexeme_after(first);
    while (at.kind != LEXEME_END && !at.starts_line && lexeme_mark(at) != ';')
        at = lexeme_after(at);
    return lexeme_among(first, "asm __asm __asm__")
               ? text_slice(l->arena, first.text, (size_t)(at.text - first.text))
               : "";
}

Node lower_assembly(Lowering *l, CXCursor cursor)
{
    Node node = node_at(l, NODE_ASSEMBLY, cursor);
    node.ref = intern(l, node.flags & NODE_IN_MACRO ? spelled_statement(l, cursor) : span_text(l, node.span));
    if (!slot_of(l, cursor)->number && clang_isDeclaration(l->declaration.kind))
        read_statements(l, l->declaration);
    node.value = (int64_t)slot_of(l, cursor)->number;
    return lower_operands(l, node, cursor);
}
