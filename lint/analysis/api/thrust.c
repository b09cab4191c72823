// Thrust. A device pointer, iterator or reference is just the address that it holds, and an
// execution policy is a record with its stream.
//
// Roles: t the object; v a value; q stream.
#include "analysis/api/api.h"

#include "analysis/host/operands.h"
#include "analysis/host/timeline.h"

static const char STREAM[] = "(stream)";

typedef enum {
    SYSTEM_HOST,
    SYSTEM_UNKNOWN,
    SYSTEM_DEVICE,
} System;

static const Type *record_type(Site site)
{
    const Type *type = unit_type(site.unit, site.node->type);
    bool is_address = site.node->flags & NODE_BY_REFERENCE;
    return is_address ? unit_type(site.unit, type->element) : type;
}

static bool type_mentions(Site site, const char *word)
{
    for (const Type *type = record_type(site); type->kind == TYPE_RECORD;
         type = unit_type(site.unit, type->element))
        if (strstr(unit_string(site.unit, type->name), word))
            return true;
    return false;
}

static bool is_device_policy(Site site)
{
    return type_mentions(site, "cuda_cub::");
}

static System system_of(const Call *call)
{
    System system = SYSTEM_HOST;
    for (size_t i = 0; i < call->count; i++) {
        Site site = call->arguments[i].site;
        if (!i && (type_mentions(site, "seq_t") || type_mentions(site, "system::cpp") ||
                   type_mentions(site, "system::omp")))
            return SYSTEM_HOST;
        if (is_device_policy(site) || type_mentions(site, "device_ptr") ||
            type_mentions(site, "device_vector"))
            return SYSTEM_DEVICE;
        if (site.node->kind != NODE_NONE && (!site.node->type || (type_mentions(site, "thrust::") &&
                                                                  !type_mentions(site, "normal_iterator"))))
            system = SYSTEM_UNKNOWN;
    }
    return system;
}

// Another library's class that may be derived from a policy, and hold any stream.
static bool may_be_foreign_policy(Site site)
{
    TypeKind kind = record_type(site)->kind;
    return kind == TYPE_UNKNOWN ||
           (kind == TYPE_RECORD &&
            !text_starts_with(unit_string(site.unit, record_type(site)->name), "thrust::") &&
            !type_mentions(site, "iterator"));
}

static Stream stream_of_policy(Walker *w, const Call *call)
{
    if (may_be_foreign_policy(call->arguments[0].site))
        return any_stream(w);
    bool has_stream =
        is_device_policy(call->arguments[0].site) && type_mentions(call->arguments[0].site, "execute_");
    return stream_of(w, has_stream ? (Argument){.value = value_field(
                                                    w->symbols, api_operand(w, call->arguments[0]), STREAM)}
                                   : (Argument){0});
}

// What keeps an algorithm from being only queued under par_nosync.
typedef enum {
    WAITS_FOR_NOTHING,
    WAITS_FOR_RESULT,
    WAITS_FOR_HOST_RANGE,
} Waiting;

static bool is_only_queued(const Call *call)
{
    bool has_host_range = false;
    for (size_t i = 1; i < call->count; i++) {
        Argument argument = call->arguments[i];
        has_host_range |= record_type(argument.site)->kind != TYPE_INTEGER &&
                          !type_mentions(argument.site, "device_ptr") &&
                          !object_is_on_device(object_of(argument.value.sym));
    }
    return type_mentions(call->arguments[0].site, "nosync") &&
           (call->api->detail == WAITS_FOR_NOTHING ||
            (call->api->detail == WAITS_FOR_HOST_RANGE && !has_host_range));
}

