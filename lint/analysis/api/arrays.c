// CUDA arrays, their channel formats, and textures over pitched memory.
//
// Roles: p where the array goes; f a channel format; w width; h height; e an extent; F flags;
// j a descriptor; s a pointer; S its pitch; l a mipmap's level.
#include "analysis/api/geometry.h"

#include "analysis/host/operands.h"

static const char *const CHANNELS[] = {"x", "y", "z", "w"};

// `detail` is the size in bytes where the function's name fixes it.
static Value model_channel_format(Walker *w, const Call *call)
{
    int64_t size = call->api->detail;
    if (!size)
        size = unit_type(call->callee.unit,
                         unit_template_argument(call->callee.unit, call->callee.function->arguments, 0)->type)
                   ->size;
    Value format = unknown_value(w);
    for (size_t i = 0; i < COUNT_OF(CHANNELS); i++) {
        // Only the sum of the channels' bits matters here.
        if (call->count > COUNT_OF(CHANNELS) && call->arguments[i].value.sym)
            format = value_with_field(w->symbols, format, CHANNELS[i], call->arguments[i].value);
        else if (size)
            format = value_with_field(w->symbols, format, CHANNELS[i], constant_value(w, i ? 0 : 8 * size));
    }
    return format;
}

static int64_t runtime_element_size(Walker *w, Value format)
{
    const Sym *bits = sym_constant(w->symbols, 0);
    for (size_t i = 0; i < COUNT_OF(CHANNELS); i++)
        bits = sym_add(w->symbols, bits, value_field(w->symbols, format, CHANNELS[i]).sym);
    return sym_is_constant(bits) && bits->constant > 0 ? bits->constant / 8 : 0;
}

static int64_t driver_element_size(const Sym *format, const Sym *channels)
{
    // By CUarray_format: unsigned integers, signed integers, half and float.
    static const int64_t sizes[] = {[1] = 1, [2] = 2,  [3] = 4,    [8] = 1,
                                    [9] = 2, [10] = 4, [0x10] = 2, [0x20] = 4};
    bool is_known = sym_is_constant(format) && (uint64_t)format->constant < COUNT_OF(sizes) &&
                    sym_is_constant(channels) && channels->constant > 0 && channels->constant <= 4;
    return is_known ? sizes[format->constant] * channels->constant : 0;
}

static int64_t element_size_in(Walker *w, Argument descriptor)
{
    return driver_element_size(field_of(w, descriptor, "Format").value.sym,
                               field_of(w, descriptor, "NumChannels").value.sym);
}

static Argument descriptor_of(Walker *w, const Call *call)
{
    return (Argument){api_pointee(w, call, 'j'), api_argument(call, 'j').site};
}

static void create_array(Walker *w, const Call *call, Allocation *allocation, int64_t element_size,
                         const Sym *flags)
{
    enum {
        LAYERED_OR_CUBEMAP = 0x1 | 0x4,
    };
    Object *object = new_object(w, OBJECT_ARRAY, call->place, NULL);
    object->element_size = element_size;
    allocation->is_layered = sym_is_constant(flags) && (flags->constant & LAYERED_OR_CUBEMAP);
    note_allocation_of(w, object, (Origin){ALLOCATOR_ARRAY, allocation->function});
    announce_allocation(w, call, allocation, object);
    api_output(w, call, 'p', value_of(object->address));
}

static Value model_allocate_array(Walker *w, const Call *call)
{
    create_array(w, call, describe_allocation(w, call), runtime_element_size(w, api_pointee(w, call, 'f')),
                 api_argument(call, 'F').value.sym);
    return (Value){0};
}

// Level 0 has the mipmap's own extent; the others are smaller arrays of the same elements.
static Value model_mipmap_level(Walker *w, const Call *call)
{
    const Object *mipmap = object_of(api_argument(call, 's').value.sym);
    Object *level = new_object(w, OBJECT_ARRAY, call->place, NULL);
    if (mipmap && mipmap->kind == OBJECT_ARRAY) {
        level->element_size = mipmap->element_size;
        level->allocation = sym_is(api_argument(call, 'l').value.sym, 0) ? mipmap->allocation : NULL;
    }
    api_output(w, call, 'p', value_of(level->address));
    return (Value){0};
}

// `detail` is the number of dimensions.
static Value model_create_array(Walker *w, const Call *call)
{
    Argument descriptor = descriptor_of(w, call);
    Allocation *allocation = describe_allocation(w, call);
    allocation->width = field_of(w, descriptor, "Width");
    allocation->height = field_of(w, descriptor, "Height");
    if (call->api->detail == 3)
        allocation->depth = field_of(w, descriptor, "Depth");
    create_array(w, call, allocation, element_size_in(w, descriptor),
                 field_of(w, descriptor, "Flags").value.sym);
    return (Value){0};
}

