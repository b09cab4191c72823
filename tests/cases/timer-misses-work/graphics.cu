#include <GL/gl.h>
#include <chrono>

__global__ void move(float *vertices) { vertices[threadIdx.x] += 1; }

static auto now() { return std::chrono::steady_clock::now(); }

long frame(float *vertices, cudaGraphicsResource_t resource)
{
    auto start = now();
    move<<<1, 32>>>(vertices);
    cudaGraphicsUnmapResources(1, &resource);
    glDrawArrays(GL_POINTS, 0, 32);
    glFinish();
    return (now() - start).count();
}

long frame_is_only_queued(float *vertices, cudaGraphicsResource_t resource)
{
    auto start = now();
    move<<<1, 32>>>(vertices);
    cudaGraphicsUnmapResources(1, &resource);
    glDrawArrays(GL_POINTS, 0, 32);
    return (now() - start).count(); // expect: timer-misses-work
}
