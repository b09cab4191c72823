#include "analysis/buffers/count.h"

#include "analysis/pitch/blame.h"
#include "analysis/pitch/sizes.h"

static const Type *innermost(const Unit *unit, const Type *type)
{
    while (type->kind == TYPE_ARRAY)
        type = unit_type(unit, type->element);
    return type;
}

Argument bytes_of(const Event *event)
{
    if (event->kind == EVENT_NEW_BUFFER)
        return event->buffer->origin->bytes;
    bool is_flat =
        event->kind == EVENT_TRANSFER && event->transfer->dimensions == 1 && event->transfer->width_unit == 1;
    return is_flat ? event->transfer->width : (Argument){0};
}

static Miscount judge_allocation(const Trace *trace, const Event *event)
{
    const Origin *origin = event->buffer->origin;
    Site output = origin->output;
    if (!is_cuda(origin->allocator) || !origin->bytes.value.sym)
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
    count.is_symbol = side->is_symbol;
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

// `rows * columns` elements do not fit in a buffer of `columns`.
static bool is_unknown_multiple(Symbols *s, const Guard *guards, const Sym *bytes, const Sym *room)
{
    const Atom *factor = sym_is_constant(room) ? NULL : sym_atom(sym_divide_exactly(s, bytes, room));
    return factor && (factor->kind == ATOM_OPAQUE || factor->kind == ATOM_PART) &&
           !guards_test(guards, factor);
}

static Miscount judge_length(Count count)
{
    Symbols *s = count.trace->symbols;
    const Object *buffer = count.pointer.object;
    const Sym *bytes = count.miscount.bytes.value.sym;
    // An empty buffer's size was set by code that the walk could not see.
    if (!buffer->size || sym_is(buffer->size, 0) || buffer->allocation || count.pointer.in_field ||
        (!sym_is(count.pointer.offset, 0) && is_on_doubtful_trip(count.event)))
        return (Miscount){0};
    const Sym *room = sym_subtract(s, buffer->size, count.pointer.offset);
    if (!exceeds(s, bytes, room) || bytes->range.high <= 0 ||
        !(is_made_of(bytes, room) || is_unknown_multiple(s, count.event->guards, bytes, room)))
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
    count.miscount.offset = count.pointer.offset;
    return count.miscount;
}

// `&pointer` or `&vector`, with a count that is meant for their elements.
static Miscount judge_address(Count count)
{
    Site holder = addressed(count.miscount.pointer.site);
    Value bytes = count.miscount.bytes.value;
    if (!holder.node ||
        (holder.node->kind == NODE_DEREFERENCE && !is_container(holder.unit, site_type(holder))))
        return (Miscount){0};
    const Type *type = site_type(holder);
    bool is_for_itself =
        sym_is(bytes.sym, type->size) || bytes.size_factor < 0 || bytes.size_factor == type->size;
    // Members that follow each other may go in one copy.
    bool is_for_elements = holder.node->kind == NODE_MEMBER ? bytes.size_factor && !sym_is_constant(bytes.sym)
                                                            : bytes.size_factor || sym_is_constant(bytes.sym);
    if (is_container(holder.unit, type) ? !is_for_itself
                                        : type->kind == TYPE_POINTER && is_for_elements && !is_for_itself)
        count.miscount.kind = MISCOUNT_OF_HOLDER;
    return count.miscount;
}

static bool holds_pointers(const Count *count)
{
    return count->element && count->element->kind == TYPE_POINTER;
}

// Filling a variable or a buffer exactly, by its own sizeof, is what a count is for.
static bool is_exact_for(const Count *count)
{
    const Object *buffer = count->pointer.object;
    return buffer && buffer->size == count->miscount.bytes.value.sym &&
           !count->miscount.bytes.value.bare_terms &&
           (!buffer->origin || buffer->origin->bytes.value.size_factor == count->miscount.element_size);
}

static bool compares_types(const Unit *unit, const Node *node)
{
    for (size_t i = 0; i < node->child_count; i++)
        if (compares_types(unit, child(node, i)))
            return true;
    return node->kind == NODE_CALL &&
           text_starts_with(unit_string(unit, unit->functions.items[node->ref].name), "std::type_info::");
}

// The walk takes both sides of `typeid(T) == typeid(float)`, though one of them is for another instance.
static bool may_be_for_another_type(const Guard *guards)
{
    for (; guards; guards = guards->outer) {
        Site test = guards->place.site;
        if (test.node &&
            compares_types(test.unit, test.node->kind == NODE_IF ? child(test.node, 0) : test.node))
            return true;
    }
    return false;
}

static Miscount judge_event(const Trace *trace, const Event *event)
{
    if (event->kind == EVENT_NEW_BUFFER)
        return judge_allocation(trace, event);
    if (!bytes_of(event).value.sym)
        return (Miscount){0};
    Count sides[] = {count_on(trace, event, &event->transfer->destination),
                     count_on(trace, event, &event->transfer->source)};
    bool is_in_bytes = is_exact_for(&sides[0]) || is_exact_for(&sides[1]) ||
                       sides[0].miscount.element_size == 1 || sides[1].miscount.element_size == 1 ||
                       (sym_is(bytes_of(event).value.sym, sizeof(void *)) &&
                        (holds_pointers(&sides[0]) || holds_pointers(&sides[1])));
    Miscount found = {0};
    for (size_t i = 0; !found.kind && i < COUNT_OF(sides); i++)
        if (sides[i].pointer.object && !sides[i].is_symbol && !holds_pointers(&sides[!i]))
            found = judge_address(sides[i]);
    for (size_t i = 0; !found.kind && i < COUNT_OF(sides); i++)
        if (sides[i].pointer.object && !is_in_bytes)
            found = judge_unit(sides[i]);
    for (size_t i = 0; !found.kind && i < COUNT_OF(sides); i++)
        if (sides[i].pointer.object)
            found = judge_length(sides[i]);
    return found;
}

Miscount find_miscount(const Trace *trace, const Event *event)
{
    Miscount found = judge_event(trace, event);
    return found.kind && !may_be_for_another_type(event->guards) ? found : (Miscount){0};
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
    return is_number(element) && fill->width.value.sym->range.high > 1 && (is_real || is_element)
               ? element->size
               : 0;
}

bool has_swapped_arguments(const Transfer *fill)
{
    const Node *count = fill->width.site.node;
    return fill->is_fill && fill->dimensions == 1 && fill->byte.value.sym &&
           fill->byte.value.sym->range.high > 0 &&
           ((count->kind == NODE_INTEGER && !count->value && !(count->flags & NODE_IN_MACRO) &&
             !sym_is_constant(fill->byte.value.sym)) ||
            (fill->byte.value.size_factor && sym_is_constant(fill->width.value.sym) &&
             !fill->width.value.size_factor));
}