// `detail` is its Waiting.
static Value model_algorithm(Walker *w, const Call *call)
{
    System system = w->run ? SYSTEM_HOST : system_of(call);
    if (w->run)
        return call_unknown(w, call);
    if (system == SYSTEM_HOST) {
        if (call->count && type_is_pointer(record_type(call->arguments[0].site)))
            touch(w, call->place, TOUCH_READ, call->arguments[0].value.sym, NULL);
        return model_outputs(w, call);
    }
    if (system == SYSTEM_UNKNOWN)
        return model_may_wait(w, call);
    timeline_use_context(w, call->place, callee_name(call->callee));
    Work work = api_work(w, call, WORK_LIBRARY, stream_of_policy(w, call));
    // Which ranges it writes depends on the algorithm; that it reads the first does not.
    size_t first = is_device_policy(call->arguments[0].site);
    Pointer input =
        first < call->count ? pointer_of(w->symbols, call->arguments[first].value.sym) : (Pointer){0};
    if (object_is_on_device(input.object))
        vec_push(w->arena, &work.uses, (Use){input.object, input.offset});
    for (size_t i = first; i < call->count; i++)
        add_operands(w, &work.operands, call->arguments[i], !api_points_to_const(call->arguments[i].site));
    work.is_blocking = !is_only_queued(call);
    const Work *issued = timeline_issue(w, work);
    if (issued && work.is_blocking)
        timeline_wait_for_work(w, call, issued);
    return model_outputs(w, call);
}

static Value model_on_stream(Walker *w, const Call *call)
{
    return api_yield(w, call,
                     value_with_field(w->symbols, unknown_value(w), STREAM, api_argument(call, 'q').value));
}

static bool is_device_vector(const Call *call)
{
    Site site = call->arguments[0].site;
    const Type *type = unit_type(site.unit, site.node->type);
    type = type->kind == TYPE_RECORD ? type : unit_type(site.unit, type->element);
    return !strstr(unit_string(site.unit, type->name), "host_vector");
}

static Value new_size(Walker *w, const Call *call)
{
    if (call->count == 1)
        return constant_value(w, 0);
    Argument given = call->arguments[1];
    if (given.value.sym && record_type(given.site)->kind == TYPE_INTEGER)
        return given.value;
    if (given.value.sym && strstr(unit_string(given.site.unit, record_type(given.site)->name), "vector"))
        return value_field(w->symbols, api_operand(w, given), VECTOR_SIZE);
    return unknown_value(w);
}

// Constructing, assigning or resizing. With a device vector on either side it copies or fills, and waits.
static Value model_fill_vector(Walker *w, const Call *call)
{
    bool on_device = is_device_vector(call);
    if (w->run)
        return call_unknown(w, call);
    if (call->count > 1 && (on_device || system_of(call) == SYSTEM_DEVICE)) {
        timeline_use_context(w, call->place, callee_name(call->callee));
        const Work *issued = timeline_issue(w, api_work(w, call, WORK_COPY, stream_of(w, (Argument){0})));
        if (issued)
            timeline_wait_for_work(w, call, issued);
    }
    Value size = new_size(w, call);
    Site self = call->arguments[0].site;
    int64_t element_size = unit_type(self.unit, record_type(self)->element)->size;
    const Sym *bytes = element_size && call->count > 1 ? sym_scale(w->symbols, size.sym, element_size) : NULL;
    Object *buffer = new_object(w, on_device ? OBJECT_DEVICE : OBJECT_FOREIGN, call->place, bytes);
    buffer->element_size = element_size;
    clobber(w, api_pointer(w, call, 't'), false);
    set_property(w, api_pointer(w, call, 't'), VECTOR_SIZE, size);
    set_property(w, api_pointer(w, call, 't'), VECTOR_DATA, value_of(buffer->address));
    return call->arguments[0].value;
}

static Value model_data(Walker *w, const Call *call)
{
    return api_yield(w, call, get_property(w, api_pointer(w, call, 't'), VECTOR_DATA));
}

static Value model_size(Walker *w, const Call *call)
{
    return get_property(w, api_pointer(w, call, 't'), VECTOR_SIZE);
}

static Value model_element(Walker *w, const Call *call)
{
    Site self = call->arguments[0].site;
    const Sym *offset = sym_scale(w->symbols, api_argument(call, 'v').value.sym,
                                  unit_type(self.unit, record_type(self)->element)->size);
    return value_of(sym_add(
        w->symbols, as_pointer(w, get_property(w, api_pointer(w, call, 't'), VECTOR_DATA).sym), offset));
}

static Value model_same_address(Walker *w, const Call *call)
{
    return api_yield(w, call, api_operand(w, api_argument(call, 'v')));
}

static Value model_hold(Walker *w, const Call *call)
{
    Argument held = api_argument(call, 'v');
    api_output(w, call, 't', held.value.sym ? api_operand(w, held) : constant_value(w, 0));
    return (Value){0};
}

