# cudalint_add_target(<name> [ALL] [TARGETS <target>...] [PATHS <path>...] [OPTIONS <option>...])
#
# Adds a target that lints the sources of TARGETS, with the flags that they are compiled with, and the
# files and directories in PATHS. With neither, it lints the current source directory.
cmake_policy(VERSION 3.20)

# A generator expression, so that sources added later, or under a condition, count as they do in the build.
function(_cudalint_sources_of target result)
  get_target_property(directory ${target} SOURCE_DIR)
  string(REPLACE "," "$<COMMA>" directory "${directory}")
  set(sources "$<FILTER:$<TARGET_PROPERTY:${target},SOURCES>,INCLUDE,\\.(cu|cuh|c|cc|cpp|cxx)$>")
  set(absolute "$<FILTER:${sources},INCLUDE,^/>")
  set(relative "$<FILTER:${sources},EXCLUDE,^/>")
  set(prefixed "$<$<BOOL:${relative}>:${directory}/$<JOIN:${relative},$<SEMICOLON>${directory}/>>")
  set(${result} "${absolute}" "${prefixed}" PARENT_SCOPE)
endfunction()

function(cudalint_add_target name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "ALL" "" "TARGETS;PATHS;OPTIONS")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "cudalint_add_target: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  if(NOT DEFINED arg_TARGETS AND NOT DEFINED arg_PATHS)
    set(arg_PATHS .)
  endif()

  set(sources "")
  foreach(target IN LISTS arg_TARGETS)
    if(NOT TARGET ${target})
      message(FATAL_ERROR "cudalint_add_target: '${target}' is not a target, or is defined after this call")
    endif()
    get_target_property(aliased ${target} ALIASED_TARGET)
    if(aliased)
      set(target ${aliased})
    endif()
    set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS ON)
    _cudalint_sources_of(${target} target_sources)
    list(APPEND sources ${target_sources})
  endforeach()

  set(database "")
  if((DEFINED arg_TARGETS OR CMAKE_EXPORT_COMPILE_COMMANDS) AND CMAKE_GENERATOR MATCHES "Ninja|Makefiles")
    set(database -p "${CMAKE_BINARY_DIR}")
  endif()
  set(all "")
  if(arg_ALL)
    set(all ALL)
  endif()

  add_custom_target(${name} ${all}
    COMMAND cudalint::cudalint ${database} ${sources} ${arg_PATHS} ${arg_OPTIONS}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT "Running cudalint"
    COMMAND_EXPAND_LISTS VERBATIM USES_TERMINAL)
endfunction()
