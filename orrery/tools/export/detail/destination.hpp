#pragma once

#include <orrery/base/platform/file.hpp>

#include <string>
#include <vector>

namespace orrery::detail {

/// Where an export goes. The new one is made in a hidden folder beside it, and takes its place by
/// renaming. Only what an earlier export's manifest lists is ever deleted: all else is carried
/// over.
class Destination {
 public:
  /// Refuses a folder, or with `archived` an archive, that no export made.
  static Result<Destination> claim(const std::string& out, const std::string& project,
                                   bool archived);

  Destination(Destination&& other) noexcept;
  Destination& operator=(Destination&&) = delete;
  ~Destination();

  [[nodiscard]] const std::string& folder() const { return out_; }
  [[nodiscard]] std::string archive() const { return out_ + ".tar.gz"; }

  // Where the two are made, and a folder for anything else.
  [[nodiscard]] std::string staged_folder() const { return work_ + "/new"; }
  [[nodiscard]] std::string staged_archive() const;
  [[nodiscard]] std::string scratch() const { return work_ + "/scratch"; }

  /// Puts them in place, with whatever lies beside the archive. Gives the files carried over.
  Result<std::vector<std::string>> commit();

 private:
  Destination(std::string out, std::string work, File lock)
      : out_(std::move(out)), work_(std::move(work)), lock_(std::move(lock)) {}

  std::string out_;
  std::string work_;
  File lock_;
};

/// Every file and link in and below a folder, sorted.
std::vector<std::string> all_files_in(const std::string& folder);

}  // namespace orrery::detail
