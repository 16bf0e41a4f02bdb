#pragma once

#include <span>
#include <string_view>

namespace orrery {

/// A file that the build compiled into the program (orrery_embed in cmake/modules.cmake).
struct EmbeddedFile {
  std::string_view path;
  std::string_view bytes;
};

}  // namespace orrery
