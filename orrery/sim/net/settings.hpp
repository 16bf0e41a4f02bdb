#pragma once

#include <orrery/world/ecs/schema.hpp>

namespace orrery {
class Registry;
class WorldView;
}  // namespace orrery

// config/network.json. settings.cpp documents each field.

namespace orrery::net {

inline constexpr std::string_view settings_path = "config/network.json";

enum class Mode : std::uint8_t { rollback, server };
enum class CallSource : std::uint8_t { owner, anyone, server };

struct CallKind {
  SharedString name;
  CallSource from = CallSource::owner;
  Audience to = Audience::everyone;
  const Type* arguments = nullptr;
};

struct ComponentRule {
  const Type* type = nullptr;
  Audience to = Audience::everyone;
  std::vector<std::pair<const Field*, double>> precisions;
};

/// What is plain numbers and names in the file.
struct Tuning {
  Mode mode = Mode::rollback;
  std::uint32_t spectators = 8;
  SharedArray<SharedString> orders;
  std::uint32_t input_delay = 2;
  std::uint32_t prediction = 24;
  std::uint32_t send_rate = 20;
  float budget = 64;
  float range = 0;
  float rewind = 0.5F;
};

struct NetworkSettings : Tuning {
  std::vector<ComponentRule> components;
  std::vector<CallKind> calls;

  /// The error suggests the nearest name.
  [[nodiscard]] Result<const CallKind*> call(std::string_view name) const;
};

void describe(Describer<Mode>& type);
void describe(Describer<CallSource>& type);
void describe(Describer<Tuning>& type);

Result<NetworkSettings> parse_settings(const Registry& registry, std::string_view text);
/// The project's, or the defaults if it has no such file. They last as long as the world's assets.
Result<const NetworkSettings*> settings_of(const WorldView& world);

}  // namespace orrery::net
