# Defines the target `libclang` from the newest LLVM installed, or from the one in LLVM_ROOT.
set(LLVM_ROOT "" CACHE PATH "The LLVM installation whose libclang to use")

file(GLOB llvm_roots /usr/lib/llvm-* /usr/lib64/llvm* /usr/lib/llvm/*)
list(APPEND llvm_roots $ENV{CONDA_PREFIX} /usr/local /usr)
if(LLVM_ROOT)
  set(llvm_roots ${LLVM_ROOT})
endif()

set(clang_version 17)
foreach(root IN LISTS llvm_roots)
  file(GLOB resource_dirs ${root}/lib/clang/* ${root}/lib64/clang/*)
  file(GLOB libraries ${root}/lib/libclang.so ${root}/lib64/libclang.so)
  foreach(dir IN LISTS resource_dirs)
    get_filename_component(version ${dir} NAME)
    if(libraries AND EXISTS ${root}/include/clang-c/Index.h AND EXISTS ${dir}/include/stddef.h
       AND version MATCHES "^[0-9]+$" AND version GREATER clang_version)
      set(clang_version ${version})
      set(clang_root ${root})
      set(clang_resource_dir ${dir})
      list(GET libraries 0 clang_library)
    endif()
  endforeach()
endforeach()
if(NOT clang_root)
  message(FATAL_ERROR "cudalint needs libclang 18 or later with its headers. Run scripts/install-deps, or set LLVM_ROOT.")
endif()
message(STATUS "Using libclang ${clang_version} in ${clang_root}")

set(CLANG_LIBRARY ${clang_library})
set(CLANG_RESOURCE_DIRECTORY ${clang_resource_dir})
configure_file(${CMAKE_CURRENT_LIST_DIR}/installation_paths.h.in ${PROJECT_BINARY_DIR}/generated/installation_paths.h)

# Only libclang's own headers come into view, since a prefix such as conda's holds many others.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/libclang)
file(CREATE_LINK ${clang_root}/include/clang-c ${PROJECT_BINARY_DIR}/libclang/clang-c SYMBOLIC)

add_library(libclang INTERFACE)
target_include_directories(libclang SYSTEM INTERFACE ${PROJECT_BINARY_DIR}/libclang)
target_link_libraries(libclang INTERFACE ${clang_library})
