// Stands in for: mex.h matrix.h tmwtypes.h gpu/mxGPUArray.h
// Also has: mx[A-Z]* mex[A-Z]*
// The C interface of MATLAB.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef __cplusplus
extern "C" {
#endif
typedef struct mxArray_tag mxArray;
typedef struct mxGPUArray mxGPUArray;
typedef size_t mwSize, mwIndex;
typedef ptrdiff_t mwSignedIndex;
typedef bool mxLogical;
typedef float mxSingle, real32_T;
typedef double mxDouble, real_T, real64_T;
typedef int mxClassID, mxComplexity, int32_T;
typedef unsigned uint32_T;
typedef unsigned char uint8_T;
enum { mxREAL, mxCOMPLEX };
enum { mxLOGICAL_CLASS = 3, mxCHAR_CLASS, mxDOUBLE_CLASS = 6, mxSINGLE_CLASS, mxINT32_CLASS = 12, mxUINT32_CLASS };
enum { MX_GPU_DO_NOT_INITIALIZE, MX_GPU_INITIALIZE_VALUES, MX_GPU_SUCCESS = 0 };

void mexFunction(int, mxArray *[], int, const mxArray *[]);
__attribute__((noreturn)) void mexErrMsgTxt(const char *), mexErrMsgIdAndTxt(const char *, const char *, ...);
void mexWarnMsgTxt(const char *), mexWarnMsgIdAndTxt(const char *, const char *, ...), mxFree(void *), mxDestroyArray(mxArray *);
int mexPrintf(const char *, ...), mxGetClassID(const mxArray *);
void *mxMalloc(size_t), *mxCalloc(size_t, size_t), *mxGetData(const mxArray *), *mxGPUGetData(mxGPUArray *);
const void *mxGPUGetDataReadOnly(const mxGPUArray *);
double mxGetScalar(const mxArray *), *mxGetPr(const mxArray *), *mxGetPi(const mxArray *), *mxGetDoubles(const mxArray *);
float *mxGetSingles(const mxArray *);
char *mxArrayToString(const mxArray *);
size_t mxGetM(const mxArray *), mxGetN(const mxArray *), mxGetNumberOfElements(const mxArray *),
    mxGetNumberOfDimensions(const mxArray *);
const mwSize *mxGetDimensions(const mxArray *);
bool mxIsDouble(const mxArray *), mxIsSingle(const mxArray *), mxIsComplex(const mxArray *), mxIsChar(const mxArray *),
    mxIsStruct(const mxArray *), mxIsEmpty(const mxArray *);
mxArray *mxGetField(const mxArray *, mwIndex, const char *), *mxCreateDoubleScalar(double),
    *mxCreateDoubleMatrix(mwSize, mwSize, mxComplexity), *mxCreateNumericMatrix(mwSize, mwSize, mxClassID, mxComplexity),
    *mxCreateNumericArray(mwSize, const mwSize *, mxClassID, mxComplexity);
#ifdef __cplusplus
}
#endif
