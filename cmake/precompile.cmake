# Precompiles the standard headers, for Clang.
#
# CMake's own precompiled headers hold the checkout's path, so that no two clones could share a
# ccache. These are made in the environment's folder instead, under a hash of all that goes in.

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS cmake/precompiled.hpp
             cmake/precompiled_qt.hpp)

# orrery_precompile(TARGET [QT] [OPTION...])
# The options are those of TARGET that change what the headers mean.
function(orrery_precompile target)
  cmake_parse_arguments(PARSE_ARGV 1 arg QT "" "")
  # The presets with unity builds seldom build the editor.
  if((CMAKE_UNITY_BUILD AND arg_QT) OR NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    return()
  endif()
  string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
  separate_arguments(options UNIX_COMMAND "${CMAKE_CXX_FLAGS_${type}}")
  get_directory_property(common DIRECTORY "${PROJECT_SOURCE_DIR}" COMPILE_OPTIONS)
  list(APPEND options -std=c++${CMAKE_CXX_STANDARD} ${common} ${arg_UNPARSED_ARGUMENTS})

  file(READ "${PROJECT_SOURCE_DIR}/cmake/precompiled.hpp" text)
  if(arg_QT)
    file(READ "${PROJECT_SOURCE_DIR}/cmake/precompiled_qt.hpp" more)
    string(APPEND text "${more}")
  endif()
  string(SHA256 key "${options}${text}")
  string(SUBSTRING "${key}" 0 12 key)
  set(header "${ORRERY_ENV}/precompiled/${key}.hpp")
  file(LOCK "${header}.lock" GUARD FUNCTION)
  if(NOT EXISTS "${header}.pch")
    file(WRITE "${header}" "${text}")
    execute_process(COMMAND "${CMAKE_CXX_COMPILER}" ${options} -fpch-instantiate-templates
                            -Xclang -fno-pch-timestamp -c -x c++-header "${header}" -o "${header}.pch"
                    COMMAND_ERROR_IS_FATAL ANY)
  endif()
  get_target_property(batched ${target} UNITY_BUILD)
  if(batched)
    # CMake leaves a source with options of its own out of the batches.
    target_compile_options(${target} PRIVATE "SHELL:-include-pch \"${header}.pch\"")
  else()
    # By source, so that one which then sets options of its own goes without.
    get_target_property(sources ${target} SOURCES)
    set_property(SOURCE ${sources} APPEND PROPERTY COMPILE_OPTIONS -include-pch "${header}.pch")
  endif()
endfunction()
