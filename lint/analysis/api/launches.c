// Launches other than with chevrons, the types that describe a launch or an extent, and the
// functions that a launch's sizes come from.
//
// Roles: k kernel; g grid; b block; a the array of argument addresses, or an attribute; q stream; m bytes of
// dynamic shared memory; c the configuration; p where the result goes; v, e a value and its exponent.
#include "analysis/api/api.h"
#include "analysis/api/attributes.h"

#include "analysis/host/timeline.h"

// The arguments are given as an array of their addresses.
static void read_argument_table(Walker *w, const Call *call, const Closure *kernel, Launch *launch)
{
    Symbols *s = w->symbols;
    const Sym *table = api_pointer(w, call, 'a');
    for (size_t i = 0; kernel && table && i < kernel->callee.function->parameter_count; i++) {
        Value address = memory_load(s, w->state.memory, sym_offset(s, table, (int64_t)(i * sizeof(void *))));
        Value value = memory_load(s, w->state.memory, address.sym);
        value.sym = refine(w, value.sym);
        vec_push(w->arena, &launch->arguments,
                 (Argument){value, address.assigned.node ? address.assigned : call->place.site});
    }
}

static Value with_each_kernel(Walker *w, const Call *call, FunctionUse *use)
{
    return with_each_choice(w, call->place.site.node, api_argument(call, 'k').value.sym, use, (void *)call);
}

static Value launch_with_table(Walker *w, const Sym *function, void *context)
{
    const Call *call = context;
    const Closure *kernel = sym_as_entity(function, ENTITY_CLOSURE);
    Launch launch = {.grid = api_argument(call, 'g'),
                     .block = api_argument(call, 'b'),
                     .shared_bytes = api_argument(call, 'm')};
    read_argument_table(w, call, kernel, &launch);
    launch_kernel(w, call->place, kernel ? kernel->callee : (Callee){0}, launch, api_argument(call, 'q'));
    return (Value){0};
}

static Value model_launch(Walker *w, const Call *call)
{
    return with_each_kernel(w, call, launch_with_table);
}

// `detail` says that the kernel's arguments follow it in the call.
static Value launch_with_configuration(Walker *w, const Sym *function, void *context)
{
    const Call *call = context;
    Value configuration = api_pointee(w, call, 'c');
    Site site = api_argument(call, 'c').site;
    const Closure *kernel = sym_as_entity(function, ENTITY_CLOSURE);
    Launch launch = {.grid = {value_field(w->symbols, configuration, "gridDim"), site},
                     .block = {value_field(w->symbols, configuration, "blockDim"), site},
                     .shared_bytes = {value_field(w->symbols, configuration, "dynamicSmemBytes"), site}};
    for (size_t i = 2; call->api->detail && i < call->count; i++)
        vec_push(w->arena, &launch.arguments, call->arguments[i]);
    read_argument_table(w, call, kernel, &launch);
    Value stream = value_field(w->symbols, configuration,
                               text_starts_with(callee_name(call->callee), "cuda") ? "stream" : "hStream");
    launch.starts_early = kernel && launch_starts_early(w, configuration, kernel->callee);
    launch_kernel(w, call->place, kernel ? kernel->callee : (Callee){0}, launch, (Argument){.value = stream});
    record_launch_events(w, call, configuration, (Argument){.value = stream});
    return (Value){0};
}

static Value model_launch_with_configuration(Walker *w, const Call *call)
{
    return with_each_kernel(w, call, launch_with_configuration);
}

static Value set_attribute(Walker *w, const Sym *function, void *context)
{
    enum {
        MAX_DYNAMIC_SHARED_MEMORY_SIZE = 8,
    };
    const Call *call = context;
    const Closure *kernel = sym_as_entity(function, ENTITY_CLOSURE);
    if (kernel && sym_is(api_argument(call, 'a').value.sym, MAX_DYNAMIC_SHARED_MEMORY_SIZE))
        *shared_allowance(w, kernel->callee) = api_argument(call, 'v').value.sym;
    return (Value){0};
}

static Value model_kernel_attribute(Walker *w, const Call *call)
{
    return with_each_kernel(w, call, set_attribute);
}

