#include "analysis/buffers/counts.h"

#include "analysis/pitch/sizes.h"

enum {
    LARGEST_SCALAR = 16, // a count up to this may well be one element's bytes, written out
};

// What is counted: an allocation, or one side of a flat transfer.
typedef struct {
    const Trace *trace;
    const Event *event;
    Pointer pointer;
    const Type *element; // as the program declares it; may be void or unknown
    Miscount miscount;   // all but the verdict
} Count;

static const Type *innermost(const Unit *unit, const Type *type)
{
    while (type->kind == TYPE_ARRAY)
        type = unit_type(unit, type->element);
    return type;
}

static Argument bytes_of(const Event *event)
{
    if (event->kind == EVENT_NEW_BUFFER)
        return event->buffer->origin->bytes;
    bool is_flat =
        event->kind == EVENT_TRANSFER && event->transfer->dimensions == 1 && event->transfer->width_unit == 1;
    return is_flat ? event->transfer->width : (Argument){0};
}

static const Type *sizeof_operand(const Unit *unit, const Node *node, int64_t size)
{
    const Type *found = node->kind == NODE_SIZEOF && node->value == size ? unit_type(unit, node->ref) : NULL;
    for (size_t i = 0; !found && i < node->child_count; i++)
        found = sizeof_operand(unit, child(node, i), size);
    return found;
}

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

static bool concerns(const Event *event, const Object *buffer)
{
    return event->kind == EVENT_TRANSFER &&
           (event->transfer->source.pointer.value.sym == buffer->address ||
            event->transfer->destination.pointer.value.sym == buffer->address);
}

// Elsewhere the program multiplies the very same count by a sizeof.
static bool is_scaled_in(Symbols *s, Argument other, Argument bytes)
{
    int64_t factor = other.value.size_factor;
    return factor > 1 && !bytes.value.size_factor &&
           other.value.sym == sym_scale(s, bytes.value.sym, factor) &&
           (!sym_is_constant(bytes.value.sym) || is_written_within(other.value.computed, bytes.site));
}

// Whether the program treats the buffer as `due` bytes long. What shows it goes to the count's evidence.
static bool is_meant(Count *count, const Sym *due)
{
    Symbols *s = count->trace->symbols;
    const Object *buffer = count->pointer.object;
    bool from_start = sym_is(count->pointer.offset, 0) && !count->pointer.in_field;
    if (from_start && buffer->size == due)
        return true;
    const Event *by_analogy = NULL;
    vec_each (event, &count->trace->events) {
        Argument other = event == count->event ? (Argument){0} : bytes_of(event);
        if (from_start && (event->kind == EVENT_KERNEL ? kernel_reaches(s, event->run, count, due)
                                                       : other.value.sym == due && concerns(event, buffer))) {
            count->miscount.evidence = event;
            return true;
        }
        if (!by_analogy && other.value.sym && is_scaled_in(s, other, count->miscount.bytes))
            by_analogy = event;
    }
    count->miscount.evidence = by_analogy;
    return by_analogy;
}

static bool is_number(const Type *type)
{
    return type && (type->kind == TYPE_INTEGER || type->kind == TYPE_REAL) && type->size > 1;
}

static bool splits_element(const Count *count)
{
    const Sym *bytes = count->miscount.bytes.value.sym;
    for (size_t i = 0; i < bytes->count; i++)
        if (bytes->terms[i].coefficient % count->miscount.element_size)
            return false;
    return is_number(count->element) && bytes->constant % count->miscount.element_size;
}

static MiscountKind judge_unscaled(Count *count)
{
    Miscount *miscount = &count->miscount;
    const Sym *bytes = miscount->bytes.value.sym;
    if (bytes->range.high <= LARGEST_SCALAR &&
        without_casts(miscount->bytes.site.node)->kind == NODE_INTEGER &&
        !(miscount->bytes.site.node->flags & NODE_IN_MACRO))
        return MISCOUNT_NONE;
    miscount->due = sym_scale(count->trace->symbols, bytes, miscount->element_size);
    return is_meant(count, miscount->due) || (bytes->range.low > LARGEST_SCALAR && splits_element(count))
               ? MISCOUNT_ELEMENTS
               : MISCOUNT_NONE;
}

