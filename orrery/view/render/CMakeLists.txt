orrery_find_library(FREETYPE freetype)
orrery_find_library(MESHOPTIMIZER meshoptimizer)
orrery_module(
  COLD "/(labels|picker|shader_source|silhouette|stats|wgsl_text|effects/(caustics|choice|cuts|irradiance|mist|preparation|probes|reflectors|screen_space))\\.cpp$"
  PUBLIC orrery::assets orrery::image orrery::log orrery::quality orrery::visual
              PRIVATE orrery::graph orrery::jobs orrery::particles orrery::pose orrery::sprites
                      orrery::terrain orrery::ui ${FREETYPE} ${MESHOPTIMIZER})
target_include_directories(${MODULE} SYSTEM PRIVATE "${ORRERY_ENV}/include/freetype2")

file(GLOB shaders CONFIGURE_DEPENDS shaders/*.wgsl)
orrery_embed(${MODULE} embedded_shaders "${CMAKE_CURRENT_SOURCE_DIR}/shaders" ${shaders})
orrery_embed(${MODULE} sensor_shader "${CMAKE_CURRENT_SOURCE_DIR}/detail/sensors"
             "${CMAKE_CURRENT_SOURCE_DIR}/detail/sensors/sensor.wgsl")
