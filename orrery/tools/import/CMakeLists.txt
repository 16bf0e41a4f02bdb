foreach(name assimp meshoptimizer OpenEXRCore png16 pugixml sndfile turbojpeg webp z zstd)
  orrery_find_library(${name}_LIBRARY ${name})
  list(APPEND libraries ${${name}_LIBRARY})
endforeach()
orrery_module(EXCEPTIONS PUBLIC orrery::core orrery::assets orrery::cook orrery::image
              PRIVATE orrery::ipc orrery::json orrery::sprites ${libraries})
target_include_directories(${MODULE} SYSTEM PRIVATE "${ORRERY_ENV}/include/OpenEXR"
                                                    "${ORRERY_ENV}/include/Imath")
