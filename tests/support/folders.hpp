#pragma once

#include <string>
#include <string_view>

namespace orrery::test {

/// The root of the checkout.
std::string source_folder();
/// Where the programs of this build are.
std::string program_folder();
/// ORRERY_TEST_DATA, or empty. A test that needs it then calls GTEST_SKIP.
std::string data_folder();

/// An empty folder, with a space and an accent in its name, that is deleted with the object.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  [[nodiscard]] const std::string& path() const { return path_; }
  /// Returns the file's absolute path.
  std::string write(std::string_view relative, std::string_view bytes) const;

 private:
  std::string path_;
};

}  // namespace orrery::test
