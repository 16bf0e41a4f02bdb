#include <orrery/sim/script/detail/scripting.hpp>
#include <orrery/sim/script/detail/world_port.hpp>
#include <orrery/sim/script/script.hpp>
#include <orrery/world/assets/assets.hpp>
#include <orrery/world/ecs/query.hpp>

namespace orrery {
namespace {

using detail::Scripting;

std::vector<std::string> changed_sources(const detail::ScriptCode& code, const Assets& fresh) {
  std::vector<std::string> changed;
  for (const auto& [path, text] : code.sources) {
    if (const auto now = fresh.text(path); now && (*now)->hash != text->hash) {
      changed.push_back(path);
    }
  }
  return changed;
}

}  // namespace

ScriptHost::ScriptHost(ScriptSetup setup)
    : scripting_(std::make_unique<Scripting>(std::make_shared<detail::Foundry>(std::move(setup)),
                                             nullptr, nullptr)) {}

ScriptHost::ScriptHost(std::unique_ptr<Scripting> scripting) : scripting_(std::move(scripting)) {}

ScriptHost::~ScriptHost() = default;

std::shared_ptr<ScriptHost> ScriptHost::for_other_files() const {
  return std::make_shared<ScriptHost>(
      std::make_unique<Scripting>(scripting_->foundry, nullptr, scripting_->hosts));
}

std::shared_ptr<ScriptHost> ScriptHost::restarted(const ScriptHost* processes) const {
  return std::make_shared<ScriptHost>(
      std::make_unique<Scripting>(scripting_->foundry, scripting_->shelf,
                                  processes != nullptr ? processes->scripting_->hosts : nullptr));
}

ScriptHost::Reloaded ScriptHost::reloaded(const Registry& registry, const Assets& fresh) const {
  Reloaded report{std::make_shared<ScriptHost>(std::make_unique<Scripting>(
      scripting_->foundry, nullptr, scripting_->hosts, scripting_->machines))};
  Scripting& next = *report.host->scripting_;
  {
    const std::scoped_lock lock(scripting_->shelf->mutex);
    next.shelf->by_path = scripting_->shelf->by_path;
    next.shelf->skipped = scripting_->shelf->skipped;
  }
  for (auto& [path, code] : next.shelf->by_path) {
    const auto changed = code ? changed_sources(**code, fresh) : std::vector<std::string>();
    if (changed.empty()) {
      continue;
    }
    code = next.make_code(registry, fresh, path);
    for (const std::string& file : code ? std::vector<std::string>() : changed) {
      report.refused.emplace_back(file, code.error());
    }
  }
  return report;
}

void ScriptHost::prepare(const WorldView& world) const {
  std::set<std::string_view> paths;
  Query<const Script>(world).each(
      [&](const Script& script) { paths.insert(script.source.path.view()); });
  for (const std::string_view path : enabled() ? paths : std::set<std::string_view>()) {
    // What goes wrong here is reported when the script starts.
    if (const detail::Language* language = detail::language_of(path);
        language != nullptr && !language->sandboxed()) {
      std::ignore = scripting_->foundry->builds.plan(
          *language, path, world.services().get<Assets>(), registry_of(world));
    }
  }
}

bool ScriptHost::building() const {
  return scripting_->foundry->builds.busy();
}

bool ScriptHost::recovers(const Error& error, int tries) const {
  if (error.code != "host_crashed" && error.code != "host_stalled") {
    return false;
  }
  const ScriptSetup& setup = scripting_->foundry->setup;
  const bool again = setup.restarts && tries < 2;
  const std::string_view outcome = again ? "restarting the host, from the last whole tick"
                                   : setup.restarts
                                       ? "stopping play, since a new host failed too"
                                       : "stopping play, as on_crash in config/scripts.json says";
  setup.log.write(again ? Severity::warning : Severity::error, "script",
                  fail(error).within(outcome).error());
  return again;
}

std::vector<std::string> ScriptHost::hidden_state() const {
  return scripting_->machines->hidden_state();
}

bool ScriptHost::hosts(std::string_view language) const {
  return std::ranges::contains(scripting_->foundry->setup.hosted, language);
}

bool ScriptHost::enabled() const {
  return scripting_->foundry->setup.limits.enabled;
}

}  // namespace orrery
