// Finding a function's row, and what all models share.
#include "analysis/api/api.h"

#include "analysis/host/timeline.h"

#include <ctype.h>
#include <fnmatch.h>

typedef struct {
    const char *pattern;
    size_t fixed_length; // up to the first wildcard
    const Api *api;
} Pattern;

typedef VEC(Pattern) Patterns;

static const Api *const TABLES[] = {
    api_allocations, api_arrays, api_transfers, api_streams,     api_graphs,     api_contexts, api_launches,
    api_clocks,      api_groups, api_device,    api_containers,  api_standard,   api_buffers,  api_libraries,
    api_collectives, api_thrust, api_tensors,   api_tensor_work, api_other_cuda,
};

// The patterns are kept under a key that is no function's name.
static const Patterns *build_index(Arena *arena, Map *index)
{
    MapValue *slot = map_slot_text(arena, index, "*");
    if (slot->pointer)
        return slot->pointer;
    Patterns *patterns = slot->pointer = arena_array(arena, Patterns, 1);
    for (size_t i = 0; i < COUNT_OF(TABLES); i++) {
        for (const Api *api = TABLES[i]; api->names; api++) {
            Strings names = text_split(arena, api->names, ' ');
            vec_each (name, &names) {
                size_t fixed_length = strcspn(*name, "*?[");
                if ((*name)[fixed_length])
                    vec_push(arena, patterns, (Pattern){*name, fixed_length, api});
                else if (!map_get_text(index, *name).constant)
                    map_slot_text(arena, index, *name)->constant = api;
            }
        }
    }
    return patterns;
}

const char *without_version(Arena *arena, const char *name)
{
    static const char *const suffixes[] = {"_ptsz", "_ptds", "_64", "_v2", "_v3", "_v4"};
    for (size_t i = 0; i < COUNT_OF(suffixes); i++)
        if (text_ends_with(name, suffixes[i]))
            name = text_slice(arena, name, strlen(name) - strlen(suffixes[i]));
    return name;
}

static const char *as_torch_function(Arena *arena, const char *name)
{
    static const char *const scopes[] = {"at::Tensor::", "at::TensorBase::", "at::", "c10::", "torch::"};
    static const char *const suffixes[] = {"_", "_out"};
    for (size_t i = 0; i < COUNT_OF(scopes); i++) {
        if (!text_starts_with(name, scopes[i]))
            continue;
        name += strlen(scopes[i]);
        size_t length = strlen(name);
        for (size_t j = 0; j < COUNT_OF(suffixes); j++)
            length -= text_ends_with(name, suffixes[j]) ? strlen(suffixes[j]) : 0;
        return text_format(arena, "torch::%.*s", (int)length, name);
    }
    return name;
}

const Api *api_find(Arena *arena, Map *index, Callee callee)
{
    const Patterns *patterns = build_index(arena, index);
    const char *name = as_torch_function(arena, without_version(arena, callee_name(callee)));
    const Api *exact = map_get_text(index, name).constant;
    // A pattern such as `cuda*` must not claim a function that the project itself declares.
    if (exact || !(callee.function->flags & (FUNCTION_LIBRARY | FUNCTION_UNDECLARED)))
        return exact;
    // Nor does one for C functions cover the constructor of a C library's struct.
    bool is_qualified = strstr(name, "::");
    vec_each (pattern, patterns)
        if (!strncmp(name, pattern->pattern, pattern->fixed_length) && !fnmatch(pattern->pattern, name, 0) &&
            (!is_qualified || strstr(pattern->pattern, "::")))
            return pattern->api;
    return NULL;
}

const Api *api_of_wrapper(const Wrappers *wrappers, const char *name)
{
    static const Api rows[] = {
        [WRAPPER_CLOCK] = {"", model_clock, "", API_CLOCK, 0},
        [WRAPPER_SYNC] = {"", model_wait_for_device, "", API_GPU | API_ONLY_WAITS, 0},
        [WRAPPER_LAUNCH] = {"", model_queue_work, "", API_GPU, 0},
    };
    vec_each (wrapper, wrappers)
        if (text_equal(wrapper->name, name))
            return &rows[wrapper->kind];
    return NULL;
}

unsigned api_effects(const Api *api)
{
    return (api->flags & API_GPU ? EFFECT_GPU : 0) | (api->flags & API_CLOCK ? EFFECT_CLOCK : 0) |
           (api->flags & API_CALLS_BACK ? EFFECT_INDIRECT : 0);
}

