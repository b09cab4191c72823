// Stands in for libcuda.so.1 in the tests of cudalint-verify. With FAKE_NO_GPU set it finds no GPU.
#include <stdio.h>
#include <stdlib.h>

enum {
    NO_DEVICE = 100,
    ATTRIBUTE_MAJOR = 75
};

// NOLINTBEGIN(misc-use-internal-linkage): the runner finds these with dlsym.
int cuInit(unsigned flags)
{
    return flags || getenv("FAKE_NO_GPU") ? NO_DEVICE : 0;
}

int cuDeviceGet(int *device, int ordinal)
{
    *device = ordinal;
    return 0;
}

int cuDeviceGetName(char *name, int size, int device)
{
    snprintf(name, (size_t)size, "Fake GPU %d", device);
    return 0;
}

int cuDeviceGetAttribute(int *value, int attribute, int device)
{
    *value = attribute == ATTRIBUTE_MAJOR ? 8 : 6;
    return device;
}

int cuDriverGetVersion(int *version)
{
    *version = 12040;
    return 0;
}
// NOLINTEND(misc-use-internal-linkage)
