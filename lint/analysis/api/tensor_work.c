// PyTorch's operations on tensors, and its streams. Every operation is queued in the current stream, and
// one that needs a result on the host then waits for that stream. See tensors.c for the names.
//
// Roles: t the tensor, the guard or the event; s a source; q stream.
#include "analysis/api/api.h"

#include "analysis/host/operands.h"
#include "analysis/host/tensor.h"
#include "analysis/host/timeline.h"

static const char EARLIER_STREAM[] = "(earlier stream)";

static Stream current_stream(Walker *w)
{
    return library_stream_of(w, (Argument){value_of(current_framework_stream(w))});
}

static bool is_method(const Call *call)
{
    return call->callee.function->flags & FUNCTION_METHOD;
}

static Work tensor_work(Walker *w, const Call *call, WorkKind kind, const Sym *on_gpu)
{
    Work work = api_work(w, call, kind, current_stream(w));
    const char *name = strrchr(work.name, ':') + 1;
    work.name = is_method(call) || text_starts_with(name, "operator")
                    ? name
                    : text_format(w->arena, "torch::%s", name);
    work.is_tensor_operation = true;
    work.may_be_on_host = !sym_is(on_gpu, 1);
    return work;
}

static void add_tensor(Walker *w, Work *work, Value tensor, Site named, bool writes)
{
    const Sym *data = tensor_data(w, tensor);
    Pointer pointer = pointer_of(w->symbols, data);
    add_operands(w, &work->operands, (Argument){value_of(data), named}, writes);
    if (pointer.object && !work->may_be_on_host)
        vec_push(w->arena, &work->uses, (Use){pointer.object, pointer.offset, .writes = writes});
}

// NULL for work on the host.
static const Work *issue(Walker *w, Work work, const Sym *on_gpu)
{
    if (sym_is(on_gpu, 0)) {
        w->host_work++;
        return NULL;
    }
    if (work.may_be_on_host)
        w->state.timeline.has_context = true;
    timeline_use_context(w, work.place, work.name);
    return timeline_issue(w, work);
}

static void wait_for_result(Walker *w, const Call *call, const Work *work)
{
    if (work && work->may_be_on_host)
        timeline_may_finish(w, work);
    else if (work)
        timeline_wait_for_work(w, call, work);
}

// One operand on the GPU puts the operation there.
static const Sym *placement_of_operands(Walker *w, const Call *call)
{
    const Sym *on_gpu = NULL;
    for (size_t i = 0; i < call->count; i++) {
        if (!is_tensor(call->arguments[i]))
            continue;
        const Sym *own = tensor_on_gpu(w, api_operand(w, call->arguments[i]));
        on_gpu = !on_gpu || sym_is(on_gpu, 0) || sym_is(own, 1) ? own : on_gpu;
    }
    return on_gpu ? on_gpu : sym_truth(w->symbols, sym_opaque(w->symbols));
}

static bool writes_its_first(const Call *call)
{
    const char *name = callee_name(call->callee);
    return call->count && is_tensor(call->arguments[0]) &&
           (text_ends_with(name, "_") || text_ends_with(name, "_out") || text_ends_with(name, "="));
}

typedef enum {
    OPERATION_COMPUTES,
    OPERATION_KEEPS_SHAPE,
    OPERATION_FILLS,
    OPERATION_WAITS, // the result, or its size, is needed on the host
} Operation;

// `detail` is its Operation.
static Value model_operation(Walker *w, const Call *call)
{
    Operation operation = (Operation)call->api->detail;
    const Sym *on_gpu = placement_of_operands(w, call);
    bool is_in_place = writes_its_first(call);
    Work work = tensor_work(w, call, operation == OPERATION_FILLS ? WORK_FILL : WORK_LIBRARY, on_gpu);
    work.is_blocking = operation == OPERATION_WAITS;
    for (size_t i = 0; i < call->count; i++)
        if (is_tensor(call->arguments[i]))
            add_tensor(w, &work, api_operand(w, call->arguments[i]), call->arguments[i].site,
                       is_in_place && !i);
    Value result = is_in_place ? api_operand(w, call->arguments[0]) : unknown_value(w);
    if (!is_in_place && is_tensor((Argument){result, call->place.site})) {
        bool keeps_shape = operation == OPERATION_KEEPS_SHAPE && is_tensor(call->arguments[0]);
        result =
            new_tensor(w, call->place, on_gpu,
                       keeps_shape ? value_field(w->symbols, api_operand(w, call->arguments[0]), TENSOR_SHAPE)
                                   : unknown_value(w));
        add_tensor(w, &work, result, (Site){0}, true);
    }
    const Work *issued = issue(w, work, on_gpu);
    if (work.is_blocking)
        wait_for_result(w, call, issued);
    return api_yield(w, call, result);
}

