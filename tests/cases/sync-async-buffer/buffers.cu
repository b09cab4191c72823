#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

static float *pinned(size_t count)
{
    float *buffer;
    cudaMallocHost(&buffer, count * sizeof(float));
    return buffer;
}

void reads_the_download(float *d, cudaStream_t s, int n)
{
    float *h = pinned(n);
    cudaMemcpyAsync(h, d, n * sizeof(float), cudaMemcpyDeviceToHost, s);
    printf("%f\n", h[n - 1]); // expect: sync-async-buffer "reads"
    printf("%f\n", h[0]);
}

void writes_it_to_a_file(float *d, cudaStream_t s, FILE *file)
{
    float *h = pinned(256);
    cudaMemcpyAsync(h, d, 1024, cudaMemcpyDeviceToHost, s);
    fwrite(h, 4, 256, file); // expect: sync-async-buffer
}

void refills_the_upload(float *d, cudaStream_t s, FILE *file)
{
    float *h = pinned(256);
    for (int chunk = 0; chunk < 100; chunk++) {
        fread(h, 4, 256, file); // expect: sync-async-buffer "overwrites"
        cudaMemcpyAsync(d + 256 * chunk, h, 1024, cudaMemcpyHostToDevice, s);
    }
}

void frees_the_upload(float *d, cudaStream_t s)
{
    float *h = new float[256]();
    cudaMemcpyAsync(d, h, 1024, cudaMemcpyHostToDevice, s);
    delete[] h; // pedantic: sync-async-buffer "frees"
}

void upload_outlives_its_scope(float *d, cudaStream_t s)
{
    std::vector<float> h(256);
    cudaMemcpyAsync(d, h.data(), 1024, cudaMemcpyHostToDevice, s); // pedantic: sync-async-buffer "out of scope"
}

void waits_for_the_wrong_stream(float *d)
{
    float *h = pinned(256);
    cudaStream_t a, b;
    cudaStreamCreate(&a);
    cudaStreamCreate(&b);
    cudaMemcpyAsync(h, d, 1024, cudaMemcpyDeviceToHost, a);
    cudaStreamSynchronize(b);
    printf("%f\n", h[0]); // expect: sync-async-buffer
}

void double_buffer_without_waits(float *d, cudaStream_t s)
{
    float *stage[2] = {pinned(256), pinned(256)};
    for (int chunk = 0; chunk < 100; chunk++) {
        memset(stage[chunk % 2], chunk, 1024); // expect: sync-async-buffer
        cudaMemcpyAsync(d + 256 * chunk, stage[chunk % 2], 1024, cudaMemcpyHostToDevice, s);
    }
}

void waits_first(float *d, cudaStream_t s)
{
    float *h = pinned(256);
    cudaMemcpyAsync(h, d, 1024, cudaMemcpyDeviceToHost, s);
    cudaStreamSynchronize(s);
    printf("%f\n", h[0]);
}

void reads_the_upload(float *d, cudaStream_t s)
{
    float *h = pinned(256);
    cudaMemcpyAsync(d, h, 1024, cudaMemcpyHostToDevice, s);
    printf("%f\n", h[0]);
}

void other_half(float *d, cudaStream_t s, int half)
{
    float *h = pinned(2 * half);
    cudaMemcpyAsync(h, d, half * sizeof(float), cudaMemcpyDeviceToHost, s);
    for (int i = half; i < 2 * half; i++)
        h[i] = 0;
}

void fills_the_next_chunk(float *d, cudaStream_t s, int chunks, int size)
{
    float *h = pinned(chunks * size);
    for (int chunk = 0; chunk < chunks; chunk++) {
        for (int i = 0; i < size; i++)
            h[chunk * size + i] = i;
        cudaMemcpyAsync(d + chunk * size, h + chunk * size, size * sizeof(float), cudaMemcpyHostToDevice, s);
    }
}

struct Result {
    float value;
    int reads;
};

void other_field(float *d, cudaStream_t s, Result *result)
{
    cudaMemcpyAsync(&result->value, d, sizeof(float), cudaMemcpyDeviceToHost, s);
    result->reads++;
}

void only_the_pointer(float *d, cudaStream_t s)
{
    float *h = pinned(256);
    cudaMemcpyAsync(h, d, 1024, cudaMemcpyDeviceToHost, s);
    printf("%p\n", h);
    std::vector<float *> pending;
    pending.push_back(h);
}

void blocking_upload(float *d)
{
    std::vector<float> h(256);
    cudaMemcpy(d, h.data(), 1024, cudaMemcpyHostToDevice);
    h[0] = 1;
}

void pinned_free_waits(float *d, cudaStream_t s)
{
    float *h = pinned(256);
    cudaMemcpyAsync(d, h, 1024, cudaMemcpyHostToDevice, s);
    cudaFreeHost(h);
}

void swaps_two_buffers(float *d, cudaStream_t s, FILE *file)
{
    float *reading = pinned(256), *sending = pinned(256);
    while (fread(reading, 4, 256, file)) {
        cudaStreamSynchronize(s);
        std::swap(reading, sending);
        cudaMemcpyAsync(d, sending, 1024, cudaMemcpyHostToDevice, s);
    }
}

void refills_it_three_times(float *x, float *y, float *z, float *w, cudaStream_t s)
{
    float *h = pinned(256);
    cudaMemcpyAsync(x, h, 1024, cudaMemcpyHostToDevice, s);
    memset(h, 1, 1024); // expect: sync-async-buffer
    cudaMemcpyAsync(y, h, 1024, cudaMemcpyHostToDevice, s);
    memset(h, 2, 1024);
    cudaMemcpyAsync(z, h, 1024, cudaMemcpyHostToDevice, s);
    memset(h, 3, 1024);
    cudaMemcpyAsync(w, h, 1024, cudaMemcpyHostToDevice, s);
}
