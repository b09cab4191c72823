// Which witnesses count.
#include "analysis/witness/readers.h"
#include "analysis/witness/search.h"

enum {
    ROUND_CHECK = 2048,
    RAGGED_CHECK = 4097,
};

static int64_t thread_count(const Trial *trial)
{
    return trial->setting->block[0] * trial->setting->block[1] * trial->setting->block[2];
}

static bool is_of_bounds(const Witness *witness)
{
    return witness->kind == WITNESS_OUT_OF_BOUNDS || witness->kind == WITNESS_SHARED_SIZE;
}

// Rows that overlap because their stride was chosen too short do so for other threads under other sizes.
static bool is_alike(const Witness *a, const Witness *b, bool has_same_block)
{
    if (a->kind == WITNESS_GLOBAL_RACE && has_same_block && (a->address_doubt & DOUBT_SIZE) &&
        (a->first.thread != b->first.thread || a->second.thread != b->second.thread))
        return false;
    return shares_place(a, b) || (is_of_bounds(a) && a->space == SPACE_GLOBAL && b->space == SPACE_GLOBAL);
}

static bool shows(const Trial *trial, const Witness *witness)
{
    vec_each (other, &trial->witnesses)
        if (other->kind == witness->kind &&
            is_alike(witness, other,
                     !memcmp(other->setting->block, witness->setting->block, sizeof other->setting->block)))
            return true;
    return false;
}

static bool shows_with(Search *search, const Trial *trial, const Witness *witness, Plan plan)
{
    bool is_in_first = !witness->first.block && !witness->second.block;
    const Trial *other = trial_of(search, plan, is_in_first ? BLOCKS_FIRST : trial->blocks);
    return (other->is_rejected && witness->kind != WITNESS_GLOBAL_RACE) || shows(other, witness);
}

static bool is_about_addresses(const Witness *witness)
{
    return witness->kind != WITNESS_DIVERGENCE && witness->kind != WITNESS_GRID_SKIPPED &&
           witness->kind != WITNESS_ABSENT_LANE && witness->kind != WITNESS_STRAY_VALUE;
}

// Sizes are chosen one by one, though the program may need one to be less than another, or small.
static bool holds_for_other_sizes(Search *search, const Trial *trial, const Witness *witness)
{
    unsigned doubt = witness->address_doubt;
    // Slots that stay unwritten only if a size is odd may be read in vectors, for sizes that divide.
    bool lacks_slot = witness->kind == WITNESS_UNWRITTEN || witness->reading.site.node;
    if (lacks_slot && trial->plan.sizes == SIZES_RAGGED && ((doubt | witness->path_doubt) & DOUBT_SIZE)) {
        Plan half_block =
            with_sizes(trial->plan, SIZES_EQUAL, RAGGED_CHECK - 1 + (trial->setting->block[0] + 1) / 2);
        return shows(trial_of(search, half_block, trial->blocks), witness);
    }
    if (is_of_bounds(witness) || witness->kind == WITNESS_GLOBAL_RACE || witness->kind == WITNESS_UNWRITTEN)
        doubt |= witness->path_doubt;
    if (!(doubt & DOUBT_SIZE) || !is_about_addresses(witness))
        return true;
    Plan plan = trial->plan;
    if (is_of_bounds(witness) &&
        (witness->space != SPACE_GLOBAL || !witness->buffer || sym_is_constant(witness->buffer->size)) &&
        !witness->is_length_inferred && witness->element >= 0 &&
        !shows_with(search, trial, witness, with_sizes(plan, SIZES_EQUAL, 1)))
        return false;
    // A kernel that waits for its warp may count on a width that fits into one.
    if (witness->kind == WITNESS_SHARED_RACE && trial->has_warp_barrier &&
        !shows_with(search, trial, witness, with_sizes(plan, SIZES_EQUAL, WARP_SIZE)))
        return false;
    if (plan.sizes == SIZES_RAGGED)
        return shows_with(search, trial, witness, with_sizes(plan, SIZES_EQUAL, RAGGED_CHECK));
    return shows_with(search, trial, witness, with_sizes(plan, SIZES_ROUND, 0)) &&
           shows_with(search, trial, witness, with_sizes(plan, SIZES_REVERSED, 0)) &&
           shows_with(search, trial, witness, with_sizes(plan, SIZES_EQUAL, ROUND_CHECK));
}

