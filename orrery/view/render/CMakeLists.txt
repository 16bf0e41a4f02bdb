orrery_find_library(FREETYPE freetype)
orrery_find_library(MESHOPTIMIZER meshoptimizer)
# No loop over instances, sprites or particles is in these.
set(cold labels picker shader_source silhouette stats wgsl_text custom_passes fixtures mesh_cache
    plant_kind texture_upload "effects/(caustics|choice|cuts|irradiance|meshlets|mist)"
    "effects/(preparation|probes|reflectors|screen_space)")
list(JOIN cold | cold)
orrery_module(
  COLD "/(${cold})\\.cpp$"
  PUBLIC orrery::assets orrery::image orrery::log orrery::quality orrery::visual
              PRIVATE orrery::graph orrery::jobs orrery::particles orrery::pose orrery::sprites
                      orrery::terrain orrery::ui ${FREETYPE} ${MESHOPTIMIZER})
target_include_directories(${MODULE} SYSTEM PRIVATE "${ORRERY_ENV}/include/freetype2")

file(GLOB shaders CONFIGURE_DEPENDS shaders/*.wgsl)
orrery_embed(${MODULE} embedded_shaders "${CMAKE_CURRENT_SOURCE_DIR}/shaders" COMPRESSED ${shaders})
orrery_embed(${MODULE} sensor_shader "${CMAKE_CURRENT_SOURCE_DIR}/detail/sensors"
             "${CMAKE_CURRENT_SOURCE_DIR}/detail/sensors/sensor.wgsl")
