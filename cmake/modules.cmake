# How a folder becomes a target.

add_custom_target(programs)

# For a build that is there to check the simulation's hash, which no other layer has a say in.
# GCC takes an initializer list inside a condition for one that dangles.
set(ORRERY_PLAIN_OPTIONS -O0 $<$<CXX_COMPILER_ID:GNU>:-Wno-dangling-pointer>)

# No tick, frame or request spends its time in these, so they are made as small as can be.
set(ORRERY_COLD_MODULES bundle catalog cli condition diagnostics export gpu guide loader mcp modelling
    native pack probe project python replay runtime scenario sweep toolkit workspace)
# These have no loop that a benchmark waits for, so they are made small, which also builds quicker.
set(ORRERY_COOL_MODULES audio control fog gameplay gui locale model net netplay play player polygons quality
    rules session sound sprites streaming tempo text timeline transport window)

# orrery_module([QT] [EXCEPTIONS] [COLD PATTERN] [PUBLIC ...] [PRIVATE ...])
# Makes the sources under the current folder a library: orrery/sim/physics is orrery::physics.
# The arguments go to target_link_libraries. Third-party libraries are always PRIVATE.
# One with QT uses Qt Widgets, and is linked only by the programs that ask for it.
# One with EXCEPTIONS has a library that throws. The rest leave out the code for unwinding, which is
# an eighth of their size. The sources whose paths match COLD are made as a cold module's are.
function(orrery_module)
  cmake_parse_arguments(PARSE_ARGV 0 arg "QT;EXCEPTIONS" COLD "")
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  set(shrinks OFF)
  if(CMAKE_BUILD_TYPE STREQUAL "Release" AND NOT ORRERY_OPTIMISE_SIMULATION_ONLY)
    set(shrinks ON)
  endif()
  set(cold "")
  if(arg_COLD AND shrinks)
    set(cold ${sources})
    list(FILTER cold INCLUDE REGEX "${arg_COLD}")
    list(FILTER sources EXCLUDE REGEX "${arg_COLD}")
  endif()
  add_library(orrery-${name}-module STATIC ${sources})
  add_library(orrery::${name} ALIAS orrery-${name}-module)
  target_include_directories(orrery-${name}-module PUBLIC "${PROJECT_SOURCE_DIR}")
  target_link_libraries(orrery-${name}-module ${arg_UNPARSED_ARGUMENTS})
  if(NOT CMAKE_CURRENT_SOURCE_DIR MATCHES "/(base/[^/]+|world/(assets|ecs|reflect)|sim/physics)$")
    orrery_batch(orrery-${name}-module)
  endif()
  if(ORRERY_OPTIMISE_SIMULATION_ONLY AND CMAKE_CURRENT_SOURCE_DIR MATCHES "/(view|host|tools)/[^/]+$")
    target_compile_options(orrery-${name}-module PRIVATE ${ORRERY_PLAIN_OPTIONS})
  endif()
  if(arg_QT)
    orrery_use_qt(orrery-${name}-module)
  else()
    set(options "")
    if(NOT arg_EXCEPTIONS)
      list(APPEND options -fno-exceptions)
    endif()
    if(cold)
      add_library(orrery-${name}-cold OBJECT ${cold})
      target_include_directories(orrery-${name}-cold PRIVATE "${PROJECT_SOURCE_DIR}")
      target_compile_definitions(orrery-${name}-cold PRIVATE
                                 $<TARGET_PROPERTY:orrery-${name}-module,COMPILE_DEFINITIONS>)
      target_compile_options(orrery-${name}-cold PRIVATE ${options} -Oz)
      orrery_batch(orrery-${name}-cold)
      orrery_precompile(orrery-${name}-cold ${options} -Oz)
      target_sources(orrery-${name}-module PRIVATE $<TARGET_OBJECTS:orrery-${name}-cold>)
    endif()
    if(shrinks)
      if(name IN_LIST ORRERY_COLD_MODULES)
        list(APPEND options -Oz)
      elseif(name IN_LIST ORRERY_COOL_MODULES)
        list(APPEND options -Os)
      endif()
    endif()
    target_compile_options(orrery-${name}-module PRIVATE ${options})
    orrery_precompile(orrery-${name}-module ${options})
    set_property(GLOBAL APPEND PROPERTY ORRERY_MODULES orrery::${name})
  endif()
  set(MODULE orrery-${name}-module PARENT_SCOPE)
