// Stands in for: cuda_runtime_api.h cuda_device_runtime_api.h cuda_profiler_api.h channel_descriptor.h
// Stands in for: driver_types.h builtin_types.h library_types.h texture_types.h surface_types.h driver_functions.h
// Stands in for: vector_types.h vector_functions.h host_defines.h crt/host_defines.h cuda_texture_types.h
// Stands in for: device_launch_parameters.h device_functions.h device_atomic_functions.h math_functions.h sm_[0-9]*.h
// Headers that add next to nothing to the runtime's. A toolkit may lack them too.
#pragma once

#include <cuda_runtime.h>

#ifdef __cplusplus
extern "C" {
#endif
cudaError_t cudaProfilerStart(void), cudaProfilerStop(void);
#ifdef __cplusplus
}
#endif
