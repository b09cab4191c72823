// NVIDIA's libraries with C interfaces, and CUB.
//
// Roles: h the handle; p where a new handle goes; q stream; m a pointer mode; s what is read;
// d what is written; t scratch memory. For what computes, `detail` is its Library.
#include "analysis/api/api.h"

#include "analysis/host/operands.h"
#include "analysis/host/timeline.h"

static const char STREAM[] = "(stream)";
static const char RESULTS_ON_DEVICE[] = "(results on device)";
static const char ON_HOST[] = "(on host)";

const Sym *new_library_handle(Walker *w, Place place, const Sym *stream)
{
    const Sym *handle = new_object(w, OBJECT_HANDLE, place, NULL)->address;
    set_property(w, handle, STREAM, value_of(stream));
    set_property(w, handle, RESULTS_ON_DEVICE, constant_value(w, 0));
    return handle;
}

// `detail` says that the handle computes on the CPU.
static Value model_create(Walker *w, const Call *call)
{
    const Sym *handle = new_library_handle(w, call->place, sym_constant(w->symbols, 0));
    set_property(w, handle, ON_HOST, constant_value(w, call->api->detail));
    api_output(w, call, 'p', value_of(handle));
    return (Value){0};
}

// The old cuBLAS and NPP interfaces keep one stream for the whole process.
static const Sym *handle_of(Walker *w, const Call *call)
{
    const Sym *handle = api_pointer(w, call, 'h');
    const Type *type = parameter_type_of(call, 0);
    bool is_number =
        type && type->kind != TYPE_POINTER && text_starts_with(callee_name(call->callee), "cublas");
    return handle && !is_number ? handle : as_pointer(w, sym_name(w->symbols, STREAM));
}

static Value model_set_stream(Walker *w, const Call *call)
{
    set_property(w, handle_of(w, call), STREAM, api_argument(call, 'q').value);
    return (Value){0};
}

static Value model_set_pointer_mode(Walker *w, const Call *call)
{
    set_property(w, handle_of(w, call), RESULTS_ON_DEVICE, api_argument(call, 'm').value);
    return (Value){0};
}

static bool has_handle(const Call *call)
{
    return strchr(call->api->roles, 'h') && !api_stream_argument(call).value.sym;
}

// A handle that came from elsewhere may have been given any stream, or none.
static Stream stream_of_call(Walker *w, const Call *call)
{
    if (!has_handle(call))
        return library_stream_of(w, api_stream_argument(call));
    Value stream = get_property(w, handle_of(w, call), STREAM);
    return sym_is_constant(stream.sym) || sym_base(stream.sym) ? library_stream_of(w, (Argument){stream})
                                                               : any_stream(w);
}

static bool points_to_data(const Call *call, size_t index)
{
    const Type *parameter = parameter_type_of(call, index);
    if (!parameter || parameter->kind != TYPE_POINTER)
        return false;
    const Type *element = unit_type(call->callee.unit, parameter->element);
    return element->kind != TYPE_RECORD || element->size;
}

// cuBLAS's alpha and beta are the pointers with no stride or layout after them. In host pointer
// mode the call itself reads them.
static bool is_host_scalar(Walker *w, const Call *call, size_t index)
{
    return call->api->detail == LIBRARY_BLAS && !may_write_through(call, index) &&
           points_to_data(call, index + 1) &&
           !sym_is(get_property(w, handle_of(w, call), RESULTS_ON_DEVICE).sym, 1);
}

static char role_at(const Call *call, size_t index)
{
    const char *roles = call->api->roles;
    index += index >= strcspn(roles, "|");
    return index < strlen(roles) ? roles[index] : '\0';
}

// cuBLAS's vectors and matrices have a stride after them, or their type and then that.
static bool has_stride(const Call *call, size_t index)
{
    const Type *next = parameter_type_of(call, index + 1);
    next = next && next->is_enum ? parameter_type_of(call, index + 2) : next;
    return call->api->detail == LIBRARY_BLAS && next && next->kind == TYPE_INTEGER && !next->is_enum;
}