static Value model_item(Walker *w, const Call *call)
{
    Value self = api_operand(w, call->arguments[0]);
    const Sym *on_gpu = tensor_on_gpu(w, self);
    if (sym_is(on_gpu, 0))
        touch(w, call->place, TOUCH_READ, tensor_data(w, self), NULL);
    Work work = tensor_work(w, call, WORK_COPY, on_gpu);
    work.is_blocking = true;
    add_tensor(w, &work, self, call->arguments[0].site, false);
    wait_for_result(w, call, issue(w, work, on_gpu));
    return (Value){0};
}

enum {
    FACTORY_FILLS = 1 << 0,
    FACTORY_HAS_MODEL =
        1 << 1, // its first argument is a tensor, whose device it takes unless it is told another
    FACTORY_HAS_SHAPE = 1 << 2, // as its first argument, or the one after the model
};

// `detail` holds FACTORY bits.
static Value model_factory(Walker *w, const Call *call)
{
    Symbols *s = w->symbols;
    int64_t traits = call->api->detail;
    if (writes_its_first(call))
        return model_may_wait(w, call);
    size_t first = traits & FACTORY_HAS_MODEL ? 1 : 0;
    bool has_shape = (traits & FACTORY_HAS_SHAPE) && first < call->count;
    Value model = first ? api_operand(w, call->arguments[0]) : unknown_value(w);
    const Sym *on_gpu = placement_in(w, call, first + has_shape);
    if (!on_gpu)
        on_gpu = first ? tensor_on_gpu(w, model) : sym_constant(s, 0);
    Value shape = has_shape ? shape_of(w, call->arguments[first]) : value_field(s, model, TENSOR_SHAPE);
    Value tensor = new_tensor(w, call->place, on_gpu, shape);
    if (has_shape && shape.parts)
        tensor = value_with_field(s, tensor, TENSOR_CAPACITY, value_of(shape_elements(w, shape)));
    Work work = tensor_work(w, call, WORK_FILL, on_gpu);
    if (traits & FACTORY_FILLS) {
        add_tensor(w, &work, tensor, (Site){0}, true);
        issue(w, work, on_gpu);
    } else if (sym_is(on_gpu, 1)) {
        timeline_use_context(w, call->place, work.name);
        note_allocation_of(w, object_of(tensor_data(w, tensor)),
                           (Origin){ALLOCATOR_DEVICE, work.name, .may_be_released = true});
    }
    return tensor;
}

static const Sym *asks_not_to_block(Walker *w, const Call *call)
{
    for (size_t i = 1; i < call->count; i++) {
        Argument argument = call->arguments[i];
        const Type *type = site_type(argument.site);
        if (argument.site.node->flags & NODE_BY_REFERENCE)
            type = unit_type(argument.site.unit, type->element);
        if (argument.value.sym && type->kind == TYPE_BOOL)
            return decide(w, api_operand(w, argument).sym);
    }
    return sym_constant(w->symbols, 0);
}

// Between the host and the GPU it waits, unless it is told not to.
static void copy_tensor(Walker *w, const Call *call, Argument to, Argument from)
{
    Symbols *s = w->symbols;
    const Sym *to_gpu = tensor_on_gpu(w, to.value);
    const Sym *from_gpu = tensor_on_gpu(w, from.value);
    const Sym *uses_gpu = sym_or(s, to_gpu, from_gpu);
    const Sym *goes_on = sym_or(s, asks_not_to_block(w, call), sym_equal(s, to_gpu, from_gpu));
    Work work = tensor_work(w, call, WORK_COPY, uses_gpu);
    work.is_blocking = sym_is(goes_on, 0);
    // The host's side of an upload may be pageable.
    work.is_staged = !work.is_blocking && sym_is(from_gpu, 0);
    add_tensor(w, &work, to.value, to.site, true);
    if (!work.is_staged)
        add_tensor(w, &work, from.value, from.site, false);
    const Work *issued = issue(w, work, uses_gpu);
    if (work.is_blocking)
        wait_for_result(w, call, issued);
    else if (issued && !sym_is(goes_on, 1))
        timeline_may_finish(w, issued);
}

