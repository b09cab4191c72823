// A function or a kernel that the program picks at run time, as in `kernel = fast ? a : b`.
#include "analysis/walk/walker.h"

enum {
    MOST_CHOICES = 16,
};

// How many functions it may be. Anything else than a function or a null pointer counts as too many.
static size_t count_choices(const Sym *function, size_t depth)
{
    const Atom *choice = sym_atom_of_kind(function, ATOM_SELECT);
    if (choice && depth < MOST_CHOICES) {
        size_t count = count_choices(choice->b, depth + 1);
        return count > MOST_CHOICES ? count : count + count_choices(choice->c, depth + 1);
    }
    return sym_as_entity(function, ENTITY_CLOSURE) || sym_is(function, 0) ? 1 : MOST_CHOICES + 1;
}

bool is_choice_of_functions(const Sym *sym)
{
    return sym && sym_atom_of_kind(sym, ATOM_SELECT) && count_choices(sym, 0) <= MOST_CHOICES;
}

Value with_each_choice(Walker *w, const Node *node, const Sym *function, FunctionUse *use, void *context)
{
    if (w->run || !is_choice_of_functions(function))
        return use(w, function, context);
    const Atom *choice = sym_atom(function);
    const Sym *condition = decide(w, choice->a);
    if (sym_is_constant(condition))
        return with_each_choice(w, node, condition->constant ? choice->b : choice->c, use, context);
    // No program goes on to use the null pointer.
    if (sym_is(choice->b, 0) || sym_is(choice->c, 0)) {
        bool takes_first = sym_is(choice->c, 0);
        assume(w, takes_first ? condition : sym_not(w->symbols, condition), GUARD_AFTER_EXIT, node);
        return with_each_choice(w, node, takes_first ? choice->b : choice->c, use, context);
    }
    State before = w->state;
    assume(w, condition, GUARD_BRANCH, node);
    Value a = with_each_choice(w, node, choice->b, use, context);
    State first = w->state;
    w->state = before;
    assume(w, sym_not(w->symbols, condition), GUARD_BRANCH, node);
    Value b = with_each_choice(w, node, choice->c, use, context);
    w->state = state_join(w, first, w->state);
    return a.sym && b.sym ? value_select(w->symbols, condition, a, b) : a;
}
