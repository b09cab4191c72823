#include "analysis/witness/trial.h"

#include "analysis/replay/solver.h"
#include "analysis/replay/survey.h"
#include "analysis/symbolic/search.h"
#include "analysis/witness/readers.h"

enum {
    MOST_NAMED_SIZES = 3,
    WORK_OF_SMALL_KERNEL = 20000,
    FEW_BLOCKS = 16,
};

typedef struct {
    Trial *trial;
    Scenario *scenario;
    Evidence evidence;
} Hearing;

static bool sizes_launch(const KernelRun *run, const Sym *value)
{
    sym_each_atom (atom, value)
        if (shapes_grid(run, atom) || (run->shared_bytes && is_made_from(run->shared_bytes, atom)))
            return true;
    return false;
}

static const Setting *setting_of(Scenario *scenario)
{
    Arena *arena = scenario->trace->arena;
    const KernelRun *run = scenario->run;
    const Unit *unit = run->kernel.unit;
    Setting *setting =
        arena_new(arena, Setting, .is_shape_guessed = scenario->is_shape_guessed, scenario->is_grid_guessed);
    memcpy(setting->grid, scenario->grid, sizeof setting->grid);
    memcpy(setting->block, scenario->block, sizeof setting->block);
    for (size_t i = 0; i < run->arguments.count && setting->sizes.count < MOST_NAMED_SIZES; i++) {
        const Sym *value = integer_argument(run, i);
        if (!value || !sizes_launch(run, value))
            continue;
        StringId name = unit->variables.items[unit_parameter(unit, run->kernel.function, i)].name;
        if (*unit_string(unit, name))
            vec_push(arena, &setting->sizes,
                     (NamedSize){unit_string(unit, name), value_now(scenario, value)});
    }
    return setting;
}

static void keep_notes(Trial *trial, Arena *arena, const Replay *replay)
{
    vec_each (gap, &replay->gaps)
        vec_push(arena, &trial->gaps,
                 (Gap){place_copy(arena, gap->place), gap->subjects, text_copy(arena, gap->reason)});
    vec_each (place, &replay->unreached)
        vec_push(arena, &trial->unreached, place_copy(arena, *place));
    vec_each (node, &replay->reached)
        vec_push(arena, &trial->reached, *node);
    trial->is_rejected |= replay->is_rejected;
    trial->is_block_doubtful |= replay->splits_block_unevenly && replay->scenario->is_shape_guessed;
    trial->always_traps |= replay->always_traps;
    trial->has_single_trip |= replay->has_single_trip;
    trial->repeats_barrier |= replay->repeats_barrier;
    vec_each (action, &replay->actions) {
        ActionKind kind = (*action)->kind;
        trial->has_warp_barrier |= kind == ACTION_WARP_BARRIER && !(*action)->is_modelled;
        trial->meets_by_size |=
            (kind == ACTION_BARRIER || kind == ACTION_WARP_EXCHANGE) && ((*action)->path_doubt & DOUBT_SIZE);
    }
}

static const Replay *replay_and_read(Hearing *hearing, const int64_t block[3])
{
    Evidence *evidence = &hearing->evidence;
    const Replay *replay = replay_block(evidence->arena, hearing->scenario, block);
    Order order = order_new(evidence->arena, replay);
    read_divergence(evidence, replay);
    read_races(evidence, &order);
    read_early_signals(evidence, &order);
    read_unfenced_tickets(evidence, replay);
    read_mbarriers(evidence, &order);
    read_masks(evidence, replay);
    read_unwritten(evidence, replay);
    read_bounds(evidence, replay);
    read_grid_overhang(evidence, replay);
    if (!block[0] && !block[1] && !block[2])
        read_bank_conflicts(evidence, replay);
    keep_notes(hearing->trial, hearing->scenario->trace->arena, replay);
    evidence->work += replay->work;
    return replay;
}

static bool writes_global(const Replay *replay)
{
    vec_each (region, &replay->regions)
        if ((*region)->space == SPACE_GLOBAL && (*region)->is_written)
            return true;
    return false;
}

