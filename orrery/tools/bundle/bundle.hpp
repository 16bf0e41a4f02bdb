#pragma once

#include <orrery/base/core/function_ref.hpp>
#include <orrery/base/core/result.hpp>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace orrery {

struct LicenceText {
  std::string name;  ///< Of the file that its makers keep it in.
  std::string text;
};

/// Somebody else's work, of which a bundle holds a part.
struct ThirdParty {
  std::string name;
  std::string version;
  std::string licence;  ///< An SPDX expression; "unknown" for a library that no record tells of.
  std::vector<LicenceText> texts;
  std::vector<std::string> files;  ///< Sorted, from the bundle's root. None if it is compiled in.
};

/// Fills a folder with programs and all that they need, so that they run wherever it is moved to,
/// on a machine that has only a C library and a GPU driver. It runs no other program, and the same
/// calls always write the same bytes.
///
/// A `source` is a path on this machine. A `path` is relative to the bundle's root, and so is
/// `libraries`, the folder that needed libraries go to. Of two libraries with one name, that folder
/// gets the first.
class Bundle {
 public:
  explicit Bundle(std::string folder);
  Bundle(Bundle&& other) noexcept;
  Bundle& operator=(Bundle&& other) noexcept;
  ~Bundle();

  /// Adds a program or a shared library, with those that it needs, and theirs. Each copy loses its
  /// symbols and debug sections, looks for libraries relative to itself, and has the system's
  /// folders in its strings where it had a conda environment's.
  Result<> add_binary(const std::string& source, const std::string& path,
                      const std::string& libraries);

  /// Likewise for a library that another's program loads. That may have other versions of what this
  /// needs, so each of those gets a name of its own: "libz.so.1" becomes "orrz.so.1".
  Result<> add_guest(const std::string& source, const std::string& path,
                     const std::string& libraries);

  /// Like add_binary, for a library that is loaded by name, such as "libvulkan.so.1". It is looked
  /// for where the binary `user` looks.
  Result<> add_library(const std::string& name, const std::string& user,
                       const std::string& libraries);

  /// Copies any other file, and its executable bit. Text loses the environment's path too.
  Result<> add_file(const std::string& source, const std::string& path);

  /// Adds each file in and below a folder, as a binary or not; links are followed. Libraries that
  /// are in it stay in their places. `wanted` is asked about each file and folder, by its path from
  /// `source`.
  Result<> add_folder(const std::string& source, const std::string& path,
                      const std::string& libraries, FunctionRef<bool(std::string_view)> wanted);

  /// Counts in what is compiled into the engine's programs, of which `program` is one: QuickJS, the
  /// fonts and the header-only libraries.
  Result<> credit_engine(const std::string& program);
  /// Counts in a package of the environment or installation that the binary `user` links to.
  Result<> credit(std::string_view package, const std::string& user);
  void credit(const ThirdParty& party);

  /// Whose work has been added or counted in, by name.
  [[nodiscard]] std::vector<ThirdParty> third_parties() const;
  /// Writes that for people, with the texts of the licences.
  Result<> write_notices(const std::string& path) const;
  /// Writes it as share/orrery/packages.json, so that a bundle made from this one can tell as much.
  Result<> write_records() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Whether a library is a part of the C library or of a GPU driver, which no bundle holds.
bool belongs_to_machine(std::string_view library);

}  // namespace orrery
