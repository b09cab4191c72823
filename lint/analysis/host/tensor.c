#include "analysis/host/tensor.h"

#include "analysis/api/api.h"

enum {
    DEVICE_TYPE_CUDA = 1,
};

static const char ELEMENTS[] = "(numel)";
static const char RANK[] = "(dim)";

static const Type *operand_type(Argument argument)
{
    const Type *type = site_type(argument.site);
    return argument.site.node->flags & NODE_BY_REFERENCE ? unit_type(argument.site.unit, type->element)
                                                         : type;
}

static bool has_type(Argument argument, const char *names)
{
    const char *name = unit_string(argument.site.unit, operand_type(argument)->name);
    return argument.value.sym &&
           text_among(name + (text_starts_with(name, "const ") ? strlen("const ") : 0), names);
}

bool is_tensor(Argument argument)
{
    return has_type(argument, "at::Tensor at::TensorBase");
}

const Sym *tensor_data(Walker *w, Value tensor)
{
    const Sym *address = as_pointer(w, refine(w, value_field(w->symbols, tensor, TENSOR_DATA).sym));
    Object *buffer = object_of(address);
    if (buffer)
        buffer->flags |= OBJECT_TENSOR;
    // Messages call the buffer by its tensor.
    if (buffer && buffer->name && text_ends_with(buffer->name, ".data_ptr()"))
        buffer->name = text_slice(w->arena, buffer->name, strlen(buffer->name) - strlen(".data_ptr()"));
    return address;
}

const Sym *tensor_on_gpu(Walker *w, Value tensor)
{
    const Sym *on_gpu = decide(w, refine(w, value_field(w->symbols, tensor, TENSOR_ON_GPU).sym));
    const Object *buffer = object_of(tensor_data(w, tensor));
    // A kernel has used it.
    return !sym_is_constant(on_gpu) && buffer && (buffer->flags & OBJECT_USED_BY_GPU)
               ? sym_constant(w->symbols, 1)
               : on_gpu;
}

Value new_tensor(Walker *w, Place place, const Sym *on_gpu, Value shape)
{
    Symbols *s = w->symbols;
    // Whether a tensor of the host's is pinned is not followed.
    Object *buffer = new_object(w, sym_is(on_gpu, 1) ? OBJECT_DEVICE : OBJECT_FOREIGN, place, NULL);
    buffer->flags |= OBJECT_TENSOR;
    Value tensor = value_with_field(s, unknown_value(w), TENSOR_DATA, value_of(buffer->address));
    tensor = value_with_field(s, tensor, TENSOR_ON_GPU, value_of(on_gpu));
    return value_with_field(s, tensor, TENSOR_SHAPE, shape);
}

static const Sym *placement_of(Walker *w, Argument argument)
{
    Symbols *s = w->symbols;
    Value value = api_operand(w, argument);
    const char *name = api_literal(value.sym);
    if (name)
        return sym_constant(s, text_starts_with(name, "cuda"));
    if (has_type(argument, "c10::DeviceType"))
        return decide(w, sym_equal(s, value.sym, sym_constant(s, DEVICE_TYPE_CUDA)));
    if (is_tensor(argument))
        return tensor_on_gpu(w, value);
    if (has_type(argument, "c10::TensorOptions c10::Device"))
        return decide(w, refine(w, value_field(s, value, TENSOR_ON_GPU).sym));
    TypeKind kind = operand_type(argument)->kind;
    bool may_be_device =
        kind == TYPE_UNKNOWN || kind == TYPE_POINTER ||
        (kind == TYPE_RECORD && !has_type(argument, "c10::Scalar c10::ArrayRef std::vector std::nullopt_t") &&
         argument.site.node->span.end > argument.site.node->span.begin);
    return may_be_device ? sym_truth(s, sym_opaque(s)) : NULL;
}

const Sym *placement_in(Walker *w, const Call *call, size_t first)
{
    for (size_t i = first; i < call->count; i++) {
        const Sym *on_gpu = call->arguments[i].value.sym ? placement_of(w, call->arguments[i]) : NULL;
        if (on_gpu)
            return on_gpu;
    }
    return NULL;
}

Value shape_with_elements(Walker *w, const Sym *elements)
{
    return value_with_field(w->symbols, unknown_value(w), ELEMENTS, value_of(elements));
}

// A size of -1 asks PyTorch to work it out.
static Value shape_of_sizes(Walker *w, const Sym **sizes, size_t rank)
{
    Symbols *s = w->symbols;
    Value shape = unknown_value(w);
    const Sym *elements = sym_constant(s, 1);
    for (size_t axis = 0; axis < rank; axis++) {
        const Sym *size = sizes[axis]->range.high < 0 ? sym_opaque(s) : sizes[axis];
        shape = value_with_part(s, shape, sym_constant(s, (int64_t)axis), value_of(size));
        elements = sym_multiply(s, elements, size);
    }
    shape = value_with_field(s, shape, RANK, constant_value(w, (int64_t)rank));
    return value_with_field(s, shape, ELEMENTS, value_of(elements));
}

Value shape_of(Walker *w, Argument argument)
{
    Value value = api_operand(w, argument);
    const Type *type = operand_type(argument);
    if (type->kind == TYPE_INTEGER)
        return shape_of_sizes(w, &value.sym, 1);
    if (has_type(argument, "c10::ArrayRef"))
        return value;
    const Node *list = argument.site.node;
    if (list->kind == NODE_ADDRESS)
        list = child(list, 0);
    if (list->kind != NODE_LIST || type->kind != TYPE_ARRAY)
        return unknown_value(w);
    const Sym **sizes = arena_array(w->arena, const Sym *, list->child_count + 1);
    int64_t step = unit_type(argument.site.unit, type->element)->size;
    for (size_t i = 0; i < list->child_count; i++)
        sizes[i] = memory_load(w->symbols, w->state.memory,
                               sym_offset(w->symbols, argument.value.sym, (int64_t)i * (step ? step : 1)))
                       .sym;
    return shape_of_sizes(w, sizes, list->child_count);
}

static const Sym *count_at(Walker *w, Value shape, const Sym *key)
{
    const Value *known = value_find_part(shape, key);
    if (known)
        return refine(w, sym_is_constant(key)
                             ? known->sym
                             : value_part(w->symbols, *known, sym_constant(w->symbols, 0)).sym);
    return sym_intern_atom(w->symbols, (Atom){shape.sym, key, .kind = ATOM_OPAQUE, .range = {0, INT64_MAX}});
}

const Sym *shape_elements(Walker *w, Value shape)
{
    return count_at(w, shape, sym_name(w->symbols, ELEMENTS));
}

const Sym *shape_rank(Walker *w, Value shape)
{
    return count_at(w, shape, sym_name(w->symbols, RANK));
}

const Sym *shape_size(Walker *w, Value shape, const Sym *axis)
{
    return count_at(w, shape, axis->range.high < 0 ? sym_add(w->symbols, axis, shape_rank(w, shape)) : axis);
}
