// Stands in for: cudnn.h
// Also has: cudnn[A-Z]* CUDNN_*
// Which return: cudnnStatus_t
#pragma once

#include <stand_in/room.h>

#include <cuda_runtime.h>

#define CUDNN_MAJOR 9
#define CUDNN_VERSION 90000
typedef enum { CUDNN_STATUS_SUCCESS, CUDNN_STATUS_NOT_SUPPORTED = 3000, __CUDALINT_ROOM(cudnnStatus_t) } cudnnStatus_t;
typedef enum { CUDNN_DATA_FLOAT, CUDNN_DATA_DOUBLE, CUDNN_DATA_HALF, CUDNN_DATA_BFLOAT16 = 9 } cudnnDataType_t;
typedef enum { CUDNN_TENSOR_NCHW, CUDNN_TENSOR_NHWC } cudnnTensorFormat_t;
typedef enum { CUDNN_CONVOLUTION, CUDNN_CROSS_CORRELATION } cudnnConvolutionMode_t;
typedef enum { CUDNN_DEFAULT_MATH, CUDNN_TENSOR_OP_MATH } cudnnMathType_t;
typedef enum { CUDNN_NOT_PROPAGATE_NAN, CUDNN_PROPAGATE_NAN } cudnnNanPropagation_t;
typedef enum { CUDNN_ACTIVATION_SIGMOID, CUDNN_ACTIVATION_RELU, CUDNN_ACTIVATION_TANH } cudnnActivationMode_t;
typedef enum { CUDNN_POOLING_MAX, CUDNN_POOLING_AVERAGE_COUNT_INCLUDE_PADDING } cudnnPoolingMode_t;
typedef enum { CUDNN_SOFTMAX_FAST, CUDNN_SOFTMAX_ACCURATE, CUDNN_SOFTMAX_LOG } cudnnSoftmaxAlgorithm_t;
typedef enum { CUDNN_SOFTMAX_MODE_INSTANCE, CUDNN_SOFTMAX_MODE_CHANNEL } cudnnSoftmaxMode_t;
typedef enum { CUDNN_CONVOLUTION_FWD_ALGO_IMPLICIT_GEMM, CUDNN_CONVOLUTION_FWD_ALGO_IMPLICIT_PRECOMP_GEMM,
    CUDNN_CONVOLUTION_FWD_ALGO_GEMM, CUDNN_CONVOLUTION_FWD_ALGO_DIRECT, CUDNN_CONVOLUTION_FWD_ALGO_FFT,
    CUDNN_CONVOLUTION_FWD_ALGO_WINOGRAD = 6, CUDNN_CONVOLUTION_FWD_ALGO_COUNT = 8 } cudnnConvolutionFwdAlgo_t;
typedef struct { cudnnConvolutionFwdAlgo_t algo; cudnnStatus_t status; float time; size_t memory; } cudnnConvolutionFwdAlgoPerf_t;
typedef struct cudnnContext *cudnnHandle_t;

#ifdef __cplusplus
extern "C" {
#endif
#define __CUDALINT_DESCRIPTOR(name) \
    typedef struct cudnn##name##Struct *cudnn##name##Descriptor_t; \
    cudnnStatus_t cudnnCreate##name##Descriptor(cudnn##name##Descriptor_t *), cudnnDestroy##name##Descriptor(cudnn##name##Descriptor_t);
__CUDALINT_DESCRIPTOR(Tensor) __CUDALINT_DESCRIPTOR(Filter) __CUDALINT_DESCRIPTOR(Convolution)
__CUDALINT_DESCRIPTOR(Activation) __CUDALINT_DESCRIPTOR(Pooling)
const char *cudnnGetErrorString(cudnnStatus_t);
size_t cudnnGetVersion(void);
cudnnStatus_t cudnnCreate(cudnnHandle_t *), cudnnDestroy(cudnnHandle_t), cudnnSetStream(cudnnHandle_t, cudaStream_t),
    cudnnSetTensor4dDescriptor(cudnnTensorDescriptor_t, ...), cudnnSetTensorNdDescriptor(cudnnTensorDescriptor_t, ...),
    cudnnSetFilter4dDescriptor(cudnnFilterDescriptor_t, ...), cudnnSetPooling2dDescriptor(cudnnPoolingDescriptor_t, ...),
    cudnnSetActivationDescriptor(cudnnActivationDescriptor_t, ...),
    cudnnSetConvolution2dDescriptor(cudnnConvolutionDescriptor_t, ...),
    cudnnSetConvolutionMathType(cudnnConvolutionDescriptor_t, cudnnMathType_t),
    cudnnGetConvolution2dForwardOutputDim(cudnnConvolutionDescriptor_t, ...),
    cudnnGetConvolutionForwardWorkspaceSize(cudnnHandle_t, ...), cudnnGetConvolutionForwardAlgorithm_v7(cudnnHandle_t, ...),
    cudnnFindConvolutionForwardAlgorithm(cudnnHandle_t, ...), cudnnConvolutionForward(cudnnHandle_t, ...),
    cudnnConvolutionBackwardData(cudnnHandle_t, ...), cudnnConvolutionBackwardFilter(cudnnHandle_t, ...),
    cudnnActivationForward(cudnnHandle_t, ...), cudnnActivationBackward(cudnnHandle_t, ...),
    cudnnPoolingForward(cudnnHandle_t, ...), cudnnPoolingBackward(cudnnHandle_t, ...),
    cudnnSoftmaxForward(cudnnHandle_t, ...), cudnnSoftmaxBackward(cudnnHandle_t, ...), cudnnAddTensor(cudnnHandle_t, ...);
#ifdef __cplusplus
}
#endif
