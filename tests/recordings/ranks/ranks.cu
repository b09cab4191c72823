// Each MPI rank times its kernel three times, and waits too late.
#include <cstdio>

extern "C" {
int MPI_Init(int *count, char ***arguments);
int MPI_Finalize();
double MPI_Wtime();
}

const int N = 1 << 20;

__global__ void relax(float *values)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float value = i;
    for (int step = 0; step < 10000; step++)
        value = value * 0.5f + 1;
    values[i] = value;
}

int main(int count, char **arguments)
{
    MPI_Init(&count, &arguments);
    float *d_values;
    cudaMalloc(&d_values, N * sizeof(float));
    for (int run = 0; run < 3; run++) {
        double start = MPI_Wtime();
        relax<<<N / 256, 256>>>(d_values);
        std::printf("relax: %.3f ms\n", 1e3 * (MPI_Wtime() - start));
        cudaDeviceSynchronize();
    }
    cudaFree(d_values);
    MPI_Finalize();
}
