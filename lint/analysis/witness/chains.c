// Order that passes through arrivals and waits at different places: named barriers, mbarriers, and barriers
// in the two sides of a branch. The log has one side of a branch after the other, so arrivals are paired with
// waits by counting each thread's turns.
#include "analysis/witness/order.h"

enum {
    MOST_ROUNDS = 4, // of handing on, back and forth in the log
    NO_TURN = INT32_MAX,
};

// A barrier, by its id, mask or address.
typedef struct {
    int32_t *arrivals; // by thread
    int32_t *phases;   // by thread: how many it knows to be complete
    int64_t expected;  // arrivals in a phase
    int64_t arrived;
    int32_t informed; // the first turn at which an arriving thread knows of the action in question
} Channel;

// The threads of one action that use one channel.
typedef struct {
    uint32_t index;
    Channel *channel;
    const int16_t *threads;
    int count;
    int32_t arrival; // its turn, or NO_TURN
    int32_t wait;    // the last turn that it waits for, or -1
} Link;

typedef struct Chains {
    Table channels;
    VEC(Link) links;
    bool has_split_link; // some threads wait for others that are at another place
    bool *has_skipped;   // by thread, while the links are made
    uint32_t *knows;     // by thread: from which index on
    uint32_t from;       // what `knows` is about
    int from_thread;
} Chains;

static uint64_t channel_key(const Action *wait, int thread)
{
    if (wait->kind == ACTION_MAY_WAIT || wait->kind == ACTION_SKIP)
        return 1;
    int64_t group = wait->kind == ACTION_WARP_BARRIER ? thread / WARP_SIZE : 0;
    if (wait->kind == ACTION_BARRIER && wait->detail == MEETING_TILES)
        group = 1 + thread / wait->size;
    return scramble((uint64_t)group * 16 + wait->kind, (uint64_t)number_at(wait->offset, thread)) | 2;
}

static Channel *channel_of(Order *order, uint64_t key)
{
    void **slot = table_slot(order->arena, &order->chains->channels, key);
    size_t threads = (size_t)order->replay->thread_count;
    if (!*slot)
        *slot = arena_new(order->arena, Channel, arena_array(order->arena, int32_t, threads),
                          arena_array(order->arena, int32_t, threads));
    return *slot;
}

// A thread that arrives twice in a phase is not two phases on, as the count of all arrivals shows.
static void number_phase(const Action *wait, Link *link)
{
    Channel *channel = link->channel;
    int first = link->threads[0];
    int32_t phases = channel->phases[first];
    if (wait->detail == PHASE_INITIALISE) {
        channel->expected = wait->size;
    } else if (wait->detail == PHASE_ARRIVE) {
        int64_t by_count = channel->expected > 0 ? channel->arrived / channel->expected : 0;
        link->arrival = by_count < channel->arrivals[first] ? (int32_t)by_count : channel->arrivals[first];
        channel->arrived += wait->size * link->count;
    } else {
        phases = wait->detail == PHASE_WAIT ? phases + 1 : phases + ((phases + 1) % 2 != (wait->size & 1));
        link->wait = phases - 1;
    }
    for (int i = 0; i < link->count; i++) {
        channel->phases[link->threads[i]] = phases;
        channel->arrivals[link->threads[i]] += wait->detail == PHASE_ARRIVE;
    }
}

static void number_turns(Chains *chains, const Action *wait, Link *link)
{
    Channel *channel = link->channel;
    bool is_unknown = wait->kind == ACTION_MAY_WAIT || wait->kind == ACTION_SKIP;
    if (wait->kind == ACTION_PHASE) {
        number_phase(wait, link);
    } else {
        link->arrival = channel->arrivals[link->threads[0]];
        link->wait = wait->kind == ACTION_BARRIER && wait->detail == MEETING_ARRIVAL ? -1 : link->arrival;
        for (int i = 0; i < link->count; i++)
            channel->arrivals[link->threads[i]]++;
    }
    // After trips that were left out the turns are not known, so any arrival may meet any wait.
    if (is_unknown || chains->has_skipped[link->threads[0]]) {
        link->arrival = link->arrival == NO_TURN ? NO_TURN : 0;
        link->wait = link->wait < 0 ? -1 : NO_TURN - 1;
    }
    for (int i = 0; wait->kind == ACTION_SKIP && i < link->count; i++)
        chains->has_skipped[link->threads[i]] = true;
}

