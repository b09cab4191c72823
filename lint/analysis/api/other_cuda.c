// The rest of the runtime and driver APIs: what is known not to wait, and then everything else.
#include "analysis/api/api.h"

#include "analysis/host/timeline.h"

Value model_may_wait(Walker *w, const Call *call)
{
    timeline_may_drain(w);
    return model_outputs(w, call);
}

const Api api_other_cuda[] = {
    {"cudaGetLastError cudaPeekAtLastError", model_nothing, "", API_STATUS, 0},
    {"cudaGetErrorString cudaGetErrorName cudaCreateChannelDesc", model_nothing, "", 0, 0},
    {"cudaRuntimeGetVersion cudaDriverGetVersion cuGetErrorString cuGetErrorName cuDriverGetVersion",
     model_outputs, "", API_STATUS, 0},
    // The CUDA Samples' checks, for when their header is missing.
    {"checkCudaErrors getLastCudaError cutilCheckMsg cutilCheckError cutilSafeCall", model_nothing, "", 0, 0},
    {"cudaStreamDestroy cudaEventDestroy cuStreamDestroy cuEventDestroy cudaMemPrefetchAsync cudaMemAdvise cudaStreamAttachMemAsync cuMemPrefetchAsync cudaUnbindTexture cudaProfilerStart",
     model_nothing, "", API_CUDA, 0},
    {"cuInit cudaInitDevice cudaChooseDevice cudaMemGetInfo cuMemGetInfo cudaPointerGetAttributes cudaGet* cudaDeviceGet* cudaDeviceCan* cudaDeviceEnable* cudaFunc* cudaOccupancy* cudaStreamGet* cudaStreamSet* cudaStreamIs* cudaGraph[A-Z]* cudaCreate* cudaBind* cudaMemPool* cuDevice* cuCtxGet* cuFunc* cuModuleGet* cuOccupancy* cuGraph[A-Z]* cuParam* cuTex*",
     model_outputs, "", API_CUDA, 0},
    {"cuda[A-Z]* cu[A-Z][a-z][a-z]*[A-Z]*", model_may_wait, "", API_GPU, 0},
    {0},
};
