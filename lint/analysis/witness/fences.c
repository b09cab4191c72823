// A block hands data to another with a flag, a lock or a ticket. With no fence between the two writes, the
// other block may see the signal before the data.
#include "analysis/witness/shadow.h"

static bool is_plain_write(const Action *action)
{
    return action->kind == ACTION_STORE && action->region->space == SPACE_GLOBAL && !action->is_volatile &&
           !(action->offset.doubt & ~DOUBT_SIZE) && !(action->path_doubt & DOUBT_UNKNOWN);
}

static bool is_sure_read(const Action *action, const Action *write)
{
    return action->kind == ACTION_LOAD && action->users &&
           action->region->address == write->region->address && !(action->offset.doubt & ~DOUBT_SIZE);
}

// Code that is not understood may hold one.
static bool may_fence(const Action *action)
{
    return action->kind == ACTION_FENCE || (action->kind == ACTION_MAY_WAIT && !action_is_poll(action)) ||
           (action->kind == ACTION_BARRIER && action->detail >= MEETING_CLUSTER);
}

static void add_witness(Evidence *evidence, const Replay *replay, const Action *write, const Action *signal)
{
    Witness witness =
        witness_of_signal(WITNESS_UNFENCED, (Deed){replay, write, threads_next(write->threads, 0)},
                          (Deed){replay, signal, threads_next(signal->threads, 0)});
    witness.harm = HARM_POSSIBLE;
    evidence_add(evidence, witness);
}

// Whether the ticket leads its block to go through its own element and those of other blocks.
static bool is_collected(const Replay *replay, const Action *ticket, const Action *write)
{
    const Node *reads_own = NULL;
    const Node *reads_other = NULL;
    for (size_t i = ticket->index + 1; i < replay->actions.count; i++) {
        const Action *read = replay->actions.items[i];
        if (!is_sure_read(read, write) || !(read->path_doubt & DOUBT_TICKET))
            continue;
        threads_each (thread, read->users) {
            bool is_own = write_before(replay->machine, read, number_at(read->offset, thread));
            *(is_own ? &reads_own : &reads_other) = read->place.site.node;
            if (reads_own == reads_other)
                return true;
        }
    }
    return false;
}

void read_unfenced_tickets(Evidence *evidence, const Replay *replay)
{
    const Action *ticket = NULL;
    for (size_t i = 0; !ticket && i < replay->actions.count; i++)
        if (action_is_public(replay->actions.items[i]) && action_draws_ticket(replay->actions.items[i]))
            ticket = replay->actions.items[i];
    if (!ticket || ticket->threads->count > 1)
        return;
    for (size_t i = ticket->index; i--;) {
        const Action *write = replay->actions.items[i];
        if (may_fence(write))
            return;
        if (is_plain_write(write) && is_collected(replay, ticket, write)) {
            add_witness(evidence, replay, write, ticket);
            return;
        }
    }
}

// Whether the block reads the element after `poll`.
static bool is_awaited(const Replay *reader, const Action *poll, const Action *write)
{
    int64_t offset = number_at(write->offset, threads_next(write->threads, 0));
    for (size_t i = poll->index + 1; i < reader->actions.count; i++) {
        const Action *read = reader->actions.items[i];
        if (!is_sure_read(read, write))
            continue;
        threads_each (thread, read->users)
            if (also_reaches(read, thread, offset))
                return true;
    }
    return false;
}

void read_unfenced_flags(Evidence *evidence, const Replay *writer, const Replay *reader)
{
    const Action *poll = NULL;
    for (size_t i = 0; !poll && i < reader->actions.count; i++)
        if (action_is_poll(reader->actions.items[i]))
            poll = reader->actions.items[i];
    const Action *signal = NULL;
    for (size_t i = writer->actions.count; poll && i--;) {
        const Action *action = writer->actions.items[i];
        if (may_fence(action))
            return;
        if (action_is_public(action)) {
            signal = action;
        } else if (signal && is_plain_write(action) && is_awaited(reader, poll, action)) {
            add_witness(evidence, writer, action, signal);
            return;
        }
    }
}
