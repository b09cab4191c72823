#include "analysis/host/streams.h"

#include "analysis/api/api.h"
#include "analysis/host/siblings.h"
#include "analysis/host/team.h"

static const Atom *array_element(const Object *unknown)
{
    return unknown ? sym_atom_of_kind(sym_atom(unknown->address)->a, ATOM_PART) : NULL;
}

static const Object *sibling_stream(Symbols *s, const Object *unknown)
{
    const Atom *element = array_element(unknown);
    const Object *sibling = element && element->entity ? sibling_of(s, unknown) : NULL;
    return sibling && sibling->kind == OBJECT_STREAM ? sibling : NULL;
}

// An activation is the first member of its frame.
static const Frame *frame_of(const Activation *activation)
{
    return (const Frame *)activation;
}

static bool is_parameter(const Frame *frame, VariableId variable)
{
    Callee callee = frame->activation.callee;
    for (size_t i = 0; frame->unit == callee.unit && i < callee.function->parameter_count; i++)
        if (unit_parameter(callee.unit, callee.function, i) == variable)
            return true;
    return false;
}

static bool refers_to_stream(const Frame *frame, VariableId variable)
{
    const Type *type = unit_type(frame->unit, frame->unit->variables.items[variable].type);
    return type->kind == TYPE_REFERENCE && api_is_stream_type(frame->unit, type->element);
}

// Whether `unknown` is what a parameter of the walk's first function held on entry.
static bool came_as_parameter(Walker *w, const Atom *unknown)
{
    const Activation *root = &w->frame->activation;
    while (root->call.activation)
        root = root->call.activation;
    const Frame *frame = frame_of(root);
    vec_each (local, &frame->bindings) {
        const Object *holder = local->object;
        if (refers_to_stream(frame, local->variable))
            holder = object_of(
                as_pointer(w, value_part(w->symbols, holder->initial, sym_constant(w->symbols, 0)).sym));
        if (holder && unknown->kind == ATOM_PART && unknown->a == holder->initial.sym)
            return is_parameter(frame, local->variable);
    }
    return false;
}

static const Sym *framework_stream(Walker *w)
{
    if (callee_is_main(w->trace->root))
        return sym_constant(w->symbols, 0);
    return as_pointer(w, sym_intern_atom(w->symbols, (Atom){.entity = w->trace, .kind = ATOM_OPAQUE}));
}

const Sym *current_framework_stream(Walker *w)
{
    const Sym *chosen = w->state.timeline.framework_stream;
    return chosen ? as_pointer(w, chosen) : framework_stream(w);
}

void select_framework_stream(Walker *w, const Sym *handle)
{
    w->state.timeline.framework_stream = handle == framework_stream(w) ? NULL : handle;
}

static StreamKind kind_of_foreign(Walker *w, const Sym *handle)
{
    const Atom *address = sym_atom_of_kind(handle, ATOM_ADDRESS);
    const Atom *unknown = address ? sym_atom(address->a) : NULL;
    if (!unknown || unknown->kind == ATOM_SELECT)
        return STREAM_UNKNOWN;
    if (handle == framework_stream(w))
        return STREAM_FRAMEWORK;
    if (came_as_parameter(w, unknown))
        return STREAM_PARAMETER;
    // The walk may have lost track of a stream that the program created itself.
    return w->has_blocking_stream || creates_only_blocking_streams(w->summaries) ? STREAM_UNKNOWN
                                                                                 : STREAM_KEPT;
}

static Stream resolve(Walker *w, Argument argument, int64_t null_handle)
{
    Symbols *s = w->symbols;
    if (argument.value.sym && argument.site.node)
        argument.value = api_operand(w, argument);
    const Sym *handle = argument.value.sym ? as_pointer(w, argument.value.sym) : sym_constant(s, 0);
    Stream stream = {STREAM_UNKNOWN, handle, w->state.timeline.device, .is_null = sym_is(handle, 0),
                     .named = argument.site};
    if (stream.is_null)
        stream.handle = sym_constant(s, null_handle);
    const Object *object = object_of(handle);
    stream.is_any = sibling_stream(s, object);
    if (stream.is_any)
        object = sibling_stream(s, object);
    if (sym_is(stream.handle, LEGACY_HANDLE) || sym_is(stream.handle, PER_THREAD_HANDLE)) {
        stream.kind = sym_is(stream.handle, LEGACY_HANDLE) ? STREAM_LEGACY : STREAM_PER_THREAD;
    } else if (object && object->kind == OBJECT_STREAM && !(object->flags & OBJECT_UNKNOWN_FLAGS)) {
        stream.kind = object->flags & OBJECT_NON_BLOCKING ? STREAM_NON_BLOCKING : STREAM_BLOCKING;
        stream.device = object->device;
        stream.pool = object->created.site.node;
    } else if (object && object->kind == OBJECT_FOREIGN) {
        stream.kind = kind_of_foreign(w, handle);
    }
    return stream;
}

