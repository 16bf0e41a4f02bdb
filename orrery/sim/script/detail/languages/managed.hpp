#pragma once

#include <orrery/sim/script/detail/languages/language.hpp>

// What the adapters of C# and Java share.

namespace orrery::detail {

std::vector<TextFile> csharp_bindings(const Api& api);
std::vector<TextFile> java_bindings(const Api& api);

/// The names in one class or namespace, where "a_1" and "a1" would both be "A1".
class NameScope {
 public:
  /// Those that are taken from the start, separated by spaces.
  explicit NameScope(std::string reserved) : reserved_(std::move(reserved)) {}

  /// With as many underscores behind it as make it new.
  std::string claim(std::string name);

 private:
  std::string reserved_;
};

/// The class of a group of functions, which is none of the SDK's or the platform's.
std::string group_class(std::string_view group);

/// A doc line that is safe in an XML or a Javadoc comment.
std::string markup_text(std::string_view doc);

/// The bytes that a host's heap may have, so that it runs out before the engine ends the process.
std::size_t managed_heap_limit(const BuildSite& site);

/// The files with an extension in and below a folder, as sorted paths from it.
std::vector<std::string> files_below(const std::string& folder, std::string_view extension);

}  // namespace orrery::detail
