// Which scenarios are tried for a launch.
#include "analysis/witness/search.h"
#include "analysis/replay/survey.h"
#include "analysis/witness/readers.h"

enum {
    BLOCKS_ALL = BLOCKS_FIRST | BLOCKS_NEIGHBOURS | BLOCKS_LAST,
    MOST_CONSTANTS = 3,
};

static const int64_t SMALL_SIZES[] = {256, 64, 16, 4, 1};

static bool differ_only_in_shape(Plan a, Plan b)
{
    return a.sizes == b.sizes && a.size == b.size && a.seed == b.seed &&
           a.small_argument == b.small_argument && a.has_small_tables == b.has_small_tables &&
           a.takes_rare_branches == b.takes_rare_branches;
}

// Zeros if the launch cannot run.
static void block_for(const Search *search, Plan plan, int64_t block[3])
{
    Arena arena = {0};
    const Scenario *scenario = scenario_new(&arena, search->trace, search->launch, plan);
    for (size_t axis = 0; axis < 3; axis++)
        block[axis] = scenario ? scenario->block[axis] : 0;
    arena_free(&arena);
}

const Trial *trial_of(Search *search, Plan plan, unsigned blocks)
{
    int64_t block[3] = {-1};
    vec_each (each, &search->trials) {
        const Trial *known = *each;
        if (!differ_only_in_shape(known->plan, plan) || (blocks & ~known->blocks))
            continue;
        if (known->plan.shape == plan.shape)
            return known;
        // Launch bounds, or the host's conditions, may bring several guesses to one block.
        if (block[0] < 0)
            block_for(search, plan, block);
        if (known->setting && !memcmp(block, known->setting->block, sizeof block))
            return known;
    }
    Trial made = trial_run(search->trace, search->launch, plan, blocks);
    Trial *trial = arena_copy(search->trace->arena, &made, sizeof made);
    vec_push(search->trace->arena, &search->trials, trial);
    search->outcome.work += trial->work;
    return trial;
}

static const Trial *better_fit(const Trial *best, const Trial *other)
{
    return other->setting && other->misfit < best->misfit ? other : best;
}

// The guesses at the block and the sizes under which the kernel looks most like a working one.
static const Trial *best_fit(Search *search, const Trial *best)
{
    for (int shape = 1; best->setting->is_shape_guessed && best->misfit && shape < SHAPE_GUESSES; shape++)
        best = better_fit(best, trial_of(search, (Plan){.shape = shape}, BLOCKS_FIRST));
    for (size_t i = 0; best->has_inputs && best->is_misfit_of_sizes && i < COUNT_OF(SMALL_SIZES); i++)
        best = better_fit(
            best, trial_of(search, with_sizes(best->plan, SIZES_EQUAL, SMALL_SIZES[i]), BLOCKS_FIRST));
    return best;
}

static void take_witnesses(Search *search, const Trial *trial, const Trial *fit)
{
    bool counts = !trial->is_rejected && (!trial->is_block_doubtful || fit->is_block_doubtful);
    vec_each (known, &search->trials)
        (*known)->is_taken |= *known == trial && counts;
    vec_each (witness, &trial->witnesses) {
        Witness *known = witness_of_same_cause(&search->outcome.witnesses, witness);
        if ((known && known->harm <= witness->harm) || !is_confirmed(search, trial, fit, witness))
            continue;
        if (known)
            *known = *witness;
        else
            vec_push(search->trace->arena, &search->outcome.witnesses, *witness);
    }
}

// A branch with a barrier that no scenario so far has entered, or NULL.
static const Place *unreached_branch(const Search *search)
{
    Arena arena = {0};
    Table reached = {0};
    const Place *found = NULL;
    vec_each (trial, &search->trials)
        vec_each (node, &(*trial)->reached)
            if ((*trial)->is_taken)
                *table_slot(&arena, &reached, (uintptr_t)*node) = *trial;
    vec_each (trial, &search->trials)
        vec_each (place, &(*trial)->unreached)
            found = found || !(*trial)->is_taken || table_get(&reached, (uintptr_t)place->site.node) ? found
                                                                                                     : place;
    arena_free(&arena);
    return found;
}

// What one trip leaves unordered shows only in the next. There may be none, as under a grid that covers all.
static bool lacks_second_trip(const Search *search)
{
    bool has_single_trip = false;
    vec_each (trial, &search->trials) {
        if ((*trial)->is_taken && (*trial)->repeats_barrier)
            return false;
        has_single_trip |= (*trial)->is_taken && (*trial)->has_single_trip;
    }
    return has_single_trip;
}