bool may_set_kernel_attributes(const Program *program)
{
    Arena arena = {0};
    Map index = {0};
    bool found = false;
    vec_each (unit, &program->units) {
        vec_each (function, &(*unit)->functions) {
            const Api *api = function->body ? NULL : api_find(&arena, &index, (Callee){*unit, function});
            found |= api && api->model == model_kernel_attribute;
        }
    }
    arena_free(&arena);
    return found;
}

Value model_queue_work(Walker *w, const Call *call)
{
    Argument stream = strchr(call->api->roles, 'q') ? api_argument(call, 'q') : api_stream_argument(call);
    timeline_issue(w, api_work(w, call, WORK_LIBRARY, stream_of(w, stream)));
    return (Value){0};
}

static Value record_of_arguments(Walker *w, const Call *call, const char *fields, size_t first,
                                 int64_t absent)
{
    Strings names = text_split(w->arena, fields, ' ');
    Value record = constant_value(w, 0);
    for (size_t i = 0; i < names.count; i++) {
        Argument argument = first + i < call->count ? call->arguments[first + i] : (Argument){0};
        argument.value.assigned = argument.site;
        if (argument.value.sym)
            argument.value = truncate_real(w, argument.value);
        record = value_with_field(w->symbols, record, names.items[i],
                                  argument.value.sym ? argument.value : constant_value(w, absent));
    }
    return record;
}

static Value model_dim3(Walker *w, const Call *call)
{
    bool copies =
        call->count == 2 &&
        unit_type(call->arguments[1].site.unit, call->arguments[1].site.node->type)->kind == TYPE_RECORD;
    api_output(w, call, 'p', copies ? call->arguments[1].value : record_of_arguments(w, call, "x y z", 1, 1));
    return (Value){0};
}

static Value model_make_record(Walker *w, const Call *call)
{
    static const char *const fields[] = {"x y z w", "width height depth", "ptr pitch xsize ysize"};
    return record_of_arguments(w, call, fields[call->api->detail], 0, 0);
}

enum {
    LARGEST_COUNT = 1024, // of multiprocessors, or of threads or blocks that fill one or all of them
    WORD_BITS = 64,
};

// Launches are often sized by these, and they are small whatever the data.
static const struct {
    const char *property;
    int64_t attribute; // its cudaDeviceAttr
    Range range;
} DEVICE_SIZES[] = {
    {"warpSize", 10, {32, 32}},
    {"multiProcessorCount", 16, {1, LARGEST_COUNT}},
    {"maxThreadsPerBlock", 1, {LARGEST_COUNT, LARGEST_COUNT}},
    {"pageableMemoryAccess", DEVICE_READS_PAGEABLE_MEMORY, {0, 1}},
};

static Value device_size(Walker *w, size_t index)
{
    Range range = DEVICE_SIZES[index].range;
    if (range.low == range.high)
        return constant_value(w, range.low);
    return value_of(sym_fresh_atom(w->symbols, (Atom){.number = DEVICE_SIZES[index].attribute,
                                                      .range = range,
                                                      .name = DEVICE_SIZES[index].property})
                        ->sym);
}

static Value model_device_properties(Walker *w, const Call *call)
{
    model_outputs(w, call);
    for (size_t i = 0; i < COUNT_OF(DEVICE_SIZES); i++)
        set_property(w, api_pointer(w, call, 'p'), DEVICE_SIZES[i].property, device_size(w, i));
    return (Value){0};
}

static Value model_device_attribute(Walker *w, const Call *call)
{
    model_outputs(w, call);
    for (size_t i = 0; i < COUNT_OF(DEVICE_SIZES); i++)
        if (sym_is(api_argument(call, 'a').value.sym, DEVICE_SIZES[i].attribute))
            memory_store(w->symbols, &w->state.memory, api_pointer(w, call, 'p'), device_size(w, i));
    return (Value){0};
}

static Value model_last_error(Walker *w, const Call *call)
{
    w->trace->last_error_check = w->trace->events.count;
    return model_nothing(w, call);
}

