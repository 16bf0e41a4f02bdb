#pragma once

#include <string>
#include <string_view>

namespace orrery::assimp {

/// Assimp joins all of an FBX file's keys with straight lines, and overlooks the weights that
/// Blender gives the vertices of a blend shape. This restates both in terms that it does read. It
/// is empty if the file has neither.
std::string mend_fbx(std::string_view bytes);

}  // namespace orrery::assimp
