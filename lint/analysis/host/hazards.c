#include "analysis/host/hazards.h"

#include "analysis/device/footprint.h"

static bool covers_object(const Use *use)
{
    return sym_is(use->start, 0) && use->size && use->size == use->object->size;
}

// Whether `inner` begins within `outer`.
static bool begins_within(Symbols *s, const Use *inner, const Use *outer)
{
    if (covers_object(outer))
        return true;
    if (!inner->start || !outer->start)
        return false;
    const Sym *gap = sym_subtract(s, sym_at_start(s, inner->start), sym_at_start(s, outer->start));
    if (sym_is(gap, 0))
        return true;
    bool is_after = gap->range.low >= 0 || (sym_is(outer->start, 0) && gap->range.high >= 0);
    return is_after && outer->size && sym_subtract(s, outer->size, gap)->range.low > 0;
}

static bool is_one_element(const Use *use)
{
    enum {
        WIDEST_ELEMENT = 16,
    };
    return !sym_varies(use->start) && sym_is_constant(use->size) && use->size->constant <= WIDEST_ELEMENT;
}

static bool ends_before(Symbols *s, const Use *flat, const Use *access)
{
    return access->step && !flat->step && flat->size && !sym_varies(flat->start) &&
           sym_subtract(s, first_offset(s, access), sym_add(s, flat->start, flat->size))->range.low >= 0;
}

// `inner` begins within the hull of `outer`, but at a byte that one of them leaves out.
static bool begins_in_a_gap(Symbols *s, const Use *inner, const Use *outer)
{
    if (!inner->start || !outer->start)
        return false;
    if (ends_before(s, inner, outer) || ends_before(s, outer, inner))
        return true;
    return (inner->step || is_one_element(inner)) && skips_offset(s, outer, first_offset(s, inner));
}

static bool starts_on(Symbols *s, const Use *inner, const Use *outer)
{
    return begins_within(s, inner, outer) && !begins_in_a_gap(s, inner, outer);
}

static bool may_conflict(const Use *a, const Use *b)
{
    return a->object == b->object && (a->writes || b->writes) && !(a->is_atomic && b->is_atomic) &&
           !sym_is(a->size, 0) && !sym_is(b->size, 0);
}

// The field's names from the element inwards, whichever element it is.
static bool same_field(const Sym *a, const Sym *b)
{
    const Atom *first = sym_base(a);
    const Atom *second = sym_base(b);
    if (first->kind != ATOM_FIELD || second->kind != ATOM_FIELD)
        return first->kind == second->kind;
    return first->b == second->b && same_field(first->a, second->a);
}

bool uses_conflict(const Trace *trace, const Use *a, const Use *b)
{
    Symbols *s = trace->symbols;
    if (!may_conflict(a, b) || (is_masked(a) && is_masked(b)))
        return false;
    if (a->field && b->field)
        return same_field(a->field, b->field) && sym_at_start(s, a->field) == sym_at_start(s, b->field);
    // A field's size is not measured from its element's start.
    if (a->field || b->field)
        return a->field ? begins_within(s, a, b) : begins_within(s, b, a);
    return starts_on(s, a, b) || starts_on(s, b, a);
}

// An offset that moves with a loop is compared as it is on the first trip, so that trip must take the branch.
static bool is_made_at_its_start(Symbols *s, const Use *use, const Guard *guards)
{
    return !(sym_varies(use->start) & VARIES_LOOP) ||
           !sym_is(sym_at_start(s, guards_condition(s, guards, NULL)), 0);
}

bool uses_can_meet(const Trace *trace, const Use *a, const Guard *a_guards, const Use *b,
                   const Guard *b_guards)
{
    Symbols *s = trace->symbols;
    return guards_compatible(s, a_guards, b_guards) && is_made_at_its_start(s, a, a_guards) &&
           is_made_at_its_start(s, b, b_guards);
}

