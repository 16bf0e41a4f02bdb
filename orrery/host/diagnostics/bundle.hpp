#pragma once

#include <orrery/base/core/value.hpp>
#include <orrery/host/project/project.hpp>

namespace orrery {

/// What a bug report needs, as one document that has been through redact(): "doctor", "settings",
/// "crashes" and "log". It has no scene, script or asset.
Value make_bundle(const Project& project);

}  // namespace orrery
