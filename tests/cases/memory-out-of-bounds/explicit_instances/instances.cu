// The launch is in a function that only an explicit instantiation brings into being.
#include "launch.cuh"

#define INSTANTIATE(length) template void launch<length>(float *out)
INSTANTIATE(64);
INSTANTIATE(96);
