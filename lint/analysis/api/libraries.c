// NVIDIA's libraries with C interfaces, CUB, and MPI.
//
// Roles: h the handle; p where a new handle goes; q stream; m a pointer mode; s what is read;
// d what is written; t scratch memory.
#include "analysis/api/api.h"

#include "analysis/host/timeline.h"

static const char STREAM[] = "(stream)";
static const char RESULTS_ON_DEVICE[] = "(results on device)";
static const char ON_HOST[] = "(on host)";

// `detail` says that the handle computes on the CPU.
static Value model_create(Walker *w, const Call *call)
{
    const Sym *handle = new_object(w, OBJECT_HANDLE, call->place, NULL)->address;
    set_property(w, handle, STREAM, constant_value(w, 0));
    set_property(w, handle, RESULTS_ON_DEVICE, constant_value(w, 0));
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

static Stream stream_of_call(Walker *w, const Call *call)
{
    Argument given = strchr(call->api->roles, 'q') ? api_argument(call, 'q') : api_stream_argument(call);
    if (given.value.sym || !strchr(call->api->roles, 'h'))
        return stream_of(w, given);
    return stream_of(w, (Argument){.value = get_property(w, handle_of(w, call), STREAM)});
}

// A parameter that is declared to point to non-const data is taken to be written.
static Uses uses_of_arguments(Walker *w, const Call *call)
{
    Uses uses = {0};
    for (size_t i = 0; i < call->count; i++) {
        const Sym *sym = call->arguments[i].value.sym;
        Pointer pointer = pointer_of(w->symbols, sym);
        const Type *parameter = parameter_type_of(call, i);
        if (!pointer.object || pointer.in_field ||
            (pointer.object->kind != OBJECT_DEVICE && pointer.object->kind != OBJECT_MANAGED))
            continue;
        bool is_input = sym == api_argument(call, 's').value.sym && sym != api_argument(call, 'd').value.sym;
        bool is_output = sym == api_argument(call, 'd').value.sym ||
                         (parameter && parameter->kind == TYPE_POINTER && may_write_through(call, i));
        vec_push(w->arena, &uses, (Use){pointer.object, pointer.offset, .writes = is_output && !is_input});
    }
    return uses;
}

static const Work *queue(Walker *w, const Call *call, Stream stream, Uses uses)
{
    return timeline_issue(w, (Work){.kind = WORK_LIBRARY,
                                    .name = without_version(w->arena, callee_name(call->callee)),
                                    .place = call->place,
                                    .stream = stream,
                                    .uses = uses});
}

static Value model_queue(Walker *w, const Call *call)
{
    const Sym *on_host =
        strchr(call->api->roles, 'h') ? get_property(w, handle_of(w, call), ON_HOST).sym : NULL;
    if (!sym_is(on_host, 1))
        queue(w, call, stream_of_call(w, call), uses_of_arguments(w, call));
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
    timeline_may_drain_stream(w, stream_of_call(w, call));
    return model_outputs(w, call);
}

static Value model_queue_and_wait(Walker *w, const Call *call)
{
    const Work *work = queue(w, call, stream_of_call(w, call), uses_of_arguments(w, call));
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
        model_may_wait_in_stream(w, call);
        return unknown_value(w);
    }
    if (sym_is(mode, 1) || object_is_on_device(result))
        return model_queue(w, call);
    return sym_is(mode, 0) || object_is_pageable(result) ? model_queue_and_wait(w, call)
                                                         : model_may_wait_in_stream(w, call);
}

static Value model_blocking_copy(Walker *w, const Call *call)
{
    Work copy = {.kind = WORK_COPY,
                 .name = without_version(w->arena, callee_name(call->callee)),
                 .place = call->place,
                 .stream = stream_of(w, (Argument){0})};
    copy.uses = uses_of_arguments(w, call);
    const Work *work = timeline_issue(w, copy);
    if (work)
        timeline_wait_for_work(w, call, work);
    return model_outputs(w, call);
}

// With no scratch memory, CUB only says how much it needs.
static Value model_cub(Walker *w, const Call *call)
{
    return sym_is(api_argument(call, 't').value.sym, 0) ? model_outputs(w, call) : model_queue(w, call);
}

