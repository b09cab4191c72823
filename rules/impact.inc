// Written by scripts/generate-docs. Do not edit.
{
    "timer-absorbs-work",
    "In the rule's example on the NVIDIA H100 80GB HBM3, the timer's reading was 362 times too long: 13.9 ms against 0.0384 ms once corrected.",
    "     count_divisors<<<N / 256, 256>>>(d_counts, N);\n"
    "+    cudaDeviceSynchronize();\n"
    "     auto start = Clock::now();\n"
    "     cudaMemcpy(counts, d_counts, N * sizeof(int), cudaMemcpyDeviceToHost);\n"
    "     auto stop = Clock::now();\n",
},
{
    "timer-cpu-clock",
    "In the rule's example on the NVIDIA H100 80GB HBM3, the timer's reading was 321 times too short: 0.431 ms against 138 ms once corrected.",
    "-    clock_t start = clock();\n"
    "+    auto start = Clock::now();\n"
    "     for (int run = 0; run < 10; run++)\n"
    "         count_divisors<<<N / 256, 256>>>(d_counts, N);\n"
    "     cudaDeviceSynchronize();\n"
    "-    double milliseconds = 1000.0 * (clock() - start) / CLOCKS_PER_SEC;\n"
    "+    double milliseconds = Milliseconds(Clock::now() - start).count();\n"
    "     verify_reading(milliseconds);\n",
},
{
    "timer-event-stream",
    "In the rule's example on the NVIDIA H100 80GB HBM3, the timer's reading was 1,355 times too short: 0.0102 ms against 13.8 ms once corrected.",
    "-    cudaEventRecord(start);\n"
    "+    cudaEventRecord(start, stream);\n"
    "     count_divisors<<<N / 256, 256, 0, stream>>>(d_counts, N);\n"
    "-    cudaEventRecord(stop);\n"
    "+    cudaEventRecord(stop, stream);\n"
    "     cudaEventSynchronize(stop);\n"
    "     float milliseconds;\n"
    "     cudaEventElapsedTime(&milliseconds, start, stop);\n",
},
{
    "timer-includes-init",
    "In the rule's example on the NVIDIA H100 80GB HBM3, the timer's reading was 10.5 times too long: 149 ms against 14.2 ms once corrected.",
    "+    cudaFree(0); // creates the context\n"
    "     auto start = Clock::now();\n"
    "     cudaMalloc(&d_counts, N * sizeof(int));\n"
    "     count_divisors<<<N / 256, 256>>>(d_counts, N);\n",
},
{
    "timer-misses-work",
    "In the rule's example on the NVIDIA H100 80GB HBM3, the timer's reading was 1,663 times too short: 0.00832 ms against 13.8 ms once corrected.",
    "     auto start = Clock::now();\n"
    "     count_divisors<<<N / 256, 256>>>(d_counts, N);\n"
    "+    cudaDeviceSynchronize();\n"
    "     auto stop = Clock::now();\n"
    "     verify_reading(Milliseconds(stop - start).count());\n",
},
{
    "sync-async-buffer",
    "In the rule's example on the NVIDIA H100 80GB HBM3, the faulty program got 12,251 of 131,072 values wrong with no CUDA error, and the corrected one none.",
    "     count_divisors<<<N / 256, 256, 0, stream>>>(d_counts, N);\n"
    "     cudaMemcpyAsync(counts, d_counts, N * sizeof(int), cudaMemcpyDeviceToHost, stream);\n"
    "+    cudaStreamSynchronize(stream);\n"
    "     for (int i = 0; i < N; i++)\n"
    "         is_prime[i] = counts[i] == 2;\n",
},
{
    "sync-async-copy",
    "In the rule's example on the NVIDIA H100 80GB HBM3, the faulty program got 1,048,551 of 1,048,576 values wrong with no CUDA error, and the corrected one none.",
    "     int i = blockIdx.x * blockDim.x + threadIdx.x;\n"
    "     __pipeline_memcpy_async(&tile[threadIdx.x], &in[i], sizeof(float));\n"
    "     __pipeline_commit();\n"
    "+    __pipeline_wait_prior(0);\n"
    "     __syncthreads();\n"
    "     out[i] = tile[255 - threadIdx.x];\n"
    " }\n",
},
{
    "sync-cross-stream",
    "In the rule's example on the NVIDIA H100 80GB HBM3, the faulty program got 130,752 of 131,072 values wrong with no CUDA error, and the corrected one none.",
    "     count_divisors<<<N / 256, 256, 0, compute>>>(d_counts, N);\n"
    "+    cudaEvent_t computed;\n"
    "+    cudaEventCreate(&computed);\n"
    "+    cudaEventRecord(computed, compute);\n"
    "+    cudaStreamWaitEvent(download, computed, 0);\n"
    "     cudaMemcpyAsync(counts, d_counts, N * sizeof(int), cudaMemcpyDeviceToHost, download);\n"
    "     cudaDeviceSynchronize();\n",
},
{
    "sync-divergent-barrier",
    "In the rule's example on the NVIDIA H100 80GB HBM3, the faulty program got 917,312 of 1,048,576 values wrong with no CUDA error, and the corrected one none.",
    "     __shared__ float row[32];\n"
    "     if (threadIdx.x < 32) {\n"
    "         row[threadIdx.x] = in[blockIdx.x * 32 + threadIdx.x];\n"
    "-        __syncthreads();\n"
    "     }\n"
    "+    __syncthreads();\n"
    "     out[blockIdx.x * 256 + threadIdx.x] = row[threadIdx.x / 8];\n"
    " }\n",
},
{
    "sync-event-elapsed",
    "In the rule's example on the NVIDIA H100 80GB HBM3, the faulty call returned cudaErrorNotReady, and the corrected one succeeded.",
    "     cudaEventRecord(start);\n"
    "     count_divisors<<<N / 256, 256>>>(d_counts, N);\n"
    "     cudaEventRecord(stop);\n"
    "+    cudaEventSynchronize(stop);\n"
    "     cudaError_t status = cudaEventElapsedTime(&milliseconds, start, stop);\n"
    "     printf(\"the kernel took %.3f ms\\n\", milliseconds);\n"
    "     verify_status(status);\n",
},
{
    "sync-exit-pending",
    "In the rule's example on the NVIDIA H100 80GB HBM3, the faulty program lost 32 of its 32 lines, and the corrected one none.",
    "     greet<<<4, 8>>>();\n"
    "+    cudaDeviceSynchronize();\n"
    "     return 0;\n"
    " }\n",
},
{
    "sync-global-race",
    "In the rule's example on the NVIDIA H100 80GB HBM3, the faulty program got 6 of 1,048,576 values wrong with no CUDA error, and the corrected one none.",
    "-    float *d_result = d_in;\n"
    "+    float *d_result = d_out;\n"
    "     differences<<<n / 256, 256>>>(d_result, d_in);\n",
},
{
    "sync-ignored-stream",
    "In the rule's example on the NVIDIA H100 80GB HBM3, the faulty program got 130,816 of 131,072 values wrong with no CUDA error, and the corrected one none.",
    " void count_and_download(int *counts, int *d_counts, cudaStream_t stream)\n"
    " {\n"
    "-    count_divisors<<<N / 256, 256>>>(d_counts, N);\n"
    "+    count_divisors<<<N / 256, 256, 0, stream>>>(d_counts, N);\n"
    "     cudaMemcpyAsync(counts, d_counts, N * sizeof(int), cudaMemcpyDeviceToHost, stream);\n"
    " }\n",
},
{
    "sync-managed-access",
    "In the rule's example on the NVIDIA H100 80GB HBM3, the faulty program got 12,251 of 131,072 values wrong with no CUDA error, and the corrected one none.",
    "     count_divisors<<<N / 256, 256>>>(counts, N);\n"
    "+    cudaDeviceSynchronize();\n"
    "     for (int i = 0; i < N; i++)\n"
    "         is_prime[i] = counts[i] == 2;\n",
},
{
    "sync-shared-barrier",
    "In the rule's example on the NVIDIA H100 80GB HBM3, the faulty program got 492,737 of 1,048,576 values wrong with no CUDA error, and the corrected one none.",
    "     __shared__ float tile[TILE][TILE + 1];\n"
    "     int x = blockIdx.x * TILE, y = blockIdx.y * TILE;\n"
    "     tile[threadIdx.y][threadIdx.x] = in[(y + threadIdx.y) * n + x + threadIdx.x];\n"
    "+    __syncthreads();\n"
    "     out[(x + threadIdx.y) * n + y + threadIdx.x] = tile[threadIdx.x][threadIdx.y];\n"
    " }\n",
},
{
    "sync-warp-mask",
    "In the rule's example on the NVIDIA H100 80GB HBM3, the faulty program got 524,288 of 1,048,576 values wrong with no CUDA error, and the corrected one none.",
    " {\n"
    "     int i = blockIdx.x * blockDim.x + threadIdx.x;\n"
    "     float value = in[i];\n"
    "+    float upper = __shfl_down_sync(0xffffffff, value, 16);\n"
    "     if (threadIdx.x % 32 < 16)\n"
    "-        value += __shfl_down_sync(0x0000ffff, value, 16);\n"
    "+        value += upper;\n"
    "     out[i] = value;\n"
    " }\n",
},
{
    "memory-free",
    "In the rule's example on the NVIDIA H100 80GB HBM3, the faulty program ended with cudaErrorInvalidValue, and the corrected one ran well.",
    "-void clear(Buffer buffer, int n)\n"
    "+void clear(const Buffer &buffer, int n)\n"
    " {\n"
    "     cudaMemset(buffer.values, 0, n * sizeof(float));\n"
    " }\n",
},
{
    "memory-leak",
    "In the rule's example on the NVIDIA H100 80GB HBM3, the faulty function leaked 40 MiB of device memory in 10 calls, and the corrected one none.",
    "     cudaMalloc(&scratch, n * sizeof(float));\n"
    "     ramp<<<(n + 255) / 256, 256>>>(scratch, n);\n"
    "     cudaMemcpy(values, scratch, n * sizeof(float), cudaMemcpyDeviceToHost);\n"
    "+    cudaFree(scratch);\n"
    " }\n",
},
{
    "memory-out-of-bounds",
    "In the rule's example on the NVIDIA H100 80GB HBM3, compute-sanitizer reported the faulty program (memcheck: Invalid __global__ read of size 4 bytes), and not the corrected one.",
    " __global__ void twice(float *out, const float *in, int n)\n"
    " {\n"
    "     int i = blockIdx.x * blockDim.x + threadIdx.x;\n"
    "-    if (i <= n)\n"
    "+    if (i < n)\n"
    "         out[i] = 2 * in[i];\n"
    " }\n",
},
{
    "memory-overflow",
    "In the rule's example on the NVIDIA H100 80GB HBM3, the faulty call returned cudaErrorMemoryAllocation, and the corrected one succeeded.",
    " cudaError_t allocate(unsigned char **volume, int nx, int ny, int nz)\n"
    " {\n"
    "-    return cudaMalloc(volume, nx * ny * nz * sizeof(unsigned char));\n"
    "+    return cudaMalloc(volume, (size_t)nx * ny * nz * sizeof(unsigned char));\n"
    " }\n",
},
{
    "memory-size",
    "In the rule's example on the NVIDIA H100 80GB HBM3, the faulty program got 75,000 of 100,000 values wrong with no CUDA error, and the corrected one none.",
    "     cudaMalloc(&d_values, n * sizeof(float));\n"
    "     ramp<<<(n + 255) / 256, 256>>>(d_values, n);\n"
    "-    cudaMemcpy(values.data(), d_values, n, cudaMemcpyDeviceToHost);\n"
    "+    cudaMemcpy(values.data(), d_values, n * sizeof(*d_values), cudaMemcpyDeviceToHost);\n",
},
{
    "memory-space",
    "In the rule's example on the NVIDIA H100 80GB HBM3, the faulty program ended with a segmentation fault, and the corrected one ran well.",
    "     verify_crash();\n"
    "-    cudaMalloc(&values, n * sizeof(float));\n"
    "+    cudaMallocManaged(&values, n * sizeof(float));\n"
    "     ramp<<<(n + 255) / 256, 256>>>(values, n);\n"
    "     cudaDeviceSynchronize();\n"
    "     const float last = values[n - 1];\n",
},
{
    "memory-uninitialized",
    "In the rule's example on the NVIDIA H100 80GB HBM3, the faulty program got 9,999 of 10,000 values wrong with no CUDA error, and the corrected one none.",
    "     cudaMalloc(&d_sums, n * sizeof(float));\n"
    "+    cudaMemset(d_sums, 0, n * sizeof(float));\n"
    "     add_one<<<(n + 255) / 256, 256>>>(d_sums, n);\n"
    "     cudaMemcpy(sums.data(), d_sums, n * sizeof(float), cudaMemcpyDeviceToHost);\n",
},
{
    "launch-limits",
    "In the rule's example on the NVIDIA H100 80GB HBM3, the faulty program got 65,535 of 65,536 values wrong with cudaErrorInvalidValue, and the corrected one none.",
    " int main()\n"
    " {\n"
    "-    const int n = 65536, threads = 2048;\n"
    "+    const int n = 65536, threads = 1024;\n"
    "     std::vector<float> values(n);\n"
    "     float *d_values;\n",
},
{
    "launch-shared-size",
    "In the rule's example on the NVIDIA H100 80GB HBM3, the faulty program ended with cudaErrorIllegalAddress, and the corrected one ran well.",
    "-    reverse<<<n / block, block, block>>>(d_out, d_in);\n"
    "+    reverse<<<n / block, block, block * sizeof(float)>>>(d_out, d_in);\n",
},
{
    "launch-unchecked",
    "In the rule's example on the NVIDIA H100 80GB HBM3, the faulty program lost 1 of its 1 lines, and the corrected one none.",
    "     greet<<<1, threads>>>();\n"
    "+    if (cudaGetLastError() != cudaSuccess)\n"
    "+        greet<<<1, 256>>>();\n"
    "     cudaDeviceSynchronize();\n"
    " }\n",
},
{
    "pitch-3d-array-copy",
    "Not reproduced. In the rule's example on the NVIDIA H100 80GB HBM3, the code was 1.97 times faster than its rewrite: 0.132 ms against 0.260 ms.",
    "-    cudaExtent extent = make_cudaExtent(width, height, depth);\n"
    "-    cudaMalloc3DArray(&array, &format, extent);\n"
    "-    cudaMemcpy3DParms copy = {};\n"
    "-    copy.srcPtr = make_cudaPitchedPtr(d_volume, row_bytes, width, height);\n"
    "-    copy.dstArray = array;\n"
    "-    copy.extent = extent;\n"
    "-    copy.kind = cudaMemcpyDeviceToDevice;\n"
    "-    verify_duration([&] { cudaMemcpy3D(&copy); });\n"
    "+    const int rows = height * depth;\n"
    "+    cudaMallocArray(&array, &format, width, rows);\n"
    "+    verify_duration([&] {\n"
    "+        cudaMemcpy2DToArray(array, 0, 0, d_volume, row_bytes, row_bytes, rows, cudaMemcpyDeviceToDevice);\n"
    "+    });\n"
    "     ...\n"
    "-    cudaMemcpy3DParms download = {};\n"
    "-    download.srcArray = array;\n"
    "-    download.dstPtr = make_cudaPitchedPtr(volume.data(), row_bytes, width, height);\n"
    "-    download.extent = extent;\n"
    "-    download.kind = cudaMemcpyDeviceToHost;\n"
    "-    cudaMemcpy3D(&download);\n"
    "+    cudaMemcpy2DFromArray(volume.data(), row_bytes, array, 0, 0, row_bytes, rows, cudaMemcpyDeviceToHost);\n"
    "     verify_results(volume.data(), n, [](int i) { return i % 65521; });\n"
    "     cudaFreeArray(array);\n"
    "     cudaFree(d_volume);\n",
},
{
    "pitch-element-stride",
    "In the rule's example on the NVIDIA H100 80GB HBM3, the faulty program got 374,000 of 1,000,000 values wrong with no CUDA error, and the corrected one none.",
    "     int x = blockIdx.x * blockDim.x + threadIdx.x;\n"
    "     int y = blockIdx.y * blockDim.y + threadIdx.y;\n"
    "     if (x < width && y < rows) {\n"
    "-        float *row = image + y * pitch;\n"
    "+        float *row = (float *)((char *)image + y * pitch);\n"
    "         row[x] *= 2;\n"
    "     }\n"
    " }\n",
},
{
    "pitch-ignored",
    "In the rule's example on the NVIDIA H100 80GB HBM3, the faulty program got 999,000 of 1,000,000 values wrong with no CUDA error, and the corrected one none.",
    "     cudaMallocPitch(&d_image, &pitch, row_bytes, height);\n"
    "-    cudaMemcpy2D(d_image, row_bytes, image.data(), row_bytes, row_bytes, height, cudaMemcpyHostToDevice);\n"
    "+    cudaMemcpy2D(d_image, pitch, image.data(), row_bytes, row_bytes, height, cudaMemcpyHostToDevice);\n",
},
{
    "pitch-narrow-copy",
    "In the rule's example on the NVIDIA H100 80GB HBM3, the code was 9.96 times slower than its rewrite: 1.10 ms against 0.111 ms.",
    "-    size_t pitch;\n"
    "-    cudaMallocPitch(&d_points, &pitch, point_bytes, n);\n"
    "+    cudaMalloc(&d_points, n * point_bytes);\n"
    "     verify_duration([&] {\n"
    "-        cudaMemcpy2D(d_points, pitch, points, point_bytes, point_bytes, n, cudaMemcpyHostToDevice);\n"
    "-        cudaMemcpy2D(copy, point_bytes, d_points, pitch, point_bytes, n, cudaMemcpyDeviceToHost);\n"
    "+        cudaMemcpy(d_points, points, n * point_bytes, cudaMemcpyHostToDevice);\n"
    "+        cudaMemcpy(copy, d_points, n * point_bytes, cudaMemcpyDeviceToHost);\n"
    "     });\n",
},
{
    "pitch-overrun",
    "In the rule's example on the NVIDIA H100 80GB HBM3, the faulty call returned cudaErrorInvalidPitchValue, and the corrected one succeeded.",
    "     cudaError_t status =\n"
    "-        cudaMemcpy2D(crop.data(), crop_bytes, d_image, pitch, row_bytes, height, cudaMemcpyDeviceToHost);\n"
    "+        cudaMemcpy2D(crop.data(), crop_bytes, d_image, pitch, crop_bytes, height, cudaMemcpyDeviceToHost);\n",
},
{
    "pitch-pointer-array",
    "In the rule's example on the NVIDIA H100 80GB HBM3, the faulty program got 10,000 of 10,000 values wrong with no CUDA error, and the corrected one none.",
    "     cudaMallocPitch(&d_matrix, &pitch, row_bytes, height);\n"
    "-    cudaMemcpy2D(d_matrix, pitch, matrix, row_bytes, row_bytes, height, cudaMemcpyHostToDevice);\n"
    "+    cudaMemcpy2D(d_matrix, pitch, matrix[0], row_bytes, row_bytes, height, cudaMemcpyHostToDevice);\n",
},
{
    "pitch-row-loop",
    "In the rule's example on the NVIDIA H100 80GB HBM3, the code was 17.6 times slower than its rewrite: 14.6 ms against 0.827 ms.",
    " void upload(float *d_image, size_t pitch, const float *image, int width, int height)\n"
    " {\n"
    "     size_t row_bytes = width * sizeof(float);\n"
    "-    for (int y = 0; y < height; y++)\n"
    "-        cudaMemcpy((char *)d_image + y * pitch, image + y * width, row_bytes, cudaMemcpyHostToDevice);\n"
    "+    cudaMemcpy2D(d_image, pitch, image, row_bytes, row_bytes, height, cudaMemcpyHostToDevice);\n"
    " }\n",
},
{
    "pitch-units",
    "In the rule's example on the NVIDIA H100 80GB HBM3, the faulty program got 750,000 of 1,000,000 values wrong with no CUDA error, and the corrected one none.",
    "     cudaMallocPitch(&d_image, &pitch, row_bytes, height);\n"
    "-    cudaMemcpy2D(d_image, pitch, image.data(), row_bytes, width, height, cudaMemcpyHostToDevice);\n"
    "+    cudaMemcpy2D(d_image, pitch, image.data(), row_bytes, row_bytes, height, cudaMemcpyHostToDevice);\n",
},
{
    "pitch-wrong-buffer",
    "In the rule's example on the NVIDIA H100 80GB HBM3, the faulty program got 999,000 of 1,000,000 values wrong with no CUDA error, and the corrected one none.",
    "     cudaMallocPitch(&d_frame, &pitch, row_bytes, height);\n"
    "-    cudaMemcpy2D(d_frame, row_bytes, clip.data(), pitch, row_bytes, height, cudaMemcpyHostToDevice);\n"
    "+    cudaMemcpy2D(d_frame, pitch, clip.data(), row_bytes, row_bytes, height, cudaMemcpyHostToDevice);\n",
},
{
    "kernel-bank-conflict",
    "In the rule's example on the NVIDIA H100 80GB HBM3, the code was 1.72 times slower than its rewrite: 0.0983 ms against 0.0572 ms.",
    " __global__ void transpose(float *out, const float *in, int side)\n"
    " {\n"
    "-    __shared__ float tile[32][32];\n"
    "+    __shared__ float tile[32][33];\n"
    "     int x = blockIdx.x * 32, y = blockIdx.y * 32;\n"
    "     for (int row = threadIdx.y; row < 32; row += 8)\n"
    "         tile[row][threadIdx.x] = in[(y + row) * side + x + threadIdx.x];\n",
},
{
    "kernel-double-math",
    "In the rule's example on the NVIDIA H100 80GB HBM3, the code was 5.08 times slower than its rewrite: 0.115 ms against 0.0226 ms.",
    "         return;\n"
    "     float x = in[i];\n"
    "     for (int step = 0; step < 200; step++)\n"
    "-        x = (0.3 * x + 0.1) * 0.7 + 0.72;\n"
    "+        x = (0.3f * x + 0.1f) * 0.7f + 0.72f;\n"
    "     out[i] = x;\n"
    " }\n",
},
{
    "kernel-grid-mismatch",
    "In the rule's example on the NVIDIA H100 80GB HBM3, the faulty program got 898,560 of 2,073,600 values wrong with no CUDA error, and the corrected one none.",
    "     cudaMemset(d_out, 0, n * sizeof(float));\n"
    "-    dim3 grid((height + 15) / 16, (width + 15) / 16);\n"
    "+    dim3 grid((width + 15) / 16, (height + 15) / 16);\n"
    "     scale<<<grid, dim3(16, 16)>>>(d_out, d_in, width, height);\n",
},
{
    "kernel-grid-truncated",
    "In the rule's example on the NVIDIA H100 80GB HBM3, the faulty program got 64 of 1,000,000 values wrong with no CUDA error, and the corrected one none.",
    "     cudaMemset(d_out, 0, n * sizeof(float));\n"
    "-    scale<<<n / 256, 256>>>(d_out, d_in, n);\n"
    "+    scale<<<(n + 255) / 256, 256>>>(d_out, d_in, n);\n",
},
{
    "kernel-launch-per-element",
    "In the rule's example on the NVIDIA H100 80GB HBM3, the code was 1,245 times slower than its rewrite: 15.3 ms against 0.0123 ms.",
    "     verify_duration([&] {\n"
    "-        for (int y = 0; y < HEIGHT; y++)\n"
    "-            scale<<<1, WIDTH>>>(d_out + y * WIDTH, d_in + y * WIDTH, WIDTH);\n"
    "+        scale<<<HEIGHT, WIDTH>>>(d_out, d_in, n);\n"
    "     });\n",
},
{
    "kernel-one-thread-blocks",
    "In the rule's example on the NVIDIA H100 80GB HBM3, the code was 127 times slower than its rewrite: 2.42 ms against 0.0190 ms.",
    "-    verify_duration([&] { scale<<<n, 1>>>(d_out, d_in, n); });\n"
    "+    verify_duration([&] { scale<<<(n + 255) / 256, 256>>>(d_out, d_in, n); });\n",
},
{
    "kernel-overlapping-loop",
    "In the rule's example on the NVIDIA H100 80GB HBM3, the code was 274 times slower than its rewrite: 4.30 ms against 0.0157 ms.",
    " __global__ void scale(float *out, const float *in, int n)\n"
    " {\n"
    "     int first = blockIdx.x * blockDim.x + threadIdx.x;\n"
    "-    for (int i = first; i < n; i += blockDim.x)\n"
    "+    for (int i = first; i < n; i += gridDim.x * blockDim.x)\n"
    "         out[i] = 2 * in[i];\n"
    " }\n",
},
{
    "kernel-serial-loop",
    "In the rule's example on the NVIDIA H100 80GB HBM3, the code was 2,606 times slower than its rewrite: 27.9 ms against 0.0107 ms.",
    " __global__ void scale(float *out, const float *in, int n)\n"
    " {\n"
    "-    for (int i = 0; i < n; i++)\n"
    "+    int i = blockIdx.x * blockDim.x + threadIdx.x;\n"
    "+    if (i < n)\n"
    "         out[i] = 2 * in[i];\n"
    " }\n",
},
{
    "kernel-single-thread",
    "In the rule's example on the NVIDIA H100 80GB HBM3, the code was 1,154 times slower than its rewrite: 12.1 ms against 0.0105 ms.",
    "     verify_duration([&] {\n"
    "-        scale<<<1, 1>>>(d_out, d_in, n);\n"
    "+        scale<<<(n + 255) / 256, 256>>>(d_out, d_in, n);\n"
    "     });\n",
},
{
    "kernel-uncoalesced",
    "In the rule's example on the NVIDIA H100 80GB HBM3, the code was 4.47 times slower than its rewrite: 0.306 ms against 0.0684 ms.",
    " __global__ void scale(float *out, const float *in, int side)\n"
    " {\n"
    "-    int row = blockIdx.x * blockDim.x + threadIdx.x;\n"
    "-    int column = blockIdx.y * blockDim.y + threadIdx.y;\n"
    "+    int column = blockIdx.x * blockDim.x + threadIdx.x;\n"
    "+    int row = blockIdx.y * blockDim.y + threadIdx.y;\n"
    "     out[row * side + column] = 2 * in[row * side + column];\n"
    " }\n",
},
{
    "kernel-unused-dimension",
    "In the rule's example on the NVIDIA H100 80GB HBM3, the code was 8.47 times slower than its rewrite: 0.168 ms against 0.0198 ms.",
    "-    dim3 block(16, 16);\n"
    "+    dim3 block(256);\n"
    "     dim3 grid((n + block.x - 1) / block.x);\n"
    "     verify_duration([&] { scale<<<grid, block>>>(d_out, d_in, n); });\n",
},