Value api_apply(Walker *w, const Call *call)
{
    unsigned flags = call->api->flags;
    if (w->run && (flags & (API_GPU | API_CLOCK)) && !(flags & API_ALSO_ON_DEVICE)) {
        w->run->launches |= (flags & API_GPU) != 0;
        return thread_dependent_value(w, NULL);
    }
    // A call with too few arguments is some other function of that name, or a mistake.
    for (size_t i = 0; i < strcspn(call->api->roles, "|"); i++)
        if (call->api->roles[i] != '.' && (i >= call->count || !call->arguments[i].value.sym))
            return call_unknown(w, call);
    if ((flags & API_GPU) && !(flags & API_NO_CONTEXT))
        timeline_use_context(w, call->place, callee_name(call->callee));
    Value result = call->api->model(w, call);
    if (result.sym)
        return result;
    return flags & API_STATUS ? constant_value(w, 0) : unknown_value(w);
}

Argument api_argument(const Call *call, char role)
{
    size_t index = 0;
    for (const char *at = call->api->roles; *at && index < call->count; index += *at++ != '|')
        if (*at == role)
            return call->arguments[index];
    return (Argument){0};
}

const Sym *api_pointer(Walker *w, const Call *call, char role)
{
    const Sym *sym = api_argument(call, role).value.sym;
    return sym ? as_pointer(w, sym) : NULL;
}

Value api_pointee(Walker *w, const Call *call, char role)
{
    const Sym *address = api_pointer(w, call, role);
    Value value = address ? memory_load(w->symbols, w->state.memory, address) : unknown_value(w);
    value.sym = refine(w, value.sym);
    return value;
}

void api_output(Walker *w, const Call *call, char role, Value value)
{
    const Sym *address = api_pointer(w, call, role);
    if (address)
        store(w, address, value, call->place.site.node);
}

Value api_operand(Walker *w, Argument argument)
{
    bool is_address = argument.site.node->flags & NODE_BY_REFERENCE;
    return is_address ? memory_load(w->symbols, w->state.memory, argument.value.sym) : argument.value;
}

const char *api_literal(const Sym *sym)
{
    const Atom *pointer = sym_atom_of_kind(sym, ATOM_ADDRESS);
    const Atom *text = pointer ? sym_atom_of_kind(pointer->a, ATOM_NAME) : NULL;
    return text ? text->name : NULL;
}

bool api_is_stream_type(const Unit *unit, TypeId type)
{
    const Type *pointer = unit_type(unit, type);
    if (pointer->kind == TYPE_RECORD)
        return text_equal(unit_string(unit, pointer->name), "c10::cuda::CUDAStream");
    return pointer->kind == TYPE_POINTER &&
           text_equal(unit_string(unit, unit_type(unit, pointer->element)->name), "CUstream_st");
}

bool api_points_to_const(Site pointer)
{
    const Type *type = pointer.node ? unit_type(pointer.unit, pointer.node->type) : NULL;
    return type && type->kind == TYPE_POINTER && unit_type(pointer.unit, type->element)->is_const;
}

Argument api_stream_argument(const Call *call)
{
    for (size_t i = 0; i < call->count; i++)
        if (api_is_stream_type(call->arguments[i].site.unit, call->arguments[i].site.node->type))
            return call->arguments[i];
    return (Argument){0};
}

Work api_work(Walker *w, const Call *call, WorkKind kind, Stream stream)
{
    const char *name = without_version(w->arena, callee_name(call->callee));
    return (Work){.kind = kind,
                  .name = name,
                  .place = call->place,
                  .stream = stream,
                  .is_driver_call = text_starts_with(name, "cu") && isupper((unsigned char)name[2])};
}

Value api_yield(Walker *w, const Call *call, Value value)
{
    bool by_reference = unit_type(call->callee.unit, call->callee.function->result)->kind == TYPE_REFERENCE;
    return by_reference ? value_of(temporary(w, call->place.site.node, value)) : value;
}

Value model_nothing(Walker *w, const Call *call)
{
    (void)w;
    (void)call;
    return (Value){0};
}

Value model_outputs(Walker *w, const Call *call)
{
    for (size_t i = 0; i < call->count; i++) {
        const Object *object = object_of(call->arguments[i].value.sym);
        if (object && (object->kind == OBJECT_FOREIGN || object_is_pageable(object)) &&
            may_write_through(call, i) &&
            (object->kind != OBJECT_FOREIGN || !sym_atom_of_kind(call->arguments[i].value.sym, ATOM_ADDRESS)))
            clobber(w, call->arguments[i].value.sym, false);
    }
    return (Value){0};
}
