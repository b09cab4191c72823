#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <vector>

__global__ void blur(float *image) { image[threadIdx.x] *= 0.5f; }

int main()
{
    blur<<<1, 256>>>(nullptr);
}
