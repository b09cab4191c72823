__global__ void ping(volatile int *flag, float *data) { data[0] = 1, *flag = 1; }

__global__ void pong(volatile int *flag, float *data)
{
    while (!*flag) {
    }
    data[0] += 1;
}

int main()
{
    float *a, *b, *c, *d, result;
    int *flag;
    cudaStream_t side, other;
    cudaStreamCreateWithFlags(&side, cudaStreamNonBlocking);
    cudaStreamCreateWithFlags(&other, cudaStreamNonBlocking);
    cudaMalloc(&a, 4096), cudaMalloc(&b, 4096), cudaMalloc(&c, 4096), cudaMalloc(&d, 4096), cudaMalloc(&flag, 4);

    cudaMemset(a, 0, 4096);
    cudaMemcpyAsync(b, a, 4096, cudaMemcpyDeviceToDevice, side);
    cudaDeviceSynchronize();

    cudaMemset(c, 0, 4096);
    cudaMemcpyAsync(d, c, 4096, cudaMemcpyDeviceToDevice, side); // expect: sync-cross-stream
    cudaDeviceSynchronize();
    cudaMemcpy(&result, d, 4, cudaMemcpyDeviceToHost);

    ping<<<1, 1, 0, side>>>(flag, d);
    pong<<<1, 1, 0, other>>>(flag, d);
    cudaDeviceSynchronize();
}
