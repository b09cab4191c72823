// How the rest of a program shows the length that it means a buffer to have.
#include "analysis/buffers/count.h"

#include "analysis/buffers/slots.h"
#include "analysis/device/extent.h"
#include "analysis/pitch/sizes.h"

// `buffer[i]` under `i < count`, or with every index up to there.
static bool reaches(Symbols *s, const Step *step, const Count *count, const Sym *due)
{
    Pointer pointer = pointer_of(s, step->address);
    int64_t size = count->miscount.element_size;
    if (pointer.object != count->pointer.object || !sym_varies(pointer.offset))
        return false;
    const Sym *room = sym_subtract(s, due, pointer.offset);
    for (const Guard *guard = step->guards; guard; guard = guard->outer) {
        const Atom *bound = sym_atom_of_kind(guard->condition, ATOM_POSITIVE);
        if (bound && sym_scale(s, bound->a, size) == room)
            return true;
    }
    return !step->guards && room->range.low == size;
}

static bool kernel_reaches(Symbols *s, const KernelRun *run, const Count *count, const Sym *due)
{
    bool is_used = false;
    vec_each (use, &run->uses) {
        if (use->object == count->pointer.object && sym_is(use->start, 0) && use->size == due)
            return true;
        is_used |= use->object == count->pointer.object;
    }
    for (size_t i = 0; is_used && i < run->steps.count; i++)
        if (step_is_access(&run->steps.items[i]) && reaches(s, &run->steps.items[i], count, due))
            return true;
    return false;
}

// With a thread for each element, the grid tells even if the kernel is out of sight.
static bool grid_covers(Symbols *s, const Launch *launch, const Count *count, const Sym *due)
{
    const Argument *argument = argument_leading_to(launch, count->pointer.object);
    Rounding grid = rounded_up_from(s, launch->grid_size[0]);
    return !launch->run && argument && pointee_size(argument->site) == count->miscount.element_size &&
           grid.size && grid.divisor == launch->block_size[0] &&
           sym_scale(s, grid.size, count->miscount.element_size) == due;
}

static bool shows_length(const Event *event, const Count *count, const Sym *due)
{
    Symbols *s = count->trace->symbols;
    const Sym *start = count->pointer.object->address;
    if (event->kind == EVENT_KERNEL)
        return kernel_reaches(s, event->run, count, due);
    if (event->kind == EVENT_LAUNCH)
        return grid_covers(s, event->launch, count, due);
    // Among constants, one is four times another by chance.
    Value bytes = bytes_of(event).value;
    return event->kind == EVENT_TRANSFER && bytes.sym == due &&
           (bytes.size_factor || !sym_is_constant(due)) &&
           (event->transfer->source.pointer.value.sym == start ||
            event->transfer->destination.pointer.value.sym == start);
}

// Elsewhere the program multiplies the very same count by a sizeof.
static bool is_scaled_in(Symbols *s, Argument other, Argument bytes)
{
    int64_t factor = other.value.size_factor;
    return factor > 1 && !bytes.value.size_factor &&
           other.value.sym == sym_scale(s, bytes.value.sym, factor) &&
           (!sym_is_constant(bytes.value.sym) || is_written_within(other.value.computed, bytes.site));
}

// Another function allocates the member or the global with this very count, times a sizeof.
static Site scaled_allocation(const Count *count)
{
    const Miscount *miscount = &count->miscount;
    if (count->pointer.object->kind != OBJECT_FOREIGN || miscount->bytes.value.size_factor)
        return (Site){0};
    const Slot *slot = slot_named_by(count->trace, miscount->pointer.site);
    const Node *size = slot && slot->bytes.node ? without_casts(slot->bytes.node) : NULL;
    bool is_scaled =
        size && size->kind == NODE_BINARY && size->op == OP_MULTIPLY && contains_kind(size, NODE_SIZEOF);
    return is_scaled && is_written_within(slot->bytes, miscount->bytes.site) ? slot->allocation : (Site){0};
}

// Of a series of constant sizes on one buffer, one may well be a quarter of the buffer.
static bool is_one_of_a_series(const Count *count)
{
    const Event *own = count->event;
    if (own->kind != EVENT_TRANSFER || !own->loop || !sym_is_constant(count->miscount.bytes.value.sym))
        return false;
    vec_each (event, &count->trace->events)
        if (event->kind == EVENT_TRANSFER && event->place.site.node == own->place.site.node &&
            event->transfer->destination.pointer.value.sym == own->transfer->destination.pointer.value.sym &&
            event->transfer->source.pointer.value.sym == own->transfer->source.pointer.value.sym &&
            bytes_of(event).value.sym != count->miscount.bytes.value.sym)
            return true;
    return false;
}

bool is_meant(Count *count, const Sym *due)
{
    Miscount *miscount = &count->miscount;
    bool from_start = sym_is(count->pointer.offset, 0) && !count->pointer.in_field;
    if (is_one_of_a_series(count))
        return false;
    if (from_start && count->pointer.object->size == due)
        return true;
    const Event *by_analogy = NULL;
    vec_each (event, &count->trace->events) {
        if (event == count->event)
            continue;
        if (from_start && shows_length(event, count, due)) {
            miscount->evidence = event;
            return true;
        }
        if (!by_analogy && bytes_of(event).value.sym &&
            is_scaled_in(count->trace->symbols, bytes_of(event), miscount->bytes))
            by_analogy = event;
    }
    miscount->evidence = by_analogy;
    miscount->allocation = by_analogy ? (Site){0} : scaled_allocation(count);
    return by_analogy || miscount->allocation.node;
}
