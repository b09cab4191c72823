// Stands in for: cuda_gl_interop.h
// Also has: cudaGL* cudaGraphics*
// Which return: cudaError_t
#pragma once

#include <GL/gl.h>
#include <cuda_runtime.h>

cudaError_t cudaGraphicsGLRegisterBuffer(struct cudaGraphicsResource **, unsigned buffer, unsigned flags),
    cudaGraphicsGLRegisterImage(struct cudaGraphicsResource **, unsigned image, unsigned target, unsigned flags),
    cudaGLSetGLDevice(int), cudaGLRegisterBufferObject(unsigned), cudaGLUnregisterBufferObject(unsigned),
    cudaGLMapBufferObject(void **, unsigned), cudaGLUnmapBufferObject(unsigned);
