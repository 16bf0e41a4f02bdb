orrery_tests(orrery::bundle)

# Real binaries to bundle. greeter needs libgreeting, which needs libfarewell but has no run path.
add_library(test-farewell SHARED samples/farewell.cpp)
add_library(test-greeting SHARED samples/greeting.cpp)
add_executable(test-greeter samples/greeter.cpp)
target_link_libraries(test-greeting PRIVATE test-farewell)
target_link_libraries(test-greeter PRIVATE test-greeting)
set(samples test-farewell test-greeting test-greeter)
set_target_properties(${samples} PROPERTIES
  COMPILE_OPTIONS "-g;-fPIC" LINK_OPTIONS -Wl,--as-needed
  LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}"
  RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
set_target_properties(test-greeting PROPERTIES SKIP_BUILD_RPATH ON)
target_compile_definitions(test-farewell PRIVATE "ORRERY_ENV=\"${ORRERY_ENV}\"")
add_dependencies(${TESTS} ${samples})
set_source_files_properties(fixture.cpp PROPERTIES COMPILE_DEFINITIONS
  "ORRERY_SAMPLES=\"${CMAKE_CURRENT_BINARY_DIR}\";ORRERY_ENV=\"${ORRERY_ENV}\"")
