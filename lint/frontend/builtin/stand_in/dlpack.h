// Stands in for: dlpack/dlpack.h dlpack.h
// Also has: kDL[A-Z]* DLPACK_*
// The tensors that frameworks exchange. The numbers are those of DLPack's interface.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef enum { kDLCPU = 1, kDLCUDA, kDLCUDAHost, kDLROCM = 10, kDLCUDAManaged = 13 } DLDeviceType;
typedef enum { kDLInt, kDLUInt, kDLFloat, kDLOpaqueHandle, kDLBfloat, kDLComplex, kDLBool, kDLFloat8_e4m3fn = 10,
    kDLFloat8_e5m2 = 12, kDLFloat8_e8m0fnu = 14, kDLFloat4_e2m1fn = 17 } DLDataTypeCode;
typedef struct { DLDeviceType device_type; int32_t device_id; } DLDevice;
typedef struct { uint8_t code, bits; uint16_t lanes; } DLDataType;
typedef struct { void *data; DLDevice device; int32_t ndim; DLDataType dtype; int64_t *shape, *strides; uint64_t byte_offset; } DLTensor;
typedef struct DLManagedTensor { DLTensor dl_tensor; void *manager_ctx; void (*deleter)(struct DLManagedTensor *); } DLManagedTensor;