// Spare bytes for alignment are a constant or a name, and are no business of a copy.
static MiscountKind judge_bare_terms(Count *count)
{
    Symbols *s = count->trace->symbols;
    Miscount *miscount = &count->miscount;
    Value bytes = miscount->bytes.value;
    miscount->due = sym_add(s, bytes.sym, sym_scale(s, bytes.bare_terms, miscount->element_size - 1));
    const Node *sum = bytes.computed.node;
    bool has_bare_product = false;
    for (; sum && sum->kind == NODE_BINARY && sum->op == OP_ADD; sum = child(sum, 0))
        for (size_t i = 0; i < 2; i++)
            has_bare_product |=
                child(sum, i)->kind == NODE_BINARY && child(sum, i)->op == OP_MULTIPLY &&
                !contains_kind(child(sum, i), NODE_SIZEOF) &&
                is_unscaled((Argument){{bytes.bare_terms, .computed = {bytes.computed.unit, child(sum, i)}}},
                            miscount->element_size);
    bool is_copy = count->event->kind == EVENT_TRANSFER;
    return is_meant(count, miscount->due) || (is_copy && (has_bare_product || splits_element(count)))
               ? MISCOUNT_BARE_TERMS
               : MISCOUNT_NONE;
}

static MiscountKind judge_sizeof(Count *count)
{
    Symbols *s = count->trace->symbols;
    Miscount *miscount = &count->miscount;
    Value bytes = miscount->bytes.value;
    const Sym *elements = sym_divide_exactly(s, bytes.sym, sym_constant(s, bytes.size_factor));
    const Type *operand = sizeof_operand(bytes.computed.unit, bytes.computed.node, bytes.size_factor);
    if (!elements || !operand)
        return MISCOUNT_NONE;
    bool is_of_pointer = operand->kind == TYPE_POINTER && count->element->kind != TYPE_POINTER;
    if (is_of_pointer && sym_is(elements, 1)) {
        // With one element to take, there is no telling how many were meant.
        const Sym *size = count->pointer.object->size;
        miscount->due = count->event->kind == EVENT_TRANSFER && size != bytes.sym ? size : NULL;
        return miscount->due || miscount->element_size > bytes.size_factor ? MISCOUNT_POINTER_SIZEOF
                                                                           : MISCOUNT_NONE;
    }
    miscount->due = sym_scale(s, elements, miscount->element_size);
    if (bytes.size_factor >= miscount->element_size || sym_is(elements, 1))
        return MISCOUNT_NONE;
    bool is_plainly_other = is_number(operand) && is_number(count->element) && sym_atom(elements);
    if (!is_meant(count, miscount->due) && !is_plainly_other)
        return MISCOUNT_NONE;
    return is_of_pointer ? MISCOUNT_POINTER_SIZEOF : MISCOUNT_NARROW_SIZEOF;
}

static Miscount judge_unit(Count count)
{
    Miscount *miscount = &count.miscount;
    Value bytes = miscount->bytes.value;
    if (miscount->element_size <= 1 || bytes.sym->range.high <= 0)
        return (Miscount){0};
    if (is_unscaled(miscount->bytes, miscount->element_size))
        miscount->kind = judge_unscaled(&count);
    else if (bytes.bare_terms && !sym_is(bytes.bare_terms, 0) && bytes.size_factor == miscount->element_size)
        miscount->kind = judge_bare_terms(&count);
    else if (bytes.size_factor > 0 && !bytes.bare_terms)
        miscount->kind = judge_sizeof(&count);
    return *miscount;
}

static Miscount judge_allocation(const Trace *trace, const Event *event)
{
    const Origin *origin = event->buffer->origin;
    Site output = origin->output;
    if (origin->allocator >= ALLOCATOR_MALLOC || !origin->bytes.value.sym)
        return (Miscount){0};
    const Type *element = innermost(output.unit, allocated_type(output));
    return judge_unit((Count){trace,
                              event,
                              pointer_of(trace->symbols, event->buffer->address),
                              element,
                              {.function = origin->function,
                               .bytes = origin->bytes,
                               .pointer = {value_of(event->buffer->address)},
                               .element_size = element->size}});
}

