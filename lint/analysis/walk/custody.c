// Following a buffer from its allocation to its release: which variables hold its address, and where the
// walk may lose sight of it.
#include "analysis/walk/walker.h"

#include "analysis/api/api.h"

// A value whose addresses are being given away.
typedef struct {
    Walker *walker;
    unsigned powers;
    int depth; // how many more pointers the receiver is taken to follow
} Gift;

void note_allocation_of(Walker *w, Object *object, Origin origin)
{
    origin.position = w->trace->events.count;
    origin.holder = &w->frame->activation;
    origin.unseen_writes_from = SIZE_MAX;
    object->origin = arena_copy(w->arena, &origin, sizeof origin);
    w->has_buffers = true;
    // A path that leaves it alone must have contents for it, or a join would take the other's.
    memory_set_contents(w->symbols, &w->state.memory, object, object->initial);
    emit(w, (Event){EVENT_NEW_BUFFER, object->created, .buffer = object});
}

static void may_release(Object *target, void *context)
{
    (void)context;
    if (target->origin)
        target->origin->may_be_released = true;
}

void note_release(Walker *w, Place place, Release release)
{
    Symbols *s = w->symbols;
    const Object *object = object_of(release.pointer.value.sym);
    if (w->run || !object)
        return;
    each_target(release.pointer.value.sym, may_release, NULL);
    emit(w, (Event){EVENT_RELEASE, place, .release = arena_copy(w->arena, &release, sizeof release)});
    bool is_whole = release.pointer.value.sym == object->address;
    if (is_whole &&
        (object->origin || (object->kind == OBJECT_FOREIGN && release.allocator < ALLOCATOR_MALLOC)))
        memory_set_contents(s, &w->state.memory, object,
                            value_with_part(s, memory_contents(w->state.memory, object),
                                            sym_name(s, RELEASED), constant_value(w, 1)));
}

static void give_value(Gift gift, Value value);

static void give_object(Object *target, void *context)
{
    Gift gift = *(const Gift *)context;
    Walker *w = gift.walker;
    Origin *origin = target->origin;
    if (gift.powers & MAY_REGISTER)
        target->flags |= OBJECT_MAY_BE_REGISTERED;
    if (origin && (gift.powers & MAY_KEEP) && !origin->is_kept) {
        origin->is_kept = true;
        vec_push(w->arena, &w->kept, origin);
    }
    if (origin && (gift.powers & MAY_WRITE) && origin->unseen_writes_from > w->trace->events.count)
        origin->unseen_writes_from = w->trace->events.count;
    if (gift.depth-- > 0) {
        gift.powers |= MAY_KEEP;
        give_value(gift, memory_contents(w->state.memory, target));
    }
}

static void give_value(Gift gift, Value value)
{
    const Closure *closure = sym_as_entity(value.sym, ENTITY_CLOSURE);
    if (closure && closure->frame && !gift.walker->run && gift.depth >= 0)
        vec_each (local, &closure->frame->bindings)
            give_value((Gift){gift.walker, gift.powers, -1},
                       memory_contents(gift.walker->state.memory, local->object));
    // What was stored in a target meanwhile was given away when it was stored.
    Visits *earlier = &gift.walker->gifts[gift.depth > 0][gift.powers];
    earlier->arena = gift.walker->arena;
    each_new_target(value.sym, earlier, give_object, &gift);
    for (size_t i = 0; value.parts && i < value.parts->count; i++)
        give_value(gift, value.parts->items[i].value);
}

void give_away(Walker *w, Value value, unsigned powers)
{
    if (w->has_buffers)
        give_value((Gift){w, powers, 0}, value);
}

static void hold(Object *target, void *context)
{
    const Activation *holder = context;
    if (target->origin && holder->depth < target->origin->holder->depth)
        target->origin->holder = holder;
}

void note_stored(Walker *w, const Sym *address, Value value)
{
    const Object *holder = object_of(address);
    bool is_variable = holder && holder->kind == OBJECT_LOCAL && holder->name && address == holder->address &&
                       sym_is(holder->size, holder->element_size);
    if (!is_variable || value.parts)
        give_away(w, value, MAY_KEEP);
    else if (w->has_buffers && !w->run)
        each_target(value.sym, hold, (void *)holder->created.activation);
}

void give_arguments(Walker *w, const Call *call, unsigned powers)
{
    // A launch's table of arguments holds the addresses of pointers.
    for (size_t i = 0; (w->has_buffers || (powers & MAY_REGISTER)) && i < call->count; i++)
        give_value((Gift){w, powers, w->has_buffers ? 2 : 1}, call->arguments[i].value);
}

void note_unknown_call(Walker *w, const Call *call)
{
    give_arguments(w, call, MAY_KEEP | MAY_WRITE | (w->run ? 0 : MAY_REGISTER));
    if (w->run)
        return;
    w->trace->last_error_check = w->trace->events.count;
    vec_each (origin, &w->kept)
        if ((*origin)->unseen_writes_from > w->trace->events.count)
            (*origin)->unseen_writes_from = w->trace->events.count;
    w->kept.count = 0;
}

// A copy reads or writes what it is given and no more, but the pointers in its source go along.
static void note_transfer(Walker *w, const Transfer *transfer)
{
    const Object *source = object_of(transfer->source.pointer.value.sym);
    if (source)
        give_away(w, memory_contents(w->state.memory, source), MAY_KEEP | MAY_WRITE);
}

void note_api_call(Walker *w, const Call *call, size_t first_event)
{
    if (call->api->flags & API_ONLY_LOOKS)
        return;
    unsigned powers = MAY_KEEP | MAY_WRITE | (call->api->flags & API_GPU ? MAY_REGISTER : 0);
    for (size_t i = first_event; i < w->trace->events.count; i++) {
        const Event *event = &w->trace->events.items[i];
        if (event->kind == EVENT_TRANSFER && !event->transfer->is_view) {
            note_transfer(w, event->transfer);
            return;
        }
        if (event->kind == EVENT_LAUNCH || event->kind == EVENT_NEW_BUFFER || event->kind == EVENT_RELEASE)
            return;
        if (event->kind == EVENT_WORK && event->work->kind != WORK_MARKER)
            powers = MAY_WRITE;
    }
    give_arguments(w, call, powers);
}
