// Follows a stored value back to where one thread got it from: a lane that took no part in a shuffle, or a
// slot of shared memory that nothing wrote.
#include "analysis/replay/deferred.h"

enum {
    MOST_STRAY_STEPS = 4096,
    MOST_UNWRITTEN_STEPS = 200000,
    DEEPEST_ORIGIN = 400,
};

typedef struct {
    Machine *m;
    int steps_left;
    int depth;
    UnwrittenRead found;
} OriginSearch;

static bool find_stray(Machine *m, const Deferred *deferred, int thread, StrayValue *found, int *steps_left)
{
    if (!deferred || !deferred->has_strays || --*steps_left < 0)
        return false;
    if (deferred->kind == DEFERRED_SELECT)
        return find_stray(m, threads_have(deferred->threads, thread) ? deferred->a : deferred->b, thread,
                          found, steps_left);
    if (deferred->kind == DEFERRED_CALCULATION)
        return find_stray(m, deferred->a, thread, found, steps_left) ||
               find_stray(m, deferred->b, thread, found, steps_left);
    int source = (int)number_at(deferred->b->numbers, thread);
    if (!threads_have(deferred->threads, thread))
        return find_stray(m, deferred->a, source, found, steps_left);
    *found = (StrayValue){deferred->action, found->store, thread, source};
    return true;
}

void datum_note_strays(Machine *m, const Action *store)
{
    const Datum *value = store->operand ? store->operand : store->stored;
    if (value->kind != DATUM_DEFERRED || !value->deferred->has_strays)
        return;
    StrayValue found = {.store = store};
    int steps_left = MOST_STRAY_STEPS;
    threads_each (thread, store->threads) {
        if (find_stray(m, value->deferred, thread, &found, &steps_left)) {
            vec_push(m->arena, &m->replay->stray_values, found);
            break;
        }
    }
    calculator_charge(m->calculator, MOST_STRAY_STEPS - steps_left);
}

static bool find_in_datum(OriginSearch *search, const Datum *value, int thread);

static bool find_behind_load(OriginSearch *search, const Deferred *part, int thread)
{
    const Action *load = part->action;
    if (load->region->space != SPACE_SHARED || load->region->has_unseen_writes || load->is_modelled ||
        !threads_have(load->threads, thread) || ((load->offset.doubt | load->path_doubt) & ~DOUBT_SIZE))
        return false;
    const Write *write = write_before(search->m, load, number_at(load->offset, thread) + part->offset);
    if (write)
        return find_in_datum(search, write->store->stored, write->thread);
    search->found = (UnwrittenRead){load, thread};
    return true;
}

static bool find_unwritten(OriginSearch *search, const Deferred *deferred, int thread)
{
    if (!deferred || --search->steps_left < 0)
        return false;
    if (deferred->kind == DEFERRED_LOAD)
        return find_behind_load(search, deferred, thread);
    if (deferred->kind == DEFERRED_SELECT)
        return find_unwritten(search, threads_have(deferred->threads, thread) ? deferred->a : deferred->b,
                              thread);
    if (deferred->kind == DEFERRED_SHUFFLE)
        return find_unwritten(search, deferred->a,
                              (int)number_at(deferred->b->numbers, thread) %
                                  search->m->calculator->thread_count);
    return find_unwritten(search, deferred->a, thread) || find_unwritten(search, deferred->b, thread);
}

static bool find_in_datum(OriginSearch *search, const Datum *value, int thread)
{
    if (value->kind != DATUM_DEFERRED || search->depth == DEEPEST_ORIGIN)
        return false;
    search->depth++;
    bool is_found = find_unwritten(search, value->deferred, thread);
    search->depth--;
    return is_found;
}

UnwrittenRead replay_unwritten_result(const Replay *replay)
{
    OriginSearch search = {replay->machine, MOST_UNWRITTEN_STEPS};
    vec_each (action, &replay->actions) {
        const Action *store = *action;
        if (!store->stored || store->region->space != SPACE_GLOBAL || (store->path_doubt & ~DOUBT_SIZE))
            continue;
        threads_each (thread, store->threads)
            if (find_in_datum(&search, store->operand ? store->operand : store->stored, thread))
                return search.found;
    }
    return search.found;
}
