#include "analysis/witness/shadow.h"

enum {
    LARGEST_PIECE = 256,
    MOST_PIECES = 1 << 14, // of one action
};

// The second writer is another thread than the first, and of another warp if there was one.
typedef struct ShadowCell {
    int64_t piece;
    uint32_t stamp;
    Deed writers[2];
} ShadowCell;

static int64_t pieces_per_thread(const Shadow *shadow, const Action *access)
{
    int64_t pieces = access->size >> shadow->shift;
    int64_t most = MOST_PIECES / access->threads->count;
    return pieces < most ? pieces : most;
}

void shadow_reset(Shadow *shadow, const Accesses *accesses)
{
    uint64_t bits = LARGEST_PIECE;
    vec_each (access, accesses) {
        Numbers offset = (*access)->offset;
        bits |= (uint64_t)(*access)->size | (uint64_t)offset.base;
        if (offset.column)
            bits |= (uint64_t)offset.scale * (offset.column->bits & -offset.column->bits);
    }
    shadow->shift = __builtin_ctzll(bits);
    size_t needed = 0;
    vec_each (access, accesses)
        if ((*access)->kind != ACTION_LOAD)
            needed += (size_t)(pieces_per_thread(shadow, *access) *
                               ((*access)->offset.column ? (*access)->threads->count : 1));
    if (2 * needed >= shadow->capacity) {
        for (shadow->capacity = 1024; 2 * needed >= shadow->capacity;)
            shadow->capacity *= 2;
        shadow->cells = arena_array(shadow->arena, ShadowCell, shadow->capacity);
    }
    shadow->stamp++;
    shadow->low = INT64_MAX;
    shadow->high = INT64_MIN;
}

static ShadowCell *cell_of(const Shadow *shadow, int64_t piece)
{
    // Neighbours stay neighbours, which the cache likes.
    size_t at = (size_t)piece + (size_t)(((uint64_t)piece >> 5) * UINT64_C(0x9E3779B97F4A7C15) >> 36);
    for (;; at++) {
        ShadowCell *cell = &shadow->cells[at & (shadow->capacity - 1)];
        if (cell->stamp != shadow->stamp || cell->piece == piece)
            return cell;
    }
}

static void record(const Shadow *shadow, ShadowCell *cell, int64_t piece, Deed writer)
{
    if (cell->stamp != shadow->stamp) {
        *cell = (ShadowCell){piece, shadow->stamp, {writer}};
        return;
    }
    Deed last = cell->writers[0];
    bool was_store = last.action && last.action->kind == ACTION_STORE;
    bool is_other_warp = last.thread / WARP_SIZE != writer.thread / WARP_SIZE;
    bool is_other = is_other_warp || (last.thread != writer.thread && cell->writers[1].action != last.action);
    // Atomics do not race with each other, so they must not crowd out the store that they race with.
    bool keeps_store = cell->writers[1].action && cell->writers[1].action->kind == ACTION_STORE;
    if (writer.action->kind == ACTION_ATOMIC ? was_store || (is_other && !keeps_store) : is_other)
        cell->writers[1] = last;
    cell->writers[0] = writer;
}

void shadow_visit(Shadow *shadow, const Replay *replay, const Action *access, bool records,
                  CollisionHandler *handle, void *context)
{
    int64_t low;
    int64_t high;
    numbers_bounds(access->offset, &low, &high);
    high = high > INT64_MAX - access->size ? INT64_MAX : high + access->size;
    if (!records && (high <= shadow->low || low >= shadow->high))
        return;
    if (records) {
        shadow->low = low < shadow->low ? low : shadow->low;
        shadow->high = high > shadow->high ? high : shadow->high;
    }
    int64_t pieces = pieces_per_thread(shadow, access);
    const Threads *threads = effective_threads(access);
    threads_each (thread, threads) {
        Deed part = {replay, access, thread};
        int64_t first = offset_of(part) >> shadow->shift;
        for (int64_t piece = first; piece < first + pieces; piece++) {
            ShadowCell *cell = cell_of(shadow, piece);
            for (size_t i = 0; handle && cell->stamp == shadow->stamp && i < 2 && cell->writers[i].action;
                 i++)
                if (!handle(context, cell->writers[i], part, piece * (INT64_C(1) << shadow->shift)))
                    handle = NULL;
            if (records)
                record(shadow, cell, piece, part);
        }
        shadow->touches += (size_t)pieces;
        if (!handle && !records)
            return;
    }
}

bool also_reaches(const Action *access, int thread, int64_t offset)
{
    return threads_have(access->threads, thread) &&
           (uint64_t)offset - (uint64_t)number_at(access->offset, thread) < (uint64_t)access->size;
}

Likeness compare_stored(Deed a, Deed b, int64_t offset)
{
    return writes_compare(a.replay->machine, (Write){a.action, a.thread}, b.replay->machine,
                          (Write){b.action, b.thread}, offset);
}

Likeness compare_with_loaded(Deed write, Deed load, int64_t offset)
{
    const Write *earlier = write_before(load.replay->machine, load.action, offset);
    if (!earlier || earlier->store->kind == ACTION_ATOMIC || write.action->kind == ACTION_ATOMIC)
        return LIKENESS_DIFFERENT;
    return compare_stored(write, (Deed){load.replay, earlier->store, earlier->thread}, offset);
}
