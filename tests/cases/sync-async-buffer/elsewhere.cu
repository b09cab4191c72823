// Buffers, streams and events that the function did not create.
#include <cstdio>
#include <omp.h>
#include <vector>

struct Level {
    int *host, *device;
    cudaStream_t stream;
    Level() { cudaStreamCreate(&stream); }
    void download() { cudaMemcpyAsync(host, device, 64, cudaMemcpyDeviceToHost, stream); }
};

int waits_for_another_element(Level *levels)
{
    levels[0].download();
    cudaStreamSynchronize(levels[1].stream);
    return levels[0].host[0]; // expect: sync-async-buffer "reads 'levels[0].host'"
}

int may_wait_for_the_same(Level *levels, int which)
{
    levels[0].download();
    cudaStreamSynchronize(levels[which].stream);
    return levels[0].host[0];
}

int event_is_older_than_the_copy(Level &level, cudaEvent_t done)
{
    level.download();
    cudaEventSynchronize(done);
    return level.host[0]; // expect: sync-async-buffer
}

int event_may_be_the_one_recorded(Level &level, cudaEvent_t recorded, cudaEvent_t done)
{
    level.download();
    cudaEventRecord(recorded, level.stream);
    cudaEventSynchronize(done);
    return level.host[0];
}

int waits_for_the_other_turn(Level &level, cudaEvent_t *done, int turn)
{
    level.download();
    cudaEventRecord(done[(turn + 1) % 2], level.stream);
    cudaEventSynchronize(done[turn % 2]);
    return level.host[0]; // expect: sync-async-buffer
}

int waits_for_the_same_turn(Level &level, cudaEvent_t *done, int turn)
{
    level.download();
    cudaEventRecord(done[(turn + 2) % 2], level.stream);
    cudaEventSynchronize(done[turn % 2]);
    return level.host[0];
}

void refills_a_vector(std::vector<float> &staging, float *device, cudaStream_t stream)
{
    cudaMemcpyAsync(device, staging.data(), 64, cudaMemcpyHostToDevice, stream);
    staging[0] = 1; // pedantic: sync-async-buffer
}

static int *download_from_each_gpu(int **devices, int gpus, bool waits)
{
    int *all;
    cudaMallocHost(&all, gpus * 64 * sizeof(int));
#pragma omp parallel num_threads(gpus)
    {
        int gpu = omp_get_thread_num();
        cudaSetDevice(gpu);
        cudaMemcpyAsync(all + gpu * 64, devices[gpu], 64 * sizeof(int), cudaMemcpyDeviceToHost);
        if (waits)
            cudaDeviceSynchronize();
    }
    return all;
}

void waits_for_one_gpu(int **devices, int gpus)
{
    int *all = download_from_each_gpu(devices, gpus, false);
    cudaDeviceSynchronize();
    fwrite(all, sizeof(int), gpus * 64, stdout); // expect: sync-async-buffer "on another GPU"
}

void each_thread_waits(int **devices, int gpus)
{
    fwrite(download_from_each_gpu(devices, gpus, true), sizeof(int), gpus * 64, stdout);
}

void waits_for_each_gpu(int **devices, int gpus)
{
    int *all = download_from_each_gpu(devices, gpus, false);
    for (int gpu = 0; gpu < gpus; gpu++) {
        cudaSetDevice(gpu);
        cudaDeviceSynchronize();
    }
    fwrite(all, sizeof(int), gpus * 64, stdout);
}

void save(const int *values);
void save_after(const int *values, cudaStream_t stream);

void hands_a_download_on(const int *device, cudaStream_t stream)
{
    int *host;
    cudaMallocHost(&host, 64);
    cudaMemcpyAsync(host, device, 64, cudaMemcpyDeviceToHost, stream);
    save(host); // gap: may use a buffer that 'cudaMemcpyAsync' is still writing
    cudaMemcpyAsync(host, device, 64, cudaMemcpyDeviceToHost, stream);
    save_after(host, stream);
    cudaMemcpyAsync(host, device, 64, cudaMemcpyDeviceToHost, stream);
    cudaStreamSynchronize(stream);
    save(host);
}