static Value model_message(Walker *w, const Call *call)
{
    // A rank that receives uses the buffer of a broadcast, and the root alone that of a gather,
    // so only what every rank does for certain is recorded.
    touch(w, call->place, TOUCH_SEND, api_pointer(w, call, 's'), NULL);
    touch(w, call->place, TOUCH_RECEIVE, api_pointer(w, call, 'd'), NULL);
    w->host_work++;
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

    {"cublasSetVector cublasGetVector cublasSetMatrix cublasGetMatrix", model_blocking_copy, "", API_CUDA, 0},
    {"cublas?etVectorAsync cublas?etMatrixAsync", model_may_wait_in_stream, "", API_CUDA, 0},
    {"cublas[SG]et* cublasLt*Desc* cublasLt*Layout* cublasLt*Preference* cublasLt*Algo* cublasLogger*",
     model_outputs, "", API_CUDA, 0},
    {"cublas?dot* cublas*nrm2 cublas*asum cublasI?amax cublasI?amin cublas?rotg cublas?rotmg", model_reduce,
     "h", API_CUDA, 0},
    {"cublasDot*Ex cublasNrm2Ex cublasAsumEx cublasIam??Ex cublasRot*gEx cublas?gelsBatched",
     model_may_wait_in_stream, "h", API_CUDA, 0},
    {"cublasXt* cublasInit cublasShutdown cublasAlloc cublasFree", model_may_wait, "", API_CUDA, 0},
    {"cublasLtMatmul cublasLtMatrixTransform", model_queue, "", API_CUDA, 0},
    {"cublas[A-Z]*", model_queue, "h", API_CUDA, 0},

    {"cufftExec* cufftXtExec", model_queue, "hsd", API_CUDA, 0},
    {"curandGenerateSeeds", model_may_wait_in_stream, "h", API_CUDA, 0},
    {"curandGenerate*", model_generate, "hd", API_CUDA, 0},
    {"curandSet* curandGet* cufftSet* cufftGet* cufftEstimate*", model_outputs, "", API_CUDA, 0},

    {"cusparse*_bufferSize* cusparseCreate?* cusparseSet* cusparseGet* cusparse*SetPointers cusparse*Descr cusparseDestroy??Mat cusparseDestroy??Vec",
     model_outputs, "", API_CUDA, 0},
    {"cusparseSpMV cusparseSpMM cusparseSDDMM cusparseSpSV_solve cusparseSpSM_solve cusparseAxpby cusparseGather cusparseScatter cusparse?csrmv cusparse?csrmm cusparse?csrmm2 cusparse?bsrmv cusparse?bsrmm cusparse?gemvi cusparse?gtsv2* cusparse?gtsvInterleavedBatch",
     model_queue, "h", API_CUDA, 0},
    {"cusolver*_bufferSize", model_outputs, "", API_CUDA, 0},

    {"cudnnCreate?* cudnnDestroy*Descriptor cudnnSet*Descriptor* cudnnSetConvolution* cudnnGet* cudnnDerive*",
     model_outputs, "", API_CUDA, 0},
    {"cudnnFind*", model_may_wait, "", API_CUDA, 0},
    {"cudnn*Forward* cudnn*Backward* cudnnAddTensor cudnnOpTensor cudnnReduceTensor cudnnScaleTensor cudnnTransformTensor cudnnBackendExecute",
     model_queue, "h", API_CUDA, 0},

    {"ncclAllReduce ncclBroadcast ncclReduce ncclAllGather ncclReduceScatter ncclAlltoAll ncclGather ncclScatter",
     model_queue, "sd", API_CUDA, 0},
    {"ncclSend", model_queue, "s", API_CUDA, 0},
    {"ncclRecv ncclBcast", model_queue, "d", API_CUDA, 0},
    {"ncclGroupStart ncclGroupEnd ncclGet* ncclCommCount ncclCommUserRank ncclCommCuDevice", model_outputs,
     "", API_STATUS, 0},

    {"cub::DeviceSegmentedSort::*", model_may_wait_in_stream, "", API_CUDA, 0},
    {"cub::Device*::*", model_cub, "t", API_CUDA, 0},
    {"cub::DoubleBuffer::* cub::*Iterator::*", model_outputs, "", 0, 0},

    {"npp[is]Malloc_*", model_may_wait, "", API_GPU, 0},

    // The rest of these libraries makes no promise either way.
    {"cusparse[A-Z]* cusolver[A-Z]* cudnn[A-Z]* cufft[A-Z]* curand[A-Z]* nccl[A-Z]* npp[isA-Z]* nvjpeg[A-Z]* cutensor[A-Z]* cudss[A-Z]*",
     model_may_wait, "", API_CUDA, 0},
    // What these return is no status.
    {"torch::* at::* c10::* cv::cuda::* nvshmem*", model_may_wait, "", API_GPU, 0},

    {"MPI_Send MPI_Isend MPI_Ssend MPI_Issend MPI_Bsend MPI_Rsend MPI_Bcast MPI_Ibcast MPI_Put MPI_Reduce MPI_Gather MPI_Gatherv",
     model_message, "s", API_STATUS, 0},
    {"MPI_Recv MPI_Irecv MPI_Sendrecv_replace MPI_Get", model_message, "d", API_STATUS, 0},
    {"MPI_Sendrecv", model_message, "s....d", API_STATUS, 0},
    {"MPI_Allreduce MPI_Iallreduce MPI_Scan MPI_Reduce_scatter", model_message, "sd", API_STATUS, 0},
    {"MPI_Allgather MPI_Allgatherv MPI_Alltoall", model_message, "s..d", API_STATUS, 0},
    {"MPI_[A-Z]* omp_* nvtx[A-Z]*", model_outputs, "", 0, 0},
    {0},
};
