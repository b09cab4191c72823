// Races in global memory between two blocks, which nothing orders but a barrier of the grid or a flag.
#include "analysis/witness/conflict.h"

typedef struct {
    Evidence *evidence;
    bool is_found;
} Finder;

static bool waits_for_blocks(const Action *action)
{
    return action->kind == ACTION_BARRIER &&
           (action->detail == MEETING_GRID || action->detail == MEETING_CLUSTER);
}

// From `*next` up to where blocks meet; `*next` moves past that. Nothing is known after what may be a
// meeting.
static Accesses next_phase(Arena *arena, const Replay *replay, size_t *next)
{
    Accesses accesses = {0};
    for (bool has_met = *next; *next < replay->actions.count;) {
        const Action *action = replay->actions.items[(*next)++];
        if (action->kind == ACTION_MAY_WAIT || (action->kind == ACTION_SKIP && has_met))
            *next = replay->actions.count;
        if (waits_for_blocks(action))
            break;
        if (may_race(action) && action->region->space == SPACE_GLOBAL && !action->is_volatile)
            vec_push(arena, &accesses, action);
    }
    return accesses;
}

static bool on_collision(void *context, Deed writer, Deed access, int64_t offset)
{
    Finder *finder = context;
    if (finder->is_found || !is_harmful(writer, access, offset))
        return !finder->is_found;
    Witness witness = access.action->kind == ACTION_LOAD ? race_witness(access, writer, offset)
                                                         : race_witness(writer, access, offset);
    // Every block does the same to this element, so the kernel may be meant for one block.
    witness.is_contended = writer.thread == access.thread && writer.action->kind != ACTION_ATOMIC &&
                           access.action->kind != ACTION_ATOMIC;
    evidence_add(finder->evidence, witness);
    finder->is_found = true;
    return false;
}

static void add_of_region(Arena *arena, Accesses *chosen, const Accesses *all, const Region *region,
                          bool only_writes)
{
    vec_each (access, all)
        if ((*access)->region->address == region->address && (!only_writes || (*access)->kind != ACTION_LOAD))
            vec_push(arena, chosen, *access);
}

static bool search_region(Evidence *evidence, Shadow *shadow, const Region *region, const Replay *replays[2],
                          const Accesses *phases[2])
{
    Accesses accesses = {0};
    add_of_region(evidence->arena, &accesses, phases[0], region, true);
    size_t writes = accesses.count;
    if (!writes)
        return false;
    add_of_region(evidence->arena, &accesses, phases[1], region, false);
    shadow_reset(shadow, &accesses);
    Finder finder = {evidence};
    for (size_t i = 0; i < accesses.count && !finder.is_found; i++)
        shadow_visit(shadow, replays[i >= writes], accesses.items[i], i < writes,
                     i < writes ? NULL : on_collision, &finder);
    return finder.is_found;
}

void read_races_between(Evidence *evidence, const Replay *one, const Replay *other)
{
    Shadow shadow = {evidence->arena};
    for (size_t next[2] = {0}; next[0] < one->actions.count && next[1] < other->actions.count;) {
        Accesses a = next_phase(evidence->arena, one, &next[0]);
        Accesses b = next_phase(evidence->arena, other, &next[1]);
        bool is_found = false;
        vec_each (region, &one->regions)
            is_found |= (*region)->is_written &&
                        search_region(evidence, &shadow, *region, (const Replay *[]){one, other},
                                      (const Accesses *[]){&a, &b});
        vec_each (region, &other->regions)
            if (!is_found && (*region)->is_written)
                search_region(evidence, &shadow, *region, (const Replay *[]){other, one},
                              (const Accesses *[]){&b, &a});
    }
    evidence->work += shadow.touches / TOUCHES_PER_WORK;
}
