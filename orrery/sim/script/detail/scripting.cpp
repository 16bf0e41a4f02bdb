#include <orrery/base/platform/system.hpp>
#include <orrery/sim/script/detail/api/functions.hpp>
#include <orrery/sim/script/detail/scripting.hpp>
#include <orrery/sim/script/detail/world_port.hpp>
#include <orrery/world/assets/assets.hpp>

namespace orrery::detail {
namespace {

ScriptSetup with_defaults(ScriptSetup setup) {
  setup.programs = setup.programs.empty() ? programs_folder() : setup.programs;
  if (setup.trust == nullptr) {
    setup.trust = [](std::string_view what) -> Result<> {
      return fail("untrusted_project", "{} would run outside the sandbox", what)
          .hint("Give the ScriptSetup a function that says what is trusted.");
    };
  }
  return setup;
}

}  // namespace

Foundry::Foundry(ScriptSetup given) : setup(with_defaults(std::move(given))) {}

Scripting::Scripting(std::shared_ptr<Foundry> shared, std::shared_ptr<CodeShelf> codes,
                     std::shared_ptr<HostPool> processes, std::shared_ptr<MachinePool> interpreters)
    : foundry(std::move(shared)),
      shelf(codes != nullptr ? std::move(codes) : std::make_shared<CodeShelf>()),
      hosts(processes != nullptr ? std::move(processes)
                                 : std::make_shared<HostPool>(foundry->setup)),
      machines(interpreters != nullptr
                   ? std::move(interpreters)
                   : std::make_shared<MachinePool>(RunLimits{foundry->setup.limits.callback_time,
                                                             foundry->setup.limits.memory})) {}

Scripting& Scripting::of(const WorldView& world) {
  return world.services().get<ScriptHost>().scripting();
}

const ApiCatalog& Scripting::catalog(const Registry& registry) {
  std::call_once(foundry->catalog_made, [&] { foundry->catalog = make_catalog(registry); });
  return *foundry->catalog;
}

Result<const ScriptCode*> Scripting::code(const WorldView& world, std::string_view path) {
  constexpr auto pointer = [](const auto& made) { return made.get(); };
  {
    const std::scoped_lock lock(shelf->mutex);
    if (const auto known = shelf->by_path.find(path); known != shelf->by_path.end()) {
      return known->second.transform(pointer);
    }
  }
  auto made = make_code(registry_of(world), world.services().get<Assets>(), path);
  if (!made && made.error().code != "missing_toolchain") {
    return fail(std::move(made).error());
  }
  const std::scoped_lock lock(shelf->mutex);
  return shelf->by_path.emplace(path, std::move(made)).first->second.transform(pointer);
}

Result<std::shared_ptr<const ScriptCode>> Scripting::make_code(
    const Registry& registry, const Assets& assets, std::string_view path,
    std::shared_ptr<const TextAsset> text) {
  static std::atomic<std::uint64_t> serials = 0;
  auto made = std::make_shared<ScriptCode>();
  made->serial = ++serials;
  made->language = language_of(path);
  if (made->language == nullptr) {
    return not_a_script(path);
  }
  ORRERY_TRY_ASSIGN(made->path, asset_path(assets.folder(), path));
  if (text != nullptr) {
    made->sources[made->path] = std::move(text);
  }
  if (const Result<> filled = fill(*made, registry, assets); !filled) {
    return fail(finish_error(filled.error(), *made));
  }
  return made;
}

Result<> Scripting::fill(ScriptCode& code, const Registry& registry, const Assets& assets) {
  const Language& language = *code.language;
  code.hosted =
      !language.sandboxed() || std::ranges::contains(foundry->setup.hosted, language.name);
  if (language.sandboxed()) {
    ORRERY_TRY(probe_toolchain(language, SystemTools(foundry->setup.programs)));
  } else {
    const auto given = code.sources.empty() ? nullptr : code.sources.begin()->second;
    ORRERY_TRY_ASSIGN(code.build,
                      foundry->builds.plan(language, code.path, assets, registry, given));
    code.sources = code.build->sources();
  }
  LoadingPort port(catalog(registry), code, &assets);
  ORRERY_TRY_ASSIGN(const Value description, describe(code, port));
  code.sources.merge(port.found);
  return take_description(code, description, port.catalog());
}

Result<Value> Scripting::describe(const ScriptCode& code, LoadingPort& port) {
  if (code.hosted) {
    ORRERY_TRY_ASSIGN(const HostPool::Lease host,
                      hosts->lend(code, MachineUse::simulation, port.catalog()));
    return host->describe(code, port);
  }
  const MachinePool::Lease machine =
      machines->lend(*code.language, MachineUse::simulation, port.catalog());
  machine->loaded.insert(code.serial);
  return machine->interpreter->describe(port, code.name());
}

Result<> Scripting::load(Machine& machine, const ScriptCode& code, const ApiCatalog& catalog) {
  if (!machine.loaded.contains(code.serial)) {
    LoadingPort port(catalog, code);
    ORRERY_TRY(machine.interpreter->describe(port, code.name()));
    machine.loaded.insert(code.serial);
  }
  return {};
}

Result<> Scripting::load(Host& host, const ScriptCode& code, const ApiCatalog& catalog) {
  if (!host.loaded.contains(code.serial)) {
    LoadingPort port(catalog, code);
    ORRERY_TRY(host.describe(code, port));
  }
  return {};
}

Failure not_a_script(std::string_view path) {
  std::string extensions;
  for (const Language& language : languages()) {
    for (const std::string_view extension : language.extensions) {
      extensions += format_text("{}{}", extensions.empty() ? "" : ", ", extension);
    }
  }
  return fail("unsupported_format", "'{}' is not in a language that this engine runs", path)
      .hint(format_text("A script's name ends in one of: {}.", extensions));
}

}  // namespace orrery::detail
