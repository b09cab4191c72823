// Stands in for: cuda.h cudaTypedefs.h cudaProfiler.h cudaGL.h
// Also has: CU_* CUDA_ERROR_* CUDA_*_PARAMS CUDA_*_DESC* CUDA_MEMCPY* CU[a-z][a-z]* cuArray* cuCtx* cuDevice* cuEvent* cuFunc* cuGraph*
// Also has: cuIpc* cuKernel* cuLaunch* cuLibrary* cuLink* cuMem* cuModule* cuOccupancy* cuParam* cuPointer* cuProfiler*
// Also has: cuStream* cuSurf* cuTensorMap* cuTex* cuGetProcAddress cuGL* cuMipmapped* PFN_cu*
// Which return: CUresult
// The driver API's contexts, memory, streams and launches.
#pragma once

#include <stand_in/room.h>

#include <stand_in/cuda/types.h>

#include <stdint.h>
#include <stdlib.h>

typedef enum cudaError_enum { CUDA_SUCCESS, CUDA_ERROR_INVALID_VALUE, CUDA_ERROR_OUT_OF_MEMORY,
    CUDA_ERROR_NOT_INITIALIZED, CUDA_ERROR_NO_DEVICE = 100, CUDA_ERROR_NOT_READY = 600, CUDA_ERROR_UNKNOWN = 999,
    __CUDALINT_ROOM(CUresult) } CUresult;
typedef enum CUmemorytype_enum { CU_MEMORYTYPE_HOST = 1, CU_MEMORYTYPE_DEVICE, CU_MEMORYTYPE_ARRAY,
    CU_MEMORYTYPE_UNIFIED } CUmemorytype;
typedef enum CUarray_format_enum { CU_AD_FORMAT_UNSIGNED_INT8 = 1, CU_AD_FORMAT_UNSIGNED_INT16,
    CU_AD_FORMAT_UNSIGNED_INT32, CU_AD_FORMAT_SIGNED_INT8 = 8, CU_AD_FORMAT_SIGNED_INT16, CU_AD_FORMAT_SIGNED_INT32,
    CU_AD_FORMAT_HALF = 16, CU_AD_FORMAT_FLOAT = 32 } CUarray_format;
typedef enum CUdevice_attribute_enum { CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK = 1, CU_DEVICE_ATTRIBUTE_WARP_SIZE = 10,
    CU_DEVICE_ATTRIBUTE_CLOCK_RATE = 13, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT = 16,
    CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR = 75, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR } CUdevice_attribute;
enum { CU_STREAM_DEFAULT, CU_STREAM_NON_BLOCKING };
enum { CU_EVENT_DEFAULT, CU_EVENT_BLOCKING_SYNC, CU_EVENT_DISABLE_TIMING };
enum { CU_CTX_SCHED_AUTO, CU_CTX_SCHED_SPIN, CU_CTX_SCHED_YIELD, CU_CTX_SCHED_BLOCKING_SYNC = 4, CU_CTX_MAP_HOST = 8 };
enum { CU_MEM_ATTACH_GLOBAL = 1, CU_MEM_ATTACH_HOST, CU_MEMHOSTALLOC_PORTABLE = 1, CU_MEMHOSTALLOC_DEVICEMAP };
#define CU_STREAM_LEGACY ((CUstream)1)
#define CU_STREAM_PER_THREAD ((CUstream)2)
#define CUDAAPI
#define CUDA_CB

typedef int CUdevice;
typedef unsigned long long CUdeviceptr;
typedef struct CUctx_st *CUcontext;
typedef struct CUmod_st *CUmodule;
typedef struct CUfunc_st *CUfunction;
typedef struct CUarray_st *CUarray;
typedef struct CUstream_st *CUstream;
typedef struct CUevent_st *CUevent;
typedef struct CUgraphExec_st *CUgraphExec;

typedef struct CUDA_ARRAY_DESCRIPTOR_st { size_t Width, Height; CUarray_format Format; unsigned NumChannels; } CUDA_ARRAY_DESCRIPTOR;
#define __CUDALINT_PLACE(side, T) CUmemorytype side##MemoryType; T *side##Host; CUdeviceptr side##Device; CUarray side##Array;
typedef struct CUDA_MEMCPY2D_st {
    size_t srcXInBytes, srcY; __CUDALINT_PLACE(src, const void) size_t srcPitch;
    size_t dstXInBytes, dstY; __CUDALINT_PLACE(dst, void) size_t dstPitch;
    size_t WidthInBytes, Height;
} CUDA_MEMCPY2D;
typedef struct CUDA_MEMCPY3D_st {
    size_t srcXInBytes, srcY, srcZ, srcLOD; __CUDALINT_PLACE(src, const void) void *reserved0; size_t srcPitch, srcHeight;
    size_t dstXInBytes, dstY, dstZ, dstLOD; __CUDALINT_PLACE(dst, void) void *reserved1; size_t dstPitch, dstHeight;
    size_t WidthInBytes, Height, Depth;
} CUDA_MEMCPY3D;

