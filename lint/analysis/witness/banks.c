// Accesses in which the lanes of a warp crowd into a few of shared memory's banks, and must take turns.
#include "analysis/witness/readers.h"

enum {
    BANKS = 32,
    BANK_BYTES = 4,
    LEAST_TURNS = 8,
    LEAST_ROW_BYTES = 64,
};

typedef struct {
    Deed access;
    int turns;
    int64_t row_bytes;
    size_t extra_turns;
} Crowd;

// For the first warp, with an element of padding after each row if `row_bytes` is not 0. Wider elements are
// served a part of the warp at a time.
static int turns_of(const Action *access, int64_t row_bytes)
{
    int64_t words[BANKS][WARP_SIZE];
    int counts[BANKS] = {0};
    int first = threads_next(access->threads, 0) / WARP_SIZE * WARP_SIZE;
    int lanes = access->size > BANK_BYTES ? WARP_SIZE * BANK_BYTES / (int)access->size : WARP_SIZE;
    int turns = 0;
    for (int thread = first; thread < first + lanes; thread++) {
        if (!threads_have(access->threads, thread))
            continue;
        int64_t offset = number_at(access->offset, thread);
        int64_t word = (offset + (row_bytes ? offset / row_bytes * access->size : 0)) / BANK_BYTES;
        size_t bank = (uint64_t)word % BANKS;
        int at = 0;
        while (at < counts[bank] && words[bank][at] != word)
            at++;
        words[bank][at] = word;
        counts[bank] += at == counts[bank];
        turns = counts[bank] > turns ? counts[bank] : turns;
    }
    return turns;
}

static bool is_candidate(const Action *access)
{
    return action_is_access(access) && access->region->space == SPACE_SHARED && access->offset.column &&
           !access->offset.doubt && !(access->path_doubt & ~DOUBT_SIZE) && !access->is_modelled &&
           access->size <= 8;
}

static void note_access(Arena *arena, Table *crowds, Deed part, Crowd **worst)
{
    const Action *access = part.action;
    int next = threads_next(access->threads, part.thread + 1);
    int64_t row_bytes =
        next == part.thread + 1 ? llabs(number_at(access->offset, next) - offset_of(part)) : 0;
    int turns = row_bytes >= LEAST_ROW_BYTES ? turns_of(access, 0) : 0;
    if (turns < LEAST_TURNS || turns_of(access, row_bytes) > 2)
        return;
    Crowd **crowd = (Crowd **)table_slot(arena, crowds, (uintptr_t)access->place.site.node);
    if (!*crowd)
        *crowd = arena_new(arena, Crowd, part, turns, row_bytes);
    (*crowd)->extra_turns += (size_t)(turns - 1) * (size_t)access->threads->count;
    if (!*worst || (*crowd)->extra_turns > (*worst)->extra_turns)
        *worst = *crowd;
}

void read_bank_conflicts(Evidence *evidence, const Replay *replay)
{
    Table crowds = {0};
    Crowd *worst = NULL;
    size_t accesses = 0;
    vec_each (action, &replay->actions) {
        accesses += action_is_access(*action) ? (size_t)(*action)->threads->count : 0;
        if (is_candidate(*action))
            note_access(evidence->arena, &crowds,
                        (Deed){replay, *action, threads_next((*action)->threads, 0)}, &worst);
    }
    if (!worst || worst->extra_turns < accesses)
        return;
    Witness witness = witness_from(WITNESS_BANK_CONFLICT, (Deed){0}, worst->access);
    witness.element = worst->turns;
    witness.length = worst->row_bytes / worst->access.action->size;
    witness.harm = HARM_POSSIBLE;
    evidence_add(evidence, witness);
}
