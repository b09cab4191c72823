// Symbolic integers: sums of products of atoms with constant coefficients. They are interned,
// so equal values are the same pointer, and `w * sizeof(float)`, `4 * w` and `w << 2` are one.
//
// Sizes, indices, conditions and addresses are all of this type. A condition is 0 or 1. An
// address is one base atom, ADDRESS or FIELD, plus an offset in bytes.
#pragma once

#include "support/map.h"
#include "support/text.h"

typedef struct Sym Sym;

// With the meaning of the operands a, b and c.
typedef enum {
    ATOM_OPAQUE,    // an unknown, equal only to itself, computed from its operands if it has any
    ATOM_NAME,      // a field's name or a string
    ATOM_ENTITY,    // stands for `entity`; `number` is its EntityKind
    ATOM_ADDRESS,   // of the Object in `entity`
    ATOM_FIELD,     // the address of field b of the record at address a
    ATOM_PART,      // the field or element b of the unknown aggregate a
    ATOM_LOAD,      // what a kernel read at address a
    ATOM_PITCH,     // the pitch of rows of a bytes, in units of PITCH_ALIGNMENT
    ATOM_INDEX,     // threadIdx or blockIdx, below a; `number` is its Varies bit
    ATOM_LOOP,      // a variable of the Loop in `entity`: first a, then b, while c
    ATOM_DIVIDE,    // a / b, rounded down
    ATOM_REMAINDER, // a % b
    ATOM_RATIO,     // a / b in floating point
    ATOM_MINIMUM,
    ATOM_MAXIMUM,
    ATOM_OPERATION, // a op b for the Operator in `number`, where nothing simpler is known
    ATOM_POSITIVE,  // a > 0
    ATOM_ZERO,      // a == 0
    ATOM_NONZERO,   // a != 0
    ATOM_AND,
    ATOM_OR,
    ATOM_SELECT, // a ? b : c
} AtomKind;

typedef enum {
    ENTITY_CLOSURE,
    ENTITY_CLASS,
    ENTITY_WORK,
} EntityKind;

// What a value may differ with.
typedef enum {
    VARIES_THREAD_X = 1 << 0,
    VARIES_THREAD_Y = 1 << 1,
    VARIES_THREAD_Z = 1 << 2,
    VARIES_BLOCK_X = 1 << 3,
    VARIES_BLOCK_Y = 1 << 4,
    VARIES_BLOCK_Z = 1 << 5,
    VARIES_UNKNOWN = 1 << 6, // it came from code that may read any index
    VARIES_LOOP = 1 << 7,
    VARIES_THREAD = VARIES_THREAD_X | VARIES_THREAD_Y | VARIES_THREAD_Z,
    VARIES_BLOCK = VARIES_BLOCK_X | VARIES_BLOCK_Y | VARIES_BLOCK_Z,
    VARIES_GRID = VARIES_THREAD | VARIES_BLOCK | VARIES_UNKNOWN,
} Varies;

enum {
    // Every pitch is a multiple of this, which makes `pitch / sizeof(float)` exact.
    PITCH_ALIGNMENT = 512,
    MAX_FACTORS = 6,
    MAX_TERMS = 24,
};

// Inclusive. INT64_MIN and INT64_MAX mean unbounded.
typedef struct {
    int64_t low;
    int64_t high;
} Range;

#define ANY_RANGE ((Range){INT64_MIN, INT64_MAX})

typedef struct Atom {
    // What identifies an interned atom comes first.
    const Sym *a;
    const Sym *b;
    const Sym *c;
    const void *entity;
    int64_t number;
    AtomKind kind;

    uint32_t id;
    unsigned varies;   // in a kernel, final only once the kernel has been walked
    bool is_of_kernel; // a kernel's walk made it or an operand; what the host computed can be far larger
    Range range;
    uint64_t topics;  // a condition's: a bit for each value compared. With none in common, nothing follows.
    const char *name; // for messages; may be NULL
    const Sym *sym;   // this atom alone
    const Sym *opposite; // a condition's sym_not, once that has been asked for
    const Sym *start;    // a LOOP atom's sym_at_start, once that has been asked for
} Atom;

typedef struct {
    int64_t coefficient;
    size_t count;
    Atom *factors[MAX_FACTORS]; // ordered by id
} Term;

struct Sym {
    Range range;
    int64_t constant;
    size_t count;
    Term terms[];
};

typedef struct {
    Arena *arena;
    Map syms;
    Map interned_atoms;
    Map names;
    VEC(Atom *) atoms;
    size_t program_atoms; // how many of them the walk made; the rest come of reasoning about its trace
    const Sym *small[256];
    // Values share subexpressions, so rewriting could take exponential time. A rewrite that its
    // replacer starts draws on the same budget.
    int rewrite_depth;
    int rewrite_budget;
    bool walks_kernel;
} Symbols;

// sym.c
const Sym *sym_constant(Symbols *s, int64_t value);
const Sym *sym_add(Symbols *s, const Sym *a, const Sym *b);
const Sym *sym_subtract(Symbols *s, const Sym *a, const Sym *b);
const Sym *sym_multiply(Symbols *s, const Sym *a, const Sym *b);
const Sym *sym_scale(Symbols *s, const Sym *a, int64_t factor);
const Sym *sym_offset(Symbols *s, const Sym *a, int64_t amount);
const Sym *sym_of_term(Symbols *s, Term term);