static void read_pair(Hearing *hearing, const Replay *first, const int64_t block[3])
{
    const Replay *other = replay_and_read(hearing, block);
    read_races_between(&hearing->evidence, first, other);
    read_unfenced_flags(&hearing->evidence, first, other);
}

// Whether the block reads a buffer that it writes from the other end, as an in-place reversal does.
static bool reads_far_end(const Replay *replay)
{
    const Scenario *scenario = replay->scenario;
    vec_each (action, &replay->actions) {
        const Action *load = *action;
        if (load->kind == ACTION_LOAD && load->region->space == SPACE_GLOBAL && load->region->is_written &&
            load->offset.column && load->offset.doubt == DOUBT_SIZE &&
            number_at(load->offset, 0) / load->size > scenario->block[0] &&
            number_at(load->offset, 1) < number_at(load->offset, 0))
            return true;
    }
    return false;
}

static void read_neighbours(Hearing *hearing, const Replay *first)
{
    const Scenario *scenario = hearing->scenario;
    for (size_t axis = 0; axis < 3; axis++) {
        int64_t block[3] = {0};
        block[axis] = 1;
        if (scenario->grid[axis] == 1 || (scenario->grid_doubt[axis] & DOUBT_HIDDEN))
            continue;
        read_pair(hearing, first, block);
        if (first->work > WORK_OF_SMALL_KERNEL)
            return;
        block[axis] = scenario->grid[axis] - 1;
        if (!axis && block[axis] > 1 && !scenario->is_grid_guessed && reads_far_end(first))
            read_pair(hearing, first, block);
    }
}

// The block in which a loop over the whole grid meets the end of a size, if it is neither the first nor the
// last.
static void read_edge_block(Hearing *hearing)
{
    Scenario *scenario = hearing->scenario;
    for (size_t i = 0; i < scenario->run->arguments.count; i++) {
        const Sym *value = integer_argument(scenario->run, i);
        int64_t size = value ? value_now(scenario, value) : 0;
        int64_t blocks = size / scenario->block[0];
        int64_t block[3] = {blocks % scenario->grid[0]};
        if (size % scenario->block[0] && blocks >= scenario->grid[0] && block[0] &&
            block[0] != scenario->grid[0] - 1) {
            replay_and_read(hearing, block);
            return;
        }
    }
}

// The blocks of a small, fixed grid may each have a job of their own, as under `switch (blockIdx.x)`.
static void read_inner_blocks(Hearing *hearing, const int64_t last[3])
{
    const Scenario *scenario = hearing->scenario;
    const int64_t middle[] = {last[0] / 2, last[1] / 2, last[2] / 2};
    if (!scenario->grid_doubt[0] && last[0] < FEW_BLOCKS && !last[1] && !last[2]) {
        for (int64_t x = 1; x < last[0]; x++)
            replay_and_read(hearing, (int64_t[3]){x});
    } else if (middle[0] + middle[1] + middle[2] > 1) {
        replay_and_read(hearing, middle);
    }
}

static void read_blocks(Hearing *hearing, unsigned blocks)
{
    const Scenario *scenario = hearing->scenario;
    const int64_t last[] = {scenario->grid[0] - 1, scenario->grid[1] - 1, scenario->grid[2] - 1};
    blocks |= scenario->holds & HOLDS_GRID ? BLOCKS_LAST : 0;
    bool has_one = !last[0] && !last[1] && !last[2];
    const Replay *first =
        (blocks & BLOCKS_FIRST) || has_one ? replay_and_read(hearing, (int64_t[3]){0}) : NULL;
    if (first && (blocks & BLOCKS_NEIGHBOURS) && writes_global(first))
        read_neighbours(hearing, first);
    if (has_one || !(blocks & BLOCKS_LAST))
        return;
    const Replay *replay = replay_and_read(hearing, last);
    if ((scenario->holds & HOLDS_SHARED) && replay->work < WORK_OF_SMALL_KERNEL)
        read_inner_blocks(hearing, last);
    if ((scenario->holds & HOLDS_MEETING) && replay->work < WORK_OF_SMALL_KERNEL)
        read_edge_block(hearing);
    if (first && scenario->run->is_launched)
        read_grid_barriers(&hearing->evidence, first, replay);
}

