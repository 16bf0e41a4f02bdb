#pragma once

#include <orrery/sim/script/detail/languages/system_tools.hpp>
#include <orrery/sim/script/detail/script_code.hpp>
#include <orrery/sim/script/script_host.hpp>

#include <atomic>
#include <deque>
#include <mutex>
#include <thread>

namespace orrery {
class Assets;
}

namespace orrery::detail {

/// All that builds of one language have in common, in one session.
struct Kit {
  const Language* language = nullptr;
  Toolchain toolchain;
  std::vector<TextFile> sdk;
  std::uint64_t key = 0;
  std::string programs;
  std::string sdk_cache;
  std::string build_cache;
  std::string game_folder;  ///< Of a shipped game, which has no caches, and makes no build.
  std::size_t memory_limit = 0;
  std::shared_ptr<std::atomic<int>> under_way;  ///< How many builds, of any language.
};

/// Some files of one language, which a host can run. It is made on a thread of its own, from
/// pinned texts, so the project's files may change meanwhile.
class Build {
 public:
  Build(std::shared_ptr<const Kit> kit, Sources sources, std::uint64_t key);
  /// One that a shipped game has in `folder`.
  Build(std::shared_ptr<const Kit> kit, const std::string& folder);

  /// Waits until it is on the disk, and makes it again if it has been deleted. The site is good
  /// while this lives.
  Result<BuildSite> site();

  [[nodiscard]] const Sources& sources() const { return sources_; }
  [[nodiscard]] std::uint64_t key() const { return key_; }
  [[nodiscard]] const SystemTools& tools() const { return tools_; }

  ~Build();

 private:
  Result<> make(BuildSite& site) const;

  const std::shared_ptr<const Kit> kit_;
  const Sources sources_;
  const std::uint64_t key_;
  std::stop_source cancel_;
  const SystemTools tools_;
  std::mutex mutex_;
  BuildSite site_;
  std::optional<Error> refused_;  ///< By the compiler, which would only say so again.
  std::jthread thread_;
};

/// Finds toolchains and files, and starts builds. Any thread may use it.
class Builds {
 public:
  explicit Builds(const ScriptSetup& setup) : setup_(setup) {}
  Builds(const Builds&) = delete;
  Builds& operator=(const Builds&) = delete;
  ~Builds();

  /// The build that holds the script at `path`: every file of its language below the top folder
  /// that it is in. It does not wait for it. `text` stands in for the file.
  Result<std::shared_ptr<Build>> plan(const Language& language, std::string_view path,
                                      const Assets& assets, const Registry& registry,
                                      std::shared_ptr<const TextAsset> text = {});
  /// Whether any is being made. It never waits.
  [[nodiscard]] bool busy() const { return *under_way_ > 0; }

 private:
  Result<std::shared_ptr<const Kit>> kit_for(const Language& language, const Registry& registry);
  Result<std::shared_ptr<Build>> find_shipped(const Language& language, std::string_view path,
                                              const Registry& registry);
  std::string usable_cache(const std::string& wanted);

  const ScriptSetup& setup_;
  const std::shared_ptr<std::atomic<int>> under_way_ = std::make_shared<std::atomic<int>>(0);
  std::mutex mutex_;
  std::map<const Language*, std::shared_ptr<const Kit>> kits_;
  std::deque<std::shared_ptr<Build>> recent_;
  std::string scratch_;  ///< In place of a cache that cannot be written.
};

/// Fails with how to install it.
Result<Toolchain> probe_toolchain(const Language& language, const Tools& tools);

/// The language's folder of sdk/, and its bindings.
std::vector<TextFile> sdk_of(const Language& language, const Api& api);

/// One file of sdk/, for a language that shares it with another.
std::string_view sdk_file(std::string_view path);

/// "scripts/" of "scripts/enemies/bat.cs", and "" of a file in the project's root.
std::string_view top_folder(std::string_view path);

/// Between a project's paths and those in a build's folder. They differ only for a package's.
std::string build_path(std::string_view path);
/// For text that holds a path at the start of each line.
std::string project_paths(std::string_view text);

}  // namespace orrery::detail
