orrery_find_library(SODIUM sodium)
orrery_module(PUBLIC orrery::reflect PRIVATE ${SODIUM})
target_compile_definitions(${MODULE} PRIVATE ASIO_NO_EXCEPTIONS ASIO_DISABLE_THREADS)
# asio's headers are slow to read, and its macros are best kept from the other files.
set_source_files_properties(udp_socket.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
