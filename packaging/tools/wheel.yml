# What scripts/build-wheel builds with. The sysroot decides the oldest glibc that the wheel runs on,
# and gcc the version of the C++ library's headers in it.
channels: [conda-forge, nodefaults]
dependencies:
  - sysroot_linux-64 2.28
  - gcc_impl_linux-64 13.*
  - clangdev 22.*
  - llvmdev 22.*
  - jansson
  - yaml
  - xxhash
  - zlib
  - zstd-static
  - pkg-config
  - cmake
  - ninja
  - patchelf
  - python 3.12.*
  - pip
  - scikit-build-core 1.*
  - py-lief >=0.17
  - auditwheel
