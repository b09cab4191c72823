cmake_minimum_required(VERSION 3.16)
project(cudalint VERSION 0.1.0 LANGUAGES C)

option(CUDALINT_WERROR "Treat warnings as errors" OFF)
option(CUDALINT_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(CUDALINT_TESTS "Build the tests, which need Check" OFF)
option(CUDALINT_VERIFY_ONLY "Build only cudalint-verify, which needs no library" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_compile_definitions(_GNU_SOURCE CUDALINT_VERSION="${PROJECT_VERSION}")
# Leaving fields out of an initialiser is how this code says "zero".
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers -Wno-missing-braces)
if(CUDALINT_WERROR)
  add_compile_options(-Werror)
endif()
if(CUDALINT_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()

add_subdirectory(verify)
if(CUDALINT_VERIFY_ONLY)
  return()
endif()

add_subdirectory(lint)
add_subdirectory(tools/docs)
include(packaging/install.cmake)

if(CUDALINT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
