#include "rules/common/hazards.h"

#include "rules/common/footprint.h"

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

bool uses_conflict(const Check *check, const Use *a, const Use *b)
{
    Symbols *s = check->symbols;
    if (!may_conflict(a, b) || (is_masked(a) && is_masked(b)))
        return false;
    if (a->field && b->field)
        return same_field(a->field, b->field) && sym_at_start(s, a->field) == sym_at_start(s, b->field);
    // A field's size is not measured from its element's start.
    if (a->field || b->field)
        return a->field ? begins_within(s, a, b) : begins_within(s, b, a);
    return starts_on(s, a, b) || starts_on(s, b, a);
}

// A kernel whose extent is not known still covers more than its first few elements.
static bool is_near_start(const Check *check, const Use *touched, const Use *use)
{
    enum {
        FIRST_ELEMENTS = 16,
    };
    if (use->size || !use->spreads_from_zero || !may_conflict(touched, use) ||
        (use->field && touched->field && !same_field(use->field, touched->field)) ||
        (!touched->field && begins_in_a_gap(check->symbols, touched, use)))
        return false;
    const Sym *start = sym_at_start(check->symbols, touched->start);
    return sym_is(start, 0) || (sym_is_constant(start) && sym_is_constant(touched->size) &&
                                start->constant < FIRST_ELEMENTS * touched->size->constant);
}

static Hazard find_hazard(const Check *check, const Event *event)
{
    const Touch *touch = event->touch;
    bool is_message = touch->kind == TOUCH_SEND || touch->kind == TOUCH_RECEIVE;
    // Host code cannot read device memory, so such a pointer was only handed on.
    if (object_is_on_device(touch->use.object) && !is_message)
        return (Hazard){0};
    Bitset pending = timeline_pending(check->scratch, &event->timeline);
    bitset_each (id, pending) {
        const Work *work = check->trace->works.items[id];
        if (work->is_trailing)
            continue;
        vec_each (use, &work->uses) {
            if ((!uses_conflict(check, use, &touch->use) && !is_near_start(check, &touch->use, use)) ||
                !guards_compatible(check->symbols, work->guards, event->guards))
                continue;
            bool is_plain_access = touch->kind == TOUCH_READ || touch->kind == TOUCH_WRITE;
            // What a kernel can address came from an allocator out of sight, whose release waits.
            if (!is_plain_access && !is_message && work->kind < WORK_COPY)
                continue;
            return (Hazard){work, use,
                            is_plain_access && work->kind < WORK_COPY &&
                                !(work->kind == WORK_GRAPH && use->is_copied)};
        }
    }
    return (Hazard){0};
}

// Refilling one staging buffer again and again, with no wait anywhere, is one mistake.
static size_t first_pending_use(const Check *check, const Event *event, Hazard hazard)
{
    size_t position = hazard.work->position;
    Bitset pending = timeline_pending(check->scratch, &event->timeline);
    bitset_each (id, pending) {
        const Work *work = check->trace->works.items[id];
        vec_each (use, &work->uses)
            if (use->object == hazard.use->object && work->position < position)
                position = work->position;
    }
    return position;
}

Hazard hazard_of(const Check *check, const Event *event)
{
    Hazard hazard = find_hazard(check, event);
    if (!hazard.work)
        return hazard;
    const Event *first = &check->trace->events.items[first_pending_use(check, event, hazard)];
    for (const Event *earlier = first; earlier < event; earlier++)
        if (earlier->kind == EVENT_TOUCH && find_hazard(check, earlier).work &&
            guards_compatible(check->symbols, earlier->guards, event->guards))
            return (Hazard){0};
    return hazard;
}

const char *describe_buffer(const Check *check, const Object *object)
{
    return object->name && object->name[0] != '(' ? text_format(check->scratch, "'%s'", object->name)
                                                  : "the buffer";
}

static const char *touch_verb(TouchKind kind)
{
    static const char *const verbs[] = {
        [TOUCH_READ] = "the host reads",       [TOUCH_WRITE] = "the host overwrites",
        [TOUCH_RELEASE] = "the host frees",    [TOUCH_SEND] = "MPI sends",
        [TOUCH_RECEIVE] = "MPI receives into",
    };
    return verbs[kind];
}

// A wait inside a loop that touches one element at a time belongs before the loop.
static Place place_for_wait(const Event *event, const Work *work, Place touched)
{
    for (const Loop *loop = event->loop; loop; loop = loop->outer) {
        Span span = loop->place.site.node->span;
        Span queued = place_in(work->place, touched.activation).site.node->span;
        if (loop->place.activation == touched.activation &&
            (queued.begin < span.begin || queued.begin >= span.end))
            touched = loop->place;
    }
    return touched;
}

Finding *report_hazard(Check *check, const Event *event, Hazard hazard, const char *memory)
{
    const Work *work = hazard.work;
    const char *buffer = describe_buffer(check, hazard.use->object);
    const char *doing = hazard.use->writes ? "writing" : "reading";
    Bitset works = bitset_with(check->scratch, (Bitset){0}, work->id);
    if (event->touch->kind == TOUCH_SCOPE_END) {
        Place queued = place_beside(work->place, event->place);
        Finding *finding = report(check, queued.site, "%s goes out of scope while %s may still be %s it",
                                  buffer, describe_work(check, work), doing);
        add_note(check, finding, event->place.site, "its owner is declared here");
        set_help(check, finding, "call %s before the scope ends, or keep the buffer alive longer",
                 waiting_call(check, works, queued));
        return finding;
    }
    Place touched = place_beside(event->place, work->place);
    Finding *finding =
        report(check, touched.site, "%s %s%s while %s may still be %s it", touch_verb(event->touch->kind),
               memory, buffer, describe_work(check, work), doing);
    if (touched.activation != event->place.activation)
        add_note(check, finding, event->place.site, "the access is here");
    note_work(check, finding, work, touched, " and returns at once");
    Place place = place_for_wait(event, work, touched);
    // The same missing wait may expose other streams' work, which a narrower call would leave.
    const char *wait = waiting_call(check, timeline_pending(check->scratch, &event->timeline), place);
    set_help(check, finding, "call %s first", wait);
    if (waiting_call_suffices(check, works, &event->timeline) &&
        place_in(work->place, place.activation).statement != place.statement)
        fix_by_inserting_before(check, finding, place, text_format(check->scratch, "%s;", wait));
    return finding;
}
