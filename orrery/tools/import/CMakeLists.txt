foreach(name assimp meshoptimizer OpenEXRCore png16 sndfile turbojpeg webp)
  orrery_find_library(${name}_LIBRARY ${name})
  list(APPEND libraries ${${name}_LIBRARY})
endforeach()
orrery_module(PUBLIC orrery::core orrery::assets orrery::cook orrery::image
              PRIVATE orrery::ipc orrery::json ${libraries})
target_include_directories(${MODULE} SYSTEM PRIVATE "${ORRERY_ENV}/include/OpenEXR"
                                                    "${ORRERY_ENV}/include/Imath")
