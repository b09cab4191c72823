// What describes a PyTorch tensor or makes a view of one. None of it is work for the GPU.
// A method is listed as `torch::NAME`; see api_find.
//
// Roles: t the tensor, the options or the shape; n an axis or a shape; v a value.
#include "analysis/api/api.h"

#include "analysis/host/tensor.h"

static Value self_of(Walker *w, const Call *call)
{
    return api_operand(w, call->arguments[0]);
}

static Value shape_in(Walker *w, const Call *call)
{
    Value self = self_of(w, call);
    return is_tensor(call->arguments[0]) ? value_field(w->symbols, self, TENSOR_SHAPE) : self;
}

// PyTorch checks the type that the data is asked for, which so tells the size of an element.
static void learn_size(Walker *w, Object *buffer, Value tensor, int64_t element_size)
{
    if (buffer->element_size) {
        buffer->size = buffer->element_size == element_size ? buffer->size : NULL;
        return;
    }
    bool is_known = element_size && value_find_part(tensor, sym_name(w->symbols, TENSOR_CAPACITY)) &&
                    !(buffer->flags & OBJECT_PREEXISTING);
    if (is_known)
        buffer->size =
            sym_scale(w->symbols, value_field(w->symbols, tensor, TENSOR_CAPACITY).sym, element_size);
    if (!(buffer->flags & OBJECT_PREEXISTING))
        buffer->element_size = element_size ? element_size : 1;
}

static const Sym *data_of(Walker *w, const Call *call)
{
    const Sym *data = tensor_data(w, self_of(w, call));
    const Atom *holder = sym_atom_of_kind(call->arguments[0].value.sym, ATOM_ADDRESS);
    Object *buffer = object_of(data);
    if (buffer && holder && !buffer->name)
        buffer->name = object_of(holder->sym)->name;
    return data;
}

static Value model_data(Walker *w, const Call *call)
{
    if (site_type(call->place.site)->kind == TYPE_RECORD) // `data()` without a type
        return self_of(w, call);
    const Sym *data = data_of(w, call);
    if (object_of(data))
        learn_size(w, object_of(data), self_of(w, call), pointee_size(call->place.site));
    return value_of(data);
}

static Value model_accessor(Walker *w, const Call *call)
{
    return value_with_field(w->symbols, unknown_value(w), TENSOR_DATA, value_of(data_of(w, call)));
}

static Value model_shape(Walker *w, const Call *call)
{
    return shape_in(w, call);
}

static Value model_size(Walker *w, const Call *call)
{
    return api_yield(w, call, value_of(shape_size(w, shape_in(w, call), api_argument(call, 'n').value.sym)));
}

static Value model_elements(Walker *w, const Call *call)
{
    return value_of(shape_elements(w, shape_in(w, call)));
}

static Value model_rank(Walker *w, const Call *call)
{
    return value_of(shape_rank(w, shape_in(w, call)));
}

// `detail` says that it asks for the host.
static Value model_is_on(Walker *w, const Call *call)
{
    const Sym *on_gpu = value_field(w->symbols, self_of(w, call), TENSOR_ON_GPU).sym;
    return value_of(call->api->detail ? sym_not(w->symbols, on_gpu) : sym_truth(w->symbols, on_gpu));
}

// An unknown that is the same whenever the tensor is asked the same.
static Value model_attribute(Walker *w, const Call *call)
{
    Symbols *s = w->symbols;
    const Sym *question = sym_name(s, callee_name(call->callee));
    if (call->count > 1 && sym_is_constant(call->arguments[1].value.sym))
        question = sym_add(s, question, call->arguments[1].value.sym);
    else if (call->count > 1 && call->arguments[1].value.sym)
        return unknown_value(w);
    return value_of(sym_intern_atom(s, (Atom){self_of(w, call).sym, question, .kind = ATOM_OPAQUE}));
}

static Value options_on(Walker *w, const Sym *on_gpu)
{
    return on_gpu ? value_with_field(w->symbols, unknown_value(w), TENSOR_ON_GPU, value_of(on_gpu))
                  : unknown_value(w);
}

static bool is_method(const Call *call)
{
    return call->callee.function->flags & FUNCTION_METHOD;
}

// It asks an object for its device, or names one.
static Value model_device(Walker *w, const Call *call)
{
    if (call->count == 1 && is_method(call))
        return options_on(w, value_field(w->symbols, self_of(w, call), TENSOR_ON_GPU).sym);
    return options_on(w, placement_in(w, call, is_method(call)));
}

// It sets another option, or asks for one.
static Value model_option(Walker *w, const Call *call)
{
    if (!is_method(call))
        return options_on(w, sym_constant(w->symbols, 0));
    return call->count > 1 ? self_of(w, call) : model_attribute(w, call);
}

// `detail` says that without a device it means the host.
static Value model_construct_options(Walker *w, const Call *call)
{
    const Sym *on_gpu = placement_in(w, call, 1);
    api_output(w, call, 't',
               options_on(w, on_gpu || !call->api->detail ? on_gpu : sym_constant(w->symbols, 0)));
    return (Value){0};
}

static Value model_construct_shape(Walker *w, const Call *call)
{
    api_output(w, call, 't', call->count == 2 ? shape_of(w, call->arguments[1]) : unknown_value(w));
    return (Value){0};
}

static Value model_assign(Walker *w, const Call *call)
{
    Argument given = api_argument(call, 'v');
    api_output(w, call, 't', call->count == 2 && is_tensor(given) ? api_operand(w, given) : unknown_value(w));
    return call->arguments[0].value;
}

