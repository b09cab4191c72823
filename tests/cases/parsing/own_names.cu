// The precompiled header declares more than this file includes, which must not break it.
#include <stdio.h>

namespace std {}
using namespace std;

int count, list, link;
struct half { float value; };
struct vector { float x, y; };

__global__ void scale(half *values, vector by)
{
    values[blockIdx.x * blockDim.x + threadIdx.x].value *= by.x;
}

int total()
{
    return count + list + link;
}
