set(includes ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/lint)

# What the runner shares with the generator of the docs and with the tests.
add_library(results STATIC fields.c figures.c record.c result.c sample.c)
target_include_directories(results PUBLIC ${includes})
target_link_libraries(results PUBLIC m)

# It is loaded into other people's programs, which have no sanitizer's runtime.
file(GLOB probe_sources CONFIGURE_DEPENDS probe/*.c)
add_library(cudalint-probe MODULE ${probe_sources})
target_include_directories(cudalint-probe PRIVATE ${includes})
target_compile_options(cudalint-probe PRIVATE -fno-sanitize=all -fvisibility=hidden -fasynchronous-unwind-tables)
target_link_options(cudalint-probe PRIVATE -fno-sanitize=all LINKER:-z,now)
target_link_libraries(cudalint-probe PRIVATE ${CMAKE_DL_LIBS} pthread)
set_target_properties(cudalint-probe PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# These parts of lint/ need no library.
set(borrowed support/arena.c support/files.c support/numbers.c support/process.c support/text.c
  support/vec.c measured/recording.c)
list(TRANSFORM borrowed PREPEND ${PROJECT_SOURCE_DIR}/lint/)
file(GLOB recorder_sources CONFIGURE_DEPENDS recorder/*.c)
add_executable(cudalint-verify jobs.c machine.c main.c measure.c options.c outcome.c pairs.c
  ${recorder_sources} ${borrowed})
target_compile_definitions(cudalint-verify PRIVATE PROBE_NAME="$<TARGET_FILE_NAME:cudalint-probe>")
target_link_libraries(cudalint-verify PRIVATE results ${CMAKE_DL_LIBS})
add_dependencies(cudalint-verify cudalint-probe)

# The program finds its files beside itself in a build, and in ../lib/cudalint once it is installed.
if(NOT PROJECT_BINARY_DIR STREQUAL PROJECT_SOURCE_DIR)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/fixtures ${PROJECT_BINARY_DIR}/fixtures SYMBOLIC)
endif()
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/results.txt ${PROJECT_BINARY_DIR}/results.txt SYMBOLIC)
install(TARGETS cudalint-verify)
install(TARGETS cudalint-probe DESTINATION lib/cudalint)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/fixtures DESTINATION lib/cudalint)
install(FILES results.txt DESTINATION lib/cudalint)
