#include "analysis/replay/solver.h"

#include "analysis/replay/numbers.h"
#include "analysis/symbolic/search.h"

enum {
    MOST_UNKNOWNS = 6,
    MOST_DIFFERENCES = 4,
    MOST_CANDIDATES = 48,
    LARGEST_UNKNOWN = 1 << 22,
    WORK_OF_SOLVING = 40000,
};

// A value that should lie in a range, and what might bring it there.
typedef struct {
    Scenario *scenario;
    const Sym *sym;
    Range wanted;
    const Atom *unknowns[MOST_UNKNOWNS];
    size_t unknown_count;
    const Sym *differences[MOST_DIFFERENCES]; // what its comparisons set against zero
    size_t difference_count;
    int64_t candidates[MOST_CANDIDATES];
    size_t candidate_count;
} Goal;

int64_t value_now(Scenario *s, const Sym *sym)
{
    unsigned doubt = 0;
    return scenario_value(s, sym, &doubt);
}

static bool is_reached(const Goal *goal)
{
    int64_t value = value_now(goal->scenario, goal->sym);
    return value >= goal->wanted.low && value <= goal->wanted.high;
}

size_t broken_guards(Scenario *s)
{
    size_t count = 0;
    for (const Guard *guard = s->guards; guard; guard = guard->outer)
        count += !value_now(s, guard->condition);
    return count;
}

static void add_candidate(Goal *goal, int64_t value)
{
    for (size_t i = 0; i < goal->candidate_count; i++)
        if (goal->candidates[i] == value)
            return;
    if (goal->candidate_count < MOST_CANDIDATES)
        goal->candidates[goal->candidate_count++] = value;
}

static void add_constant(Goal *goal, const Sym *sym)
{
    if (!sym || !sym->constant || llabs(sym->constant / 2) > INT32_MAX)
        return;
    int64_t constant = llabs(sym->constant);
    bool is_ragged = goal->scenario->plan.sizes == SIZES_RAGGED;
    // Round sizes stay round on either side of a threshold, as for `n < 128`.
    if (!is_ragged && constant % WARP_SIZE == 0) {
        add_candidate(goal, constant / 2);
        add_candidate(goal, constant * 2);
    }
    add_candidate(goal, constant - 1 - (is_ragged && constant % 2));
    add_candidate(goal, constant);
    add_candidate(goal, constant + 1);
}

static SearchStep note_atom(const Atom *atom, void *context)
{
    Goal *goal = context;
    if (atom->kind == ATOM_ADDRESS)
        return SEARCH_SKIP;
    if (atom->kind == ATOM_DIVIDE && sym_is_constant(atom->b) && atom->b->constant < INT32_MAX)
        for (size_t i = 0, count = goal->candidate_count; i < count && count < MOST_CANDIDATES / 2; i++)
            add_candidate(goal, goal->candidates[i] * atom->b->constant);
    bool compares = atom->kind == ATOM_ZERO || atom->kind == ATOM_POSITIVE;
    if (compares && goal->difference_count < MOST_DIFFERENCES)
        goal->differences[goal->difference_count++] = atom->a;
    if (!atom_is_open(atom)) {
        add_constant(goal, atom->a);
        add_constant(goal, atom->b);
        return SEARCH_OPERANDS;
    }
    if (goal->unknown_count < MOST_UNKNOWNS)
        goal->unknowns[goal->unknown_count++] = atom;
    int64_t value = value_now(goal->scenario, atom->sym);
    add_candidate(goal, value - 1);
    add_candidate(goal, value);
    return SEARCH_SKIP;
}

static bool try_value(const Goal *goal, const Atom *atom, int64_t value, unsigned doubt, size_t broken)
{
    if (value < atom->range.low || value > atom->range.high || goal->scenario->work >= WORK_OF_SOLVING)
        return false;
    scenario_choose(goal->scenario, atom, value, doubt | (value < 0 ? DOUBTS_CHOSEN : DOUBT_SIZE));
    return is_reached(goal) && broken_guards(goal->scenario) <= broken;
}

