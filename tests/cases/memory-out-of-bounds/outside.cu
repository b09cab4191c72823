// Threads that leave their arrays.
__constant__ float weights[8];

__global__ void no_guard(float *v, float *w, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    v[i] = n; // expect: memory-out-of-bounds "that the grid was rounded up from"
}

__global__ void greater_for_at_least(float *v, float *w, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i > n)
        return;
    v[i] = 0; // expect: memory-out-of-bounds
}

__global__ void size_is_not_passed(float *v)
{
    v[blockIdx.x * blockDim.x + threadIdx.x] = 0; // pedantic: memory-out-of-bounds
}

__global__ void shared_is_too_short(float *v, float *w, int n)
{
    __shared__ float row[128];
    row[threadIdx.x] = v[threadIdx.x]; // expect: memory-out-of-bounds "element 128 of 'row', which has 128"
    __syncthreads();
    w[threadIdx.x] = row[0];
}

__global__ void shared_lower_edge(float *v, float *w, int n)
{
    __shared__ float row[256];
    row[threadIdx.x] = v[threadIdx.x];
    __syncthreads();
    w[threadIdx.x] = row[(int)threadIdx.x - 1]; // expect: memory-out-of-bounds "warning: thread 0 reads element -1"
}

__global__ void constant(float *v, float *w, int n)
{
    w[threadIdx.x] = weights[threadIdx.x % 16]; // expect: memory-out-of-bounds
}

__global__ void local(float *v, float *w, int n)
{
    float sums[4];
    for (int j = 0; j <= 4; j++)
        sums[j] = v[j]; // expect: memory-out-of-bounds
    w[threadIdx.x] = sums[0];
}

__global__ void both_for_either(float *image, int width, int height)
{
    int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
    if (x >= width && y >= height)
        return;
    image[y * width + x] = 0; // expect: memory-out-of-bounds
}

__global__ void upper_edge(float *v, float *w, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        w[i] = v[i + 1] - v[i]; // expect: memory-out-of-bounds "with n = "
}

void launch(float *v, float *w, int *k, int n, int m)
{
    no_guard<<<(n + 255) / 256, 256>>>(v, w, n);
    greater_for_at_least<<<(n + 255) / 256, 256>>>(v, w, n);
    size_is_not_passed<<<(n + 255) / 256, 256>>>(v);
    shared_is_too_short<<<1, 256>>>(v, w, n);
    shared_lower_edge<<<1, 256>>>(v, w, n);
    constant<<<1, 256>>>(v, w, n);
    local<<<1, 256>>>(v, w, n);
}

void with_buffers(int n)
{
    float *image, *in, *out;
    cudaMalloc(&image, 100 * 50 * sizeof(float));
    cudaMalloc(&in, n * sizeof(float));
    cudaMalloc(&out, n * sizeof(float));
    both_for_either<<<dim3(7, 4), dim3(16, 16)>>>(image, 100, 50);
    upper_edge<<<(n + 255) / 256, 256>>>(in, out, n);
}

__global__ void clears_checked(float *v, int n)
{
    v[blockIdx.x * blockDim.x + threadIdx.x] = 0; // expect: memory-out-of-bounds
}

// A condition that no choice meets says nothing against a size that it does not name.
void after_unrelated_check(float *v, int n, int key)
{
    if (key * key % 1009 != 631)
        return;
    clears_checked<<<(n + 255) / 256, 256>>>(v, n);
}

__global__ void clears_counted(float *v, int n)
{
    v[blockIdx.x * blockDim.x + threadIdx.x] = 0; // expect: memory-out-of-bounds
}

void for_those_that_match(float *v, const int *keys)
{
    int matches = 0;
    for (const int *key = keys; *key; key++)
        if (*key > 7)
            matches++;
    clears_counted<<<(matches + 255) / 256, 256>>>(v, matches);
}

__global__ void marks_past_the_end(const float *in, float *out)
{
    __shared__ float marks[4];
    if (in[threadIdx.x] > 0)
        marks[4] = 1; // expect: memory-out-of-bounds "element 4"
    out[threadIdx.x] = 0;
}