static Value model_copy(Walker *w, const Call *call)
{
    Argument to = {api_operand(w, call->arguments[0]), call->arguments[0].site};
    Argument from = api_argument(call, 's');
    copy_tensor(w, call, to, (Argument){api_operand(w, from), from.site});
    return api_yield(w, call, to.value);
}

enum {
    MOVE_TO_HOST,
    MOVE_TO_GPU,
    MOVE_AS_TOLD,
};

// A tensor that stays where it is may be given back as it is, whatever type is asked for.
static Value model_move(Walker *w, const Call *call)
{
    Symbols *s = w->symbols;
    Argument from = {api_operand(w, call->arguments[0]), call->arguments[0].site};
    const Sym *from_gpu = tensor_on_gpu(w, from.value);
    const Sym *to_gpu = call->api->detail == MOVE_AS_TOLD ? placement_in(w, call, 1)
                                                          : sym_constant(s, call->api->detail == MOVE_TO_GPU);
    Value shape = value_field(s, from.value, TENSOR_SHAPE);
    if (!to_gpu || to_gpu == from_gpu) {
        Value same = value_with_field(s, unknown_value(w), TENSOR_ON_GPU, value_of(from_gpu));
        return call->api->detail == MOVE_AS_TOLD ? value_with_field(s, same, TENSOR_SHAPE, shape)
                                                 : from.value;
    }
    Value moved = new_tensor(w, call->place, to_gpu, shape);
    copy_tensor(w, call, (Argument){moved}, from);
    return moved;
}

static Value model_current_stream(Walker *w, const Call *call)
{
    (void)call;
    return value_of(current_framework_stream(w));
}

bool api_asks_for_framework_stream(const Api *api)
{
    return api && api->model == model_current_stream;
}

static Value model_default_stream(Walker *w, const Call *call)
{
    (void)call;
    return constant_value(w, LEGACY_HANDLE);
}

static Value model_stream_from_pool(Walker *w, const Call *call)
{
    Object *stream = new_object(w, OBJECT_STREAM, call->place, NULL);
    stream->device = w->state.timeline.device;
    stream->flags |= OBJECT_NON_BLOCKING;
    return value_of(stream->address);
}

static const Sym *stream_given(Walker *w, const Call *call)
{
    return as_pointer(w, api_operand(w, api_argument(call, 'q')).sym);
}

static Value model_same_stream(Walker *w, const Call *call)
{
    return value_of(stream_given(w, call));
}

static Value model_select_stream(Walker *w, const Call *call)
{
    select_framework_stream(w, stream_given(w, call));
    return (Value){0};
}

static Value model_guard_stream(Walker *w, const Call *call)
{
    set_property(w, api_pointer(w, call, 't'), EARLIER_STREAM, value_of(current_framework_stream(w)));
    return api_argument(call, 'q').value.sym ? model_select_stream(w, call) : (Value){0};
}

void stream_guard_destroy(Walker *w, const Sym *address, const char *type)
{
    if (!w->run && text_among(type, "c10::cuda::CUDAStreamGuard c10::cuda::OptionalCUDAStreamGuard"))
        select_framework_stream(w, get_property(w, address, EARLIER_STREAM).sym);
}

static Value model_record(Walker *w, const Call *call)
{
    Argument given = api_argument(call, 'q');
    api_record_event(w, call, api_pointer(w, call, 't'),
                     given.value.sym ? library_stream_of(w, given) : current_stream(w));
    return (Value){0};
}

static Value model_library_handle(Walker *w, const Call *call)
{
    return value_of(new_library_handle(w, call->place, current_framework_stream(w)));
}

enum {
    WORKS = API_GPU | API_NO_CONTEXT,
};

