// Filters an image, and times each stage wrongly in a way of its own. It prints what each timer read.
#include "filters.cuh"
#include "stopwatch.hpp"

#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <dlfcn.h>
#include <sys/time.h>
#include <thread>
#include <vector>

extern "C" double omp_get_wtime();

const int RADIUS = 100;

static float *d_in, *d_out;

static double milliseconds_now()
{
    timeval now;
    gettimeofday(&now, nullptr);
    return now.tv_sec * 1e3 + now.tv_usec / 1e3;
}

static void time_the_start()
{
    Stopwatch watch;
    watch.start();
    cudaSetDeviceFlags(cudaDeviceScheduleBlockingSync);
    cudaMalloc(&d_in, PIXELS * sizeof(float));
    cudaMalloc(&d_out, PIXELS * sizeof(float));
    cudaMemset(d_in, 0, PIXELS * sizeof(float));
    blur_image(d_out, d_in, RADIUS);
    cudaDeviceSynchronize();
    watch.stop();
    std::printf("first blur: %.3f ms\n", watch.milliseconds());
}

static void time_the_blur()
{
    Stopwatch watch;
    for (int run = 0; run < 20; run++) {
        watch.start();
        blur_image(d_out, d_in, RADIUS);
        watch.stop();
        std::printf("blur: %.3f ms\n", watch.milliseconds());
        cudaDeviceSynchronize();
    }
}

static void time_the_download(float *image)
{
    blur_image(d_out, d_in, RADIUS);
    double start = omp_get_wtime();
    cudaMemcpy(image, d_out, PIXELS * sizeof(float), cudaMemcpyDeviceToHost);
    std::printf("download: %.3f ms\n", 1e3 * (omp_get_wtime() - start));
}

static void time_a_scope()
{
    {
        ScopedTimer timer("scoped blur");
        blur_image(d_out, d_in, RADIUS / 2);
    }
    cudaDeviceSynchronize();
}

static void time_a_long_phase()
{
    double start = milliseconds_now();
    for (int run = 0; run < 5; run++)
        blur_image(d_out, d_in, RADIUS);
    cudaDeviceSynchronize();
    blur_image(d_in, d_out, 4);
    std::printf("long phase: %.3f ms\n", milliseconds_now() - start);
    cudaDeviceSynchronize();
}

static void time_while_asleep()
{
    clock_t start = clock();
    for (int run = 0; run < 5; run++)
        blur_image(d_out, d_in, RADIUS);
    cudaDeviceSynchronize();
    std::printf("asleep: %.3f ms\n", 1e3 * (clock() - start) / CLOCKS_PER_SEC);
}

static void time_with_events()
{
    cudaStream_t stream;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    cudaEvent_t start, stop;
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    cudaEventRecord(start);
    blur_image(d_out, d_in, RADIUS, stream);
    cudaEventRecord(stop);
    cudaEventSynchronize(stop);
    float milliseconds;
    cudaEventElapsedTime(&milliseconds, start, stop);
    std::printf("events: %.3f ms\n", milliseconds);
    cudaStreamSynchronize(stream);
}

// No reader of this source can tell whether a hook waits for the GPU. The first does not, and the second does.
static void time_with_hooks(float *image)
{
    auto idle_hook = (int (*)())dlsym(RTLD_DEFAULT, "getpid");
    auto waiting_hook = (int (*)())dlsym(dlopen("libcuda.so.1", RTLD_NOW), "cuCtxSynchronize");

    double start = milliseconds_now();
    blur_image(d_out, d_in, RADIUS);
    idle_hook();
    std::printf("idle hook: %.3f ms\n", milliseconds_now() - start);
    cudaDeviceSynchronize();

    start = milliseconds_now();
    blur_image(d_out, d_in, RADIUS);
    waiting_hook();
    std::printf("waiting hook: %.3f ms\n", milliseconds_now() - start);
    cudaDeviceSynchronize();

    blur_image(d_out, d_in, RADIUS);
    idle_hook();
    start = milliseconds_now();
    cudaMemcpy(image, d_out, PIXELS * sizeof(float), cudaMemcpyDeviceToHost);
    std::printf("download after the idle hook: %.3f ms\n", milliseconds_now() - start);

    blur_image(d_out, d_in, RADIUS);
    waiting_hook();
    start = milliseconds_now();
    cudaMemcpy(image, d_out, PIXELS * sizeof(float), cudaMemcpyDeviceToHost);
    std::printf("download after the waiting hook: %.3f ms\n", milliseconds_now() - start);
}

static void time_a_plugin()
{
    auto filter = (void (*)(float *, const float *))dlsym(RTLD_DEFAULT, "plugin_filter");
    double start = milliseconds_now();
    filter(d_out, d_in);
    std::printf("plugin: %.3f ms\n", milliseconds_now() - start);
    cudaDeviceSynchronize();
}

static void time_a_graph()
{
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    cudaGraph_t graph;
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    blur_image(d_out, d_in, RADIUS, stream);
    blur_image(d_in, d_out, RADIUS, stream);
    cudaStreamEndCapture(stream, &graph);
    cudaGraphExec_t replay;
    cudaGraphInstantiate(&replay, graph, 0);
    double start = milliseconds_now();
    cudaGraphLaunch(replay, stream);
    std::printf("graph: %.3f ms\n", milliseconds_now() - start);
    cudaStreamSynchronize(stream);
}

static void time_on_request()
{
    double start = milliseconds_now();
    blur_image(d_out, d_in, 1);
    std::printf("on request: %.3f ms\n", milliseconds_now() - start);
    cudaDeviceSynchronize();
}

static void upload_rows(const float *image)
{
    float *d_rows;
    size_t pitch;
    cudaMallocPitch(&d_rows, &pitch, 1000 * sizeof(float), HEIGHT);
    for (int y = 0; y < HEIGHT; y++)
        cudaMemcpy((char *)d_rows + y * pitch, image + y * 1000, 1000 * sizeof(float), cudaMemcpyHostToDevice);
    cudaFree(d_rows);
}

int main(int argc, char **)
{
    std::vector<float> image(PIXELS);
    time_the_start();
    std::thread(time_the_blur).join();
    time_the_download(image.data());
    time_a_scope();
    time_a_long_phase();
    time_while_asleep();
    time_with_events();
    time_with_hooks(image.data());
    time_a_plugin();
    time_a_graph();
    if (argc > 1)
        time_on_request();
    upload_rows(image.data());
    for (int run = 0; run < 3; run++)
        brighten_image(d_out, d_in);
    invert_image(d_out, d_in);
    cudaDeviceSynchronize();
    cudaFree(d_in);
    cudaFree(d_out);
}
