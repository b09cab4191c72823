// Ways through a tile of shared memory.

__global__ void down_a_column(float *v, float *w, int n)
{
    __shared__ float tile[32][32];
    int x = threadIdx.x, y = threadIdx.y;
    tile[y][x] = v[y * n + x];
    __syncthreads();
    w[y * n + x] = tile[x][y]; // expect: kernel-bank-conflict "32-way"
}

__global__ void small_tile(float *v, float *w, int n)
{
    __shared__ float tile[16][16];
    int x = threadIdx.x, y = threadIdx.y;
    tile[y][x] = v[y * n + x];
    __syncthreads();
    w[y * n + x] = tile[x][y]; // expect: kernel-bank-conflict "8-way"
}

__global__ void padded(float *v, float *w, int n)
{
    __shared__ float tile[32][33];
    int x = threadIdx.x, y = threadIdx.y;
    tile[y][x] = v[y * n + x];
    __syncthreads();
    w[y * n + x] = tile[x][y];
}

__global__ void along_a_row(float *v, float *w, int n)
{
    __shared__ float tile[32][32];
    int x = threadIdx.x, y = threadIdx.y;
    tile[y][x] = v[y * n + x];
    __syncthreads();
    w[y * n + x] = tile[31 - y][x];
}

__global__ void broadcast(float *v, float *w, int n)
{
    __shared__ float tile[32][32];
    int x = threadIdx.x, y = threadIdx.y;
    tile[y][x] = v[y * n + x];
    __syncthreads();
    w[y * n + x] = tile[y][0];
}

__global__ void swizzled(float *v, float *w, int n)
{
    __shared__ float tile[32][32];
    int x = threadIdx.x, y = threadIdx.y;
    tile[y][x] = v[y * n + x];
    __syncthreads();
    w[y * n + x] = tile[x][x ^ y];
}

__global__ void few_ways(float *v, float *w, int n)
{
    __shared__ float tile[8][8];
    int x = threadIdx.x, y = threadIdx.y;
    tile[y][x] = v[y * n + x];
    __syncthreads();
    w[y * n + x] = tile[x][y];
}

__global__ void once_among_many(float *v, float *w, int n)
{
    __shared__ float tile[32][32];
    int x = threadIdx.x, y = threadIdx.y;
    tile[x][y] = v[y * n + x];
    __syncthreads();
    float sum = 0;
    for (int k = 0; k < 32; k++)
        sum += tile[k][x] * tile[y][k];
    w[y * n + x] = sum;
}

void launch(float *v, float *w, int *k, int n, int m)
{
    down_a_column<<<1, dim3(32, 32)>>>(v, w, n);
    small_tile<<<1, dim3(16, 16)>>>(v, w, n);
    padded<<<1, dim3(32, 32)>>>(v, w, n);
    along_a_row<<<1, dim3(32, 32)>>>(v, w, n);
    broadcast<<<1, dim3(32, 32)>>>(v, w, n);
    swizzled<<<1, dim3(32, 32)>>>(v, w, n);
    few_ways<<<1, dim3(8, 8)>>>(v, w, n);
    once_among_many<<<1, dim3(32, 32)>>>(v, w, n);
}
