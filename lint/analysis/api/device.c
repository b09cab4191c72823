// Device built-ins: atomics, warp operations and printf.
//
// Roles: p the address that an atomic changes.
#include "analysis/api/api.h"

static Value model_atomic(Walker *w, const Call *call)
{
    if (!w->run)
        return call_library(w, call);
    Site pointer = api_argument(call, 'p').site;
    int64_t size = unit_type(pointer.unit, unit_type(pointer.unit, pointer.node->type)->element)->size;
    emit_step(w, (Step){STEP_ATOMIC, call->place, .address = api_pointer(w, call, 'p'), .size = size});
    return thread_dependent_value(w, NULL);
}

static Value model_per_thread(Walker *w, const Call *call)
{
    (void)call;
    if (w->run)
        w->run->reads |= VARIES_UNKNOWN;
    return thread_dependent_value(w, NULL);
}

static Value model_print(Walker *w, const Call *call)
{
    if (w->run && !w->run->print.site.node)
        w->run->print = call->place;
    return call_library(w, call);
}

const Api api_device[] = {
    {"atomic[A-Z]*", model_atomic, "p", 0, 0},
    {"__shfl* __ballot* __any* __all* __activemask __match* __reduce*", model_per_thread, "", 0, 0},
    {"printf std::printf", model_print, "", 0, 0},
    {0},
};
