#include <orrery/base/files/export_folder.hpp>
#include <orrery/base/files/files.hpp>

namespace orrery {

bool is_export_folder(const std::string& path) {
  return is_file(format_text("{}/{}", path, game_content)) &&
         is_file(format_text("{}/{}", path, game_manifest));
}

}  // namespace orrery
