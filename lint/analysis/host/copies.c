#include "analysis/host/copies.h"

#include "analysis/api/api.h"
#include "analysis/host/operands.h"
#include "analysis/host/siblings.h"
#include "analysis/host/timeline.h"

typedef enum {
    COMPLETION_QUEUED,       // the host goes on
    COMPLETION_FINISHED,     // the host waits for the copy and all before it
    COMPLETION_STAGED,       // it waits for all before it, and the copy counts as paid for
    COMPLETION_MAYBE_STAGED, // it may
    COMPLETION_UNKNOWN,
} Completion;

static Object *object_on(const TransferSide *side)
{
    return object_of(side->pointer.value.sym);
}

static bool is_kind(const Object *object, ObjectKind kind)
{
    return object && object->kind == kind;
}

static Direction infer_direction(const Transfer *transfer)
{
    const Object *to = object_on(&transfer->destination);
    const Object *from = object_on(&transfer->source);
    bool to_device = transfer->destination.is_array || object_is_on_device(to);
    bool from_device = transfer->source.is_array || object_is_on_device(from);
    bool to_host = object_is_pageable(to) || is_kind(to, OBJECT_PINNED);
    bool from_host = object_is_pageable(from) || is_kind(from, OBJECT_PINNED);
    if ((!to_device && !to_host) || (!from_device && !from_host))
        return DIRECTION_UNKNOWN;
    if (from_host)
        return to_host ? DIRECTION_HOST_TO_HOST : DIRECTION_HOST_TO_DEVICE;
    return to_host ? DIRECTION_DEVICE_TO_HOST : DIRECTION_DEVICE_TO_DEVICE;
}

// A copy between the host and memory that came from elsewhere is of use only if that is the GPU's.
static Direction likely_direction(const Transfer *transfer)
{
    const Object *to = object_on(&transfer->destination);
    const Object *from = object_on(&transfer->source);
    if (transfer->direction != DIRECTION_UNKNOWN)
        return transfer->direction;
    if ((object_is_pageable(from) || is_kind(from, OBJECT_PINNED)) && (!to || to->kind == OBJECT_FOREIGN))
        return DIRECTION_HOST_TO_DEVICE;
    if ((object_is_pageable(to) || is_kind(to, OBJECT_PINNED)) && (!from || from->kind == OBJECT_FOREIGN))
        return DIRECTION_DEVICE_TO_HOST;
    return DIRECTION_UNKNOWN;
}

static Completion completion_of_async_copy(Symbols *s, const Transfer *transfer)
{
    const Object *to = object_on(&transfer->destination);
    const Object *from = object_on(&transfer->source);
    Direction direction = likely_direction(transfer);
    const Object *host = direction == DIRECTION_HOST_TO_DEVICE ? from : to;
    switch (direction) {
    case DIRECTION_DEVICE_TO_DEVICE:
        return COMPLETION_QUEUED;
    case DIRECTION_HOST_TO_DEVICE:
    case DIRECTION_DEVICE_TO_HOST:
        if (is_kind(host, OBJECT_PINNED) || is_kind(host, OBJECT_MANAGED) ||
            is_kind(sibling_of(s, host), OBJECT_PINNED))
            return COMPLETION_QUEUED;
        return object_is_pageable(host) && direction == DIRECTION_DEVICE_TO_HOST ? COMPLETION_STAGED
                                                                                 : COMPLETION_MAYBE_STAGED;
    case DIRECTION_HOST_TO_HOST:
        return COMPLETION_UNKNOWN;
    default:
        if (!to || !from || object_is_pageable(to) || object_is_pageable(from))
            return COMPLETION_UNKNOWN;
        if (to->kind == OBJECT_FOREIGN || from->kind == OBJECT_FOREIGN)
            return COMPLETION_MAYBE_STAGED;
        return COMPLETION_QUEUED;
    }
}

static Completion completion_of(Symbols *s, const Transfer *transfer, bool is_async)
{
    const Object *to = object_on(&transfer->destination);
    const Object *from = object_on(&transfer->source);
    if (transfer->is_fill)
        return !is_async && (is_kind(to, OBJECT_PINNED) || is_kind(to, OBJECT_MANAGED)) ? COMPLETION_FINISHED
                                                                                        : COMPLETION_QUEUED;
    if (is_async)
        return completion_of_async_copy(s, transfer);
    if (is_kind(to, OBJECT_MANAGED) || is_kind(from, OBJECT_MANAGED))
        return COMPLETION_FINISHED;
    switch (transfer->direction) {
    case DIRECTION_DEVICE_TO_DEVICE:
        return COMPLETION_QUEUED;
    case DIRECTION_HOST_TO_DEVICE:
        return object_is_pageable(from) ? COMPLETION_STAGED : COMPLETION_FINISHED;
    case DIRECTION_UNKNOWN:
        return COMPLETION_UNKNOWN;
    default:
        return COMPLETION_FINISHED;
    }
}

