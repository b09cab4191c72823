// Trips that have only a total in common.
__global__ void add_one(const float *v, int i, float *total) { *total += v[i]; }
__global__ void decay(const float *v, int i, float *state) { *state = *state / 2 + v[i]; }
__global__ void row_sum(const float *row, float *sum) { atomicAdd(sum, row[threadIdx.x]); }

void element_by_element(float *v, float *total, int n)
{
    for (int i = 0; i < n; i++)
        add_one<<<1, 1>>>(v, i, total); // expect: kernel-launch-per-element
    for (int i = 0; i < n; i++)
        decay<<<1, 1>>>(v, i, total);
}

void cleared_for_each_row(float *m, float *sum, float *sums, int rows)
{
    for (int y = 0; y < rows; y++) {
        cudaMemset(sum, 0, sizeof(float));
        row_sum<<<1, 128>>>(m + y * 128, sum); // expect: kernel-launch-per-element
        cudaMemcpy(sums + y, sum, sizeof(float), cudaMemcpyDeviceToHost);
    }
}
