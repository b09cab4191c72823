// Sums that every thread makes before it turns to its own element.
__global__ void normalise(float *out, const float *in, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float total = 0;
    for (int j = 0; j < n; j++) // expect: kernel-serial-loop
        total += in[j];
    if (i < n)
        out[i] = in[i] / total;
}

__global__ void average(float *out, const int *counts, int ranks, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int total = 0;
    for (int rank = 0; rank < ranks; rank++) // pedantic: kernel-serial-loop
        total += counts[rank];
    if (i < n)
        out[i] /= total;
}
