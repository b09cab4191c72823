// Every distinct launch from one place is walked.
__global__ void reverse(const float *in, float *out, int n)
{
    __shared__ float tile[256];
    int t = threadIdx.x;
    tile[t] = in[t];
    if (t < n) {
        __syncthreads(); // pedantic: sync-divergent-barrier
        out[t] = tile[n - 1 - t];
    }
}

static void launch(float *in, float *out, int n, int threads)
{
    reverse<<<1, threads>>>(in, out, n);
}

void only_the_last_diverges(float *in, float *out)
{
    launch(in, out, 32, 32);
    launch(in, out, 64, 64);
    launch(in, out, 96, 96);
    launch(in, out, 128, 128);
    launch(in, out, 160, 160);
    launch(in, out, 192, 192);
    launch(in, out, 224, 224);
    launch(in, out, 64, 256);
}

__global__ void fill(float *out, int n) // gap: more instances and launch shapes
{
    out[threadIdx.x] = n;
}

#define TEN(n) F(n##0) F(n##1) F(n##2) F(n##3) F(n##4) F(n##5) F(n##6) F(n##7) F(n##8) F(n##9)

void too_many_shapes(float *out)
{
#define F(n) fill<<<1, 32>>>(out, n);
    TEN(1) TEN(2) TEN(3) TEN(4) TEN(5) TEN(6) TEN(7) TEN(8)
#undef F
}

__global__ void clear(float *out)
{
    out[threadIdx.x] = 0;
}

// Launches that differ only in their buffers have one shape.
void many_buffers(float **buffers)
{
#define F(n) clear<<<1, 32>>>(buffers[n]);
    TEN(1) TEN(2) TEN(3) TEN(4) TEN(5) TEN(6) TEN(7) TEN(8)
#undef F
}

// Each level of a sweep adds to the cost, and does not multiply it.
void sweep(float *out, int n)
{
#define F(i) for (int step##i = 0; step##i < n; step##i++)
    TEN(1) clear<<<1, 32>>>(out);
#undef F
}
