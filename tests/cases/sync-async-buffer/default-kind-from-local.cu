// A local variable is uploaded with cudaMemcpyDefault and goes out of scope before the copy has ended.
#include <cuda_runtime.h>

template <typename T> void put_async(T *to, const T *from, cudaStream_t stream) {
    cudaMemcpyAsync(to, from, sizeof(T), cudaMemcpyDefault, stream);
}

void close_offsets(int *device_offsets, int rows, int entries, cudaStream_t stream) {
    int end_mark = entries;
    put_async(device_offsets + rows, &end_mark, stream); // pedantic: sync-async-buffer
}