// Reading or writing one element of a device vector is a blocking copy.
static Value model_element_access(Walker *w, const Call *call)
{
    if (w->run)
        return (Value){0};
    Work copy = api_work(w, call, WORK_COPY, stream_of(w, (Argument){0}));
    copy.name = "thrust::device_reference";
    copy.is_blocking = true;
    add_operands(w, &copy.operands, (Argument){api_operand(w, call->arguments[0])}, false);
    const Work *issued = timeline_issue(w, copy);
    if (issued)
        timeline_wait_for_work(w, call, issued);
    return (Value){0};
}

static Value model_unlisted(Walker *w, const Call *call)
{
    if (w->run)
        return call_unknown(w, call);
    return system_of(call) == SYSTEM_HOST ? model_outputs(w, call) : model_may_wait(w, call);
}

static Value model_pure(Walker *w, const Call *call)
{
    const Sym *result = sym_opaque(w->symbols);
    for (size_t i = 0; w->run && i < call->count; i++)
        if (call->arguments[i].value.sym)
            result =
                sym_derived(w->symbols, result, value_digest(w->symbols, api_operand(w, call->arguments[i])));
    model_outputs(w, call);
    return api_yield(w, call, value_of(result));
}

enum {
    MAY_USE_GPU = API_GPU | API_NO_CONTEXT | API_ALSO_ON_DEVICE,
};

const Api api_thrust[] = {
    {"thrust::for_each* thrust::transform thrust::transform_if thrust::*clusive_scan* thrust::sort* thrust::stable_sort* thrust::merge* thrust::adjacent_difference thrust::fill* thrust::sequence thrust::tabulate thrust::generate* thrust::gather* thrust::scatter* thrust::replace* thrust::reverse*",
     model_algorithm, "|", MAY_USE_GPU, WAITS_FOR_NOTHING},
    {"thrust::copy thrust::copy_n", model_algorithm, "|", MAY_USE_GPU, WAITS_FOR_HOST_RANGE},
    {"thrust::reduce* thrust::transform_reduce thrust::inner_product thrust::m??_element thrust::minmax_element thrust::copy* thrust::count thrust::count_if thrust::find* thrust::*partition* thrust::unique* thrust::remove* thrust::set_* thrust::equal thrust::*_bound thrust::binary_search thrust::is_sorted thrust::a??_of thrust::none_of thrust::mismatch thrust::shuffle*",
     model_algorithm, "|", MAY_USE_GPU, WAITS_FOR_RESULT},
    {"thrust::cuda_cub::*::on", model_on_stream, "tq", 0, 0},
    {"thrust::device_vector::device_vector thrust::host_vector::host_vector thrust::*_vector::operator= thrust::*vector*::resize thrust::*vector*::assign",
     model_fill_vector, "t", MAY_USE_GPU, 0},
    {"thrust::*vector*::data thrust::*vector*::begin thrust::*vector*::cbegin", model_data, "t", 0, 0},
    {"thrust::*vector*::size", model_size, "t", 0, 0},
    {"thrust::raw_pointer_cast thrust::device_pointer_cast thrust::pointer::get thrust::device_ptr::get",
     model_same_address, "v", 0, 0},
    {"thrust::device_ptr::device_ptr", model_hold, "t|v", 0, 0},
    {"thrust::*reference::operator&", model_same_address, "v", 0, 0},
    {"thrust::*vector*::operator[[]]", model_element, "tv", 0, 0},
    {"thrust::*reference::operator*", model_element_access, "t", MAY_USE_GPU, 0},
    {"thrust::operator<<", model_unlisted, "", MAY_USE_GPU, 0},
    {"thrust::*vector*::end thrust::*vector*::cend thrust::*vector*::empty thrust::*iterator* thrust::*pointer* thrust::*_ptr::* thrust::operator* thrust::make_* thrust::get thrust::*tuple* thrust::pair::* thrust::complex::* thrust::distance thrust::random::* thrust::min thrust::max thrust::abs thrust::plus::* thrust::minus::* thrust::multiplies::* thrust::m??imum::*",
     model_pure, "", 0, 0},
    {"thrust::*", model_unlisted, "", MAY_USE_GPU, 0},
    {0},
};