endfunction()

# orrery_batch(TARGET)
# Compiles several sources at a time, where reading the engine's headers is much of each one's cost.
function(orrery_batch target)
  if(NOT CMAKE_UNITY_BUILD)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 8)
    # A local may have the name of something that is private to another file.
    target_compile_options(${target} PRIVATE -Wno-shadow)
  endif()
endfunction()

# orrery_use_qt(TARGET)
# No class declares signals or slots, so nothing needs moc. Qt's templates are slow to optimise.
function(orrery_use_qt target)
  set(options -O1 -DQT_NO_KEYWORDS)
  target_link_libraries(${target} PRIVATE Qt6::Widgets)
  target_compile_options(${target} PRIVATE ${options})
  foreach(folder "" /QtCore /QtGui /QtWidgets)
    list(APPEND options -isystem "${ORRERY_ENV}/include/qt6${folder}")
  endforeach()
  orrery_precompile(${target} QT ${options} -DQT_NO_DEBUG)
endfunction()

# orrery_program(NAME LIBRARY...)
# Makes the sources under the current folder the program bin/NAME.
function(orrery_program name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE ${ARGN})
  add_dependencies(programs ${name})
endfunction()

# orrery_find_library(VARIABLE NAME)
# For a package of the environment that brings no CMake files. The compilers search its headers.
function(orrery_find_library variable name)
  find_library(${variable} ${name} PATHS "${ORRERY_ENV}/lib" NO_DEFAULT_PATH REQUIRED)
endfunction()

# orrery_embed(TARGET FUNCTION BASE [COMPRESSED] FILE...)
# Compiles files into TARGET. The code that uses them declares, in namespace orrery::detail,
#   std::span<const EmbeddedFile> FUNCTION();
# and finds each under its path relative to BASE. COMPRESSED ones are unpacked at the first call,
# need orrery::files, and have no zero after their ends.
function(orrery_embed target function base)
  cmake_parse_arguments(PARSE_ARGV 3 arg COMPRESSED "" "")
  set(files ${arg_UNPARSED_ARGUMENTS})
  set(arrays "")
  set(rows "")
  set(index 0)
  foreach(file IN LISTS files)
    cmake_path(RELATIVE_PATH file BASE_DIRECTORY "${base}" OUTPUT_VARIABLE name)
    cmake_path(RELATIVE_PATH file BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" OUTPUT_VARIABLE path)
    string(APPEND arrays "static const unsigned char file_${index}[] = {\n"
                         "#embed \"${path}\" suffix(,)\n0};\n")
    set(bytes "sizeof file_${index} - 1")
    if(NOT arg_COMPRESSED)
      set(bytes "{reinterpret_cast<const char*>(file_${index}), ${bytes}}")
    endif()
    string(APPEND rows "    {\"${name}\", ${bytes}},\n")
    math(EXPR index "${index} + 1")
  endforeach()
  set(header core/embedded)
  set(body "static const EmbeddedFile files[] = {\n${rows}};\nreturn files;")
  if(arg_COMPRESSED)
    set(frame "${CMAKE_CURRENT_BINARY_DIR}/${function}.zst")
    add_custom_command(OUTPUT "${frame}" DEPENDS ${files} VERBATIM
      COMMAND "${CMAKE_COMMAND}" -E cat ${files} | "${ORRERY_ENV}/bin/zstd" -19 -q -f -o "${frame}")
    list(APPEND files "${frame}")
    set(header files/embedded_archive)
    string(CONCAT body "static const unsigned char frame[] = {\n#embed \"${function}.zst\"\n};\n"
                       "static const EmbeddedArchive::Entry entries[] = {\n${rows}};\n"
                       "static const EmbeddedArchive archive(frame, entries);\nreturn archive.files();")
  endif()
  set(source "${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp")
  file(CONFIGURE OUTPUT "${source}" @ONLY CONTENT
[[#include <orrery/base/@header@.hpp>
@arrays@
namespace orrery::detail {
std::span<const EmbeddedFile> @function@() {
@body@
}
}
]])
  # #embed is standard in C++26, and an extension until then.
  set_source_files_properties("${source}" PROPERTIES COMPILE_OPTIONS -w OBJECT_DEPENDS "${files}"
                              SKIP_UNITY_BUILD_INCLUSION ON)
  target_sources(${target} PRIVATE "${source}")
endfunction()
