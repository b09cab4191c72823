// Small faulty sources, for tests of what is done with findings rather than of what is found.
#pragma once

#include "harness/workspace.h"

// Three lines.
#define PRELUDE                                                                              \
    "#include <cstdio>\n"                                                                    \
    "extern \"C\" double omp_get_wtime(); static double now() { return omp_get_wtime(); }\n" \
    "static __global__ void blur(float *p) { p[blockIdx.x * blockDim.x + threadIdx.x] *= 2; }\n"

// Seven lines. The fifth has a timer-misses-work finding, with notes on the third and the fourth.
#define TIMED(name)                \
    "void " name "(float *p)\n{\n" \
    "    double start = now();\n"  \
    "    blur<<<8, 256>>>(p);\n"   \
    "    double stop = now();\n"   \
    "    printf(\"%f\", stop - start);\n}\n"

// The copy has a pitch-wrong-buffer finding, which is an error.
#define PITCHED                                                     \
    "void upload(int w, int h)\n{\n"                                \
    "    float *host = new float[w * h], *device; size_t pitch;\n"  \
    "    cudaMallocPitch(&device, &pitch, w * sizeof(float), h);\n" \
    "    cudaMemcpy2D(device, pitch, host, pitch, w * sizeof(float), h, cudaMemcpyHostToDevice); cudaFree(device);\n}\n"

#define ONE_WARNING PRELUDE TIMED("measure")
#define WARNING_AND_ERROR ONE_WARNING PITCHED

// Opens a workspace whose a.cu holds `source`.
void workspace_open_with(Workspace *workspace, const char *source);

// Runs a command that must end with `status`.
Outcome expect_status(Workspace *workspace, int status, const char *command);

// The "PATH:LINE RULE" of each finding that cudalint prints for the arguments, joined by commas.
const char *findings_for(Workspace *workspace, const char *arguments);
