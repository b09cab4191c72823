__global__ void blur(float *image) { image[threadIdx.x] *= 0.5f; }

#define RECORDED(stream)                \
    cudaEvent_t start, stop;            \
    float ms;                           \
    cudaEventCreate(&start);            \
    cudaEventCreate(&stop);             \
    cudaEventRecord(start, stream);     \
    blur<<<1, 256, 0, stream>>>(d);     \
    cudaEventRecord(stop, stream)

void no_wait(float *d)
{
    RECORDED(0);
    cudaEventElapsedTime(&ms, start, stop); // expect: sync-event-elapsed "event 'stop'"
}

void waits_for_the_start(float *d)
{
    RECORDED(0);
    cudaEventSynchronize(start);
    cudaEventElapsedTime(&ms, start, stop); // expect: sync-event-elapsed
}

void waits_before_the_record(float *d)
{
    RECORDED(0);
    cudaDeviceSynchronize();
    cudaEventRecord(stop);
    cudaEventElapsedTime(&ms, start, stop); // expect: sync-event-elapsed
}

void waits_for_the_event(float *d)
{
    RECORDED(0);
    cudaEventSynchronize(stop);
    cudaEventElapsedTime(&ms, start, stop);
}

void waits_for_the_stream(float *d, cudaStream_t stream)
{
    RECORDED(stream);
    cudaStreamSynchronize(stream);
    cudaEventElapsedTime(&ms, start, stop);
}

void blocking_copy(float *d, float *h)
{
    RECORDED(0);
    cudaMemcpy(h, d, 4, cudaMemcpyDeviceToHost);
    cudaEventElapsedTime(&ms, start, stop);
}

void polls(float *d)
{
    RECORDED(0);
    while (cudaEventQuery(stop) != cudaSuccess) {
    }
    cudaEventElapsedTime(&ms, start, stop);
}

void retries_until_ready(float *d)
{
    RECORDED(0);
    while (cudaEventElapsedTime(&ms, start, stop) == cudaErrorNotReady) {
    }
}

void recorded_elsewhere(cudaEvent_t start, cudaEvent_t stop, float *ms)
{
    cudaEventElapsedTime(ms, start, stop);
}

float waits_only_if_not_ready(cudaEvent_t start, cudaEvent_t stop)
{
    float ms;
    cudaEventRecord(stop);
    if (cudaEventElapsedTime(&ms, start, stop) == cudaErrorNotReady) {
        cudaEventSynchronize(stop);
        cudaEventElapsedTime(&ms, start, stop);
    }
    return ms;
}

float retries_until_ready(cudaEvent_t start, cudaEvent_t stop)
{
    float ms;
    cudaError_t status;
    cudaEventRecord(stop);
    do
        status = cudaEventElapsedTime(&ms, start, stop);
    while (status == cudaErrorNotReady);
    return ms;
}