const Api api_tensor_work[] = {
    {"torch::empty", model_factory, "t", WORKS, FACTORY_HAS_SHAPE},
    {"torch::zeros torch::ones torch::full torch::rand torch::randn", model_factory, "t", WORKS,
     FACTORY_FILLS | FACTORY_HAS_SHAPE},
    {"torch::arange torch::linspace torch::eye torch::randint", model_factory, "t", WORKS, FACTORY_FILLS},
    {"torch::empty_like", model_factory, "t", WORKS, FACTORY_HAS_MODEL},
    {"torch::zeros_like torch::ones_like torch::full_like torch::rand_like torch::randn_like", model_factory,
     "t", WORKS, FACTORY_FILLS | FACTORY_HAS_MODEL},
    {"torch::new_empty", model_factory, "t", WORKS, FACTORY_HAS_MODEL | FACTORY_HAS_SHAPE},
    {"torch::new_zeros torch::new_ones torch::new_full", model_factory, "t", WORKS,
     FACTORY_FILLS | FACTORY_HAS_MODEL | FACTORY_HAS_SHAPE},

    {"torch::zero torch::fill torch::normal torch::uniform", model_operation, "t", WORKS, OPERATION_FILLS},
    {"torch::clone torch::neg torch::abs torch::exp torch::log torch::sqrt torch::rsqrt torch::sin torch::cos torch::tanh torch::sigmoid torch::relu torch::gelu torch::silu torch::clamp torch::softmax torch::log_softmax torch::cumsum torch::tril torch::triu torch::masked_fill torch::layer_norm",
     model_operation, "t", WORKS, OPERATION_KEEPS_SHAPE},
    {"torch::add torch::sub torch::mul torch::div torch::pow torch::operator[-+*/] torch::operator[-+*/]= torch::matmul torch::mm torch::bmm torch::mv torch::addmm torch::baddbmm torch::linear torch::einsum torch::conv[123]d torch::sum torch::mean torch::norm torch::max torch::min torch::amax torch::amin torch::argmax torch::argmin torch::sort torch::argsort torch::topk torch::cat torch::stack torch::repeat torch::gather torch::scatter torch::scatter_add torch::index_select torch::index_add",
     model_operation, "t", WORKS, OPERATION_COMPUTES},
    {"torch::nonzero torch::masked_select torch::equal torch::allclose torch::is_nonzero torch::bincount torch::_unique* torch::unique_*",
     model_operation, "t", WORKS, OPERATION_WAITS},
    {"torch::item", model_item, "t", WORKS, 0},
    {"torch::copy", model_copy, "ts", WORKS, 0},
    {"torch::cpu", model_move, "t", WORKS, MOVE_TO_HOST},
    {"torch::cuda", model_move, "t", WORKS, MOVE_TO_GPU},
    {"torch::to torch::toType", model_move, "t", WORKS, MOVE_AS_TOLD},

    {"torch::cuda::getCurrentCUDAStream", model_current_stream, "", WORKS, 0},
    {"torch::cuda::getDefaultCUDAStream", model_default_stream, "", 0, 0},
    {"torch::cuda::getStreamFromPool", model_stream_from_pool, "", API_GPU, 0},
    {"torch::cuda::getStreamFromExternal torch::cuda::CUDAStream::stream torch::cuda::CUDAStream::unwrap torch::cuda::CUDAStream::operator?CUstream_st* torch::cuda::CUDAStream::operator?Stream",
     model_same_stream, "q", 0, 0},
    {"torch::cuda::setCurrentCUDAStream", model_select_stream, "q", WORKS, 0},
    {"torch::cuda::*CUDAStreamGuard::reset_stream", model_select_stream, ".q", WORKS, 0},
    {"torch::cuda::*CUDAStreamGuard::*CUDAStreamGuard", model_guard_stream, "t|q", WORKS, 0},
    {"torch::cuda::CUDAEvent::record", model_record, "t|q", API_GPU, 0},
    {"torch::cuda::getCurrentCUDABlasHandle torch::cuda::getCurrentCUDASparseHandle torch::native::getCudnnHandle",
     model_library_handle, "", API_GPU, 0},
    // Each device has a current stream of its own, but which device a guard selects is not followed.
    {"torch::cuda::*CUDAGuard::* torch::*DeviceGuard::* torch::NoGradGuard::* torch::cuda::CUDAEvent::CUDAEvent torch::cuda::get*DeviceProperties torch::cuda::current_device torch::cuda::device_count torch::cuda::warp_size torch::cuda::c10_cuda_check_implementation torch::record_stream",
     model_outputs, "", WORKS | API_ONLY_LOOKS, 0},

    // What the rest returns is no status.
    {"torch::*", model_may_wait, "", API_GPU | API_BY_DEFAULT, 0},
    {0},
};