// Threads that store over each other are mostly a sign that the block or a size was guessed too large.
static int misfit_of_witness(const Witness *witness, bool *is_of_sizes)
{
    // One of the arrays that were carved out of a common buffer runs into the next.
    if (witness->space == SPACE_SHARED && witness->has_two_names && (witness->path_doubt & DOUBT_SIZE) &&
        witness->first.action == ACTION_STORE && witness->second.action == ACTION_STORE) {
        *is_of_sizes = true;
        return MISFIT_OF_SIZES;
    }
    if (witness->kind != WITNESS_SHARED_RACE || witness->first.action != ACTION_STORE ||
        witness->second.action != ACTION_STORE)
        return witness->kind == WITNESS_SHARED_RACE && witness->is_contended ? MISFIT_OF_COLLISION : 0;
    bool is_one_place = witness->first.place.site.node == witness->second.place.site.node;
    if ((witness->address_doubt & (DOUBT_SIZE | DOUBT_DATA)) == DOUBT_SIZE ||
        (witness->loop.site.node && is_one_place && (witness->path_doubt & DOUBT_SIZE))) {
        *is_of_sizes = true;
        return MISFIT_OF_SIZES;
    }
    return is_one_place ? MISFIT_OF_COLLISION : 0;
}

static void judge_fit(Trial *trial, const Evidence *evidence)
{
    vec_each (witness, &evidence->witnesses) {
        trial->misfit |= misfit_of_witness(witness, &trial->is_misfit_of_sizes);
        // A kernel that treats each row as a warp tears the warps of narrower rows apart.
        if (witness->kind == WITNESS_ABSENT_LANE && trial->setting->block[0] < WARP_SIZE)
            trial->misfit |= MISFIT_OF_COLLISION;
    }
    bool overruns_by_size = evidence->has_overrun && (evidence->overrun_doubt & DOUBT_SIZE);
    trial->is_misfit_of_sizes |= overruns_by_size || trial->is_rejected;
    if (evidence->has_overrun)
        trial->misfit |= overruns_by_size ? MISFIT_OF_SIZES : MISFIT_OF_OVERRUN;
    trial->misfit |= (evidence->reads_unwritten ? MISFIT_OF_UNWRITTEN : 0) |
                     (trial->is_rejected ? MISFIT_OF_REJECTION : 0);
}

Trial trial_run(const Trace *trace, const Event *launch, Plan plan, unsigned blocks)
{
    Arena arena = {0};
    Trial trial = {plan, blocks};
    Hearing hearing = {&trial, scenario_new(&arena, trace, launch, plan), {&arena}};
    if (hearing.scenario) {
        read_blocks(&hearing, blocks);
        trial.has_inputs = hearing.scenario->input_count || hearing.scenario->has_made_up_sizes;
        trial.has_flags = hearing.scenario->has_flags;
        const int64_t *block = hearing.scenario->block;
        trial.is_block_doubtful |=
            hearing.scenario->is_shape_guessed &&
            (hearing.scenario->is_block_inadmissible || block[0] * block[1] * block[2] % WARP_SIZE);
        trial.setting = setting_of(hearing.scenario);
        trial.work = hearing.evidence.work + hearing.scenario->work;
        judge_fit(&trial, &hearing.evidence);
    }
    vec_each (witness, &hearing.evidence.witnesses) {
        witness->setting = trial.setting;
        vec_push(trace->arena, &trial.witnesses, witness_copy(trace->arena, *witness));
    }
    if (hearing.evidence.gave_up)
        vec_push(trace->arena, &trial.gaps,
                 (Gap){.subjects = SUBJECT_THREAD_ORDER, hearing.evidence.gave_up});
    arena_free(&arena);
    return trial;
}
