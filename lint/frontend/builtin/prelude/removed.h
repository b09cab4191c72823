// What older toolkits had, and old code still uses.
#pragma once

#if CUDART_VERSION >= 12000
struct textureReference {
    int normalized;
    cudaTextureFilterMode filterMode;
    cudaTextureAddressMode addressMode[3];
    cudaChannelFormatDesc channelDesc;
    int sRGB;
    unsigned maxAnisotropy;
    cudaTextureFilterMode mipmapFilterMode;
    float mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
};
template <class T, int Shape = 1, cudaTextureReadMode Mode = cudaReadModeElementType>
struct texture : textureReference {};
struct surfaceReference { cudaChannelFormatDesc channelDesc; };
template <class T, int Shape = 1> struct surface : surfaceReference {
    __host__ __device__ operator cudaSurfaceObject_t() const;
};

// A normalised read gives as many floats as the element has parts.
template <class T, class = void> struct __cudalint_floats { typedef float type; };
template <class T> struct __cudalint_floats<T, decltype(void(T().y))> {
    template <class U> static auto pick(U *u) -> decltype(void(u->w), float4());
    static float2 pick(...);
    typedef decltype(pick((T *)0)) type;
};
template <class T, cudaTextureReadMode> struct __cudalint_texel { typedef T type; };
template <class T> struct __cudalint_texel<T, cudaReadModeNormalizedFloat> : __cudalint_floats<T> {};

#define __CUDALINT_FETCH(name)                                               \
    template <class T, int Shape, cudaTextureReadMode Mode, class... Where> \
    __device__ typename __cudalint_texel<T, Mode>::type name(texture<T, Shape, Mode>, Where...);
__CUDALINT_FETCH(tex1Dfetch) __CUDALINT_FETCH(tex1D) __CUDALINT_FETCH(tex2D) __CUDALINT_FETCH(tex3D)
__CUDALINT_FETCH(tex1DLayered) __CUDALINT_FETCH(tex2DLayered) __CUDALINT_FETCH(texCubemap)
__CUDALINT_FETCH(tex1DLod) __CUDALINT_FETCH(tex2DLod) __CUDALINT_FETCH(tex3DLod)
#undef __CUDALINT_FETCH

cudaError_t cudaBindTexture(size_t *offset, const textureReference &, const void *memory, size_t size = -1u);
cudaError_t cudaBindTexture(size_t *offset, const textureReference &, const void *memory,
                            const cudaChannelFormatDesc &, size_t size = -1u);
cudaError_t cudaBindTexture(size_t *offset, const textureReference *, const void *memory,
                            const cudaChannelFormatDesc *, size_t size = -1u);
cudaError_t cudaBindTexture2D(size_t *offset, const textureReference &, const void *memory, size_t width,
                              size_t height, size_t pitch);
cudaError_t cudaBindTexture2D(size_t *offset, const textureReference &, const void *memory,
                              const cudaChannelFormatDesc &, size_t width, size_t height, size_t pitch);
cudaError_t cudaBindTexture2D(size_t *offset, const textureReference *, const void *memory,
                              const cudaChannelFormatDesc *, size_t width, size_t height, size_t pitch);
cudaError_t cudaBindTextureToArray(const textureReference &, const cudaArray *);
cudaError_t cudaBindTextureToArray(const textureReference &, const cudaArray *, const cudaChannelFormatDesc &);
cudaError_t cudaBindTextureToArray(const textureReference *, const cudaArray *, const cudaChannelFormatDesc *);
cudaError_t cudaBindSurfaceToArray(const surfaceReference &, const cudaArray *);
cudaError_t cudaBindSurfaceToArray(const surfaceReference &, const cudaArray *, const cudaChannelFormatDesc &);
cudaError_t cudaUnbindTexture(const textureReference &);
cudaError_t cudaUnbindTexture(const textureReference *);
cudaError_t cudaGetTextureReference(const textureReference **, const void *symbol);

// Kernels could wait for the kernels that they launched.
template <int = 0> __device__ cudaError_t cudaDeviceSynchronize();
#endif

#if CUDART_VERSION >= 13000
extern "C" {
cudaError_t cudaThreadSynchronize();
cudaError_t cudaThreadExit();
cudaError_t cudaThreadSetLimit(cudaLimit, size_t);
cudaError_t cudaThreadGetLimit(size_t *, cudaLimit);
cudaError_t cudaThreadSetCacheConfig(cudaFuncCache);
}
cudaError_t cudaMemAdvise(const void *memory, size_t size, cudaMemoryAdvise, int device);
cudaError_t cudaMemPrefetchAsync(const void *memory, size_t size, int device, cudaStream_t stream = 0);
#ifdef __CUDALINT_TOOLKIT__
CUresult cuCtxCreate(CUcontext *, unsigned flags, CUdevice);
#endif
cudaError_t cudaGraphAddDependencies(cudaGraph_t, const cudaGraphNode_t *from, const cudaGraphNode_t *to, size_t);
cudaError_t cudaGraphRemoveDependencies(cudaGraph_t, const cudaGraphNode_t *from, const cudaGraphNode_t *to, size_t);
cudaError_t cudaGraphGetEdges(cudaGraph_t, cudaGraphNode_t *from, cudaGraphNode_t *to, size_t *count);
cudaError_t cudaGraphNodeGetDependencies(cudaGraphNode_t, cudaGraphNode_t *nodes, size_t *count);
cudaError_t cudaGraphNodeGetDependentNodes(cudaGraphNode_t, cudaGraphNode_t *nodes, size_t *count);
#ifdef __CUDALINT_TOOLKIT__
cudaError_t cudaGraphAddNode(cudaGraphNode_t *, cudaGraph_t, const cudaGraphNode_t *after, size_t, cudaGraphNodeParams *);
cudaError_t cudaStreamGetCaptureInfo(cudaStream_t, cudaStreamCaptureStatus *, unsigned long long *id, cudaGraph_t *,
                                     const cudaGraphNode_t **nodes, size_t *count);
cudaError_t cudaStreamGetCaptureInfo_v2(cudaStream_t, cudaStreamCaptureStatus *, unsigned long long *id = 0, cudaGraph_t * = 0,
                                        const cudaGraphNode_t **nodes = 0, size_t *count = 0);
cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t, cudaGraphNode_t *nodes, size_t count, unsigned flags = 0);
#define cudaStreamGetCaptureInfo_v3 cudaStreamGetCaptureInfo
#define cudaStreamUpdateCaptureDependencies_v2 cudaStreamUpdateCaptureDependencies
#define cudaGraphAddDependencies_v2 cudaGraphAddDependencies
#define cudaGraphAddNode_v2 cudaGraphAddNode
#define cudaGraphGetEdges_v2 cudaGraphGetEdges
#define cudaMemAdvise_v2 cudaMemAdvise
#define cudaMemPrefetchAsync_v2 cudaMemPrefetchAsync
#endif
#endif
