include(frontend/libclang.cmake)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET jansson yaml-0.1 libxxhash)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c ${PROJECT_SOURCE_DIR}/rules/*.c)
list(FILTER sources EXCLUDE REGEX "/cli/main\\.c$")

# The registry: rules/FAMILY/NAME.c defines the rule FAMILY_NAME.
file(GLOB rule_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/rules ${PROJECT_SOURCE_DIR}/rules/*/*.c)
list(TRANSFORM rule_files REPLACE "(.*)/(.*)\\.c" "RULE(\\1_\\2)\n")
string(JOIN "" rule_list ${rule_files})
file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/generated/rule_list.h CONTENT "${rule_list}")

file(GLOB_RECURSE frontend_inputs CONFIGURE_DEPENDS frontend/*.[ch] ir/unit.[ch] source/*.[ch] project/resolve.[ch])
set(embedded ${PROJECT_BINARY_DIR}/generated/embedded.h)
add_custom_command(OUTPUT ${embedded} DEPENDS ${frontend_inputs} frontend/embed.cmake
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=${embedded} -P ${CMAKE_CURRENT_SOURCE_DIR}/frontend/embed.cmake)

add_library(lint STATIC ${sources} ${embedded})
target_include_directories(lint PUBLIC . ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(lint PUBLIC PkgConfig::LIBRARIES Threads::Threads m PRIVATE libclang)

# Where GNU libiconv lies among those libraries, as in conda, its header hides the C library's.
find_library(ICONV_LIBRARY iconv HINTS ${LIBRARIES_LIBRARY_DIRS})
if(ICONV_LIBRARY)
  target_link_libraries(lint PUBLIC ${ICONV_LIBRARY})
endif()

add_executable(cudalint cli/main.c)
target_link_libraries(cudalint PRIVATE lint)
install(TARGETS cudalint)