static Value model_occupancy(Walker *w, const Call *call)
{
    for (const char *role = call->api->roles; *role; role++)
        api_output(w, call, *role,
                   value_of(sym_fresh_atom(w->symbols, (Atom){.range = {1, LARGEST_COUNT}})->sym));
    return (Value){0};
}

static Value model_power(Walker *w, const Call *call)
{
    Symbols *s = w->symbols;
    const Sym *base = api_argument(call, 'v').value.sym;
    const Sym *exponent = api_argument(call, 'e').value.sym;
    if (w->run || !sym_is_constant(base) || (!sym_is(base, 2) && !sym_is_constant(exponent)) ||
        exponent->range.high < 0 || exponent->range.low > WORD_BITS)
        return call_library(w, call);
    const Sym *power = sym_constant(s, 1);
    if (sym_is(base, 2))
        return value_of(sym_operate(s, OP_SHIFT_LEFT, power, exponent));
    for (int64_t i = 0; i < exponent->constant; i++)
        power = sym_multiply(s, power, base);
    return value_of(power);
}

static Value model_square_root(Walker *w, const Call *call)
{
    const Sym *square = api_argument(call, 'v').value.sym;
    if (!sym_is_constant(square))
        return call_library(w, call);
    int64_t root = 0;
    for (int64_t bit = INT64_C(1) << 30; bit; bit /= 2)
        root += (root + bit) * (root + bit) <= square->constant ? bit : 0;
    if (root * root == square->constant)
        return constant_value(w, root);
    return value_of(sym_fresh_atom(w->symbols, (Atom){.range = {root, root + 1}})->sym);
}

static Value model_string_length(Walker *w, const Call *call)
{
    Value string = api_argument(call, 'v').value;
    Site literal = string.computed;
    const Object *object = object_of(string.sym);
    bool is_literal = literal.node && literal.node->kind == NODE_STRING && object &&
                      object->kind == OBJECT_FOREIGN && object->address == string.sym;
    int64_t size = is_literal ? unit_type(literal.unit, literal.node->type)->size : 0;
    return size ? constant_value(w, size - 1) : call_library(w, call);
}

const Api api_launches[] = {
    {"cudaLaunchKernel cudaLaunchCooperativeKernel", model_launch, "kgba|mq", API_CUDA, 0},
    {"cudaLaunchKernelEx", model_launch_with_configuration, "ck", API_CUDA, true},
    {"cudaLaunchKernelExC cuLaunchKernelEx", model_launch_with_configuration, "ck|a", API_CUDA, false},
    {"cuLaunchKernel cuLaunchCooperativeKernel", model_queue_work, "........q", API_CUDA, 0},
    {"cudaLaunch cuLaunch cuLaunchGrid", model_queue_work, "", API_CUDA, 0},
    {"cudaGetLastError cudaPeekAtLastError", model_last_error, "", API_STATUS, 0},
    // The CUDA Samples' checks, for when their header is missing.
    {"getLastCudaError cutilCheckMsg cutilCheckError", model_last_error, "", 0, 0},
    {"cudaFuncSetAttribute", model_kernel_attribute, "kav", API_CUDA, 0},
    {"cudaGetDeviceProperties", model_device_properties, "p", API_CUDA | API_NO_CONTEXT, 0},
    {"cudaDeviceGetAttribute cuDeviceGetAttribute", model_device_attribute, "pa", API_CUDA | API_NO_CONTEXT,
     0},
    {"cudaOccupancyMaxActiveBlocksPerMultiprocessor*", model_occupancy, "p", API_CUDA, 0},
    {"cudaOccupancyMaxPotentialBlockSize*", model_occupancy, "gb", API_CUDA, 0},
    {"pow powf std::pow", model_power, "ve", 0, 0},
    {"sqrt sqrtf std::sqrt", model_square_root, "v", 0, 0},
    {"strlen std::strlen", model_string_length, "v", 0, 0},
    {"dim3::dim3", model_dim3, "p", 0, 0},
    {"make_cudaPos make_int[234] make_uint[234]", model_make_record, "", 0, 0},
    {"make_cudaExtent", model_make_record, "", 0, 1},
    {"make_cudaPitchedPtr", model_make_record, "", 0, 2},
    {0},
};
