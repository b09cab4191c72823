# Only scripts/generate-docs and the tests need it.
add_executable(cudalint-docs EXCLUDE_FROM_ALL chart.c evidence.c example.c main.c pages.c wording.c)
target_link_libraries(cudalint-docs PRIVATE results lint)
