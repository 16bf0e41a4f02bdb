#pragma once

#include <orrery/base/files/folder.hpp>
#include <orrery/sim/input/rebindings.hpp>

namespace orrery::detail {

inline constexpr std::string_view bindings_path = ".orrery/local/bindings.json";

/// None, if there is no file.
Result<Rebindings> load_rebindings(const Folder& project);
Result<> save_rebindings(const Folder& project, const Rebindings& rebindings);

}  // namespace orrery::detail
