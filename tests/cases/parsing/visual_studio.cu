// Written on Windows: its spellings of headers, its types and its C library.
#include <Cuda_Runtime.h>
#include <Windows.h>
#include <sys\stat.h>

__global__ void fill(float *values)
{
#if __CUDACC__
    values[blockIdx.x * blockDim.x + threadIdx.x] = 1;
#endif
}

void measure(float *values)
{
    char name[_MAX_PATH];
    FILE *log;
    sprintf_s(name, _countof(name), "%d.log", 1);
    errno_t error = fopen_s(&log, name, "w");
    unsigned __int64 start = GetTickCount64();
    fill<<<64, 256>>>(values);
    _putenv("DONE=1");
    fprintf_s(log, "%llu\n", GetTickCount64() - start); // expect: timer-misses-work
}
