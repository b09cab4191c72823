// A stream is passed only where it is certain, and where nothing counts on the default stream.
__global__ void twice(float *v) { v[threadIdx.x] *= 2; }

void launch_and_fill(float *v, cudaStream_t stream)
{
    cudaMemsetAsync(v, 0, 128, stream);
    twice<<<1, 32, 0, stream>>>(v);
    twice<<<1, 32, 0, stream>>>(v);
}

void names_zero(float *v, const cudaStream_t &stream)
{
    twice<<<1, 32, 0, stream>>>(v);
}

void has_two_streams(float *v, cudaStream_t first, cudaStream_t second)
{
    twice<<<1, 32>>>(v); // unfixed
}

void waits_for_the_default_stream(float *v, cudaStream_t stream)
{
    twice<<<1, 32>>>(v); // unfixed
    cudaStreamSynchronize(0);
}