static void try_plan(Search *search, const Trial *fit, Plan plan)
{
    if (search->outcome.work > search->work_left)
        return;
    const Trial *trial = trial_of(search, plan, BLOCKS_FIRST);
    if (trial->setting && trial->misfit <= (fit->misfit | MISFIT_OF_UNWRITTEN))
        take_witnesses(search, trial, fit);
}

static void try_for_branch(Search *search, const Trial *fit, Plan plan)
{
    if (unreached_branch(search))
        try_plan(search, fit, plan);
}

// As in `if (mode == 2)`. Returns 0 if the condition compares with no such number.
static int64_t compared_constant(const Node *condition)
{
    if (condition->kind == NODE_BINARY && condition->op == OP_EQUAL &&
        child(condition, 1)->kind == NODE_INTEGER)
        return child(condition, 1)->value;
    int64_t constant = 0;
    for (size_t i = 0; !constant && i < condition->child_count; i++)
        constant = compared_constant(child(condition, i));
    return constant;
}

// As a batch's size must be, for the loop over `tokens / batch` to make a second trip.
static void try_small_arguments(Search *search, const Trial *fit)
{
    Plan plan = fit->plan;
    const KernelRun *run = search->launch->run;
    for (size_t i = 0; i < run->arguments.count; i++) {
        const Sym *value = integer_argument(run, i);
        plan.small_argument = i + 1;
        if (value && !sym_is_constant(value) && (lacks_second_trip(search) || unreached_branch(search)))
            try_plan(search, fit, plan);
    }
}

static void try_unreached_branches(Search *search, const Trial *fit)
{
    for (int i = 0; i < MOST_CONSTANTS && unreached_branch(search); i++) {
        const Node *statement = unreached_branch(search)->statement;
        int64_t constant = statement->kind == NODE_IF ? compared_constant(child(statement, 0)) : 0;
        if (constant > 0)
            try_for_branch(search, fit, with_sizes(fit->plan, SIZES_EQUAL, constant));
    }
    try_for_branch(search, fit, with_sizes(fit->plan, SIZES_REVERSED, 0));
    for (int64_t large = 1; large <= 2; large++)
        try_for_branch(search, fit, with_sizes(fit->plan, SIZES_TAPERED, large));
    for (size_t i = 0; i < COUNT_OF(SMALL_SIZES); i++)
        try_for_branch(search, fit, with_sizes(fit->plan, SIZES_EQUAL, SMALL_SIZES[i]));
    try_small_arguments(search, fit);
}

static void try_further(Search *search, const Trial *fit)
{
    Plan plan = fit->plan;
    bool are_sizes_settled = !fit->has_inputs || plan.sizes == SIZES_EQUAL;
    take_witnesses(search,
                   trial_of(search, plan, are_sizes_settled ? BLOCKS_ALL : BLOCKS_FIRST | BLOCKS_NEIGHBOURS),
                   fit);
    if (!are_sizes_settled)
        take_witnesses(search,
                       trial_of(search, with_sizes(plan, SIZES_RAGGED, 0),
                                fit->meets_by_size ? BLOCKS_FIRST | BLOCKS_LAST : BLOCKS_LAST),
                       fit);
    if (!are_sizes_settled && fit->meets_by_size)
        take_witnesses(search, trial_of(search, with_sizes(plan, SIZES_EQUAL, PAST_A_WARP), BLOCKS_FIRST),
                       fit);
    plan.seed = 1;
    if (fit->has_flags || unreached_branch(search))
        take_witnesses(search, trial_of(search, plan, BLOCKS_FIRST), fit);
    plan.takes_rare_branches = true;
    try_for_branch(search, fit, plan);
    if (fit->has_inputs)
        try_unreached_branches(search, fit);
    plan.seed = 0;
    try_for_branch(search, fit, plan);
    const Place *unreached = unreached_branch(search);
    if (unreached)
        vec_push(search->trace->arena, &search->outcome.gaps,
                 (Gap){*unreached, SUBJECT_THREAD_ORDER, "no input that was tried leads here"});
}

void run_search(Search *search)
{
    bool is_full = search->work_left > 0;
    const Trial *fit = trial_of(search, (Plan){0}, is_full ? BLOCKS_FIRST | BLOCKS_NEIGHBOURS : BLOCKS_FIRST);
    if (!fit->setting || fit->always_traps)
        return;
    fit = best_fit(search, fit);
    if (fit->is_rejected) {
        vec_push(search->trace->arena, &search->outcome.gaps,
                 (Gap){.reason = "no input that was tried passes its assertions"});
        return;
    }
    take_witnesses(search, fit, fit);
    if (is_full)
        try_further(search, fit);
    vec_each (gap, &fit->gaps)
        vec_push(search->trace->arena, &search->outcome.gaps, *gap);
}
