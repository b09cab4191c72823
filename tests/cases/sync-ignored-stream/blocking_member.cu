// The program creates only blocking streams, so its members are ordered with the default stream.
__global__ void twice(float *v) { v[threadIdx.x] *= 2; }

struct Filter {
    cudaStream_t stream;
    float *data;
    Filter() { cudaStreamCreate(&stream); }
    void run();
};

void Filter::run()
{
    cudaMemset(data, 0, 128);
    twice<<<1, 32, 0, stream>>>(data);
}

void library_routine(float *v, cudaStream_t stream)
{
    cudaMemset(v, 0, 128); // expect: sync-ignored-stream
    twice<<<1, 32, 0, stream>>>(v);
}
