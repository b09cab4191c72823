// Stands in for: cuda_runtime.h
// Also has: cudaError[A-Z]* cudaDevAttr* cudaDevP2P* cudaDeviceGet* cudaDeviceSet* cudaDeviceGraph* cudaDeviceFlush*
// Also has: cudaGraph* cudaMemPool* cudaMemAlloc* cudaMemAccess* cudaMemHandle* cudaMemRange* cudaMemLocation*
// Also has: cudaStreamAttr* cudaStreamGet* cudaStreamSet* cudaStreamUpdate* cudaAccess* cudaCtx* cudaFunc[A-Z]*
// Also has: cudaLaunchAttribute* cudaCluster* cudaOccupancy* cudaLimit* cudaIpc* cudaUserObject* cudaExternal*
// Also has: cuda*External*Semaphore* cuda*ExternalMemory cudaGetDriverEntryPoint* cudaDriverEntryPoint* cudaEnableDefault
// Also has: cudaGetFuncBySymbol cudaGetTextureObject* cudaHostGetFlags cudaSetValidDevices cudaResourceViewDesc
// Also has: cudaResViewFormat* cudaChannelFormatKind* cudaCreateChannelDesc* cudaSurfaceType* cudaTextureType* cudaKernel_t
// Also has: cudaFunction_t CUDA_[RC]_[0-9]* libraryPropertyType* MAJOR_VERSION MINOR_VERSION PATCH_LEVEL
// Which return: cudaError_t
// The functions of the runtime API. Kernels may call some, so all are declared for both sides.
#pragma once

#include <stand_in/cuda/types.h>

// The helpers of NVIDIA's samples look for this.
#define __CUDA_RUNTIME_H__
#define __CUDALINT_API __CUDALINT_BOTH cudaError_t
#define __CUDALINT_STREAM cudaStream_t stream __CUDALINT_OR(0)
#define __CUDALINT_FLAGS unsigned flags __CUDALINT_OR(0)
// A copy or fill, and its twin that takes a stream.
#define __CUDALINT_TWINS(name, ...) __CUDALINT_API name(__VA_ARGS__), name##Async(__VA_ARGS__, __CUDALINT_STREAM);

__CUDALINT_BEGIN
__CUDALINT_BOTH const char *cudaGetErrorString(cudaError_t), *cudaGetErrorName(cudaError_t);
__CUDALINT_API cudaGetLastError(void), cudaPeekAtLastError(void);
__CUDALINT_API cudaRuntimeGetVersion(int *), cudaDriverGetVersion(int *);

__host__ cudaError_t cudaDeviceSynchronize(void);
__CUDALINT_API cudaDeviceReset(void), cudaSetDevice(int), cudaGetDevice(int *), cudaGetDeviceCount(int *),
    cudaInitDevice(int, unsigned, unsigned), cudaSetDeviceFlags(unsigned), cudaGetDeviceFlags(unsigned *),
    cudaChooseDevice(int *, const cudaDeviceProp *), cudaGetDeviceProperties(cudaDeviceProp *, int),
    cudaDeviceGetAttribute(int *, cudaDeviceAttr, int), cudaDeviceGetPCIBusId(char *, int, int),
    cudaDeviceSetLimit(cudaLimit, size_t), cudaDeviceGetLimit(size_t *, cudaLimit),
    cudaDeviceSetCacheConfig(cudaFuncCache), cudaDeviceGetCacheConfig(cudaFuncCache *),
    cudaDeviceSetSharedMemConfig(cudaSharedMemConfig), cudaDeviceGetStreamPriorityRange(int *, int *),
    cudaDeviceCanAccessPeer(int *, int, int), cudaDeviceEnablePeerAccess(int, unsigned),
    cudaDeviceDisablePeerAccess(int), cudaDeviceGetDefaultMemPool(cudaMemPool_t *, int);

__CUDALINT_API cudaStreamCreate(cudaStream_t *), cudaStreamCreateWithFlags(cudaStream_t *, unsigned),
    cudaStreamCreateWithPriority(cudaStream_t *, unsigned, int), cudaStreamDestroy(cudaStream_t),
    cudaStreamSynchronize(cudaStream_t), cudaStreamQuery(cudaStream_t), cudaStreamGetFlags(cudaStream_t, unsigned *),
    cudaStreamGetPriority(cudaStream_t, int *), cudaStreamWaitEvent(cudaStream_t, cudaEvent_t, __CUDALINT_FLAGS),
    cudaStreamAddCallback(cudaStream_t, cudaStreamCallback_t, void *, unsigned),
    cudaLaunchHostFunc(cudaStream_t, cudaHostFn_t, void *),
    cudaStreamAttachMemAsync(cudaStream_t, void *, size_t size __CUDALINT_OR(0), unsigned flags __CUDALINT_OR(4));
