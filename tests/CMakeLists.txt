# tests/LAYER/MODULE/*.cpp test orrery/LAYER/MODULE, and are named LAYER/MODULE:Suite.Test.
# tests/FOLDER/test_*.py drive the built programs, and are named FOLDER/test_NAME.

find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(test-support STATIC ${support})
target_link_libraries(test-support PUBLIC orrery::core orrery::json orrery::files orrery::platform
                      GTest::gtest_main)
set_source_files_properties(support/folders.cpp PROPERTIES COMPILE_DEFINITIONS
  "ORRERY_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";ORRERY_BIN_DIR=\"${CMAKE_RUNTIME_OUTPUT_DIRECTORY}\"")

add_custom_target(native-tests)
add_custom_target(threaded-tests)

# orrery_tests([THREADED] LIBRARY...)
# THREADED tests also run under ThreadSanitizer.
function(orrery_tests)
  cmake_parse_arguments(PARSE_ARGV 0 arg THREADED "" "")
  cmake_path(RELATIVE_PATH CMAKE_CURRENT_SOURCE_DIR BASE_DIRECTORY "${PROJECT_SOURCE_DIR}/tests"
             OUTPUT_VARIABLE folder)
  string(REPLACE "/" "-" target "test-${folder}")
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${target} ${sources})
  target_link_libraries(${target} PRIVATE test-support ${arg_UNPARSED_ARGUMENTS})
  # Optimising test bodies triples their build time and checks nothing more.
  target_compile_options(${target} PRIVATE -O0)
  orrery_batch(${target})
  orrery_precompile(${target} -O0 -DGTEST_LINKED_AS_SHARED_LIBRARY=1)
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
  add_dependencies(native-tests ${target})
  set(label native)
  if(arg_THREADED)
    add_dependencies(threaded-tests ${target})
    set(label native-threaded)
  endif()
  gtest_discover_tests(${target} TEST_PREFIX "${folder}:" DISCOVERY_MODE PRE_TEST
                       DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES PROPERTIES LABELS ${label})
  set(TESTS ${target} PARENT_SCOPE)
endfunction()

file(GLOB folders CONFIGURE_DEPENDS */*/CMakeLists.txt)
foreach(file IN LISTS folders)
  cmake_path(GET file PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()

file(GLOB scripts CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */test_*.py)
foreach(script IN LISTS scripts)
  cmake_path(REMOVE_EXTENSION script OUTPUT_VARIABLE name)
  cmake_path(GET script PARENT_PATH folder)
  add_test(NAME ${name} COMMAND python -m pytest -q -rs tests/${script}
           WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  # A file of which every test was skipped is reported as skipped.
  set_tests_properties(${name} PROPERTIES LABELS ${folder}
    ENVIRONMENT "ORRERY_BIN_DIR=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}"
    SKIP_REGULAR_EXPRESSION "\n[0-9]+ skipped in")
endforeach()
