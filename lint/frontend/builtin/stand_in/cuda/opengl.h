// Stands in for: cuda_gl_interop.h
#pragma once

#include <cuda_runtime.h>

cudaError_t cudaGraphicsGLRegisterBuffer(struct cudaGraphicsResource **, unsigned buffer, unsigned flags),
    cudaGraphicsGLRegisterImage(struct cudaGraphicsResource **, unsigned image, unsigned target, unsigned flags),
    cudaGLSetGLDevice(int), cudaGLRegisterBufferObject(unsigned), cudaGLUnregisterBufferObject(unsigned),
    cudaGLMapBufferObject(void **, unsigned), cudaGLUnmapBufferObject(unsigned);