__CUDALINT_API cudaEventCreate(cudaEvent_t *), cudaEventCreateWithFlags(cudaEvent_t *, unsigned),
    cudaEventDestroy(cudaEvent_t), cudaEventRecord(cudaEvent_t, __CUDALINT_STREAM),
    cudaEventRecordWithFlags(cudaEvent_t, __CUDALINT_STREAM, __CUDALINT_FLAGS), cudaEventSynchronize(cudaEvent_t),
    cudaEventQuery(cudaEvent_t), cudaEventElapsedTime(float *, cudaEvent_t, cudaEvent_t);

__CUDALINT_API cudaMalloc(void **, size_t), cudaMallocHost(void **, size_t), cudaHostAlloc(void **, size_t, unsigned),
    cudaMallocManaged(void **, size_t, unsigned flags __CUDALINT_OR(1)), cudaMallocAsync(void **, size_t, cudaStream_t),
    cudaMallocFromPoolAsync(void **, size_t, cudaMemPool_t, cudaStream_t),
    cudaMallocPitch(void **, size_t *, size_t, size_t), cudaMalloc3D(cudaPitchedPtr *, cudaExtent),
    cudaMallocArray(cudaArray_t *, const cudaChannelFormatDesc *, size_t, size_t height __CUDALINT_OR(0), __CUDALINT_FLAGS),
    cudaMalloc3DArray(cudaArray_t *, const cudaChannelFormatDesc *, cudaExtent, __CUDALINT_FLAGS),
    cudaMallocMipmappedArray(cudaMipmappedArray_t *, const cudaChannelFormatDesc *, cudaExtent, unsigned, __CUDALINT_FLAGS),
    cudaGetMipmappedArrayLevel(cudaArray_t *, cudaMipmappedArray_t, unsigned),
    cudaFree(void *), cudaFreeHost(void *), cudaFreeAsync(void *, cudaStream_t), cudaFreeArray(cudaArray_t),
    cudaFreeMipmappedArray(cudaMipmappedArray_t), cudaHostRegister(void *, size_t, unsigned), cudaHostUnregister(void *),
    cudaHostGetDevicePointer(void **, void *, unsigned), cudaGetSymbolAddress(void **, const void *),
    cudaMemGetInfo(size_t *, size_t *), cudaPointerGetAttributes(cudaPointerAttributes *, const void *),
    cudaMemAdvise(const void *, size_t, cudaMemoryAdvise, cudaMemLocation),
    cudaMemPrefetchAsync(const void *, size_t, cudaMemLocation, unsigned, __CUDALINT_STREAM),
    cudaMemPoolSetAttribute(cudaMemPool_t, cudaMemPoolAttr, void *), cudaMemPoolTrimTo(cudaMemPool_t, size_t),
    cudaMemPoolGetAttribute(cudaMemPool_t, cudaMemPoolAttr, void *), cudaIpcCloseMemHandle(void *),
    cudaIpcGetMemHandle(cudaIpcMemHandle_t *, void *), cudaIpcOpenMemHandle(void **, cudaIpcMemHandle_t, unsigned),
    cudaIpcGetEventHandle(cudaIpcEventHandle_t *, cudaEvent_t), cudaIpcOpenEventHandle(cudaEvent_t *, cudaIpcEventHandle_t);

