#pragma once

#include <orrery/tools/bundle/bundle.hpp>

#include <map>
#include <span>

namespace orrery::detail {

/// Where an installation tells of its third parties, from its root.
inline constexpr std::string_view records_path = "share/orrery/packages.json";

/// The conda environment that a path is in, or nothing.
std::string environment_of(const std::string& path);

/// Puts the system's folders where `bytes` name those of an environment. In a binary, each string
/// is padded to its old length.
void scrub_environment(std::string& bytes, std::string_view environment, bool binary);

/// Tells which package a file came from, by the records of the conda environment or the
/// installation of Orrery that it is in. What it returns has no `files`.
class Origins {
 public:
  std::optional<ThirdParty> owner_of(const std::string& file);
  /// Among the records that cover `path`.
  std::optional<ThirdParty> named(std::string_view name, const std::string& path);

 private:
  struct Record {
    ThirdParty party;
    /// Files and folders with its licences, which are read when it is first asked for.
    std::vector<std::string> unread;
  };
  struct Root {
    std::vector<Record> records;
    std::map<std::string, std::size_t, std::less<>> owners;  ///< By absolute path.
  };

  static Root read_root(const std::string& folder);
  static ThirdParty complete(Root& root, Record& record);
  /// Those of every folder that `path` is in, the nearest first.
  std::vector<Root*> roots_over(const std::string& path);

  std::map<std::string, Root> roots_;
};

std::string records_text(std::span<const ThirdParty> parties);
std::string notices_text(std::span<const ThirdParty> parties);

}  // namespace orrery::detail
