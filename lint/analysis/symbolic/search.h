// Searching the atoms that a value is computed from.
#pragma once

#include "analysis/symbolic/sym.h"

typedef enum {
    SEARCH_FOUND,
    SEARCH_SKIP,
    SEARCH_OPERANDS,
} SearchStep;

// Shows `visit` each atom that the value is computed from, once, until it finds one.
typedef SearchStep AtomVisitor(const Atom *atom, void *context);
bool search_atoms(const Sym *sym, AtomVisitor *visit, void *context);

bool is_made_from(const Sym *value, const Atom *atom);
