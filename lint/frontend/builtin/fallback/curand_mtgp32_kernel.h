// Clang's CUDA wrapper includes this cuRAND header, which small installs lack.
