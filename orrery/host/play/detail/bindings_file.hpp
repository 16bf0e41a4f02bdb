#pragma once

#include <orrery/base/files/folder.hpp>
#include <orrery/sim/input/rebindings.hpp>

namespace orrery::detail {

std::string bindings_path(const Folder& project);

/// None, if there is no file.
Result<Rebindings> load_rebindings(const Folder& project);
Result<> save_rebindings(const Folder& project, const Rebindings& rebindings);

}  // namespace orrery::detail
