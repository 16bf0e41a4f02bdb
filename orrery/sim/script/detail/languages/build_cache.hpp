#pragma once

#include <orrery/sim/script/detail/languages/language.hpp>

namespace orrery::detail {

/// Gives the folder `cache`/LANGUAGE-KEY. If it is not there, `fill` makes it under another name,
/// so any number of processes may do this at once, and none sees half of one. The least recently
/// used are deleted.
Result<std::string> cached_folder(const std::string& cache, std::string_view language,
                                  std::uint64_t key,
                                  FunctionRef<Result<>(const std::string& folder)> fill);

/// Makes the folders that they need. It does not wait for the disk.
Result<> write_files(const std::string& folder, std::span<const TextFile> files);

void remove_folder(const std::string& folder);

}  // namespace orrery::detail
