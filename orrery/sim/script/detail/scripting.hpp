#pragma once

#include <orrery/sim/script/detail/hosts/host_pool.hpp>
#include <orrery/sim/script/detail/languages/builds.hpp>

namespace orrery::detail {

/// What all the ScriptHosts of a session share. They serve one Registry.
struct Foundry {
  explicit Foundry(ScriptSetup given);

  const ScriptSetup setup;
  Builds builds{setup};
  std::once_flag catalog_made;
  std::unique_ptr<ApiCatalog> catalog;
};

/// The scripts of one Assets that have been asked for.
struct CodeShelf {
  std::mutex mutex;
  /// Of failures, only a missing toolchain is kept.
  std::map<std::string, Result<std::shared_ptr<const ScriptCode>>, std::less<>> by_path;
  std::set<std::string, std::less<>> skipped;  ///< Optional ones that have been warned of.
};

/// The inside of a ScriptHost. Any thread may use it.
class Scripting {
 public:
  Scripting(std::shared_ptr<Foundry> shared, std::shared_ptr<CodeShelf> codes,
            std::shared_ptr<HostPool> processes, std::shared_ptr<MachinePool> interpreters = {});

  static Scripting& of(const WorldView& world);

  const ApiCatalog& catalog(const Registry& registry);

  /// Builds and loads it on first use. It lives as long as this does.
  Result<const ScriptCode*> code(const WorldView& world, std::string_view path);
  /// Likewise, but it is not kept. `text` stands in for the file.
  Result<std::shared_ptr<const ScriptCode>> make_code(const Registry& registry,
                                                      const Assets& assets, std::string_view path,
                                                      std::shared_ptr<const TextAsset> text = {});

  /// Have a script loaded by what is about to run it.
  static Result<> load(Machine& machine, const ScriptCode& code, const ApiCatalog& catalog);
  static Result<> load(Host& host, const ScriptCode& code, const ApiCatalog& catalog);

  const std::shared_ptr<Foundry> foundry;
  const std::shared_ptr<CodeShelf> shelf;
  const std::shared_ptr<HostPool> hosts;
  const std::shared_ptr<MachinePool> machines;

 private:
  Result<> fill(ScriptCode& code, const Registry& registry, const Assets& assets);
  Result<Value> describe(const ScriptCode& code, LoadingPort& port);
};

/// For a path whose extension is no language's.
Failure not_a_script(std::string_view path);

}  // namespace orrery::detail