__CUDALINT_BEGIN
CUresult cuInit(unsigned), cuDriverGetVersion(int *), cuGetErrorString(CUresult, const char **),
    cuGetErrorName(CUresult, const char **), cuDeviceGet(CUdevice *, int), cuDeviceGetCount(int *),
    cuDeviceGetName(char *, int, CUdevice), cuDeviceTotalMem(size_t *, CUdevice),
    cuDeviceGetAttribute(int *, CUdevice_attribute, CUdevice), cuDeviceComputeCapability(int *, int *, CUdevice),
    cuDevicePrimaryCtxRetain(CUcontext *, CUdevice), cuDevicePrimaryCtxRelease(CUdevice);
// Its parameters changed with CUDA 13.
CUresult cuCtxCreate(CUcontext *, ...);
CUresult cuCtxDestroy(CUcontext), cuCtxSynchronize(void), cuCtxSetCurrent(CUcontext), cuCtxGetCurrent(CUcontext *),
    cuCtxPushCurrent(CUcontext), cuCtxPopCurrent(CUcontext *), cuCtxGetDevice(CUdevice *);
CUresult cuModuleLoad(CUmodule *, const char *), cuModuleLoadData(CUmodule *, const void *), cuModuleUnload(CUmodule),
    cuModuleGetFunction(CUfunction *, CUmodule, const char *), cuModuleGetGlobal(CUdeviceptr *, size_t *, CUmodule, const char *),
    cuLaunchKernel(CUfunction, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, CUstream, void **, void **),
    cuLaunchHostFunc(CUstream, cudaHostFn_t, void *), cuGraphLaunch(CUgraphExec, CUstream);
CUresult cuStreamCreate(CUstream *, unsigned), cuStreamCreateWithPriority(CUstream *, unsigned, int),
    cuStreamDestroy(CUstream), cuStreamSynchronize(CUstream), cuStreamQuery(CUstream),
    cuStreamWaitEvent(CUstream, CUevent, unsigned), cuEventCreate(CUevent *, unsigned), cuEventDestroy(CUevent),
    cuEventRecord(CUevent, CUstream), cuEventSynchronize(CUevent), cuEventQuery(CUevent),
    cuEventElapsedTime(float *, CUevent, CUevent);
CUresult cuMemAlloc(CUdeviceptr *, size_t), cuMemAllocAsync(CUdeviceptr *, size_t, CUstream),
    cuMemAllocPitch(CUdeviceptr *, size_t *, size_t, size_t, unsigned), cuMemAllocManaged(CUdeviceptr *, size_t, unsigned),
    cuMemAllocHost(void **, size_t), cuMemHostAlloc(void **, size_t, unsigned), cuMemHostRegister(void *, size_t, unsigned),
    cuMemHostUnregister(void *), cuMemHostGetDevicePointer(CUdeviceptr *, void *, unsigned), cuMemFree(CUdeviceptr),
    cuMemFreeAsync(CUdeviceptr, CUstream), cuMemFreeHost(void *), cuMemGetInfo(size_t *, size_t *),
    cuArrayCreate(CUarray *, const CUDA_ARRAY_DESCRIPTOR *), cuArrayDestroy(CUarray),
    cuMemcpy2DUnaligned(const CUDA_MEMCPY2D *);

#define __CUDALINT_DRIVER_TWINS(name, ...) CUresult name(__VA_ARGS__), name##Async(__VA_ARGS__, CUstream);
#define __CUDALINT_DRIVER_FILLS(bits, T)                          \
    __CUDALINT_DRIVER_TWINS(cuMemsetD##bits, CUdeviceptr, T, size_t) \
    __CUDALINT_DRIVER_TWINS(cuMemsetD2D##bits, CUdeviceptr, size_t, T, size_t, size_t)
__CUDALINT_DRIVER_TWINS(cuMemcpy, CUdeviceptr, CUdeviceptr, size_t)
__CUDALINT_DRIVER_TWINS(cuMemcpyDtoD, CUdeviceptr, CUdeviceptr, size_t)
__CUDALINT_DRIVER_TWINS(cuMemcpyHtoD, CUdeviceptr, const void *, size_t)
__CUDALINT_DRIVER_TWINS(cuMemcpyDtoH, void *, CUdeviceptr, size_t)
__CUDALINT_DRIVER_TWINS(cuMemcpy2D, const CUDA_MEMCPY2D *)
__CUDALINT_DRIVER_TWINS(cuMemcpy3D, const CUDA_MEMCPY3D *)
__CUDALINT_DRIVER_FILLS(8, unsigned char) __CUDALINT_DRIVER_FILLS(16, unsigned short) __CUDALINT_DRIVER_FILLS(32, unsigned)
__CUDALINT_END
