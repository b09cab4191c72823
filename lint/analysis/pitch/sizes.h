// Comparing sizes, and telling a count of bytes from a count of elements.
#pragma once

#include "analysis/trace.h"

static inline const Sym *size_in(Argument argument)
{
    return argument.value.sym;
}

// For an argument that is absent, `otherwise`.
const Sym *size_or(Symbols *s, Argument argument, int64_t otherwise);

// Whether a > b for every value of the unknowns, given that an unknown dimension is at least 2.
bool exceeds(Symbols *s, const Sym *a, const Sym *b);

// a / b if that is a positive constant, else 0.
int64_t whole_ratio(Symbols *s, const Sym *a, const Sym *b);

bool has_factor(const Sym *sym, const Atom *atom);

// Whether every unknown of `sym` is also one of `dimensions`.
bool is_made_of(const Sym *sym, const Sym *dimensions);

// An atom of that kind that the value is computed from, however indirectly; or NULL.
const Atom *find_within(const Sym *sym, AtomKind kind);
bool is_computed_from(const Sym *sym, const Atom *atom);
bool guards_test(const Guard *guards, const Atom *atom);

// Whether the program has established an equality that could make the two the same.
bool may_be_equated(Symbols *s, const Guard *guards, const Sym *a, const Sym *b);

// The size that a product such as `n * sizeof(T)` was multiplied by, or 0.
int64_t sizeof_factor(Symbols *s, Argument argument);

// Whether nothing in the way that the value was computed turns elements of that size into bytes.
bool is_unscaled(Argument argument, int64_t element_size);

bool contains_division(const Node *node);

// Whether the expression `part` is written somewhere within `whole`.
bool is_written_within(Site whole, Site part);