__CUDALINT_TWINS(cudaMemcpy, void *, const void *, size_t, cudaMemcpyKind)
__CUDALINT_TWINS(cudaMemcpyPeer, void *, int, const void *, int, size_t)
__CUDALINT_TWINS(cudaMemcpy2D, void *, size_t, const void *, size_t, size_t, size_t, cudaMemcpyKind)
__CUDALINT_TWINS(cudaMemcpy2DToArray, cudaArray_t, size_t, size_t, const void *, size_t, size_t, size_t, cudaMemcpyKind)
__CUDALINT_TWINS(cudaMemcpy2DFromArray, void *, size_t, cudaArray_const_t, size_t, size_t, size_t, size_t, cudaMemcpyKind)
__CUDALINT_TWINS(cudaMemcpyToArray, cudaArray_t, size_t, size_t, const void *, size_t, cudaMemcpyKind)
__CUDALINT_TWINS(cudaMemcpyFromArray, void *, cudaArray_const_t, size_t, size_t, size_t, cudaMemcpyKind)
__CUDALINT_TWINS(cudaMemcpy3D, const cudaMemcpy3DParms *)
__CUDALINT_TWINS(cudaMemcpy3DPeer, const cudaMemcpy3DPeerParms *)
__CUDALINT_TWINS(cudaMemset, void *, int, size_t)
__CUDALINT_TWINS(cudaMemset2D, void *, size_t, int, size_t, size_t)
__CUDALINT_TWINS(cudaMemset3D, cudaPitchedPtr, int, cudaExtent)
#define __CUDALINT_TOWARD(side) size_t offset __CUDALINT_OR(0), cudaMemcpyKind kind __CUDALINT_OR(cudaMemcpy##side)
__CUDALINT_TWINS(cudaMemcpyToSymbol, const void *, const void *, size_t, __CUDALINT_TOWARD(HostToDevice))
__CUDALINT_TWINS(cudaMemcpyFromSymbol, void *, const void *, size_t, __CUDALINT_TOWARD(DeviceToHost))
__CUDALINT_API cudaMemcpy2DArrayToArray(cudaArray_t, size_t, size_t, cudaArray_const_t, size_t, size_t, size_t, size_t,
                                        cudaMemcpyKind kind __CUDALINT_OR(cudaMemcpyDeviceToDevice));
__CUDALINT_BOTH cudaExtent make_cudaExtent(size_t, size_t, size_t);
__CUDALINT_BOTH cudaPos make_cudaPos(size_t, size_t, size_t);
__CUDALINT_BOTH cudaPitchedPtr make_cudaPitchedPtr(void *, size_t, size_t, size_t);

cudaChannelFormatDesc cudaCreateChannelDesc(int, int, int, int, cudaChannelFormatKind), cudaCreateChannelDescHalf(void);
__CUDALINT_API cudaCreateTextureObject(cudaTextureObject_t *, const cudaResourceDesc *, const cudaTextureDesc *,
                                       const struct cudaResourceViewDesc *),
    cudaDestroyTextureObject(cudaTextureObject_t), cudaCreateSurfaceObject(cudaSurfaceObject_t *, const cudaResourceDesc *),
    cudaDestroySurfaceObject(cudaSurfaceObject_t), cudaGraphicsUnregisterResource(cudaGraphicsResource_t),
    cudaGraphicsResourceSetMapFlags(cudaGraphicsResource_t, unsigned), cudaGetChannelDesc(cudaChannelFormatDesc *, cudaArray_const_t),
    cudaGraphicsSubResourceGetMappedArray(cudaArray_t *, cudaGraphicsResource_t, unsigned, unsigned),
    cudaArrayGetInfo(cudaChannelFormatDesc *, cudaExtent *, unsigned *, cudaArray_t),
    cudaGraphicsMapResources(int, cudaGraphicsResource_t *, __CUDALINT_STREAM),
    cudaGraphicsUnmapResources(int, cudaGraphicsResource_t *, __CUDALINT_STREAM),
    cudaGraphicsResourceGetMappedPointer(void **, size_t *, cudaGraphicsResource_t);

#define __CUDALINT_LAUNCH dim3, dim3, void **, size_t shared __CUDALINT_OR(0), __CUDALINT_STREAM
__CUDALINT_API cudaLaunchKernel(const void *, __CUDALINT_LAUNCH), cudaLaunchCooperativeKernel(const void *, __CUDALINT_LAUNCH),
    cudaLaunchKernelExC(const cudaLaunchConfig_t *, const void *, void **),
    cudaFuncSetAttribute(const void *, cudaFuncAttribute, int), cudaFuncSetCacheConfig(const void *, cudaFuncCache),
    cudaFuncGetAttributes(cudaFuncAttributes *, const void *);

