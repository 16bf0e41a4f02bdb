#include <orrery/base/files/files.hpp>
#include <orrery/base/platform/file.hpp>
#include <tests/support/folders.hpp>
#include <tests/support/results.hpp>

#include <cstdlib>
#include <filesystem>

namespace orrery::test {
namespace {

/// Keeps every test away from the user's own list of trusted projects.
class OwnConfig : public ::testing::Environment {
 public:
  void SetUp() override { ::setenv("XDG_CONFIG_HOME", folder_.emplace().path().c_str(), 1); }
  void TearDown() override { folder_.reset(); }

 private:
  std::optional<TemporaryFolder> folder_;
};

[[maybe_unused]] const auto* const own_config = ::testing::AddGlobalTestEnvironment(new OwnConfig);

}  // namespace

std::string source_folder() {
  return ORRERY_SOURCE_DIR;
}

std::string program_folder() {
  return ORRERY_BIN_DIR;
}

std::string data_folder() {
  const char* folder = std::getenv("ORRERY_TEST_DATA");
  return folder != nullptr ? folder : "";
}

TemporaryFolder::TemporaryFolder()
    : path_(absolute_path(std::filesystem::temp_directory_path() /
                          ("orrery é " + to_hex(system_entropy())))) {
  must(make_folder(path_));
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string TemporaryFolder::write(std::string_view relative, std::string_view bytes) const {
  std::string path = format_text("{}/{}", path_, relative);
  must(write_file(path, bytes));
  return path;
}

}  // namespace orrery::test