static bool is_positive_at(Scenario *s, const Sym *sym, const Atom *atom, int64_t value)
{
    scenario_choose(s, atom, value, DOUBT_SIZE);
    return value_now(s, sym) > 0;
}

// Tries the two values within the range between which the difference turns positive, or stops being so.
static bool try_crossing(const Goal *goal, const Sym *difference, const Atom *atom, Range within,
                         unsigned doubt, size_t broken)
{
    Scenario *s = goal->scenario;
    bool starts_positive = is_positive_at(s, difference, atom, within.low);
    if (within.low >= within.high || starts_positive == is_positive_at(s, difference, atom, within.high))
        return false;
    while (within.low + 1 < within.high) {
        int64_t middle = within.low + (within.high - within.low) / 2;
        *(is_positive_at(s, difference, atom, middle) == starts_positive ? &within.low : &within.high) =
            middle;
    }
    return try_value(goal, atom, within.low, doubt, broken) ||
           try_value(goal, atom, within.high, doubt, broken);
}

// For what no likely number meets, such as `channels / heads == 64`.
static bool try_crossings(Goal *goal, const Atom *atom, size_t broken)
{
    Scenario *s = goal->scenario;
    unsigned doubt = 0;
    int64_t old = scenario_value(s, atom->sym, &doubt);
    const Range sides[] = {{1, old}, {old > 0 ? old : 1, LARGEST_UNKNOWN}};
    for (size_t i = 0; i < goal->difference_count && s->work < WORK_OF_SOLVING; i++) {
        const Sym *difference = goal->differences[i];
        const Sym *or_zero = sym_offset(s->trace->symbols, difference, 1);
        for (size_t side = 0; side < COUNT_OF(sides); side++)
            if (try_crossing(goal, difference, atom, sides[side], doubt, broken) ||
                try_crossing(goal, or_zero, atom, sides[side], doubt, broken))
                return true;
    }
    scenario_choose(s, atom, old, doubt);
    return false;
}

static bool try_candidates(Goal *goal, const Atom *atom, size_t broken)
{
    Scenario *s = goal->scenario;
    unsigned doubt = 0;
    int64_t old = scenario_value(s, atom->sym, &doubt);
    // A size stays as large as it was if that will do, as it does for `n % 4 != 0`.
    for (size_t i = 0; i <= goal->candidate_count; i++)
        if (try_value(goal, atom, i ? goal->candidates[i - 1] : old + 1, doubt, broken))
            return true;
    scenario_choose(s, atom, old, doubt);
    return false;
}

bool solve(Scenario *s, const Sym *sym, Range wanted, size_t broken)
{
    static const int64_t usual[] = {4096, 1024, 512, 256, 128, 64, 32, 16, 8, 4, 2, 1, 0, 65536, -1};
    Goal goal = {s, sym, wanted};
    if (is_reached(&goal))
        return true;
    for (int64_t factor = 1; wanted.low > 1 && factor <= WARP_SIZE; factor *= 2)
        add_candidate(&goal, wanted.low * factor);
    if (wanted.low > 1 && sym->count == 1)
        add_candidate(&goal, (wanted.low - sym->constant) / sym->terms[0].coefficient);
    search_atoms(sym, note_atom, &goal);
    for (size_t i = 0; i < COUNT_OF(usual); i++)
        add_candidate(&goal, usual[i]);
    for (size_t i = 0; i < goal.unknown_count; i++)
        if (try_candidates(&goal, goal.unknowns[i], broken))
            return true;
    // The last first, which is mostly a divisor: the sizes then stay small.
    for (size_t i = goal.unknown_count; i--;)
        if (try_crossings(&goal, goal.unknowns[i], broken))
            return true;
    return false;
}

void meet_guards(Scenario *s, const Guard *guard)
{
    if (!guard)
        return;
    meet_guards(s, guard->outer);
    if (value_now(s, guard->condition))
        return;
    // A conjunction or a disjunction may take more than one change, and other guards may then need one too.
    const Atom *either = sym_atom_of_kind(guard->condition, ATOM_OR);
    if (!solve(s, guard->condition, (Range){1, 1}, broken_guards(s) - 1) && either)
        solve(s, either->a, (Range){1, 1}, broken_guards(s));
}
