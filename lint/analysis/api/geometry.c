#include "analysis/api/geometry.h"

const char *written_name(Walker *w, const Call *call)
{
    const char *name = callee_name(call->callee);
    return text_slice(w->arena, name, strcspn(name, "_"));
}

Argument field_of(Walker *w, Argument record, const char *name)
{
    Value value = value_field(w->symbols, record.value, name);
    value.sym = refine(w, value.sym);
    return (Argument){value, value.assigned.node ? value.assigned : record.site};
}

Allocation *describe_allocation(Walker *w, const Call *call)
{
    Allocation *allocation = arena_new(w->arena, Allocation, written_name(w, call),
                                       .width = api_argument(call, 'w'), .height = api_argument(call, 'h'));
    Argument extent = api_argument(call, 'e');
    if (extent.value.sym) {
        allocation->width = field_of(w, extent, "width");
        allocation->height = field_of(w, extent, "height");
        allocation->depth = field_of(w, extent, "depth");
    }
    return allocation;
}

void announce_allocation(Walker *w, const Call *call, Allocation *allocation, Object *object)
{
    allocation->object = object;
    object->allocation = allocation;
    emit(w, (Event){EVENT_ALLOCATION, call->place, .allocation = allocation});
}