// Without a role, a parameter that is declared to point to non-const data is taken to be written.
// A template's parameters, as in CUB, tell nothing.
static void add_buffer(Walker *w, const Call *call, size_t index, Work *work)
{
    Argument argument = call->arguments[index];
    char role = role_at(call, index);
    bool has_role = role == 's' || role == 'd' || role == 't';
    if (!argument.value.sym || (!has_role && !points_to_data(call, index)) || is_host_scalar(w, call, index))
        return;
    if (has_role && !argument.value.parts &&
        unit_type(argument.site.unit, argument.site.node->type)->kind != TYPE_INTEGER)
        argument.value.sym = as_pointer(w, argument.value.sym);
    bool writes = has_role ? role != 's' : may_write_through(call, index) && !strchr(call->api->roles, 't');
    add_operands(w, &work->operands, argument, writes);
    Pointer pointer = pointer_of(w->symbols, argument.value.sym);
    if (object_is_pageable(pointer.object) && !(argument.site.node->flags & NODE_BY_REFERENCE) &&
        (has_role || has_stride(call, index)))
        work->host_buffer = argument;
    if (pointer.object && !pointer.in_field &&
        (pointer.object->kind == OBJECT_DEVICE || pointer.object->kind == OBJECT_MANAGED ||
         (has_role && (pointer.object->kind == OBJECT_FOREIGN || pointer.object->kind == OBJECT_PINNED))))
        vec_push(w->arena, &work->uses, (Use){pointer.object, pointer.offset, .writes = writes});
}

Work library_work(Walker *w, const Call *call, Stream stream)
{
    Work work = api_work(w, call, WORK_LIBRARY, stream);
    work.has_handle = has_handle(call);
    for (size_t i = 0; i < call->count; i++)
        add_buffer(w, call, i, &work);
    return work;
}

static const Work *queue(Walker *w, const Call *call, bool is_blocking)
{
    Work work = library_work(w, call, stream_of_call(w, call));
    unsigned library = (unsigned)call->api->detail;
    work.is_blocking = is_blocking;
    work.loads_library = library & ~w->state.timeline.loaded_libraries;
    w->state.timeline.loaded_libraries |= library;
    return timeline_issue(w, work);
}

static Value model_queue(Walker *w, const Call *call)
{
    const Sym *on_host =
        strchr(call->api->roles, 'h') ? get_property(w, handle_of(w, call), ON_HOST).sym : NULL;
    if (!sym_is(on_host, 1))
        queue(w, call, false);
    return model_outputs(w, call);
}

// A generator that came from elsewhere may be a host generator, unless it fills device memory.
static Value model_generate(Walker *w, const Call *call)
{
    const Object *output = object_of(api_pointer(w, call, 'd'));
    bool on_device =
        sym_is(get_property(w, handle_of(w, call), ON_HOST).sym, 0) || object_is_on_device(output);
    return on_device ? model_queue(w, call) : model_outputs(w, call);
}

static Value model_may_wait_in_stream(Walker *w, const Call *call)
{
    timeline_pass_unseen_in_stream(w, call, stream_of_call(w, call));
    w->state.timeline.loaded_libraries |= (unsigned)call->api->detail;
    return model_outputs(w, call);
}

static Value model_queue_and_wait(Walker *w, const Call *call)
{
    const Work *work = queue(w, call, true);
    if (work)
        timeline_wait_for_work(w, call, work);
    return model_outputs(w, call);
}

// A reduction waits for its result unless that stays on the device.
static Value model_reduce(Walker *w, const Call *call)
{
    const Sym *mode = get_property(w, handle_of(w, call), RESULTS_ON_DEVICE).sym;
    const Object *result = call->count ? object_of(call->arguments[call->count - 1].value.sym) : NULL;
    bool returns_result = unit_type(call->callee.unit, call->callee.function->result)->kind > TYPE_INTEGER;
    if (returns_result) {
        timeline_may_drain_stream(w, stream_of_call(w, call));
        w->state.timeline.loaded_libraries |= LIBRARY_BLAS;
        return unknown_value(w);
    }
    if (sym_is(mode, 1) || object_is_on_device(result))
        return model_queue(w, call);
    return sym_is(mode, 0) || object_is_pageable(result) ? model_queue_and_wait(w, call)
                                                         : model_may_wait_in_stream(w, call);
}

