// flags: --select pitch
#include <cstdlib>
#include <vector>

#define NX 100
#define NY 80
#define NZ 60
#define HALO 2

static float field[NZ][NY][NX];
static cudaPitchedPtr volume;

static void copy_box(cudaPitchedPtr to, cudaPos at, cudaPitchedPtr from, cudaPos origin, cudaExtent box)
{
    cudaMemcpy3DParms job = {0};
    job.dstPtr = to;
    job.dstPos = at;
    job.srcPtr = from;
    job.srcPos = origin;
    job.extent = box;
    job.kind = cudaMemcpyDefault;
    cudaMemcpy3D(&job); // expect: pitch-overrun "'field' has 1920000"
}

__global__ void relax(cudaPitchedPtr grid, cudaExtent extent)
{
    char *base = (char *)grid.ptr;
    size_t slice = grid.pitch * extent.height;
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= extent.width / sizeof(float) || y >= extent.height)
        return;
    for (int z = 1; z + 1 < extent.depth; z++) {
        float *row = (float *)(base + z * slice + y * grid.pitch);
        row[x] = ((float *)((char *)row + slice))[x] + ((float *)((char *)row - slice))[x];
    }
}

int main()
{
    const cudaExtent whole = make_cudaExtent((NX + 2 * HALO) * sizeof(float), NY + 2 * HALO, NZ + 2 * HALO);
    const cudaExtent inner = make_cudaExtent(NX * sizeof(float), NY, NZ);
    const cudaPos zero = make_cudaPos(0, 0, 0);
    cudaMalloc3D(&volume, whole);
    cudaMemset3D(volume, 0, whole);
    cudaPitchedPtr host = make_cudaPitchedPtr(field, sizeof field[0][0], NX, NY);
    copy_box(volume, make_cudaPos(HALO * sizeof(float), HALO, HALO), host, zero, inner);
    copy_box(volume, make_cudaPos(HALO, HALO, HALO), host, zero, inner); // expect: pitch-units
    relax<<<dim3(7, 6), dim3(16, 16)>>>(volume, whole);
    copy_box(volume, zero, volume, make_cudaPos(0, 0, NZ), make_cudaExtent(whole.width, whole.height, HALO));
    copy_box(host, zero, volume, zero, make_cudaExtent(inner.width, NY, NZ + HALO));

    float *packed, *dense;
    std::vector<float> slice(NX * NY);
    cudaMalloc(&packed, NY * sizeof(float));
    cudaMallocManaged(&dense, NX * NY * sizeof(float));
    cudaMemcpy2D(packed, sizeof(float), (float *)volume.ptr + HALO, volume.pitch, sizeof(float), NY, cudaMemcpyDeviceToDevice);
    cudaMemcpy2D(dense, volume.pitch, volume.ptr, volume.pitch, NX * sizeof(float), NY, cudaMemcpyDeviceToDevice); // expect: pitch-wrong-buffer
    cudaMemcpy2D(&slice[0], volume.pitch, volume.ptr, volume.pitch, NX * sizeof(float), NY, cudaMemcpyDeviceToHost); // expect: pitch-wrong-buffer

    const int parts = 4, rows = NY / parts;
    float *plane;
    size_t pitch;
    cudaMallocPitch(&plane, &pitch, NX * sizeof(float), NY);
    cudaStream_t streams[parts];
    for (int i = 0; i < parts; i++) {
        cudaStreamCreate(&streams[i]);
        cudaMemcpy2DAsync((char *)plane + i * rows * pitch, pitch, field[0][i * rows], sizeof field[0][0], sizeof field[0][0], rows, cudaMemcpyHostToDevice, streams[i]);
        cudaMemcpy2DAsync(plane + i * (NX / parts), pitch, &field[1][0][i * (NX / parts)], NX * sizeof(float), NX / parts * sizeof(float), NY, cudaMemcpyHostToDevice, streams[i]);
    }
    for (int z = 0; z < NZ; z++)
        cudaMemcpy2D((char *)volume.ptr + (z + HALO) * volume.pitch * volume.ysize, volume.pitch, field[z], NX * sizeof(float), NX * sizeof(float), NY, cudaMemcpyHostToDevice);
    for (int z = 0; z < NZ; z++)
        for (int y = 0; y < NY; y++)
            cudaMemcpy(field[z][y], (char *)volume.ptr + (z * volume.ysize + y) * volume.pitch, NX * sizeof(float), cudaMemcpyDeviceToHost); // expect: pitch-row-loop
}
