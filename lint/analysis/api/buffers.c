// The standard libraries' functions that read and write a buffer on the host.
//
// Roles: d what is written; s what is read; n bytes; c a count of elements; e the end of a range;
// v the byte to fill with; f a format.
#include "analysis/api/api.h"

#include "analysis/walk/device.h"

static void access(Walker *w, const Call *call, Argument pointer, const Sym *size, bool writes)
{
    const Sym *address = pointer.value.sym ? as_pointer(w, pointer.value.sym) : NULL;
    const Object *object = object_of(address);
    // An iterator over device memory is Thrust's, and copies each element.
    if (!object || (object_is_on_device(object) && !type_is_pointer(site_type(pointer.site))))
        return;
    if (w->run && object->kind != OBJECT_LOCAL)
        access_bytes(w, (Step){writes ? STEP_STORE : STEP_LOAD, call->place, .address = address}, size);
    touch(w, call->place, writes ? TOUCH_WRITE : TOUCH_READ, address, size);
}

// NULL for an iterator, whose type does not tell the element's size.
static const Sym *bytes_counted(Walker *w, const Call *call)
{
    int64_t size = pointee_size(api_argument(call, 'd').site);
    return size ? sym_scale(w->symbols, api_argument(call, 'c').value.sym, size) : NULL;
}

static Value model_move_bytes(Walker *w, const Call *call)
{
    const Sym *to = api_pointer(w, call, 'd');
    const Sym *from = api_pointer(w, call, 's');
    const Sym *size = api_argument(call, 'n').value.sym;
    const Sym *end = api_pointer(w, call, 'e');
    if (end && (from || to))
        size = sym_subtract(w->symbols, end, from ? from : to);
    else if (api_argument(call, 'c').value.sym)
        size = bytes_counted(w, call);
    access(w, call, api_argument(call, 's'), size, false);
    access(w, call, api_argument(call, 'd'), size, true);
    w->host_work++;
    if (!to)
        return (Value){0};
    Value source = from ? api_pointee(w, call, 's') : unknown_value(w);
    bool clears = sym_is(api_argument(call, 'v').value.sym, 0) && sym_atom(to) && object_of(to) &&
                  object_of(to)->size == size;
    clobber(w, to, false);
    if (clears && !w->run)
        memory_fill(w->symbols, &w->state.memory, to, constant_value(w, 0));
    else if (source.time)
        api_output(w, call, 'd', source);
    return (Value){0};
}

// The last argument is the operation, and the one before it the output, however many inputs there are.
static Value model_transform(Walker *w, const Call *call)
{
    Value result = call_library(w, call);
    if (!w->run && object_of(api_pointer(w, call, 's')))
        touch(w, call->place, TOUCH_WRITE, call->arguments[call->count - 2].value.sym, NULL);
    return result;
}

static Value model_scan(Walker *w, const Call *call)
{
    for (size_t i = strlen(call->api->roles); i < call->count; i++)
        touch(w, call->place, TOUCH_WRITE, call->arguments[i].value.sym, NULL);
    return call_library(w, call);
}

static Value model_fill_from_outside(Walker *w, const Call *call)
{
    touch(w, call->place, TOUCH_WRITE, api_pointer(w, call, 'd'), api_argument(call, 'n').value.sym);
    w->host_work++;
    return call_library(w, call);
}

static Value model_write_records(Walker *w, const Call *call)
{
    const Sym *size =
        sym_multiply(w->symbols, api_argument(call, 'n').value.sym, api_argument(call, 'c').value.sym);
    access(w, call, api_argument(call, 's'), size, false);
    w->host_work++;
    return (Value){0};
}

const Api api_buffers[] = {
    {"memcpy memmove std::memcpy std::memmove __builtin_memcpy", model_move_bytes, "dsn", 0, 0},
    {"memset std::memset __builtin_memset", model_move_bytes, "dvn", 0, 0},
    {"bzero", model_move_bytes, "dn", 0, 0},
    {"std::copy", model_move_bytes, "sed", 0, 0},
    {"std::copy_n", model_move_bytes, "scd", 0, 0},
    {"std::fill std::iota std::generate std::sort std::stable_sort std::reverse std::shuffle",
     model_move_bytes, "de", 0, 0},
    {"std::fill_n std::generate_n", model_move_bytes, "dc", 0, 0},
    {"fread std::fread", model_move_bytes, "d", 0, 0},
    {"fwrite std::fwrite", model_write_records, "snc", API_ONLY_LOOKS, 0},
    {"std::accumulate std::max_element std::min_element std::count std::find std::equal", model_move_bytes,
     "se", 0, 0},
    {"std::transform", model_transform, "sed", 0, 0},
    {"read pread recv std::basic_istream::read std::basic_istream::getline", model_fill_from_outside, ".dn",
     0, 0},
    {"fgets strcpy strncpy sprintf snprintf qsort", model_fill_from_outside, "d", 0, 0},
    {"scanf", model_scan, "f", 0, 0},
    {"fscanf sscanf", model_scan, ".f", 0, 0},
    {0},
};