static void add_links(Order *order, const Action *wait)
{
    Chains *chains = order->chains;
    Threads left = *wait->threads;
    int16_t *threads = arena_array(order->arena, int16_t, (size_t)left.count);
    for (int first; (first = threads_next(&left, 0)) >= 0;) {
        uint64_t key = channel_key(wait, first);
        Link link = {wait->index, channel_of(order, key), threads, .arrival = NO_TURN, .wait = -1};
        int end = wait->kind == ACTION_WARP_BARRIER ? (first / WARP_SIZE + 1) * WARP_SIZE : MOST_THREADS;
        for (int thread = first; thread >= 0 && thread < end; thread = threads_next(&left, thread + 1)) {
            if (channel_key(wait, thread) == key) {
                left.warps[thread / WARP_SIZE] &= ~(1U << thread % WARP_SIZE);
                threads[link.count++] = (int16_t)thread;
            }
        }
        threads += link.count;
        number_turns(chains, wait, &link);
        vec_push(order->arena, &chains->links, link);
    }
    order->work += (size_t)wait->threads->count;
}

// Whether the barrier has all its threads at this one place, so that it is no part of a longer chain.
static bool is_self_contained(const Replay *replay, const Action *wait)
{
    if (wait->kind == ACTION_SKIP || ends_stretch(replay, wait))
        return true;
    if (wait->kind != ACTION_WARP_BARRIER || wait->offset.column || (uint32_t)wait->offset.base != UINT32_MAX)
        return false;
    for (int warp = 0; warp < MOST_WARPS; warp++)
        if (wait->threads->warps[warp] && wait->threads->warps[warp] != wait->others->warps[warp])
            return false;
    return true;
}

static Chains *chains_of(Order *order)
{
    if (order->chains)
        return order->chains;
    size_t threads = (size_t)order->replay->thread_count;
    Chains *chains = order->chains =
        arena_new(order->arena, Chains, .has_skipped = arena_array(order->arena, bool, threads),
                  .knows = arena_array(order->arena, uint32_t, threads), .from_thread = -1);
    vec_each (wait, &order->waits)
        chains->has_split_link |= !is_self_contained(order->replay, *wait);
    vec_each (wait, &order->waits)
        if (chains->has_split_link && !((*wait)->kind == ACTION_SKIP && (*wait)->detail))
            add_links(order, *wait);
    return chains;
}

// Returns whether a channel learnt of it at an earlier turn, which an earlier link may wait for.
static bool hand_on(Order *order, const Link *link)
{
    uint32_t *knows = order->chains->knows;
    Channel *channel = link->channel;
    bool is_news = false;
    for (int i = 0; link->arrival < channel->informed && i < link->count; i++) {
        if (knows[link->threads[i]] <= link->index) {
            channel->informed = link->arrival;
            is_news = true;
        }
    }
    for (int i = 0; link->wait >= channel->informed && i < link->count; i++)
        if (knows[link->threads[i]] > link->index)
            knows[link->threads[i]] = link->index;
    order->work += (size_t)link->count;
    return is_news;
}

bool chain_leads(Order *order, uint32_t from, int from_thread, uint32_t to, int to_thread)
{
    Chains *chains = chains_of(order);
    if (!chains->has_split_link)
        return false;
    if (chains->from != from || chains->from_thread != from_thread) {
        chains->from = from;
        chains->from_thread = from_thread;
        for (int thread = 0; thread < order->replay->thread_count; thread++)
            chains->knows[thread] = thread == from_thread ? from : NEVER_OVER;
        vec_each (link, &chains->links)
            link->channel->informed = NO_TURN;
        bool has_news = true;
        for (int round = 0; has_news && round < MOST_ROUNDS; round++) {
            has_news = false;
            vec_each (link, &chains->links)
                has_news |= hand_on(order, link);
        }
    }
    return from_thread != to_thread && chains->knows[to_thread] < to;
}