// A kernel or a copy whose extent is not known still covers more than its first few elements.
static bool is_near_start(const Trace *trace, const Use *touched, const Use *use)
{
    enum {
        FIRST_ELEMENTS = 16,
    };
    bool is_open_copy = !use->step && !use->reads && !use->field && sym_is(use->start, 0) && use->size &&
                        !sym_is_constant(use->size) && use->size->range.high == INT64_MAX;
    if ((!is_open_copy && (use->size || !use->spreads_from_zero)) || !may_conflict(touched, use) ||
        (use->field && touched->field && !same_field(use->field, touched->field)) ||
        (!touched->field && begins_in_a_gap(trace->symbols, touched, use)))
        return false;
    const Sym *start = sym_at_start(trace->symbols, touched->start);
    return sym_is(start, 0) || (sym_is_constant(start) && sym_is_constant(touched->size) &&
                                start->constant < FIRST_ELEMENTS * touched->size->constant);
}

static bool is_likely_pageable(const Object *object)
{
    return object_is_pageable(object) ||
           (object->kind == OBJECT_FOREIGN && (object->flags & OBJECT_IN_VECTOR));
}

static Hazard hazard_with(const Trace *trace, const Event *event, const Work *work)
{
    const Touch *touch = event->touch;
    bool is_message = touch->kind == TOUCH_SEND || touch->kind == TOUCH_RECEIVE;
    bool is_plain_access = touch->kind == TOUCH_READ || touch->kind == TOUCH_WRITE;
    // What a kernel can address came from an allocator out of sight, whose release waits.
    if (work->is_trailing || (!is_plain_access && !is_message && work_computes(work)))
        return (Hazard){0};
    vec_each (use, &work->uses)
        if ((uses_conflict(trace, use, &touch->use) || is_near_start(trace, &touch->use, use)) &&
            uses_can_meet(trace, use, work->guards, &touch->use, event->guards))
            return (Hazard){work, use,
                            is_plain_access && work_computes(work) &&
                                !(work->kind == WORK_GRAPH && use->is_copied),
                            work->kind == WORK_COPY && is_likely_pageable(use->object)};
    return (Hazard){0};
}

static Hazard find_hazard(const Trace *trace, const Event *event)
{
    const Touch *touch = event->touch;
    // Host code cannot read device memory, so such a pointer was only handed on.
    if (object_is_on_device(touch->use.object) && touch->kind != TOUCH_SEND && touch->kind != TOUCH_RECEIVE)
        return (Hazard){0};
    Hazard found = {0};
    Bitset unfinished = timeline_unfinished(trace->arena, &event->timeline);
    bitset_each (id, unfinished) {
        Hazard hazard = hazard_with(trace, event, trace->works.items[id]);
        if (!hazard.work)
            continue;
        hazard.grounds = grounds_at(trace, event, hazard.work);
        if (hazard.grounds.certainty == CERTAINTY_PLAIN)
            return hazard;
        found = found.work ? found : hazard;
    }
    return found;
}

// Refilling one staging buffer again and again, with no wait anywhere, is one mistake.
static size_t first_pending_use(const Trace *trace, const Event *event, Hazard hazard)
{
    size_t position = hazard.work->position;
    Bitset unfinished = timeline_unfinished(trace->arena, &event->timeline);
    bitset_each (id, unfinished) {
        const Work *work = trace->works.items[id];
        vec_each (use, &work->uses)
            if (use->object == hazard.use->object && work->position < position)
                position = work->position;
    }
    return position;
}

Hazard hazard_of(const Trace *trace, const Event *event)
{
    Hazard hazard = find_hazard(trace, event);
    if (!hazard.work || hazard.grounds.certainty == CERTAINTY_FINISHED)
        return (Hazard){0};
    const Event *first = &trace->events.items[first_pending_use(trace, event, hazard)];
    for (const Event *earlier = first; earlier < event; earlier++) {
        Hazard other = earlier->kind == EVENT_TOUCH ? find_hazard(trace, earlier) : (Hazard){0};
        if (other.work && other.grounds.certainty <= hazard.grounds.certainty &&
            other.is_staged <= hazard.is_staged &&
            guards_compatible(trace->symbols, earlier->guards, event->guards))
            return (Hazard){0};
    }
    return hazard;
}
