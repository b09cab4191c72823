// Stands in for: helper_cuda.h helper_functions.h helper_string.h helper_image.h
// Also has: sdk[A-Z]* _ConvertSMVer2*
// What programs borrow from the helpers of NVIDIA's samples.
#pragma once

#include <stand_in/sample_timer.h>

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXIT_WAIVED 2
#define checkCudaErrors(call) ((call) ? exit(EXIT_FAILURE) : (void)0)
#define getLastCudaError(message) checkCudaErrors(cudaGetLastError())
#define printLastCudaError(message) ((void)cudaGetLastError())
#ifndef MAX
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#endif
#ifndef MIN
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#endif

template <class Error> const char *_cudaGetErrorEnum(Error);
int findCudaDevice(int, const char **), gpuDeviceInit(int), gpuGetMaxGflopsDeviceId(), _ConvertSMVer2Cores(int, int);
bool checkCudaCapabilities(int, int), checkCmdLineFlag(int, const char **, const char *);
int getCmdLineArgumentInt(int, const char **, const char *);
float getCmdLineArgumentFloat(int, const char **, const char *);
bool getCmdLineArgumentString(int, const char **, const char *, char **);
char *sdkFindFilePath(const char *, const char *);
template <class T> bool sdkLoadPGM(const char *, T **, unsigned *, unsigned *);
template <class T> bool sdkSavePGM(const char *, T *, unsigned, unsigned);
template <class T> bool sdkLoadPPM4(const char *, T **, unsigned *, unsigned *);
bool sdkLoadPPM4ub(const char *, unsigned char **, unsigned *, unsigned *);
bool sdkSavePPM4ub(const char *, unsigned char *, unsigned, unsigned);
template <class T> bool sdkReadFile(const char *, T **, unsigned *, bool);
template <class T, class S> bool sdkWriteFile(const char *, const T *, unsigned, S, bool, bool = false);
template <class T, class S> bool compareData(const T *, const T *, unsigned, S, float);
bool sdkCompareL2fe(const float *, const float *, unsigned, float);
