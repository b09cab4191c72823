// Chooses sizes that pass the host's conditions, and a block and a grid that can run.
#include "analysis/replay/scenario.h"

#include "analysis/replay/numbers.h"
#include "analysis/replay/survey.h"
#include "analysis/symbolic/search.h"

#include <inttypes.h>

enum {
    MOST_UNKNOWNS = 6,
    MOST_CANDIDATES = 48,
    WORK_OF_SOLVING = 40000,
    UNLAUNCHED_GRID = 4,
    LARGEST_GRID_ROWS = 65535,
};

// By the number of axes that the kernel reads.
static const int64_t SHAPES[3][SHAPE_GUESSES][3] = {
    {{256, 1, 1}, {128, 1, 1}, {64, 1, 1}, {32, 1, 1}, {1024, 1, 1}},
    {{16, 16, 1}, {32, 8, 1}, {8, 8, 1}, {32, 4, 1}, {4, 4, 1}},
    {{8, 8, 4}, {32, 2, 2}, {8, 4, 2}, {4, 4, 4}, {128, 1, 1}},
};

// A value that should lie in a range, and what might bring it there.
typedef struct {
    Scenario *scenario;
    const Sym *sym;
    Range wanted;
    const Atom *unknowns[MOST_UNKNOWNS];
    size_t unknown_count;
    int64_t candidates[MOST_CANDIDATES];
    size_t candidate_count;
} Goal;

static int64_t value_now(Scenario *s, const Sym *sym)
{
    unsigned doubt = 0;
    return scenario_value(s, sym, &doubt);
}

static bool is_reached(const Goal *goal)
{
    int64_t value = value_now(goal->scenario, goal->sym);
    return value >= goal->wanted.low && value <= goal->wanted.high;
}

static size_t broken_guards(Scenario *s)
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
    add_candidate(goal, constant - 1 - (goal->scenario->plan.sizes == SIZES_RAGGED && constant % 2));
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

static bool try_unknown(Goal *goal, const Atom *atom, size_t broken)
{
    Scenario *s = goal->scenario;
    unsigned doubt = 0;
    int64_t old = scenario_value(s, atom->sym, &doubt);
    // A size stays as large as it was if that will do, as it does for `n % 4 != 0`.
    for (size_t i = 0; i <= goal->candidate_count && s->work < WORK_OF_SOLVING; i++) {
        int64_t value = i ? goal->candidates[i - 1] : old + 1;
        if (value < atom->range.low || value > atom->range.high)
            continue;
        scenario_choose(s, atom, value, doubt | (value < 0 ? DOUBTS_CHOSEN : DOUBT_SIZE));
        if (is_reached(goal) && broken_guards(s) <= broken)
            return true;
    }
    scenario_choose(s, atom, old, doubt);
    return false;
}

// Changes one unknown so that the value lies in the range and at most `broken` guards fail.
static bool solve(Scenario *s, const Sym *sym, Range wanted, size_t broken)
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
        if (try_unknown(&goal, goal.unknowns[i], broken))
            return true;
    return false;
}

static void meet_guards(Scenario *s, const Guard *guard)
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

static SearchStep distrust_atom(const Atom *atom, void *context)
{
    Scenario *s = context;
    if (!atom_is_open(atom))
        return atom->kind == ATOM_ADDRESS ? SEARCH_SKIP : SEARCH_OPERANDS;
    unsigned doubt = DOUBTS_CHOSEN;
    int64_t value = scenario_value(s, atom->sym, &doubt);
    scenario_choose(s, atom, value, doubt);
    for (size_t axis = 0; axis < 3; axis++)
        s->is_block_inadmissible |= is_made_from(s->run->block[axis], atom);
    return SEARCH_SKIP;
}

// The value is one that the program does not admit, so nothing may be concluded from the unknowns in it.
static void distrust(Scenario *s, const Sym *sym)
{
    search_atoms(sym, distrust_atom, s);
}