// A name that ends in an underscore changes the tensor itself.
static Value tensor_result(Walker *w, const Call *call, Value tensor)
{
    if (text_ends_with(callee_name(call->callee), "_") &&
        (call->arguments[0].site.node->flags & NODE_BY_REFERENCE))
        api_output(w, call, 't', tensor);
    return api_yield(w, call, tensor);
}

typedef enum {
    VIEW_SAME,
    VIEW_RESHAPED,  // to the shape that it is given
    VIEW_REORDERED, // the same elements
    VIEW_OTHER,     // from the same first element
    VIEW_PART,
} View;

// `detail` is its View. One that may have to copy is taken not to.
static Value model_view(Walker *w, const Call *call)
{
    Symbols *s = w->symbols;
    Value self = self_of(w, call);
    View kind = (View)call->api->detail;
    Value shape = kind == VIEW_SAME ? shape_in(w, call) : unknown_value(w);
    if (kind == VIEW_RESHAPED && call->count == 2 && !site_type(call->arguments[1].site)->is_enum)
        shape = shape_of(w, call->arguments[1]);
    else if (kind == VIEW_REORDERED)
        shape = shape_with_elements(w, shape_elements(w, shape_in(w, call)));
    const Sym *data = tensor_data(w, self);
    Value view = value_with_field(s, unknown_value(w), TENSOR_DATA,
                                  value_of(kind == VIEW_PART ? sym_add(s, data, sym_opaque(s)) : data));
    view = value_with_field(s, view, TENSOR_ON_GPU, value_field(s, self, TENSOR_ON_GPU));
    return tensor_result(w, call, value_with_field(s, view, TENSOR_SHAPE, shape));
}

// The old buffer stands for the one that the larger shape needs, so its size is no longer known.
static Value model_resize(Walker *w, const Call *call)
{
    Object *buffer = object_of(tensor_data(w, self_of(w, call)));
    if (buffer)
        learn_size(w, buffer, unknown_value(w), 0);
    return model_view(w, call);
}

static Value model_from_blob(Walker *w, const Call *call)
{
    Symbols *s = w->symbols;
    Value tensor = value_with_field(s, options_on(w, placement_in(w, call, 2)), TENSOR_DATA,
                                    api_argument(call, 'v').value);
    return value_with_field(s, tensor, TENSOR_SHAPE, shape_of(w, api_argument(call, 'n')));
}

enum {
    LOOKS = API_ONLY_LOOKS,
};

const Api api_tensors[] = {
    {"torch::data_ptr torch::mutable_data_ptr torch::const_data_ptr torch::data", model_data, "t", LOOKS, 0},
    {"torch::accessor torch::packed_accessor* torch::generic_packed_accessor", model_accessor, "t", 0, 0},
    {"torch::sizes", model_shape, "t", LOOKS, 0},
    {"torch::size torch::ArrayRef::operator[[]] torch::ArrayRef::at", model_size, "tn", LOOKS, 0},
    {"torch::numel", model_elements, "t", LOOKS, 0},
    {"torch::dim torch::ndimension torch::ArrayRef::size", model_rank, "t", LOOKS, 0},
    {"torch::is_cuda torch::*::is_cuda", model_is_on, "t", LOOKS, false},
    {"torch::is_cpu torch::*::is_cpu", model_is_on, "t", LOOKS, true},
    {"torch::stride torch::strides torch::scalar_type torch::element_size torch::itemsize torch::nbytes torch::storage_offset torch::get_device torch::defined torch::is_contiguous torch::is_floating_point torch::is_pinned torch::is_meta torch::is_sparse torch::Device::index torch::Device::type torch::elementSize torch::toString",
     model_attribute, "t", LOOKS, 0},
    {"torch::options torch::device torch::device_of torch::type torch::TensorOptions::device", model_device,
     "t", LOOKS, 0},
    {"torch::dtype torch::requires_grad torch::TensorOptions::dtype torch::TensorOptions::requires_grad torch::TensorOptions::layout torch::TensorOptions::pinned_memory torch::TensorOptions::memory_format",
     model_option, "t", LOOKS, 0},
    {"torch::TensorOptions::TensorOptions", model_construct_options, "t", LOOKS, true},
    {"torch::Device::Device", model_construct_options, "t", LOOKS, false},
    {"torch::ArrayRef::ArrayRef", model_construct_shape, "t", LOOKS, 0},
    {"torch::Tensor torch::operator=", model_assign, "t|v", LOOKS, 0},
    {"torch::from_blob", model_from_blob, "vn", 0, 0},

    {"torch::contiguous torch::detach", model_view, "t", LOOKS, VIEW_SAME},
    {"torch::view torch::reshape", model_view, "t", LOOKS, VIEW_RESHAPED},
    {"torch::permute torch::transpose torch::t torch::squeeze torch::unsqueeze torch::flatten torch::view_as torch::reshape_as",
     model_view, "t", LOOKS, VIEW_REORDERED},
    {"torch::expand torch::expand_as", model_resize, "t", LOOKS, VIEW_OTHER},
    // A part may be assigned to.
    {"torch::slice torch::narrow torch::select torch::operator[[]]", model_view, "t", 0, VIEW_PART},
    {"torch::resize", model_resize, "t", 0, VIEW_RESHAPED},
    {"torch::resize_as", model_resize, "t", 0, VIEW_OTHER},

    {"torch::ArrayRef::* torch::Scalar::* torch::Device::* torch::TensorOptions::* torch::Half::* torch::BFloat16::* torch::*TensorAccessor*::* torch::operator==* torch::operator!=* torch::str torch::detail::torchCheckMsg* torch::cuda::ATenCeilDiv",
     model_outputs, "", API_GPU | API_NO_CONTEXT, 0},
    {0},
};