// A block of one warp hides too much to speak against a witness.
static bool holds_for_other_blocks(Search *search, const Trial *trial, const Trial *fit,
                                   const Witness *witness)
{
    if (!trial->setting->is_shape_guessed)
        return true;
    for (int shape = 0; shape < SHAPE_GUESSES; shape++) {
        Plan plan = fit->plan;
        plan.shape = shape;
        const Trial *rival = trial_of(search, plan, BLOCKS_FIRST);
        if (!rival->setting || rival->misfit > fit->misfit ||
            (thread_count(rival) <= WARP_SIZE && !is_of_bounds(witness) &&
             (is_about_addresses(witness) || (witness->address_doubt & DOUBT_SIZE))))
            continue;
        plan = trial->plan;
        plan.shape = shape;
        if (plan.takes_rare_branches && trial_of(search, plan, BLOCKS_FIRST)->misfit > trial->misfit)
            continue;
        if (!shows_with(search, trial, witness, plan))
            return false;
    }
    return true;
}

static bool holds_for_other_data(Search *search, const Trial *trial, const Witness *witness)
{
    Plan plan = trial->plan;
    plan.seed ^= 1;
    plan.has_small_tables = true;
    return !(witness->address_doubt & DOUBT_DATA) || !is_about_addresses(witness) ||
           shows_with(search, trial, witness, plan);
}

// With no launch in sight, what every thread or block does alike may be meant for a single one.
static bool needs_launch(const Trial *trial, const Witness *witness)
{
    if (witness->kind != WITNESS_GLOBAL_RACE)
        return false;
    if (witness->first.block != witness->second.block)
        return trial->setting->is_grid_guessed && witness->is_contended;
    return trial->setting->is_shape_guessed && witness->is_contended;
}

// The walk takes a host's loop to make its first few trips, though a buffer of fixed size may know better.
static bool needs_another_trip(const Search *search, const Witness *witness)
{
    return search->is_a_later_trip && is_of_bounds(witness) && !witness->address_doubt;
}

static bool is_race(const Witness *witness)
{
    return witness->kind == WITNESS_SHARED_RACE || witness->kind == WITNESS_GLOBAL_RACE ||
           witness->kind == WITNESS_EARLY_USE;
}

// What a device function does wrong whoever calls it. Its caller may have filled its memory, and may pass
// arguments under which two of its branches exclude each other.
static bool holds_for_any_caller(const Witness *witness)
{
    bool is_of_order = witness->kind == WITNESS_SHARED_RACE || witness->kind == WITNESS_EARLY_USE ||
                       !is_about_addresses(witness);
    return is_of_order && !witness->is_contended &&
           !((witness->address_doubt | witness->path_doubt) & (DOUBTS_UNREAL | DOUBT_DATA));
}

// Odd sizes are there to find the edges of the data. Parts of an array that overlap only then are laid out
// for sizes that divide.
static bool is_credible(const Trial *trial, const Witness *witness)
{
    if (trial->is_rejected || (trial->plan.size == PAST_A_WARP && is_about_addresses(witness)))
        return false;
    // No guess has as few rows as some kernels are written for.
    if (is_of_bounds(witness) && trial->setting->is_shape_guessed && witness->element >= 0 &&
        !(witness->address_doubt & DOUBT_SIZE) && witness->second.thread >= trial->setting->block[0])
        return false;
    if (witness->kind == WITNESS_BANK_CONFLICT && trial->setting->is_shape_guessed &&
        (trial->misfit & (MISFIT_OF_SIZES | MISFIT_OF_OVERRUN)))
        return false;
    if (!is_race(witness))
        return !trial->is_block_doubtful && !trial->plan.small_argument;
    if (witness->kind == WITNESS_EARLY_USE && ((witness->address_doubt | witness->path_doubt) & DOUBT_HIDDEN))
        return false;
    return trial->plan.sizes != SIZES_RAGGED || !(witness->address_doubt & DOUBT_SIZE);
}

bool is_confirmed(Search *search, const Trial *trial, const Trial *fit, const Witness *witness)
{
    if (!run_is_of_kernel(search->launch->run) && !holds_for_any_caller(witness))
        return false;
    return is_credible(trial, witness) && !needs_launch(trial, witness) &&
           !needs_another_trip(search, witness) && holds_for_other_sizes(search, trial, witness) &&
           holds_for_other_data(search, trial, witness) &&
           holds_for_other_blocks(search, trial, fit, witness);
}