static int64_t guess_extent(const Scenario *s, size_t axis)
{
    size_t axes = 0;
    for (size_t i = 1; i < 3; i++)
        axes = (s->holds & HOLDS_THREAD_X << i) && !sym_is(s->run->block[i], 1) ? i : axes;
    int64_t most = s->run->kernel.function->max_threads;
    int64_t extent = SHAPES[axes][s->plan.shape][axis];
    // Bounds are mostly the very size, and a kernel that only ever waits for its warp may have no other.
    if (most && !axes && !axis)
        extent = most % WARP_SIZE ? most : most >> (s->plan.shape < SHAPE_GUESSES - 1 ? s->plan.shape : 0);
    else if (!axis && !axes && (s->holds & (HOLDS_BARRIER | HOLDS_WARP_BARRIER)) == HOLDS_WARP_BARRIER)
        extent = WARP_SIZE;
    if (most >= WARP_SIZE && !axes && !axis && extent < WARP_SIZE)
        extent = WARP_SIZE;
    if (!(s->holds & (HOLDS_THREAD_X << axis | (axis ? 0 : HOLDS_MEETING))))
        extent = 1;
    int64_t others = 1;
    for (size_t i = 0; i < 3; i++)
        others *=
            i < axis
                ? s->block[i]
                : 1 + (i > axis && sym_is_constant(s->run->block[i]) ? s->run->block[i]->constant - 1 : 0);
    while (extent > 1 && extent * others > (most ? most : MOST_THREADS))
        extent /= 2;
    return extent;
}

static bool choose_block(Scenario *s)
{
    int64_t threads = 1;
    for (size_t axis = 0; axis < 3; axis++) {
        const Sym *size = s->run->block[axis];
        s->block[axis] = value_now(s, size);
        if (!sym_is_constant(size)) {
            int64_t guess = guess_extent(s, axis);
            bool fits = s->block[axis] >= (axis ? 1 : 4) && s->block[axis] <= MOST_THREADS / threads;
            bool is_linear = size->count == 1 && atom_is_open(size->terms[0].factors[0]);
            if ((is_linear || !fits) && !solve(s, size, (Range){guess, guess}, broken_guards(s)) && !fits &&
                size->count) {
                const Term *term = &size->terms[0];
                scenario_choose(s, term->factors[0], (guess - size->constant) / term->coefficient,
                                DOUBTS_CHOSEN);
            }
            s->block[axis] = value_now(s, size);
            s->is_shape_guessed = true;
            if (s->block[axis] < 1 || s->block[axis] > MOST_THREADS / threads) {
                s->block[axis] = guess;
                s->is_block_inadmissible = true;
                distrust(s, size);
            }
        }
        if (s->block[axis] < 1 || s->block[axis] > MOST_THREADS / threads)
            return false;
        threads *= s->block[axis];
    }
    return true;
}

static void choose_grid(Scenario *s)
{
    for (size_t axis = 0; axis < 3; axis++) {
        s->grid[axis] = s->holds & HOLDS_BLOCK_X << axis ? UNLAUNCHED_GRID : 1;
        s->grid_doubt[axis] = DOUBT_SIZE;
        // A caller who passes a whole dim3 is taken to leave alone the axes that the kernel does not read.
        bool is_callers = !s->run->is_launched || sym_atom_of_kind(s->run->grid[axis], ATOM_PART);
        s->is_grid_guessed |= is_callers;
        if (!s->run->is_launched || (is_callers && s->grid[axis] == 1))
            continue;
        s->grid_doubt[axis] = 0;
        s->grid[axis] = scenario_value(s, s->run->grid[axis], &s->grid_doubt[axis]);
        if (s->grid[axis] < 1 || s->grid[axis] > (axis ? LARGEST_GRID_ROWS : INT32_MAX)) {
            s->grid[axis] = s->grid[axis] < 1 ? 1 : LARGEST_GRID_ROWS;
            s->grid_doubt[axis] |= DOUBTS_CHOSEN;
            distrust(s, s->run->grid[axis]);
        }
    }
}

Scenario *scenario_new(Arena *arena, const Trace *trace, const Event *event, Plan plan)
{
    Callee kernel = event->run->kernel;
    Scenario *s = arena_new(arena, Scenario, arena, trace, event->run, event->guards,
                            survey(trace->surveys, kernel.unit, callee_body(kernel)), plan, .era = 1);
    meet_guards(s, s->guards);
    if (!choose_block(s))
        return NULL;
    for (const Guard *guard = s->guards; guard; guard = guard->outer)
        if (!value_now(s, guard->condition))
            distrust(s, guard->condition);
    choose_grid(s);
    return s;
}

const char *position_text(Arena *arena, const int64_t extent[3], int64_t rank)
{
    int64_t x = rank % extent[0];
    int64_t y = rank / extent[0] % extent[1];
    if (extent[2] > 1)
        return text_format(arena, "(%" PRId64 ", %" PRId64 ", %" PRId64 ")", x, y,
                           rank / extent[0] / extent[1]);
    return extent[1] > 1 ? text_format(arena, "(%" PRId64 ", %" PRId64 ")", x, y)
                         : text_format(arena, "%" PRId64, x);
}
