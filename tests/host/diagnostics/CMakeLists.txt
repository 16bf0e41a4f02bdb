orrery_tests(orrery::diagnostics)

# A program that crashes in each way, from beside the handler.
add_executable(test-crasher crasher/main.cpp)
target_link_libraries(test-crasher PRIVATE orrery::platform)
add_dependencies(test-crasher orrery-crash-handler)
add_dependencies(${TESTS} test-crasher)
