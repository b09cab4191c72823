// partly analysed
#include "not_here.h"

__global__ void own_slot(real *v)
{
    __shared__ real tile[ROWS][COLUMNS];
    tile[threadIdx.y][threadIdx.x] = v[0];
    v[threadIdx.x] = tile[threadIdx.y][threadIdx.x];
}

__global__ void barrier_from_the_header(float *v)
{
    __shared__ float row[256];
    row[threadIdx.x] = v[threadIdx.x];
    MEET;
    v[threadIdx.x] = row[255 - threadIdx.x];
    MEET_AGAIN(); // gap: 'MEET_AGAIN' is not visible
    row[threadIdx.x] = 0;
}

__global__ void neighbour(real *v)
{
    __shared__ real row[COLUMNS];
    row[threadIdx.x] = v[threadIdx.x];
    v[threadIdx.x] = row[threadIdx.x + 1]; // expect: sync-shared-barrier
}