Stream stream_of(Walker *w, Argument argument)
{
    return resolve(w, argument,
                   w->frame->unit->flags & UNIT_PER_THREAD_STREAM ? PER_THREAD_HANDLE : LEGACY_HANDLE);
}

Stream library_stream_of(Walker *w, Argument argument)
{
    return resolve(w, argument, LEGACY_HANDLE);
}

Stream any_stream(Walker *w)
{
    return (Stream){STREAM_UNKNOWN, sym_opaque(w->symbols), w->state.timeline.device};
}

static bool is_known_to_be_null(Walker *w, Stream stream)
{
    return guards_imply(w->symbols, w->state.guards, sym_not(w->symbols, stream.handle));
}

static StreamAtHand *stream_in_frame(Walker *w, Place place)
{
    const Frame *frame = frame_of(place.activation);
    StreamAtHand *found = NULL;
    vec_each (local, &frame->bindings) {
        const Variable *variable = &frame->unit->variables.items[local->variable];
        bool is_reference = refers_to_stream(frame, local->variable);
        if (!is_reference && !api_is_stream_type(frame->unit, variable->type))
            continue;
        Value value = memory_load(w->symbols, w->state.memory, local->object->address);
        if (is_reference)
            value = memory_load(w->symbols, w->state.memory, as_pointer(w, value.sym));
        Stream stream = stream_of(w, (Argument){value_of(refine(w, value.sym))});
        if (!stream_is_supplied(stream) || is_known_to_be_null(w, stream) ||
            !variable_is_visible(place, local->variable))
            continue;
        const char *name = unit_string(frame->unit, variable->name);
        if (!found)
            found = arena_new(w->arena, StreamAtHand, stream, place, name, *name ? name : NULL,
                              is_parameter(frame, local->variable));
        else if (found->stream.handle != stream.handle)
            found->expression = NULL;
    }
    return found;
}

// Then the file has included what declares the call, too.
static bool asks_for_framework_stream(Summaries *summaries, const Unit *unit, uint32_t file)
{
    const File *key = &unit->files.items[file];
    MapValue *slot =
        map_slot(summaries->arena, &summaries->asks_for_stream, (const void *)&key, sizeof(const File *));
    if (!slot->constant) {
        bool asks = false;
        vec_each (node, &unit->nodes)
            asks = asks || (node->kind == NODE_CALL && node->span.file == file &&
                            api_asks_for_framework_stream(summaries_resolve(summaries, unit, node->ref).api));
        slot->constant = arena_new(summaries->arena, bool, asks);
    }
    return *(const bool *)slot->constant;
}

static const StreamAtHand *stream_of_tensors(Walker *w, const Work *work)
{
    bool uses_tensor = false;
    vec_each (operand, &work->operands)
        uses_tensor |= (operand->object->flags & OBJECT_TENSOR) != 0;
    if (!uses_tensor)
        return NULL;
    Stream stream = library_stream_of(w, (Argument){value_of(current_framework_stream(w))});
    Site site = work->place.site;
    bool asks = asks_for_framework_stream(w->summaries, site.unit, site.node->span.file);
    return stream.kind == STREAM_FRAMEWORK
               ? arena_new(w->arena, StreamAtHand, stream, work->place,
                           .expression = asks ? "at::cuda::getCurrentCUDAStream()" : NULL,
                           .is_unheard_of = !asks)
               : NULL;
}

const StreamAtHand *stream_at_hand(Walker *w, const Work *work)
{
    bool is_in_scope = true;
    for (Place place = work->place; place.activation; place = place.activation->call) {
        StreamAtHand *found = stream_in_frame(w, place);
        if (found) {
            found->expression = is_in_scope ? found->expression : NULL;
            return found;
        }
        // Whether a lambda captures the variable is not known.
        is_in_scope = false;
    }
    return stream_of_tensors(w, work);
}

static bool may_be_equal(const Sym *a, const Sym *b)
{
    return a->range.low <= b->range.high && b->range.low <= a->range.high;
}

// A device that each thread of an OpenMP team selects by its number is device 0 for one of them only.
static bool may_be_one_device(const Sym *a, const Sym *b)
{
    return may_be_equal(a, b) && !(is_team_rank(a) && sym_is(b, 0)) && !(is_team_rank(b) && sym_is(a, 0));
}