// cuBLAS's strided copies. `detail` says that the host's side is the destination.
static Value model_copy(Walker *w, const Call *call)
{
    Work copy = library_work(w, call, stream_of_call(w, call));
    copy.kind = WORK_COPY;
    copy.host_buffer = (Argument){0};
    copy.is_blocking = !(call->api->flags & API_ASYNC);
    Pointer host = pointer_of(w->symbols, api_pointer(w, call, call->api->detail ? 'd' : 's'));
    if (!copy.is_blocking && object_is_pageable(host.object))
        vec_push(w->arena, &copy.uses, (Use){host.object, host.offset, .writes = call->api->detail});
    copy.is_staged = !copy.is_blocking && (!host.object || host.object->kind != OBJECT_PINNED);
    const Work *work = timeline_issue(w, copy);
    if (work && work->is_blocking)
        timeline_wait_for_work(w, call, work);
    else if (work && work->is_staged)
        timeline_wait_for_predecessors(w, call, work, false);
    return model_outputs(w, call);
}

// With no scratch memory, CUB only says how much it needs. It is compiled with the program's flags.
static Value model_cub(Walker *w, const Call *call)
{
    if (!sym_is(api_argument(call, 't').value.sym, 0))
        timeline_issue(w, library_work(w, call, stream_of(w, api_stream_argument(call))));
    return model_outputs(w, call);
}

