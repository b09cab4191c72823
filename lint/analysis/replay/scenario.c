// Chooses sizes that pass the host's conditions, and a block and a grid that can run.
#include "analysis/replay/scenario.h"

#include "analysis/replay/numbers.h"
#include "analysis/replay/solver.h"
#include "analysis/replay/survey.h"
#include "analysis/symbolic/search.h"

#include <inttypes.h>

enum {
    UNLAUNCHED_GRID = 4,
    LARGEST_GRID_ROWS = 65535,
};

// By the number of axes that the kernel reads.
static const int64_t SHAPES[3][SHAPE_GUESSES][3] = {
    {{256, 1, 1}, {128, 1, 1}, {64, 1, 1}, {32, 1, 1}, {1024, 1, 1}},
    {{16, 16, 1}, {32, 8, 1}, {8, 8, 1}, {32, 4, 1}, {4, 4, 1}},
    {{8, 8, 4}, {32, 2, 2}, {8, 4, 2}, {4, 4, 4}, {128, 1, 1}},
};

// A kernel with rows and with warp operations mostly has a warp for each row.
static const int64_t ROWS_OF_WARPS[SHAPE_GUESSES][2] = {{32, 8}, {32, 4}, {32, 2}, {16, 16}, {8, 8}};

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

static int64_t most_threads(const Scenario *s)
{
    int64_t bound = s->run->kernel.function->max_threads;
    return bound && bound < MOST_THREADS ? bound : MOST_THREADS;
}

static int64_t guess_extent(const Scenario *s, size_t axis)
{
    size_t axes = 0;
    for (size_t i = 1; i < 3; i++)
        axes = (s->holds & HOLDS_THREAD_X << i) && !sym_is(s->run->block[i], 1) ? i : axes;
    int64_t most = s->run->kernel.function->max_threads;
    int64_t extent = SHAPES[axes][s->plan.shape][axis];
    if (axes == 1 && axis < 2 && (s->holds & (HOLDS_WARP_BARRIER | HOLDS_WARP_EXCHANGE)))
        extent = ROWS_OF_WARPS[s->plan.shape][axis];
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
    while (extent > 1 && extent * others > most_threads(s))
        extent /= 2;
    return extent;
}

static bool choose_block(Scenario *s)
{
    int64_t threads = 1;
    int64_t most = most_threads(s);
    for (size_t axis = 0; axis < 3; axis++) {
        const Sym *size = s->run->block[axis];
        s->block[axis] = value_now(s, size);
        if (!sym_is_constant(size)) {
            int64_t guess = guess_extent(s, axis);
            bool fits = s->block[axis] >= (axis ? 1 : 4) && s->block[axis] <= most / threads;
            bool is_linear = size->count == 1 && atom_is_open(size->terms[0].factors[0]);
            if ((is_linear || !fits) && !solve(s, size, (Range){guess, guess}, broken_guards(s)) && !fits &&
                size->count) {
                const Term *term = &size->terms[0];
                scenario_choose(s, term->factors[0], (guess - size->constant) / term->coefficient,
                                DOUBTS_CHOSEN);
            }
            s->block[axis] = value_now(s, size);
            s->is_shape_guessed = true;
            if (s->block[axis] < 1 || s->block[axis] > most / threads) {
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
    if (plan.small_argument)
        solve(s, s->run->arguments.items[plan.small_argument - 1].value.sym, (Range){SMALL_SIZE, SMALL_SIZE},
              SIZE_MAX);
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