static Count count_on(const Trace *trace, const Event *event, const TransferSide *side)
{
    Site site = side->pointer.site;
    Count count = {trace, event,
                   side->is_array ? (Pointer){0} : pointer_of(trace->symbols, side->pointer.value.sym)};
    if (!count.pointer.object)
        return count;
    count.element = innermost(site.unit, pointee_type(site));
    count.miscount = (Miscount){.function = event->transfer->function,
                                .bytes = event->transfer->width,
                                .pointer = side->pointer,
                                .element_size = count.element->size};
    if (count.element->kind == TYPE_VOID && !count.pointer.in_field)
        count.miscount.element_size = count.pointer.object->element_size;
    return count;
}

// A loop's first trips are walked whether or not it makes them.
static bool is_on_doubtful_trip(const Event *event)
{
    for (const Loop *loop = event->loop; loop; loop = loop->outer)
        if (!sym_is_constant(loop->trips) || loop->leaves_early)
            return true;
    return false;
}

static Miscount judge_length(Count count)
{
    Symbols *s = count.trace->symbols;
    const Object *buffer = count.pointer.object;
    const Sym *bytes = count.miscount.bytes.value.sym;
    if (!buffer->size || buffer->allocation || count.pointer.in_field ||
        (!sym_is(count.pointer.offset, 0) && is_on_doubtful_trip(count.event)))
        return (Miscount){0};
    const Sym *room = sym_subtract(s, buffer->size, count.pointer.offset);
    if (!exceeds(s, bytes, room) || !is_made_of(bytes, room) || bytes->range.high <= 0)
        return (Miscount){0};
    if (!sym_is_constant(sym_subtract(s, bytes, room)) && !whole_ratio(s, bytes, room))
        sym_each_atom (atom, room)
            if (guards_test(count.event->guards, atom))
                return (Miscount){0};
    // One cause gives one finding.
    if (buffer->origin &&
        judge_allocation(count.trace, &count.trace->events.items[buffer->origin->position]).kind)
        return (Miscount){0};
    count.miscount.kind = MISCOUNT_TOO_LONG;
    count.miscount.due = room;
    return count.miscount;
}

// Filling a variable or a buffer exactly, by its own sizeof, is what a count is for.
static bool is_exact_for(const Count *count)
{
    const Object *buffer = count->pointer.object;
    return buffer && buffer->size == count->miscount.bytes.value.sym &&
           (!buffer->origin || buffer->origin->bytes.value.size_factor == count->miscount.element_size);
}

Miscount find_miscount(const Trace *trace, const Event *event)
{
    if (event->kind == EVENT_NEW_BUFFER)
        return judge_allocation(trace, event);
    if (!bytes_of(event).value.sym)
        return (Miscount){0};
    Count sides[] = {count_on(trace, event, &event->transfer->destination),
                     count_on(trace, event, &event->transfer->source)};
    bool is_in_bytes = is_exact_for(&sides[0]) || is_exact_for(&sides[1]) ||
                       sides[0].miscount.element_size == 1 || sides[1].miscount.element_size == 1;
    Miscount found = {0};
    for (size_t i = 0; !found.kind && i < COUNT_OF(sides); i++)
        if (sides[i].pointer.object && !is_in_bytes)
            found = judge_unit(sides[i]);
    for (size_t i = 0; !found.kind && i < COUNT_OF(sides); i++)
        if (sides[i].pointer.object)
            found = judge_length(sides[i]);
    return found;
}

int64_t misfilled_element_size(const Transfer *fill)
{
    Site pointer = fill->destination.pointer.site;
    const Sym *value = fill->byte.value.sym;
    if (!fill->is_fill || fill->width_unit != 1 || !value || !pointer.node)
        return 0;
    const Type *element = innermost(pointer.unit, pointee_type(pointer));
    const Node *written = without_casts(fill->byte.site.node);
    bool is_real = written->kind == NODE_REAL && written->real != 0;
    uint32_t word = (uint32_t)value->constant;
    // 0x3f or 0xcd is a pattern of bytes, and so is 0x7f7f7f7f.
    bool is_element = sym_is(value, 1) || (sym_is_constant(value) &&
                                           (value->constant > UINT8_MAX || value->constant < INT8_MIN) &&
                                           word != (word & UINT8_MAX) * 0x01010101U && word != UINT16_MAX);
    return is_number(element) && (is_real || is_element) ? element->size : 0;
}