#define __CUDALINT_NODE cudaGraphNode_t *, cudaGraph_t, const cudaGraphNode_t *, size_t
__CUDALINT_API cudaStreamBeginCapture(cudaStream_t, cudaStreamCaptureMode), cudaStreamEndCapture(cudaStream_t, cudaGraph_t *),
    cudaStreamIsCapturing(cudaStream_t, cudaStreamCaptureStatus *), cudaGraphCreate(cudaGraph_t *, unsigned),
    cudaGraphClone(cudaGraph_t *, cudaGraph_t), cudaGraphDestroy(cudaGraph_t), cudaGraphExecDestroy(cudaGraphExec_t),
    cudaGraphInstantiate(cudaGraphExec_t *, cudaGraph_t, unsigned long long flags __CUDALINT_OR(0)),
    cudaGraphInstantiateWithFlags(cudaGraphExec_t *, cudaGraph_t, unsigned long long flags __CUDALINT_OR(0)),
    cudaGraphLaunch(cudaGraphExec_t, cudaStream_t), cudaGraphUpload(cudaGraphExec_t, cudaStream_t),
    cudaGraphGetNodes(cudaGraph_t, cudaGraphNode_t *, size_t *), cudaGraphAddEmptyNode(__CUDALINT_NODE),
    cudaGraphAddKernelNode(__CUDALINT_NODE, const cudaKernelNodeParams *),
    cudaGraphAddMemcpyNode(__CUDALINT_NODE, const cudaMemcpy3DParms *),
    cudaGraphAddMemcpyNode1D(__CUDALINT_NODE, void *, const void *, size_t, cudaMemcpyKind),
    cudaGraphAddMemsetNode(__CUDALINT_NODE, const cudaMemsetParams *),
    cudaGraphAddHostNode(__CUDALINT_NODE, const cudaHostNodeParams *),
    cudaGraphExecKernelNodeSetParams(cudaGraphExec_t, cudaGraphNode_t, const cudaKernelNodeParams *);
__CUDALINT_END

#ifdef __cplusplus
#define __CUDALINT_FOR_ANY template <class T> __CUDALINT_API
__CUDALINT_API cudaEventCreate(cudaEvent_t *, unsigned), cudaMallocHost(void **, size_t, unsigned),
    cudaGraphInstantiate(cudaGraphExec_t *, cudaGraph_t, cudaGraphNode_t *, char *, size_t);
__CUDALINT_FOR_ANY cudaMalloc(T **, size_t);
__CUDALINT_FOR_ANY cudaMallocHost(T **, size_t, __CUDALINT_FLAGS);
__CUDALINT_FOR_ANY cudaHostAlloc(T **, size_t, unsigned);
__CUDALINT_FOR_ANY cudaMallocManaged(T **, size_t, unsigned flags = 1);
__CUDALINT_FOR_ANY cudaMallocAsync(T **, size_t, cudaStream_t);
__CUDALINT_FOR_ANY cudaMallocAsync(T **, size_t, cudaMemPool_t, cudaStream_t);
__CUDALINT_FOR_ANY cudaMallocFromPoolAsync(T **, size_t, cudaMemPool_t, cudaStream_t);
__CUDALINT_FOR_ANY cudaMallocPitch(T **, size_t *, size_t, size_t);
__CUDALINT_FOR_ANY cudaHostGetDevicePointer(T **, void *, unsigned);
__CUDALINT_FOR_ANY cudaGetSymbolAddress(void **, const T &);
__CUDALINT_FOR_ANY cudaGetSymbolSize(size_t *, const T &);
__CUDALINT_FOR_ANY cudaMemcpyToSymbol(const T &, const void *, size_t, __CUDALINT_TOWARD(HostToDevice));
__CUDALINT_FOR_ANY cudaMemcpyToSymbolAsync(const T &, const void *, size_t, __CUDALINT_TOWARD(HostToDevice), __CUDALINT_STREAM);
__CUDALINT_FOR_ANY cudaMemcpyFromSymbol(void *, const T &, size_t, __CUDALINT_TOWARD(DeviceToHost));
__CUDALINT_FOR_ANY cudaMemcpyFromSymbolAsync(void *, const T &, size_t, __CUDALINT_TOWARD(DeviceToHost), __CUDALINT_STREAM);
__CUDALINT_FOR_ANY cudaLaunchKernel(T *, __CUDALINT_LAUNCH);
__CUDALINT_FOR_ANY cudaLaunchCooperativeKernel(T *, __CUDALINT_LAUNCH);
__CUDALINT_FOR_ANY cudaFuncSetAttribute(T *, cudaFuncAttribute, int);
__CUDALINT_FOR_ANY cudaFuncSetCacheConfig(T *, cudaFuncCache);
__CUDALINT_FOR_ANY cudaFuncGetAttributes(cudaFuncAttributes *, T *);
__CUDALINT_FOR_ANY cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *, T, int, size_t);
__CUDALINT_FOR_ANY cudaOccupancyMaxPotentialBlockSize(int *, int *, T, size_t shared = 0, int limit = 0);
template <class... Parameters, class... Arguments>
__CUDALINT_API cudaLaunchKernelEx(const cudaLaunchConfig_t *, void (*)(Parameters...), Arguments &&...);
template <class T> cudaChannelFormatDesc cudaCreateChannelDesc();
// The helpers of NVIDIA's samples declare this only for the libraries whose own headers they see.
template <class Status> const char *_cudaGetErrorEnum(Status);
#endif
