// Where the walk was when something happened: a node, the calls that led to it, and the
// conditions that hold there.
#pragma once

#include "analysis/symbolic/sym.h"
#include "ir/unit.h"

typedef struct Activation Activation;

typedef struct {
    Site site;
    const Node *statement; // the one that contains the node
    const Activation *activation;
} Place;

static inline const Type *site_type(Site site)
{
    return unit_type(site.unit, site.node->type);
}

// Arrays count, since they decay.
static inline bool type_is_pointer(const Type *type)
{
    return type->kind == TYPE_POINTER || type->kind == TYPE_ARRAY;
}

// The bytes that `+ 1` moves the expression by; 0 when that is unknown, or it is no pointer.
int64_t pointee_size(Site pointer);

// The type that the expression points to, looking through casts to `void *` and to bytes.
const Type *pointee_type(Site pointer);

// The type that `*output` points to, looking through the usual cast to `void **`.
const Type *allocated_type(Site output);

// Whether `part` is the node or lies within it.
bool node_holds(const Node *node, const Node *part);
const Node *without_casts(const Node *node);
bool contains_kind(const Node *node, NodeKind kind);
bool is_same_expression(const Node *a, const Node *b); // of one unit, casts aside

// One call of one function.
struct Activation {
    Callee callee;
    Place call; // its activation is NULL for the function that the walk began with
    int depth;
    bool has_returned; // on some path; final once the walk is over
};

// The place in `outer` that led to `place`, which must lie within that activation.
Place place_in(Place place, const Activation *outer);
const Activation *common_activation(const Activation *a, const Activation *b);

// The outermost call on the way to `place` that passes one pointer variable twice; it has no node if none
// does.
Place call_passing_twice(Place place);

// Where `place` shows in the innermost function that also holds `other`. This is where a user
// sees two things side by side: at the use of a stopwatch class, not inside it.
Place place_beside(Place place, Place other);

typedef enum {
    GUARD_BRANCH,       // inside an `if`, `switch` or `?:`
    GUARD_LOOP,         // inside a loop with this condition
    GUARD_AFTER_JUMP,   // the other paths left by `break`, `continue` or `goto`
    GUARD_AFTER_RETURN, // the other paths returned
    GUARD_AFTER_EXIT,   // the other paths ended the program, as a failed assertion does
} GuardKind;

// A condition that holds; `outer` leads to the others. A conjunction is one guard per part.
typedef struct Guard {
    const Sym *condition;
    GuardKind kind;
    Place place;
    const struct Guard *outer;
    int depth;
    uint64_t topics; // the condition's; see Atom
    // What guards_condition last gave, since each of a function's returns asks for one guard more.
    const struct Guard *conjoined_up_to;
    const Sym *conjunction;
} Guard;

const Guard *guard_push(Symbols *s, const Guard *outer, const Sym *condition, GuardKind kind, Place place);
const Guard *guards_common(const Guard *a, const Guard *b);

// The conjunction of the guards from `inner` up to but without `outer`.
const Sym *guards_condition(Symbols *s, const Guard *inner, const Guard *outer);
bool guards_imply(Symbols *s, const Guard *guards, const Sym *condition);

// Picks the side of a SELECT that the guards decide on.
const Sym *guards_refine(Symbols *s, const Guard *guards, const Sym *sym);

// False when no run of the program can pass both places.
bool guards_compatible(Symbols *s, const Guard *a, const Guard *b);

// A condition that holds on path `a` and not on path `b`.
const Sym *guards_telling_apart(Symbols *s, const Guard *a, const Guard *b);

// Whether a statement put before the place's could use the variable of its unit.
bool variable_is_visible(Place place, VariableId variable);
