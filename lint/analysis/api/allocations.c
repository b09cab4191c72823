// Allocating and freeing memory.
//
// Roles: p the pointer, or where it goes; n bytes; P where the pitch goes; w width; h height;
// e an extent; q stream; H a host pointer.
#include "analysis/api/geometry.h"

#include "analysis/host/timeline.h"

static Object *allocate(Walker *w, const Call *call, ObjectKind kind, const Sym *size)
{
    Object *object = new_object(w, kind, call->place, size);
    object->device = w->state.timeline.device;
    Site output = api_argument(call, 'p').site;
    object->element_size = allocated_type(output)->size;
    note_allocation_of(w, object,
                       (Origin){allocator_of(kind), written_name(w, call), api_argument(call, 'n'), output});
    // Behind a pointer to bytes or to void, the sizeof in the size tells.
    Argument bytes = api_argument(call, strchr(call->api->roles, 'w') ? 'w' : 'n');
    if (strchr(call->api->roles, 'e'))
        bytes = field_of(w, api_argument(call, 'e'), "width");
    if (object->element_size <= 1 && bytes.value.size_factor > 0)
        object->element_size = bytes.value.size_factor;
    return object;
}

static Value model_allocate(Walker *w, const Call *call)
{
    Object *object = allocate(w, call, (ObjectKind)call->api->detail, api_argument(call, 'n').value.sym);
    if (call->api->flags & API_ASYNC) {
        object->flags |= OBJECT_STREAM_ORDERED;
        api_claim_in_stream(w, call, object);
    }
    api_output(w, call, 'p', value_of(object->address));
    return (Value){0};
}

static Value model_malloc(Walker *w, const Call *call)
{
    const Sym *size = api_argument(call, 'n').value.sym;
    const Sym *count = api_argument(call, 'c').value.sym;
    if (w->run)
        return thread_dependent_value(w, NULL);
    Object *object =
        new_object(w, OBJECT_HEAP, call->place, count && size ? sym_multiply(w->symbols, size, count) : size);
    int64_t factor = api_argument(call, 'n').value.size_factor;
    object->element_size = factor > 0 ? factor : 0;
    note_allocation_of(w, object,
                       (Origin){ALLOCATOR_MALLOC, callee_name(call->callee),
                                count ? (Argument){0} : api_argument(call, 'n')});
    return value_of(object->address);
}

// Messages call a pitch by the variable that first received it.
static void name_pitch(const Allocation *allocation)
{
    const Atom *holder = allocation->depth.value.sym ? NULL : sym_atom(allocation->pitch_output.value.sym);
    Atom *pitch = sym_find(allocation->pitch, ATOM_PITCH);
    if (pitch->name)
        return;
    if (holder && holder->kind == ATOM_FIELD)
        pitch->name = sym_atom(holder->b)->name;
    else if (holder && holder->kind == ATOM_ADDRESS)
        pitch->name = object_of(holder->sym)->name;
    if (!pitch->name)
        pitch->name = "pitch";
}

static Value allocate_rows(Walker *w, const Call *call, Allocation *allocation, Object *object)
{
    Symbols *s = w->symbols;
    bool is_volume = allocation->depth.value.sym;
    allocation->pitch = sym_pitch(s, allocation->width.value.sym);
    allocation->pitch_output = api_argument(call, is_volume ? 'p' : 'P');
    name_pitch(allocation);
    object->size = sym_multiply(s, allocation->pitch, allocation->height.value.sym);
    if (is_volume)
        object->size = sym_multiply(s, object->size, allocation->depth.value.sym);
    announce_allocation(w, call, allocation, object);
    return (Value){allocation->pitch, .has_byte_pitch = true};
}

static Value model_allocate_pitched(Walker *w, const Call *call)
{
    Object *object = allocate(w, call, OBJECT_DEVICE, NULL);
    api_output(w, call, 'P', allocate_rows(w, call, describe_allocation(w, call), object));
    api_output(w, call, 'p', value_of(object->address));
    return (Value){0};
}

static Value model_allocate_volume(Walker *w, const Call *call)
{
    Symbols *s = w->symbols;
    Allocation *allocation = describe_allocation(w, call);
    Object *object = allocate(w, call, OBJECT_DEVICE, NULL);
    const Sym *holder = api_argument(call, 'p').value.sym;
    object->name = sym_atom_of_kind(holder, ATOM_ADDRESS) ? object_of(holder)->name : NULL;
    Value volume = value_with_field(s, unknown_value(w), "ptr", value_of(object->address));
    volume = value_with_field(s, volume, "pitch", allocate_rows(w, call, allocation, object));
    volume = value_with_field(s, volume, "xsize", allocation->width.value);
    api_output(w, call, 'p', value_with_field(s, volume, "ysize", allocation->height.value));
    return (Value){0};
}

// NPP takes the width in pixels, whose layout is in the name: nppiMalloc_32fc_C3 has three complex
// channels of 32 bits each part.
static Value model_allocate_image(Walker *w, const Call *call)
{
    const char *name = callee_name(call->callee);
    int64_t channel_size = strtol(strchr(name, '_') + 1, NULL, 10) / 8 * (strstr(name, "c_C") ? 2 : 1);
    Allocation *allocation = describe_allocation(w, call);
    Value *width = &allocation->width.value;
    width->sym = sym_scale(w->symbols, width->sym, channel_size * (name[strlen(name) - 1] - '0'));
    *width = (Value){width->sym, .size_factor = channel_size};
    Object *object = new_object(w, OBJECT_DEVICE, call->place, NULL);
    object->element_size = channel_size;
    api_output(w, call, 'P', allocate_rows(w, call, allocation, object));
    return value_of(object->address);
}

