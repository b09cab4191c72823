// Overlaps that show in the address or in a sum, and not in the counter alone.
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)

__global__ void chunk(float *v, int length)
{
    for (int i = INDEX; i < INDEX + length; i++) // expect: kernel-overlapping-loop "start of the next thread"
        v[i]++;
}

__global__ void four_each(float *v, int n)
{
    for (int k = 0; k < 4; k++) // expect: kernel-overlapping-loop "start of the next block"
        if (INDEX + k * blockDim.x < n)
            v[INDEX + k * blockDim.x] *= 2;
}

__global__ void until_break(float *v, int n)
{
    for (int i = INDEX;; i += blockDim.x) { // expect: kernel-overlapping-loop "steps by 256"
        if (i >= n)
            break;
        v[i] *= 2;
    }
}

__global__ void total(const float *v, int n, float *sum)
{
    float mine = 0;
    for (int i = INDEX; i < n; i += blockDim.x) // expect: kernel-overlapping-loop "add up the same elements"
        mine += v[i];
    atomicAdd(sum, mine);
}

__global__ void suffix_sums(const float *v, int n, float *sums)
{
    float mine = 0;
    for (int i = INDEX; i < n; i++)
        mine += v[i];
    sums[INDEX] = mine;
}

__global__ void spread(const float *v, const float *weights, float *out)
{
    for (int k = 0; k < 5; k++)
        atomicAdd(&out[INDEX + k], sqrtf(v[INDEX]) * weights[k]);
}

__global__ void dilate(const float *v, float *out)
{
    if (v[INDEX] > 0)
        for (int k = 0; k < 5; k++)
            out[INDEX + k] = 1;
}

__global__ void own_four(float *v)
{
    for (int k = 0; k < 4; k++)
        v[INDEX * 4 + k] *= 2;
}

__global__ void shares_one_edge(float *v)
{
    for (int k = 0; k <= 8; k++)
        v[INDEX * 8 + k] = 0;
}

void launch(float *v, float *w, float *out, int n)
{
    chunk<<<16, 256>>>(v, 64);
    four_each<<<16, 256>>>(v, n);
    until_break<<<16, 256>>>(v, n);
    total<<<16, 256>>>(v, n, out);
    suffix_sums<<<16, 256>>>(v, n, out);
    spread<<<16, 256>>>(v, w, out);
    dilate<<<16, 256>>>(v, out);
    own_four<<<16, 256>>>(v);
    shares_one_edge<<<16, 256>>>(v);
}
