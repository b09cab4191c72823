__global__ void blur(float *image) { image[threadIdx.x] *= 0.5f; }

struct Bench {
    cudaStream_t a, b, side;
    cudaEvent_t start, stop, joined;
    Bench()
    {
        cudaStreamCreate(&a);
        cudaStreamCreate(&b);
        cudaStreamCreateWithFlags(&side, cudaStreamNonBlocking);
        cudaEventCreate(&start);
        cudaEventCreate(&stop);
        cudaEventCreate(&joined);
    }
    ~Bench()
    {
        float ms;
        cudaDeviceSynchronize();
        cudaEventElapsedTime(&ms, start, stop);
    }
};

void default_stream_and_non_blocking(float *d)
{
    Bench t;
    cudaEventRecord(t.start);
    blur<<<1, 256, 0, t.side>>>(d);
    cudaEventRecord(t.stop); // expect: timer-event-stream
}

void two_created_streams(float *d)
{
    Bench t;
    cudaEventRecord(t.start, t.a);
    blur<<<1, 256, 0, t.b>>>(d);
    cudaEventRecord(t.stop, t.a); // expect: timer-event-stream
}

void first_of_many_lanes(float *d)
{
    Bench t;
    cudaStream_t lanes[] = {t.a, t.b};
    cudaEventRecord(t.start, t.a);
    for (int i = 0; i < 2; i++)
        blur<<<1, 256, 0, lanes[i]>>>(d + 256 * i);
    cudaEventRecord(t.stop, t.a); // expect: timer-event-stream
}

void legacy_stream_orders_blocking_ones(float *d)
{
    Bench t;
    cudaEventRecord(t.start);
    blur<<<1, 256, 0, t.a>>>(d);
    cudaEventRecord(t.stop);
}

void host_waits_first(float *d)
{
    Bench t;
    cudaEventRecord(t.start);
    blur<<<1, 256, 0, t.side>>>(d);
    cudaStreamSynchronize(t.side);
    cudaEventRecord(t.stop);
}

void joined_first(float *d)
{
    Bench t;
    cudaEventRecord(t.start, t.a);
    blur<<<1, 256, 0, t.b>>>(d);
    cudaEventRecord(t.joined, t.b);
    cudaStreamWaitEvent(t.a, t.joined);
    cudaEventRecord(t.stop, t.a);
}

void other_work_overlaps(float *d)
{
    Bench t;
    cudaEventRecord(t.start, t.a);
    blur<<<1, 256, 0, t.a>>>(d);
    blur<<<1, 256, 0, t.b>>>(d + 256);
    cudaEventRecord(t.stop, t.a);
}

void stream_from_the_caller(float *d, cudaStream_t stream)
{
    Bench t;
    cudaEventRecord(t.start);
    blur<<<1, 256, 0, stream>>>(d);
    cudaEventRecord(t.stop); // expect: timer-event-stream "may not wait"
}

void any_number_of_lanes(float *d, int count)
{
    Bench t;
    cudaStream_t *lanes = new cudaStream_t[count];
    for (int i = 0; i < count; i++)
        cudaStreamCreateWithFlags(&lanes[i], cudaStreamNonBlocking);
    cudaEventRecord(t.start);
    for (int i = 0; i < count; i++)
        blur<<<1, 256, 0, lanes[i]>>>(d + 256 * i);
    cudaEventRecord(t.stop); // expect: timer-event-stream
}

void any_number_of_lanes_joined(float *d, int count)
{
    Bench t;
    cudaStream_t *lanes = new cudaStream_t[count];
    for (int i = 0; i < count; i++)
        cudaStreamCreateWithFlags(&lanes[i], cudaStreamNonBlocking);
    cudaEventRecord(t.start);
    for (int i = 0; i < 100; i++)
        blur<<<1, 256, 0, lanes[i % count]>>>(d + 256 * i);
    for (int i = 0; i < count; i++) {
        cudaEventRecord(t.joined, lanes[i]);
        cudaStreamWaitEvent(0, t.joined);
    }
    cudaEventRecord(t.stop);
}
