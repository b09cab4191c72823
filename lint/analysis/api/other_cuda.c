// The rest of the runtime and driver APIs. Every function of the runtime has a row, here or beside its
// model; tests/suites/api_table.c holds that against the headers.
#include "analysis/api/api.h"

#include "analysis/host/timeline.h"

Value model_may_wait(Walker *w, const Call *call)
{
    timeline_pass_unseen(w, call->place, (Unseen){call->callee, .may_wait = true});
    return model_outputs(w, call);
}

const Api api_other_cuda[] = {
    {"cudaGetErrorString cudaGetErrorName cudaCreateChannelDesc", model_nothing, "", 0, 0},
    {"cudaRuntimeGetVersion cudaDriverGetVersion cuGetErrorString cuGetErrorName cuDriverGetVersion cudaLogs*",
     model_outputs, "", API_STATUS, 0},
    // The CUDA Samples' checks, for when their header is missing.
    {"checkCudaErrors cutilSafeCall", model_nothing, "", 0, 0},

    // These neither queue nor wait.
    {"cudaEventDestroy cuEventDestroy cudaMemAdvise cuMemAdvise cudaUnbindTexture cudaProfilerStart cudaDestroyTextureObject cudaDestroySurfaceObject cuTexObjectDestroy cuSurfObjectDestroy cudaCtxResetPersistingL2Cache cudaStreamCopyAttributes cudaStreamUpdateCaptureDependencies",
     model_nothing, "", API_CUDA, 0},
    {"cudaInitDevice cudaSetValidDevices cudaMemGet* cudaMemSetMemPool cudaMemRangeGet* cudaPointerGetAttributes cudaHostGetFlags cudaGet* cudaDeviceGet* cudaDeviceEnable* cudaDeviceSetMemPool cudaDeviceSetGraphMemAttribute cudaDevice*egisterAsyncNotification cudaFunc* cudaKernelSet* cudaOccupancy* cudaStreamGet* cudaStreamSet* cudaStreamIs* cudaThreadExchangeStreamCaptureMode cudaThreadGet* cudaGraph[A-Z]* cudaUserObject* cudaCreate* cudaBind* cudaMemPool* cudaArrayGet* cudaMipmappedArrayGet* cudaIpcGet* cudaIpcOpen* cudaImportExternal* cudaExternalMemoryGet* cudaGraphics*Get* cudaGraphicsResourceSet* cudaGraphics*Register* cudaLibraryGet* cudaLibraryEnumerate*",
     model_outputs, "", API_CUDA, 0},
    {"cuMemGetInfo cuMemGetAddressRange cuPointerGet* cuDevice* cuCtxGet* cuFunc* cuModuleGet* cuOccupancy* cuStreamGet* cuStreamIs* cuGraph[A-Z]* cuParam* cuTex*",
     model_outputs, "", API_CUDA, 0},

    // These change or release what running work may use, so the driver may wait first.
    {"cudaDeviceSetLimit cudaDeviceSetCacheConfig cudaDeviceSetSharedMemConfig cudaThreadSet* cudaDeviceDisablePeerAccess cudaDeviceGraphMemTrim cudaDeviceFlushGPUDirectRDMAWrites cudaDestroyExternal* cudaIpcCloseMemHandle cudaGraphicsUnregisterResource cudaLibraryLoad* cudaLibraryUnload cudaProfilerStop",
     model_may_wait, "", API_CUDA, 0},

    // The rest of the driver, a later toolkit's functions, and a project's own from a missing header.
    {"cuda[A-Z]* cu[A-Z][a-z][a-z]*[A-Z]*", model_may_wait, "", API_GPU | API_BY_DEFAULT, 0},
    {0},
};