static void view(Walker *w, const Call *call, TransferSide memory, Argument width, Argument height,
                 int64_t element_size)
{
    if (!memory.pointer.value.sym || !memory.pitch.value.sym || !width.value.sym || !height.value.sym)
        return;
    memory.pointer.value.sym = as_pointer(w, memory.pointer.value.sym);
    const Transfer *transfer = arena_new(w->arena, Transfer, written_name(w, call), .dimensions = 2,
                                         .is_view = true, .source = memory, .width = width, .height = height,
                                         .width_unit = element_size, .counts_elements = true);
    emit(w, (Event){EVENT_TRANSFER, call->place, .transfer = transfer});
}

enum {
    RESOURCE_ARRAY = 0,
    RESOURCE_LINEAR = 2,
    RESOURCE_PITCHED = 3,
};

static Value view_of_resource(Walker *w, const Call *call, bool is_surface)
{
    Argument descriptor = descriptor_of(w, call);
    const Sym *type = field_of(w, descriptor, "resType").value.sym;
    Argument resource = field_of(w, descriptor, "res");
    Argument memory = {0};
    if (sym_is(type, RESOURCE_ARRAY))
        memory = field_of(w, field_of(w, resource, "array"), call->api->detail ? "hArray" : "array");
    else if (sym_is(type, RESOURCE_LINEAR) || sym_is(type, RESOURCE_PITCHED))
        memory = field_of(w, field_of(w, resource, sym_is(type, RESOURCE_LINEAR) ? "linear" : "pitch2D"),
                          "devPtr");
    return object_of(memory.value.sym) ? new_texture(w, call->place, memory.value.sym, is_surface)
                                       : unknown_value(w);
}

static Value model_surface_object(Walker *w, const Call *call)
{
    api_output(w, call, 'p', view_of_resource(w, call, true));
    return (Value){0};
}

// `detail` tells the driver's descriptor from the runtime's.
static Value model_texture_object(Walker *w, const Call *call)
{
    Argument descriptor = descriptor_of(w, call);
    if (sym_is(field_of(w, descriptor, "resType").value.sym, RESOURCE_PITCHED)) {
        Argument rows = field_of(w, field_of(w, descriptor, "res"), "pitch2D");
        int64_t size = call->api->detail ? driver_element_size(field_of(w, rows, "format").value.sym,
                                                               field_of(w, rows, "numChannels").value.sym)
                                         : runtime_element_size(w, field_of(w, rows, "desc").value);
        view(w, call, (TransferSide){field_of(w, rows, "devPtr"), field_of(w, rows, "pitchInBytes")},
             field_of(w, rows, "width"), field_of(w, rows, "height"), size);
    }
    api_output(w, call, 'p', view_of_resource(w, call, false));
    return (Value){0};
}

// The format is optional, and comes by reference or by address, before the last three arguments.
static Value model_bind_texture(Walker *w, const Call *call)
{
    enum {
        COUNT_WITH_FORMAT = 7,
    };
    const Argument *last = call->arguments + call->count - 3;
    int64_t size = 0;
    if (call->count == COUNT_WITH_FORMAT) {
        Value format = api_argument(call, 'f').value;
        size = runtime_element_size(w, format.parts ? format : api_pointee(w, call, 'f'));
    }
    view(w, call, (TransferSide){api_argument(call, 's'), last[2]}, last[0], last[1], size);
    api_output(w, call, 'p', unknown_value(w));
    return (Value){0};
}

static Value model_set_texture_address(Walker *w, const Call *call)
{
    Argument descriptor = descriptor_of(w, call);
    view(w, call, (TransferSide){api_argument(call, 's'), api_argument(call, 'S')},
         field_of(w, descriptor, "Width"), field_of(w, descriptor, "Height"), element_size_in(w, descriptor));
    return (Value){0};
}

const Api api_arrays[] = {
    {"cudaCreateChannelDesc", model_channel_format, "", 0, 0},
    {"cudaCreateChannelDescHalf cudaCreateChannelDescHalf1", model_channel_format, "", 0, 2},
    {"cudaCreateChannelDescHalf2", model_channel_format, "", 0, 4},
    {"cudaCreateChannelDescHalf4", model_channel_format, "", 0, 8},
    {"cudaMallocArray", model_allocate_array, "pfw|hF", API_CUDA, 0},
    {"cudaMalloc3DArray", model_allocate_array, "pfe|F", API_CUDA, 0},
    {"cudaMallocMipmappedArray", model_allocate_array, "pfe|.F", API_CUDA, 0},
    {"cudaGetMipmappedArrayLevel", model_mipmap_level, "psl", API_CUDA, 0},
    {"cuArrayCreate", model_create_array, "pj", API_CUDA, 2},
    {"cuArray3DCreate", model_create_array, "pj", API_CUDA, 3},
    {"cudaCreateTextureObject", model_texture_object, "pj", API_CUDA, false},
    {"cuTexObjectCreate", model_texture_object, "pj", API_CUDA, true},
    {"cudaCreateSurfaceObject", model_surface_object, "pj", API_CUDA, false},
    {"cuSurfObjectCreate", model_surface_object, "pj", API_CUDA, true},
    {"cudaBindTexture2D", model_bind_texture, "p.sfwh", API_CUDA, 0},
    {"cuTexRefSetAddress2D", model_set_texture_address, ".jsS", API_CUDA, 0},
    {0},
};
