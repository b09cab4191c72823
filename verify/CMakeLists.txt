# What the runner shares with the generator of the docs and with the tests.
add_library(results STATIC fields.c figures.c record.c result.c sample.c)
target_include_directories(results PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/lint)
target_link_libraries(results PUBLIC m)

# These parts of lint/support need no library.
set(support arena.c files.c text.c vec.c)
list(TRANSFORM support PREPEND ${PROJECT_SOURCE_DIR}/lint/support/)
add_executable(cudalint-verify jobs.c machine.c main.c measure.c options.c pairs.c ${support})
target_compile_definitions(cudalint-verify PRIVATE PROJECT_DIRECTORY="${PROJECT_SOURCE_DIR}")
target_link_libraries(cudalint-verify PRIVATE results ${CMAKE_DL_LIBS})