static const Sym *flat_size(Walker *w, const Transfer *transfer)
{
    const Sym *width = transfer->width.value.sym;
    return transfer->dimensions == 1 && width ? sym_scale(w->symbols, width, transfer->width_unit) : NULL;
}

static void add_use(Walker *w, Work *work, const Transfer *transfer, const TransferSide *side)
{
    const Sym *address = side->pointer.value.sym;
    Pointer pointer = pointer_of(w->symbols, address);
    if (!pointer.object)
        return;
    Use use = {pointer.object, pointer.offset, flat_size(w, transfer), side == &transfer->destination,
               pointer.in_field ? address : NULL};
    const Argument *positions[] = {&side->x, &side->y, &side->z};
    for (size_t i = 0; i < COUNT_OF(positions); i++)
        if (positions[i]->value.sym && !sym_is(positions[i]->value.sym, 0))
            use.start = NULL;
    vec_push(w->arena, &work->uses, use);
    vec_push(w->arena, &work->operands, (Operand){use.object, use.writes, side->pointer.site});
}

static bool is_on_another_device(Walker *w, const Object *object)
{
    if (object && object->kind == OBJECT_FOREIGN) {
        // It is where the latest work on it ran.
        for (size_t id = w->trace->works.count; (object->flags & OBJECT_USED_BY_GPU) && id-- > 0;)
            vec_each (operand, &w->trace->works.items[id]->operands)
                if (operand->object == object)
                    return w->trace->works.items[id]->stream.device != w->state.timeline.device;
    }
    return object_is_on_device(object) && object->device && object->device != w->state.timeline.device;
}

// In the default stream, a copy between two devices is ordered with all the work of both.
static Stream stream_of_transfer(Walker *w, const Transfer *transfer, Argument given, bool is_async)
{
    Stream stream = stream_of(w, given);
    if (!stream.is_null || transfer->is_fill)
        return stream;
    if (transfer->is_between_peers)
        return is_async ? stream : any_stream(w);
    bool is_within_gpus =
        transfer->direction == DIRECTION_DEVICE_TO_DEVICE || transfer->direction == DIRECTION_UNKNOWN;
    return is_within_gpus && (is_on_another_device(w, object_on(&transfer->destination)) ||
                              is_on_another_device(w, object_on(&transfer->source)))
               ? any_stream(w)
               : stream;
}

static void complete(Walker *w, const Call *call, const Work *work, Completion completion)
{
    if (completion == COMPLETION_FINISHED)
        timeline_wait_for_work(w, call, work);
    else if (completion == COMPLETION_UNKNOWN)
        timeline_pass_unseen_in_stream(w, call, work->stream);
    else if (completion != COMPLETION_QUEUED)
        timeline_wait_for_predecessors(w, call, work, completion == COMPLETION_STAGED);
}

void perform_transfer(Walker *w, const Call *call, Transfer transfer, Argument stream)
{
    TransferSide *sides[] = {&transfer.destination, &transfer.source};
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        if (sides[i]->pointer.value.sym)
            sides[i]->pointer.value.sym = as_pointer(w, sides[i]->pointer.value.sym);
    if (transfer.direction == DIRECTION_UNKNOWN && !transfer.is_fill)
        transfer.direction = infer_direction(&transfer);
    emit(w,
         (Event){EVENT_TRANSFER, call->place, .transfer = arena_copy(w->arena, &transfer, sizeof transfer)});

    bool is_async = call->api->flags & API_ASYNC;
    Completion completion = completion_of(w->symbols, &transfer, is_async);
    Work work = api_work(w, call, transfer.is_fill ? WORK_FILL : WORK_COPY,
                         stream_of_transfer(w, &transfer, stream, is_async));
    work.is_blocking = !is_async && completion != COMPLETION_QUEUED;
    work.is_staged = completion == COMPLETION_STAGED || completion == COMPLETION_MAYBE_STAGED;
    work.is_trailing = work.is_staged && !is_async;
    add_use(w, &work, &transfer, &transfer.destination);
    if (!work.is_trailing)
        add_use(w, &work, &transfer, &transfer.source);
    const Work *issued = timeline_issue(w, work);
    if (issued)
        complete(w, call, issued, completion);
    if (transfer.destination.pointer.value.sym && !object_is_on_device(object_on(&transfer.destination)))
        clobber(w, transfer.destination.pointer.value.sym, false);
}
