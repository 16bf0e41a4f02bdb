#include <orrery/base/platform/system.hpp>
#include <orrery/host/project/trust.hpp>
#include <tests/support/folders.hpp>
#include <tests/support/results.hpp>

#include <filesystem>

namespace orrery::test {
namespace {

namespace fs = std::filesystem;

TEST(Trust, IsRequiredUntilGrantedAndAgainOnceRevoked) {
  const TemporaryFolder folder;
  const Project project = must(create_project(folder.path(), "empty-3d"));
  EXPECT_TRUE(fails(require_trust(project, "the plugin 'fog'"), "untrusted_project",
                    {"the plugin 'fog'", "orrery trust"}));
  must(grant_trust(project));
  EXPECT_TRUE(require_trust(project, "a plugin"));
  EXPECT_TRUE(must(revoke_trust(folder.path() + "/scenes/..")));
  EXPECT_FALSE(require_trust(project, "a plugin"));
  EXPECT_FALSE(must(revoke_trust(folder.path())));
}

TEST(Trust, AnEntryThatOthersCouldHaveWrittenCountsForNothing) {
  const TemporaryFolder folder;
  const Project project = must(create_project(folder.path(), "empty-3d"));
  must(grant_trust(project));
  for (const fs::path& entry : fs::directory_iterator(user_config_folder() + "/trust")) {
    fs::permissions(entry, fs::perms::others_write, fs::perm_options::add);
  }
  EXPECT_FALSE(is_trusted(project));
}

TEST(Trust, AProjectThatHoldsTheListCannotBeOnIt) {
  const Project project = must(create_project(user_config_folder() + "/game", "empty-3d"));
  fs::rename(project.folder.path() + "/project.engine", user_config_folder() + "/project.engine");
  EXPECT_TRUE(fails(grant_trust(must(open_project(user_config_folder()))), "write_failed"));
}

}  // namespace
}  // namespace orrery::test