// a / b when b divides every term of a, else NULL.
const Sym *sym_divide_exactly(Symbols *s, const Sym *a, const Sym *b);

// The k of `k * atom + rest`, where `rest` has no term with the atom as a factor.
const Sym *sym_coefficient(Symbols *s, const Sym *sym, const Atom *atom);

// atom.c. Atoms with equal identifying fields are one atom; a fresh atom is new every time.
const Sym *sym_intern_atom(Symbols *s, Atom atom);
Atom *sym_fresh_atom(Symbols *s, Atom atom);
const Sym *sym_opaque(Symbols *s);
const Sym *sym_derived(Symbols *s, const Sym *a, const Sym *b); // opaque, but varying as they do
const Sym *sym_name(Symbols *s, const char *name);
const Sym *sym_entity(Symbols *s, EntityKind kind, const void *entity);
const Sym *sym_pitch(Symbols *s, const Sym *row_bytes);
const void *sym_as_entity(const Sym *sym, EntityKind kind);
unsigned sym_varies(const Sym *sym);

// Brings `varies` up to date for the atoms from `first` on, once their loops have been walked.
void sym_settle_variation(Symbols *s, size_t first);

// arithmetic.c
const Sym *sym_divide(Symbols *s, const Sym *a, const Sym *b);
const Sym *sym_divide_up(Symbols *s, const Sym *a, const Sym *b);
const Sym *sym_remainder(Symbols *s, const Sym *a, const Sym *b);
const Sym *sym_ratio(Symbols *s, const Sym *a, const Sym *b);
const Sym *sym_minimum(Symbols *s, const Sym *a, const Sym *b);
const Sym *sym_maximum(Symbols *s, const Sym *a, const Sym *b);
const Sym *sym_operate(Symbols *s, int op, const Sym *a, const Sym *b); // any binary Operator

// logic.c
const Sym *sym_truth(Symbols *s, const Sym *a);
const Sym *sym_not(Symbols *s, const Sym *a);
const Sym *sym_less(Symbols *s, const Sym *a, const Sym *b);
const Sym *sym_equal(Symbols *s, const Sym *a, const Sym *b);
const Sym *sym_and(Symbols *s, const Sym *a, const Sym *b);
const Sym *sym_or(Symbols *s, const Sym *a, const Sym *b);
const Sym *sym_select(Symbols *s, const Sym *condition, const Sym *then, const Sym *otherwise);

// Whether condition `claim` provably holds wherever condition `fact` does.
bool sym_implies(Symbols *s, const Sym *fact, const Sym *claim);

// rewrite.c. `replace` returns what an atom becomes, or NULL to have its operands rewritten.
typedef const Sym *AtomReplacer(Symbols *s, const Atom *atom, void *context);
const Sym *sym_rewrite(Symbols *s, const Sym *sym, AtomReplacer *replace, void *context);
const Sym *sym_substitute(Symbols *s, const Sym *sym, const Atom *atom, const Sym *value);

// The value for the first thread of the first block, on the first trip of every loop.
const Sym *sym_at_start(Symbols *s, const Sym *sym);

// print.c. As a C expression; NULL when some part has no name that a reader would know.
const char *sym_text(Symbols *s, const Sym *sym);

static inline bool sym_is_constant(const Sym *sym)
{
    return sym && !sym->count;
}

static inline bool sym_is(const Sym *sym, int64_t value)
{
    return sym && !sym->count && sym->constant == value;
}

// The atom, if that is all there is to the value.
static inline Atom *sym_atom(const Sym *sym)
{
    bool alone = sym && sym->count == 1 && !sym->constant && sym->terms[0].coefficient == 1 &&
                 sym->terms[0].count == 1;
    return alone ? sym->terms[0].factors[0] : NULL;
}

static inline Atom *sym_atom_of_kind(const Sym *sym, AtomKind kind)
{
    Atom *atom = sym_atom(sym);
    return atom && atom->kind == kind ? atom : NULL;
}

typedef struct {
    const Sym *sym;
    size_t term;
    size_t factor;
} AtomCursor;

static inline Atom *sym_next_atom(AtomCursor *at)
{
    if (at->term < at->sym->count && at->factor == at->sym->terms[at->term].count) {
        at->term++;
        at->factor = 0;
    }
    return at->term < at->sym->count ? at->sym->terms[at->term].factors[at->factor++] : NULL;
}

// Declares `atom` as each factor of each term in turn, but not their operands: search.h goes into those.
// The value may be NULL, and `break` leaves the whole loop.
#define sym_each_atom(atom, value)                                                     \
    for (AtomCursor atom##_at = {.sym = (value)}; atom##_at.sym; atom##_at.sym = NULL) \
        for (Atom * atom; ((atom) = sym_next_atom(&atom##_at));)

// The base atom of an address, or NULL.
Atom *sym_base(const Sym *sym);

// The first atom of that kind among the factors of the terms, or NULL.
Atom *sym_find(const Sym *sym, AtomKind kind);

// range.c
Range range_add(Range a, Range b);
Range range_multiply(Range a, Range b);
Range range_hull(Range a, Range b);
Range range_of_atom(const Atom *atom);
