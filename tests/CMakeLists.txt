# A new test is a new file:
#   suites/NAME.c        a Check suite, defining `Suite *NAME_suite(void)`
#   cases/GROUP/*        sources with their expected findings inline; see suites/cases.c
#   integration/NAME.sh  a script that drives the real tools; it gets CUDALINT and PROJECT,
#                        and exits with 77 to skip
#   integration/slow/NAME.sh   the same, for `scripts/test --slow`
find_package(PkgConfig REQUIRED)
pkg_check_modules(CHECK REQUIRED IMPORTED_TARGET check)

file(GLOB sources CONFIGURE_DEPENDS harness/*.c suites/*.c)
file(GLOB suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/suites suites/*.c)
list(TRANSFORM suites REPLACE "\\.c$" "")
list(TRANSFORM suites REPLACE "(.+)" "SUITE(\\1)\n" OUTPUT_VARIABLE suite_list)
string(JOIN "" suite_list ${suite_list})
file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/generated/suite_list.h CONTENT "${suite_list}")

# A libcuda.so.1 that lets cudalint-verify run without a GPU.
add_library(fake-driver SHARED verify/fake_driver.c)
set_target_properties(fake-driver PROPERTIES OUTPUT_NAME cuda SOVERSION 1)

# A libcupti.so with a make-believe GPU behind it. The programs that load it have no sanitizer's runtime.
add_library(fake-cupti SHARED verify/fake_cupti.c)
set_target_properties(fake-cupti PROPERTIES OUTPUT_NAME cupti)
target_include_directories(fake-cupti PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(fake-cupti PRIVATE -fno-sanitize=all)
target_link_options(fake-cupti PRIVATE -fno-sanitize=all)
target_link_libraries(fake-cupti PRIVATE ${CMAKE_DL_LIBS} pthread)

add_executable(cudalint-tests ${sources})
target_include_directories(cudalint-tests PRIVATE .)
target_link_libraries(cudalint-tests PRIVATE results lint PkgConfig::CHECK)
target_compile_definitions(cudalint-tests PRIVATE
  CUDALINT_BINARY="$<TARGET_FILE:cudalint>" PROJECT_DIRECTORY="${PROJECT_SOURCE_DIR}"
  FAKE_DRIVER_DIRECTORY="$<TARGET_FILE_DIR:fake-driver>")
add_dependencies(cudalint-tests cudalint cudalint-docs cudalint-verify fake-cupti fake-driver)

list(REMOVE_ITEM suites cases)
foreach(suite IN LISTS suites)
  add_test(NAME ${suite} COMMAND cudalint-tests ${suite})
endforeach()

file(GLOB groups CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/cases cases/*)
foreach(group IN LISTS groups)
  add_test(NAME cases/${group} COMMAND cudalint-tests cases)
  set_tests_properties(cases/${group} PROPERTIES ENVIRONMENT CUDALINT_CASES=${group})
endforeach()

file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} integration/*.sh integration/slow/*.sh)
foreach(script IN LISTS scripts)
  string(REGEX REPLACE "\\.sh$" "" name ${script})
  get_filename_component(label ${script} DIRECTORY)
  add_test(NAME ${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${script})
  set_tests_properties(${name} PROPERTIES LABELS ${label} SKIP_RETURN_CODE 77
    ENVIRONMENT "CUDALINT=$<TARGET_FILE:cudalint>;PROJECT=${PROJECT_SOURCE_DIR}")
endforeach()

# The longest starts first. A browser that has to share the processors with compilers is slow to react.
set_tests_properties(integration/slow/wheel PROPERTIES COST 100)
set_tests_properties(integration/slow/vscode PROPERTIES RUN_SERIAL ON)
