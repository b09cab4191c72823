#include "analysis/pitch/sizes.h"

enum {
    SEARCH_BUDGET = 300, // values share subexpressions, so a full search could take exponential time
};

typedef struct {
    const Atom *atom; // or else any of the kind
    AtomKind kind;
    int budget;
} Search;

const Sym *size_or(Symbols *s, Argument argument, int64_t otherwise)
{
    return size_in(argument) ? size_in(argument) : sym_constant(s, otherwise);
}

static int64_t least_value(const Atom *atom)
{
    if (atom->kind == ATOM_PITCH && sym_is_constant(atom->a))
        return atom->a->constant / PITCH_ALIGNMENT + (atom->a->constant % PITCH_ALIGNMENT > 0);
    bool is_dimension = atom->kind == ATOM_OPAQUE || atom->kind == ATOM_PART;
    if (atom->range.low != INT64_MIN && (atom->range.low > 0 || !is_dimension))
        return atom->range.low;
    bool is_chosen = atom->kind == ATOM_SELECT && atom->b->range.high > 1 && atom->c->range.high > 1;
    return (is_dimension || is_chosen) && atom->range.high > 2 ? 2 : 0;
}

static const Sym *from_least_value(Symbols *s, const Atom *atom, void *context)
{
    (void)context;
    return sym_offset(s, atom->sym, least_value(atom));
}

// Counted from their least values no unknown is negative, so the signs of the terms decide.
bool exceeds(Symbols *s, const Sym *a, const Sym *b)
{
    const Sym *excess = sym_rewrite(s, sym_subtract(s, a, b), from_least_value, NULL);
    for (size_t i = 0; i < excess->count; i++)
        if (excess->terms[i].coefficient < 0)
            return false;
    return excess->constant > 0 && !sym_find(excess, ATOM_OPERATION);
}

int64_t whole_ratio(Symbols *s, const Sym *a, const Sym *b)
{
    const Sym *ratio = a && b ? sym_divide_exactly(s, a, b) : NULL;
    return sym_is_constant(ratio) && ratio->constant > 0 ? ratio->constant : 0;
}

bool has_factor(const Sym *sym, const Atom *atom)
{
    sym_each_atom (factor, sym)
        if (factor == atom)
            return true;
    return false;
}

bool is_made_of(const Sym *sym, const Sym *dimensions)
{
    sym_each_atom (factor, sym)
        if (!has_factor(dimensions, factor))
            return false;
    return true;
}

static const Atom *search(const Sym *sym, Search *wanted, const Atom *user);

// What a kernel loads does not depend on how its address was formed, nor a loop's variable on its end.
static const Atom *search_atom(const Atom *atom, Search *wanted)
{
    if (wanted->atom ? atom == wanted->atom : atom->kind == wanted->kind)
        return atom;
    if (atom->kind == ATOM_LOAD || wanted->budget-- <= 0)
        return NULL;
    const Sym *operands[] = {atom->a, atom->b, atom->kind == ATOM_LOOP ? NULL : atom->c};
    const Atom *found = NULL;
    for (size_t i = 0; !found && i < COUNT_OF(operands); i++)
        found = search(operands[i], wanted, atom);
    return found;
}

// A loop's variable is an operand of itself, so `user` is skipped.
static const Atom *search(const Sym *sym, Search *wanted, const Atom *user)
{
    const Atom *found = NULL;
    sym_each_atom (atom, sym)
        if (!found && atom != user)
            found = search_atom(atom, wanted);
    return found;
}

const Atom *find_within(const Sym *sym, AtomKind kind)
{
    return search(sym, &(Search){NULL, kind, SEARCH_BUDGET}, NULL);
}

bool is_computed_from(const Sym *sym, const Atom *atom)
{
    return search(sym, &(Search){atom, atom->kind, SEARCH_BUDGET}, NULL);
}

bool guards_test(const Guard *guards, const Atom *atom)
{
    for (; guards; guards = guards->outer)
        if (is_computed_from(guards->condition, atom))
            return true;
    return false;
}

bool may_be_equated(Symbols *s, const Guard *guards, const Sym *a, const Sym *b)
{
    const Sym *gap = sym_subtract(s, a, b);
    for (; guards; guards = guards->outer) {
        const Atom *equality = sym_atom_of_kind(guards->condition, ATOM_ZERO);
        if (equality && is_made_of(equality->a, gap))
            return true;
    }
    return sym_is(gap, 0);
}

static bool is_product(const Node *node)
{
    return (node->kind == NODE_BINARY || node->kind == NODE_ASSIGN) && node->op == OP_MULTIPLY;
}

bool contains_division(const Node *node)
{
    for (size_t i = 0; i < node->child_count; i++)
        if (contains_division(child(node, i)))
            return true;
    return node->kind == NODE_BINARY && (node->op == OP_DIVIDE || node->op == OP_SHIFT_RIGHT);
}

bool is_written_within(Site whole, Site part)
{
    if (!whole.node || !part.node || whole.unit != part.unit)
        return false;
    for (size_t i = 0; i < whole.node->child_count; i++)
        if (is_written_within((Site){whole.unit, child(whole.node, i)}, part))
            return true;
    return is_same_expression(whole.node, part.node);
}

int64_t sizeof_factor(Symbols *s, Argument argument)
{
    Value value = argument.value;
    const Node *computed = value.computed.node;
    if (value.size_factor <= 1 || !computed || !is_product(computed) || contains_division(computed) ||
        sym_is(value.sym, 0))
        return 0;
    return sym_divide_exactly(s, value.sym, sym_constant(s, value.size_factor)) ? value.size_factor : 0;
}

static bool multiplies_by(const Node *node, int64_t size)
{
    node = without_casts(node);
    if (node->kind == NODE_BINARY && node->op == OP_SHIFT_LEFT)
        return true;
    bool is_sum = node->kind == NODE_BINARY && (node->op == OP_ADD || node->op == OP_SUBTRACT);
    for (size_t i = 0; (is_sum || is_product(node)) && i < node->child_count; i++) {
        const Node *operand = without_casts(child(node, i));
        if ((!is_sum && operand->kind == NODE_INTEGER && operand->value == size) ||
            multiplies_by(operand, size))
            return true;
    }
    return false;
}

bool is_unscaled(Argument argument, int64_t element_size)
{
    Value value = argument.value;
    return value.sym && !value.size_factor && !find_within(value.sym, ATOM_PITCH) &&
           !(value.computed.node && multiplies_by(value.computed.node, element_size));
}