// `detail` is the Allocator whose memory it takes back.
static Value release(Walker *w, const Call *call)
{
    Argument pointer = api_argument(call, 'p');
    pointer.value.sym = api_pointer(w, call, 'p');
    const char *name = call->api->flags & API_GPU ? written_name(w, call) : callee_name(call->callee);
    note_release(w, call->place, (Release){(Allocator)call->api->detail, name, pointer});
    return (Value){0};
}

static Value model_unregister(Walker *w, const Call *call)
{
    const Sym *pointer = api_pointer(w, call, 'p');
    const Object *object = object_of(pointer);
    if (object && !(object->flags & OBJECT_STREAM_ORDERED))
        timeline_wait_for_device(w, call);
    return (Value){0};
}

static Value model_free_on_device(Walker *w, const Call *call)
{
    model_unregister(w, call);
    return release(w, call);
}

static Value model_free_in_stream(Walker *w, const Call *call)
{
    api_claim_in_stream(w, call, object_of(api_pointer(w, call, 'p')));
    return release(w, call);
}

static Value model_free(Walker *w, const Call *call)
{
    const Sym *pointer = api_pointer(w, call, 'p');
    if (object_of(pointer))
        touch(w, call->place, TOUCH_RELEASE, pointer, object_of(pointer)->size);
    return release(w, call);
}

static Value model_register(Walker *w, const Call *call)
{
    Object *object = object_of(api_pointer(w, call, 'p'));
    if (object && (object_is_pageable(object) || object->kind == OBJECT_FOREIGN))
        object->kind = OBJECT_PINNED;
    return (Value){0};
}

static Value model_alias(Walker *w, const Call *call)
{
    api_output(w, call, 'p', api_argument(call, 'H').value);
    return (Value){0};
}

ObjectKind api_allocated_kind(const Api *api)
{
    if (api->model == model_allocate)
        return (ObjectKind)api->detail;
    if (api->model == model_allocate_pitched)
        return OBJECT_DEVICE;
    return api->model == model_malloc ? OBJECT_HEAP : OBJECT_FOREIGN;
}

bool api_releases(const Api *api)
{
    return api->model == model_free || api->model == model_free_on_device ||
           api->model == model_free_in_stream;
}

bool api_may_pin(const Api *api)
{
    return api->model == model_register || (api->flags & API_BY_DEFAULT);
}

const Api api_allocations[] = {
    {"cudaMalloc cuMemAlloc", model_allocate, "pn", API_CUDA, OBJECT_DEVICE},
    {"cudaMallocAsync cudaMallocFromPoolAsync cuMemAllocAsync cuMemAllocFromPoolAsync", model_allocate, "pn",
     API_CUDA | API_ASYNC, OBJECT_DEVICE},
    {"cudaMallocManaged cuMemAllocManaged", model_allocate, "pn", API_CUDA, OBJECT_MANAGED},
    {"cudaMallocHost cudaHostAlloc cuMemAllocHost cuMemHostAlloc", model_allocate, "pn", API_CUDA,
     OBJECT_PINNED},
    {"cudaMallocPitch cuMemAllocPitch", model_allocate_pitched, "pPwh", API_CUDA, 0},
    {"cudaMalloc3D", model_allocate_volume, "pe", API_CUDA, 0},
    {"nppiMalloc_[1368]*_C[1234]", model_allocate_image, "whP", API_GPU, 0},
    {"cudaFree cuMemFree", model_free_on_device, "p", API_CUDA, ALLOCATOR_DEVICE},
    {"cudaFreeHost cuMemFreeHost", model_free_on_device, "p", API_CUDA, ALLOCATOR_PINNED},
    {"cudaFreeArray cudaFreeMipmappedArray cuArrayDestroy", model_free_on_device, "p", API_CUDA,
     ALLOCATOR_ARRAY},
    {"cudaFreeAsync cuMemFreeAsync", model_free_in_stream, "p", API_CUDA, ALLOCATOR_DEVICE},
    {"cudaHostUnregister cuMemHostUnregister", model_unregister, "p", API_CUDA, 0},
    {"cudaHostRegister cuMemHostRegister", model_register, "p", API_CUDA, 0},
    {"cudaHostGetDevicePointer cuMemHostGetDevicePointer", model_alias, "pH", API_CUDA, 0},
    {"malloc std::malloc valloc _mm_malloc _aligned_malloc", model_malloc, "n", 0, 0},
    {"calloc std::calloc", model_malloc, "cn", 0, 0},
    {"aligned_alloc std::aligned_alloc memalign realloc", model_malloc, ".n", 0, 0},
    {"posix_memalign", model_allocate, "p.n", API_STATUS, OBJECT_HEAP},
    {"free std::free _mm_free _aligned_free", model_free, "p", 0, ALLOCATOR_MALLOC},
    {0},
};