const Api api_libraries[] = {
    {"cublasCreate cublasLtCreate cusparseCreate cusolverDnCreate cusolverSpCreate cudnnCreate curandCreateGenerator cufftCreate cufftPlan1d cufftPlan2d cufftPlan3d cufftPlanMany",
     model_create, "p", API_CUDA, false},
    {"curandCreateGeneratorHost", model_create, "p", API_STATUS, true},
    {"cublasSetStream cusparseSetStream cusolverDnSetStream cusolverSpSetStream cudnnSetStream curandSetStream cufftSetStream",
     model_set_stream, "hq", API_CUDA, 0},
    {"cublasSetKernelStream nppSetStream", model_set_stream, "q", API_CUDA, 0},
    {"cublasSetPointerMode", model_set_pointer_mode, "hm", API_CUDA, 0},
    {"cublasDestroy cublasLtDestroy cudnnDestroy", model_wait_for_device, "", API_CUDA, 0},

    {"cublasSetVector", model_copy, "..s.d", API_CUDA, false},
    {"cublasGetVector", model_copy, "..s.d", API_CUDA, true},
    {"cublasSetMatrix", model_copy, "...s.d", API_CUDA, false},
    {"cublasGetMatrix", model_copy, "...s.d", API_CUDA, true},
    {"cublasSetVectorAsync", model_copy, "..s.d", API_CUDA | API_ASYNC, false},
    {"cublasGetVectorAsync", model_copy, "..s.d", API_CUDA | API_ASYNC, true},
    {"cublasSetMatrixAsync", model_copy, "...s.d", API_CUDA | API_ASYNC, false},
    {"cublasGetMatrixAsync", model_copy, "...s.d", API_CUDA | API_ASYNC, true},
    {"cublas[SG]et* cublasLt* cublasLogger* cublasMigrate*", model_outputs, "", API_CUDA, 0},
    {"cublas?dot* cublas*nrm2 cublas*asum cublasI?amax cublasI?amin cublas?rotg cublas?rotmg", model_reduce,
     "h", API_CUDA, LIBRARY_BLAS},
    {"cublasDot*Ex cublasNrm2Ex cublasAsumEx cublasIam??Ex cublasRot*gEx cublas?gelsBatched",
     model_may_wait_in_stream, "h", API_CUDA, LIBRARY_BLAS},
    {"cublasXt* cublasInit cublasShutdown cublasAlloc cublasFree", model_may_wait, "", API_CUDA, 0},
    {"cublasLtMatmul cublasLtMatrixTransform", model_queue, "", API_CUDA, LIBRARY_BLAS},
    {"cublas[A-Z]*", model_queue, "h", API_CUDA, LIBRARY_BLAS},

    // A complex-to-real transform overwrites its input.
    {"cufftExecC2R cufftExecZ2D", model_queue, "hdd", API_CUDA, 0},
    {"cufftExec* cufftXtExec", model_queue, "hsd", API_CUDA, 0},
    {"curandGenerateSeeds", model_may_wait_in_stream, "h", API_CUDA, 0},
    {"curandGenerate*", model_generate, "hd", API_CUDA, 0},
    {"curandSet* curandGet* cufftSet* cufftGet* cufftEstimate*", model_outputs, "", API_CUDA, 0},

    {"cusparse*_bufferSize* cusparseCreate?* cusparseSet* cusparseGet* cusparse*SetPointers cusparse*Descr cusparseDestroy??Mat cusparseDestroy??Vec",
     model_outputs, "", API_CUDA, 0},
    {"cusparseSpMV cusparseSpMM cusparseSDDMM cusparseSpSV_solve cusparseSpSM_solve cusparseAxpby cusparseGather cusparseScatter cusparse?csrmv cusparse?csrmm cusparse?csrmm2 cusparse?bsrmv cusparse?bsrmm cusparse?gemvi cusparse?gtsv2* cusparse?gtsvInterleavedBatch",
     model_queue, "h", API_CUDA, LIBRARY_SPARSE},
    {"cusolver*_bufferSize", model_outputs, "", API_CUDA, 0},

    {"cudnnCreate?* cudnnDestroy*Descriptor cudnnSet*Descriptor* cudnnSetConvolution* cudnnGet* cudnnDerive*",
     model_outputs, "", API_CUDA, 0},
    {"cudnnFind*", model_may_wait, "", API_CUDA, 0},
    {"cudnn*Forward* cudnn*Backward* cudnnAddTensor cudnnOpTensor cudnnReduceTensor cudnnScaleTensor cudnnTransformTensor cudnnBackendExecute",
     model_queue, "h", API_CUDA, LIBRARY_DNN},

    {"cub::DeviceSegmentedSort::*", model_may_wait_in_stream, "", API_CUDA, 0},
    {"cub::DeviceMergeSort::*Keys", model_cub, "t|.d", API_CUDA, 0},
    {"cub::DeviceMergeSort::*Pairs", model_cub, "t|.dd", API_CUDA, 0},
    {"cub::Device*RadixSort::SortPairs*", model_cub, "t|.sdsd", API_CUDA, 0},
    {"cub::DeviceReduce::ReduceByKey", model_cub, "t|.sdsdd", API_CUDA, 0},
    {"cub::DeviceScan::*ByKey cub::Device*::Flagged cub::DeviceSelect::UniqueByKey", model_cub, "t|.ssd",
     API_CUDA, 0},
    {"cub::DeviceSelect::If cub::DeviceSelect::Unique cub::DevicePartition::If cub::DeviceRunLengthEncode::*",
     model_cub, "t|.sdd", API_CUDA, 0},
    {"cub::Device*Reduce::* cub::DeviceScan::* cub::Device*RadixSort::* cub::DeviceHistogram::Histogram* cub::DeviceAdjacentDifference::*Copy",
     model_cub, "t|.sd", API_CUDA, 0},
    {"cub::DeviceFor::* cub::DeviceTransform::*", model_queue_work, "", API_CUDA, 0},
    {"cub::Device*::*", model_cub, "t", API_CUDA, 0},
    {"cub::DoubleBuffer::* cub::*Iterator::*", model_outputs, "", 0, 0},

    {"npp[is]Malloc_*", model_may_wait, "", API_GPU, 0},

    // The rest of these libraries makes no promise either way.
    {"cusparse[A-Z]* cusolver[A-Z]* cudnn[A-Z]* cufft[A-Z]* curand[A-Z]* npp[isA-Z]* nvjpeg[A-Z]* cutensor[A-Z]* cudss[A-Z]*",
     model_may_wait, "", API_CUDA | API_BY_DEFAULT, 0},
    // What these return is no status.
    {"cv::cuda::*", model_may_wait, "", API_GPU | API_BY_DEFAULT, 0},
    {0},
};
