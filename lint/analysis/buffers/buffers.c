#include "analysis/buffers/buffers.h"

typedef struct {
    const Object *wanted;
    bool is_found;
} Search;

static bool leads_to(Value value, const Object *object)
{
    for (size_t i = 0; value.parts && i < value.parts->count; i++)
        if (leads_to(value.parts->items[i].value, object))
            return true;
    return object_of(value.sym) == object;
}

const Argument *argument_leading_to(const Launch *launch, const Object *object)
{
    vec_each (argument, &launch->arguments)
        if (leads_to(argument->value, object))
            return argument;
    return NULL;
}

bool is_array_handle(Site pointer)
{
    return pointer.node && text_among(unit_string(pointer.unit, pointee_type(pointer)->name),
                                      "cudaArray CUarray_st cudaMipmappedArray");
}

bool is_container(const Unit *unit, const Type *type)
{
    return type->is_library &&
           text_among(unit_string(unit, type->name), "std::vector thrust::host_vector thrust::device_vector");
}

static void compare_target(Object *target, void *context)
{
    Search *search = context;
    search->is_found |= target == search->wanted;
}

bool may_point_into(const Sym *address, const Object *object)
{
    Search search = {object, false};
    each_target(address, compare_target, &search);
    return search.is_found;
}

static const Guard *outermost_below(const Guard *guard, const Guard *common)
{
    while (guard != common && guard->outer != common)
        guard = guard->outer;
    return guard == common ? NULL : guard;
}

bool are_alternatives(Symbols *s, const Event *event, const Event *other)
{
    const Guard *common = guards_common(event->guards, other->guards);
    const Guard *first = outermost_below(event->guards, common);
    return first && event->place.activation == other->place.activation &&
           first->place.activation == event->place.activation &&
           guards_imply(s, other->guards, sym_not(s, first->condition));
}
