__global__ void fill(float *v, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        v[i] = i;
}

__global__ void add(float *sum, const float *v, int first, int last)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= first && i < last)
        sum[i] += v[i];
}

__global__ void twice(float *v, int offset) { v[offset + threadIdx.x] *= 2; }
__global__ void count(int *total) { atomicAdd(total, 1); }

struct Lanes {
    cudaStream_t a, b, side;
    float *x, *y, *z;
    Lanes()
    {
        cudaStreamCreate(&a);
        cudaStreamCreate(&b);
        cudaStreamCreateWithFlags(&side, cudaStreamNonBlocking);
        cudaMalloc(&x, 4096);
        cudaMalloc(&y, 4096);
        cudaMalloc(&z, 4096);
    }
};

void producer_and_consumer()
{
    Lanes t;
    fill<<<4, 256, 0, t.a>>>(t.x, 1024);
    add<<<4, 256, 0, t.b>>>(t.y, t.x, 0, 1024); // expect: sync-cross-stream "reads 'x'"
    add<<<4, 256, 0, t.b>>>(t.z, t.x, 0, 1024);
}

void fill_in_the_default_stream()
{
    Lanes t;
    cudaMemset(t.x, 0, 4096);
    twice<<<1, 256, 0, t.side>>>(t.x, 0); // expect: sync-cross-stream "non-blocking"
}

void one_buffer_for_all_lanes(float *h)
{
    Lanes t;
    cudaStream_t lanes[] = {t.a, t.b};
    for (int chunk = 0; chunk < 10; chunk++) {
        cudaMemcpyAsync(t.x, h + 256 * chunk, 1024, cudaMemcpyHostToDevice, lanes[chunk % 2]); // expect: sync-cross-stream
        twice<<<1, 256, 0, lanes[chunk % 2]>>>(t.x, 0);
    }
}

void waits_before_the_record(cudaEvent_t unused)
{
    Lanes t;
    cudaEvent_t ready;
    cudaEventCreate(&ready);
    fill<<<4, 256, 0, t.a>>>(t.x, 1024);
    cudaStreamWaitEvent(t.b, ready);
    cudaEventRecord(ready, t.a);
    twice<<<1, 256, 0, t.b>>>(t.x, 0); // expect: sync-cross-stream
}

void ordered_by_an_event(cudaEvent_t ready)
{
    Lanes t;
    fill<<<4, 256, 0, t.a>>>(t.x, 1024);
    cudaEventRecord(ready, t.a);
    cudaStreamWaitEvent(t.b, ready);
    twice<<<1, 256, 0, t.b>>>(t.x, 0);
}

void ordered_through_the_legacy_stream()
{
    Lanes t;
    fill<<<4, 256, 0, t.a>>>(t.x, 1024);
    fill<<<4, 256>>>(t.y, 1024);
    twice<<<1, 256, 0, t.b>>>(t.x, 0);
}

void both_read()
{
    Lanes t;
    add<<<4, 256, 0, t.a>>>(t.y, t.x, 0, 1024);
    add<<<4, 256, 0, t.b>>>(t.z, t.x, 0, 1024);
}

void split_by_an_offset()
{
    Lanes t;
    twice<<<1, 256, 0, t.a>>>(t.x, 0);
    twice<<<1, 256, 0, t.b>>>(t.x, 256);
}

void split_by_a_range(int middle)
{
    Lanes t;
    add<<<4, 256, 0, t.a>>>(t.y, t.x, 0, middle);
    add<<<4, 256, 0, t.b>>>(t.y, t.x, middle, 1024);
}

void both_atomic()
{
    Lanes t;
    count<<<1, 256, 0, t.a>>>((int *)t.x);
    count<<<1, 256, 0, t.b>>>((int *)t.x);
}

void same_stores_from_each_lane()
{
    Lanes t;
    cudaStream_t lanes[] = {t.a, t.b};
    for (cudaStream_t lane : lanes)
        fill<<<4, 256, 0, lane>>>(t.x, 1024);
}

void two_streams_from_the_caller(cudaStream_t a, cudaStream_t b, float *x)
{
    fill<<<4, 256, 0, a>>>(x, 1024);
    twice<<<1, 256, 0, b>>>(x, 0); // expect: sync-cross-stream "error: "
}

__global__ void twice_below(float *v, int offset, int n)
{
    int i = offset + blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        v[i] *= 2;
}

void chunks_under_one_bound(int blocks)
{
    Lanes t;
    twice_below<<<blocks, 256, 0, t.a>>>(t.x, 0, 1 << 20);
    twice_below<<<blocks, 256, 0, t.b>>>(t.x, 1 << 19, 1 << 20);
}

void chunks_that_overlap()
{
    Lanes t;
    twice_below<<<4, 256, 0, t.a>>>(t.x, 0, 1024);
    twice_below<<<2, 256, 0, t.b>>>(t.x, 512, 1024); // expect: sync-cross-stream
}

void freed_in_another_stream()
{
    Lanes t;
    float *scratch;
    cudaMallocAsync(&scratch, 4096, t.a);
    fill<<<4, 256, 0, t.a>>>(scratch, 1024);
    cudaFreeAsync(scratch, t.b); // expect: sync-cross-stream "frees"
}

void freed_in_its_stream()
{
    Lanes t;
    float *scratch;
    cudaMallocAsync(&scratch, 4096, t.a);
    fill<<<4, 256, 0, t.a>>>(scratch, 1024);
    cudaFreeAsync(scratch, t.a);
}

__constant__ float weights[4];

void one_symbol_on_each_device(const float *h)
{
    float copy[4] = {h[0]};
    for (int device = 0; device < 2; device++) {
        cudaSetDevice(device);
        cudaMemcpyToSymbol(weights, copy, sizeof copy);
    }
}
