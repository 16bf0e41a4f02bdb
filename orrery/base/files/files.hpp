#pragma once

#include <orrery/base/core/result.hpp>

#include <cstdint>
#include <string>
#include <string_view>

// Paths are UTF-8 strings with forward slashes, which keeps <filesystem> out of headers.

namespace orrery {

inline constexpr std::uint64_t max_file_size = std::uint64_t{1} << 30;

Result<std::string> read_file(const std::string& path, std::uint64_t size_limit = max_file_size);

/// Writes beside `path`, flushes, renames and flushes the folder, so `path` holds the old bytes or
/// the new ones whatever happens. Makes missing folders. A link is followed, and permissions are
/// kept.
Result<> write_file(const std::string& path, std::string_view bytes);
/// Likewise, but at no moment can another user read it.
Result<> write_secret_file(const std::string& path, std::string_view bytes);

/// Whether it is the name of a file that is on its way to another: ".orrery-" and 16 digits.
bool is_temporary_name(std::string_view name);
/// Deletes those that dead processes have left in and below a folder. Writes under way are safe.
void remove_leftovers(const std::string& folder);

Result<> make_folder(const std::string& path);
bool is_file(const std::string& path);
bool is_folder(const std::string& path);

/// Absolute, with no "." or "..", and with links resolved as far as the path exists.
std::string absolute_path(const std::string& path);
/// "a/b" of "a/b/c.txt"; "." of "c.txt".
std::string parent_path(std::string_view path);
/// "c.txt" of "a/b/c.txt".
std::string_view file_name(std::string_view path);
/// ".txt" of "a/b/c.TXT": in lower case, and empty if there is none.
std::string file_extension(std::string_view path);

}  // namespace orrery
