// Conveniences over libclang's cursors.
#pragma once

#include "support/text.h"

#include <clang-c/Index.h>

typedef VEC(CXCursor) Cursors;

// Copies the string into the arena and disposes of it.
const char *take_string(Arena *arena, CXString string);
const char *cursor_spelling(Arena *arena, CXCursor cursor);

// With its classes and named namespaces, but not the inline ones.
const char *cursor_qualified_name(Arena *arena, CXCursor cursor);

Cursors cursor_children(Arena *arena, CXCursor cursor);

// The children that are expressions.
Cursors cursor_operands(Arena *arena, CXCursor cursor);

// The declarations that an unresolved name may mean; none for another cursor.
Cursors cursor_overloads(Arena *arena, CXCursor name);

Cursors cursors_from(Cursors cursors, size_t first);

// The first child of that kind, or the null cursor.
CXCursor cursor_child_of_kind(CXCursor cursor, enum CXCursorKind kind);
bool cursor_has_child(CXCursor cursor, enum CXCursorKind kind);

// A template's parameter in an instance, whose operand is the argument; or else a dependent name.
bool cursor_is_template_argument(CXCursor cursor);

// Looks through parentheses, implicit conversions and templates' parameters.
CXCursor cursor_unwrapped(Arena *arena, CXCursor cursor);

bool cursor_begins_with(CXCursor outer, CXCursor inner);

// Whether `inner` is all that is written of `outer`.
bool cursor_only_wraps(CXCursor outer, CXCursor inner);

// Unlike clang_equalCursors, this does not depend on the way by which each was reached.
bool cursor_same_expression(CXCursor a, CXCursor b);

bool cursor_is_function(CXCursor cursor);
bool cursor_runs_on_device(CXCursor function);
bool cursor_is_record(CXCursor cursor);
bool cursor_is_library(CXCursor cursor);

bool file_is_library(CXTranslationUnit unit, CXFile file);
