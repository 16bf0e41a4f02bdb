add_executable(test-child child/main.cpp)
target_link_libraries(test-child PRIVATE orrery::ipc)
set_target_properties(test-child PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")

orrery_tests(THREADED orrery::ipc)
add_dependencies(${TESTS} test-child)
