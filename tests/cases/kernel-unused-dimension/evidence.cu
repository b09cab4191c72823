// What shows that the threads repeat work, and that there are several of them.
__global__ void forgets_block(float *v)
{
    int block = blockIdx.x;
    v[threadIdx.x]++;
}

__global__ void total(const float *v, float *sum) { atomicAdd(sum, v[threadIdx.x]); }
__global__ void first_only(float *out, const float *v) { *out = *v + 1; }
__global__ void count_blocks(int *count) { *count += 1; }
__global__ void twice(float *v) { v[threadIdx.x] *= 2; }

void repeats(float *v, float *sum, int *count)
{
    forgets_block<<<8, 64>>>(v); // expect: kernel-unused-dimension "never uses blockIdx.x"
    total<<<8, 64>>>(v, sum);    // expect: kernel-unused-dimension
    float *out;
    cudaMalloc(&out, 512 * sizeof(float));
    first_only<<<512, 1>>>(out, v); // expect: kernel-unused-dimension
    first_only<<<1, 32>>>(sum, v);
    count_blocks<<<8, 1>>>(count);
}

int configured_blocks;

void sizes_from_elsewhere(float *v, int blocks)
{
    twice<<<configured_blocks, 64>>>(v);
    twice<<<blocks, 64>>>(v); // expect: kernel-unused-dimension
}
