#include <orrery/base/json/resource.hpp>
#include <orrery/sim/script/script_host.hpp>
#include <orrery/world/reflect/convert.hpp>

namespace orrery {
namespace {

enum class CrashPolicy : std::uint8_t { restart, stop };
enum class Sandboxed : std::uint8_t { lua, luau, js };

struct ScriptSettings {
  std::optional<CrashPolicy> on_crash;
  SharedArray<Sandboxed> hosted;
  std::optional<std::uint32_t> callback_ms;
  std::optional<std::uint32_t> memory_mb;
  std::optional<std::uint32_t> host_memory_mb;
};

void describe(Describer<CrashPolicy>& type) {
  type.name("CrashPolicy", "");
  type.values({"restart", "stop"});
}

void describe(Describer<Sandboxed>& type) {
  type.name("Sandboxed", "");
  type.values({"lua", "luau", "js"});
}

void describe(Describer<ScriptSettings>& type) {
  type.name("scripts", "");
  type.field("on_crash", &ScriptSettings::on_crash, "What follows when a host crashes or stalls.");
  type.field("hosted", &ScriptSettings::hosted, "Sandboxed languages to run in a host.");
  type.field("callback_ms", &ScriptSettings::callback_ms, "How long one callback may run.")
      .range(10, 600'000);
  type.field("memory_mb", &ScriptSettings::memory_mb, "For one virtual machine.").range(4, 16384);
  type.field("host_memory_mb", &ScriptSettings::host_memory_mb, "For one host process.")
      .range(128, 65536);
}

}  // namespace

Result<> read_script_settings(std::string_view text, ScriptSetup& setup) {
  const Result<ScriptSettings> read =
      parse_resource(text, "scripts", 1).and_then([](const Resource& file) {
        return from_value<ScriptSettings>(file.body);
      });
  if (!read) {
    return fail(read.error()).in_file(script_settings_path);
  }
  ScriptLimits& limits = setup.limits;
  setup.restarts = read->on_crash ? read->on_crash == CrashPolicy::restart : setup.restarts;
  for (const Sandboxed language : read->hosted) {
    setup.hosted.emplace_back(to_value(language).as_string());
  }
  limits.callback_time =
      read->callback_ms ? std::chrono::milliseconds(*read->callback_ms) : limits.callback_time;
  limits.memory = read->memory_mb ? std::size_t{*read->memory_mb} << 20 : limits.memory;
  limits.host_memory =
      read->host_memory_mb ? std::size_t{*read->host_memory_mb} << 20 : limits.host_memory;
  return {};
}

}  // namespace orrery