// `streams[i]` is not `streams[0]` once `i` has moved past it.
static bool may_be_element(Stream any, Stream other)
{
    if (!any.is_any || any.pool != other.pool)
        return false;
    const Atom *element = array_element(object_of(any.handle));
    const Parts *known = element->entity;
    bool is_listed = false;
    for (size_t i = 0; !other.is_any && i < known->count; i++) {
        if (known->items[i].value.sym != other.handle)
            continue;
        if (may_be_equal(known->items[i].key, element->b))
            return true;
        is_listed = true;
    }
    return !is_listed;
}

// As `i % 2` and `(i + 1) % 2` do.
static bool differ_by_turn(Symbols *s, const Sym *first, const Sym *second)
{
    const Atom *a = sym_find(first, ATOM_REMAINDER);
    const Atom *b = sym_find(second, ATOM_REMAINDER);
    if (!a || !b || a->b != b->b || !sym_is_constant(a->b) || a->b->constant <= 0 ||
        sym_substitute(s, first, a, b->sym) != second)
        return false;
    const Sym *lead = sym_subtract(s, a->a, b->a);
    return sym_is_constant(lead) && lead->constant % a->b->constant;
}

static bool indices_differ(Symbols *s, const Sym *a, const Sym *b)
{
    return !may_be_equal(a, b) || differ_by_turn(s, a, b);
}

// Whether two unknowns were loaded from different elements of one array. A program keeps several
// streams side by side so that they differ; two records of different kinds may well hold the same one.
static bool come_from_different_elements(Symbols *s, const Sym *first, const Sym *second)
{
    const Atom *a = sym_atom(first);
    const Atom *b = sym_atom(second);
    if (!a || !b || a == b || a->kind != b->kind)
        return false;
    if (a->kind == ATOM_PART && a->a == b->a)
        return indices_differ(s, a->b, b->b);
    bool is_step =
        a->kind == ATOM_PART || a->kind == ATOM_ADDRESS || (a->kind == ATOM_OPAQUE && !a->b && !b->b);
    return is_step && come_from_different_elements(s, a->a, b->a);
}

bool handles_may_be_same(Walker *w, const Sym *a, const Sym *b)
{
    return !come_from_different_elements(w->symbols, a, b);
}

static bool is_default(Stream stream)
{
    return stream.kind == STREAM_LEGACY || stream.kind == STREAM_PER_THREAD;
}

static bool supplied_may_be(Walker *w, Stream supplied, Stream other)
{
    if (is_default(other))
        return is_known_to_be_null(w, supplied);
    if (!stream_is_supplied(other))
        return supplied.kind == STREAM_KEPT;
    if (supplied.kind == STREAM_PARAMETER && other.kind == STREAM_PARAMETER)
        return supplied.handle == other.handle || is_known_to_be_null(w, supplied) ||
               is_known_to_be_null(w, other) ||
               guards_imply(w->symbols, w->state.guards,
                            sym_equal(w->symbols, supplied.handle, other.handle));
    return handles_may_be_same(w, supplied.handle, other.handle);
}

static bool may_be_same(Walker *w, Stream a, Stream b)
{
    if (a.kind == STREAM_UNKNOWN || b.kind == STREAM_UNKNOWN)
        return handles_may_be_same(w, a.handle, b.handle);
    if (stream_is_supplied(a) || stream_is_supplied(b))
        return stream_is_supplied(a) ? supplied_may_be(w, a, b) : supplied_may_be(w, b, a);
    return (a.handle == b.handle && may_be_one_device(a.device, b.device)) || may_be_element(a, b) ||
           may_be_element(b, a);
}

static bool legacy_orders(Stream legacy, Stream other)
{
    return legacy.kind == STREAM_LEGACY && other.kind != STREAM_NON_BLOCKING && !stream_is_supplied(other) &&
           may_be_one_device(legacy.device, other.device);
}

bool streams_may_be_ordered(Walker *w, Stream earlier, Stream later)
{
    return may_be_same(w, earlier, later) || legacy_orders(earlier, later) || legacy_orders(later, earlier);
}

// Waiting for an idle created stream does not wait for the legacy stream. A member often holds 0.
bool stream_may_be_drained(Walker *w, Stream earlier, Stream later)
{
    return may_be_same(w, earlier, later) || legacy_orders(later, earlier) ||
           (later.kind == STREAM_KEPT && is_default(earlier));
}

static bool has_known_device(Stream stream)
{
    return stream.kind != STREAM_UNKNOWN && !stream_is_supplied(stream);
}

bool streams_may_share_a_device(Walker *w, Stream earlier, Stream later)
{
    (void)w;
    return !streams_are_on_two_devices(earlier, later);
}

bool streams_are_on_two_devices(Stream a, Stream b)
{
    return has_known_device(a) && has_known_device(b) && !may_be_one_device(a.device, b.device);
}
