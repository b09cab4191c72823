// Stands in for: npp.h nppi.h npps.h nppi_*.h npps_*.h nppcore.h nppdefs.h
// Also has: npp[A-Z]* npp[is][A-Z]* Npp* NPP_* NPPI_*
// Which return: NppStatus
#pragma once

#include <stand_in/room.h>

#include <cuda_runtime.h>

typedef enum { NPP_SUCCESS, NPP_NO_ERROR = 0, __CUDALINT_ROOM(NppStatus) } NppStatus;
typedef unsigned char Npp8u;
typedef signed char Npp8s;
typedef unsigned short Npp16u;
typedef short Npp16s;
typedef unsigned Npp32u;
typedef int Npp32s;
typedef unsigned long long Npp64u;
typedef long long Npp64s;
typedef float Npp32f;
typedef double Npp64f;
typedef struct { int width, height; } NppiSize;
typedef struct { int x, y; } NppiPoint;
typedef struct { int x, y, width, height; } NppiRect;

#define __CUDALINT_IMAGE(depth, channels) Npp##depth *nppiMalloc_##depth##_##channels(int, int, int *);
#define __CUDALINT_IMAGES(depth)                                                            \
    __CUDALINT_IMAGE(depth, C1) __CUDALINT_IMAGE(depth, C2) __CUDALINT_IMAGE(depth, C3) __CUDALINT_IMAGE(depth, C4) \
    Npp##depth *nppsMalloc_##depth(size_t);
__CUDALINT_IMAGES(8u) __CUDALINT_IMAGES(16u) __CUDALINT_IMAGES(16s) __CUDALINT_IMAGES(32s) __CUDALINT_IMAGES(32f)
cudaStream_t nppGetStream(void);
const struct NppLibraryVersion { int major, minor, build; } *nppGetLibVersion(void);
typedef struct NppLibraryVersion NppLibraryVersion;
