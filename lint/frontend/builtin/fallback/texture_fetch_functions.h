// Clang's CUDA wrapper before version 22 includes this header, which CUDA 13 lacks.
