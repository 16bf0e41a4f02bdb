#pragma once

#include <orrery/host/workspace/problem.hpp>

namespace orrery {
class Folder;
class WorldView;
}  // namespace orrery

namespace orrery::detail {

/// The sounds, and widgets' fonts and images, that a scene names and the project lacks. They do not
/// keep it from loading. `world` is the loaded scene, in which a file that has moved has been found
/// by its id.
std::vector<Problem> missing_media(const Folder& project, const Value& scene,
                                   const WorldView& world);

}  // namespace orrery::detail
