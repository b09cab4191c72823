// sizeof. libclang tells the type of an operand that is an expression, but of a written type only
// the names in it, so the rest is read from its spelling.
#include "frontend/lower/lowering.h"

#include "source/scanner.h"

static TypeId fundamental_type(Lowering *l, const char *name, int64_t size)
{
    MapValue *slot = map_slot_text(l->arena, &l->spelled_types, name);
    if (!slot->number) {
        TypeKind kind = strstr(name, "float") || strstr(name, "double") ? TYPE_REAL : TYPE_INTEGER;
        slot->number = l->unit->types.count;
        vec_push(l->arena, &l->unit->types,
                 (Type){.kind = text_equal(name, "bool") ? TYPE_BOOL : kind,
                        .is_unsigned = strstr(name, "unsigned"),
                        .name = intern(l, name),
                        .size = size});
    }
    return (TypeId)slot->number;
}

static TypeId written_type(Lowering *l, CXCursor cursor, CXCursor last_name, int64_t size)
{
    Lexeme at = lexeme_after(lexeme_before(spelled_text(l, cursor)));
    if (!lexeme_is(at, "sizeof"))
        return 0;
    Buffer words = {0};
    size_t stars = 0;
    for (at = lexeme_after(lexeme_after(at)); lexeme_mark(at) != ')'; at = lexeme_after(at)) {
        if (at.kind != LEXEME_WORD && !lexeme_among(at, "* :"))
            return 0;
        stars += lexeme_mark(at) == '*';
        if (lexeme_among(at, "bool char short int long signed unsigned float double"))
            buffer_format(l->arena, &words, "%s%.*s", words.count ? " " : "", (int)at.length, at.text);
    }
    TypeId type = last_name.kind == CXCursor_TypeRef ? lower_type(l, clang_getCursorType(last_name)) : 0;
    if (!stars && words.count)
        return fundamental_type(l, words.items, size);
    for (; stars; stars--)
        type = pointer_to(l, type);
    return unit_type(l->unit, type)->size == size ? type : 0;
}

Node lower_sizeof(Lowering *l, CXCursor cursor)
{
    Node node = lower_constant(l, cursor);
    node.kind = NODE_SIZEOF;
    node.value = trusted_size(l, node.value);
    Cursors children = cursor_children(l->arena, cursor);
    CXCursor last = children.count ? vec_last(&children) : clang_getNullCursor();
    TypeId type = clang_isExpression(last.kind) ? lower_type(l, clang_getCursorType(last)) : 0;
    // The expression may also be an array's bound, or the operand of alignof.
    node.ref = type && unit_type(l->unit, type)->size == node.value
                   ? type
                   : written_type(l, cursor, last, node.value);
    return node;
}
