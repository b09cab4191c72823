// The array behind a texture is filled in one stream and sampled in another.
__global__ void sample(float *out, cudaTextureObject_t tex)
{
    out[blockIdx.x * 64 + threadIdx.x] = tex3D<float>(tex, threadIdx.x, blockIdx.x, 63);
}
void project(float *out)
{
    float *voxels;
    cudaMallocHost(&voxels, 64 * 64 * 64 * sizeof(float));
    for (int i = 0; i < 64 * 64 * 64; i++) voxels[i] = i;
    cudaStream_t upload, work;
    cudaStreamCreate(&upload);
    cudaStreamCreate(&work);
    cudaExtent size = make_cudaExtent(64, 64, 64);
    cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    cudaArray_t array;
    cudaMalloc3DArray(&array, &format, size);
    cudaMemcpy3DParms copy = {};
    copy.srcPtr = make_cudaPitchedPtr(voxels, 64 * sizeof(float), 64, 64);
    copy.dstArray = array;
    copy.extent = size;
    copy.kind = cudaMemcpyHostToDevice;
    cudaMemcpy3DAsync(&copy, upload);
    cudaResourceDesc source = {};
    source.resType = cudaResourceTypeArray;
    source.res.array.array = array;
    cudaTextureDesc how = {};
    cudaTextureObject_t tex;
    cudaCreateTextureObject(&tex, &source, &how, nullptr);
    sample<<<64, 64, 0, work>>>(out, tex); // expect: sync-cross-stream
    cudaDeviceSynchronize();
}
