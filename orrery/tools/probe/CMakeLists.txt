orrery_find_library(VULKAN vulkan)
orrery_module(PUBLIC orrery::rhi PRIVATE orrery::gpu orrery::ipc orrery::json orrery::time ${VULKAN})
file(GLOB shaders CONFIGURE_DEPENDS *.wgsl)
orrery_embed(${MODULE} embedded_probe_shaders "${CMAKE_CURRENT_SOURCE_DIR}" ${shaders})
