#pragma once

#include <orrery/view/render/sensors.hpp>
#include <orrery/world/commands/registry.hpp>
#include <orrery/world/reflect/verbatim.hpp>

// An .environment file as it is written. environment_file.cpp documents each field.

namespace orrery {

void describe(Describer<Sensed>& type);

namespace training {

using Names = SharedArray<SharedString>;

struct AgentEntry {
  SharedString name;
  Verbatim entity;
  std::optional<std::uint32_t> player;
};

struct OptionEntry {
  SharedString name;
  Verbatim initial;
  std::optional<double> minimum;
  std::optional<double> maximum;
};

struct RaysEntry {
  std::uint32_t count = 8;
  float spread = 2 * math::pi_f;
  float distance = 10;
  Verbatim from;
  Verbatim toward;
  Vec3 axis{0, 1, 0};
  bool flat = false;
  bool triggers = false;
  Names mask;
  SharedArray<Verbatim> tags;
};

struct ChannelEntry {
  Verbatim of;
  Verbatim value;
  bool solid = false;
  Names mask;
};

struct GridEntry {
  std::uint32_t width = 16;
  std::uint32_t height = 16;
  float cell = 1;
  Verbatim center;
  Verbatim toward;
  bool flat = false;
  SharedArray<ChannelEntry> channels;
};

struct ImageEntry {
  Sensed shows = Sensed::color;
  std::uint32_t width = 64;
  std::uint32_t height = 64;
  Verbatim camera;
  SharedArray<Verbatim> classes;
};

struct ObservationEntry {
  SharedString name;
  Names agents;
  SharedArray<Verbatim> values;
  Verbatim of;
  std::uint32_t count = 1;
  std::optional<float> low;
  std::optional<float> high;
  std::optional<RaysEntry> rays;
  std::optional<GridEntry> grid;
  std::optional<ImageEntry> image;
};

struct ChoiceEntry {
  SharedString name;
  Verbatim input;
  Verbatim condition;
};

struct ActionEntry {
  SharedString name;
  Names agents;
  SharedString input;
  float low = -1;
  float high = 1;
  SharedArray<Verbatim> values;
  SharedArray<ChoiceEntry> choices;
  bool tap = false;
};

struct RewardEntry {
  Names agents;
  Verbatim value;
  Verbatim change;
  Verbatim event;
  Verbatim condition;
  Verbatim script;
  double weight = 1;
};

struct EnvironmentFile {
  AssetRef scene;
  SharedArray<AgentEntry> agents;
  SharedArray<OptionEntry> options;
  std::uint32_t warm_up = 0;
  Verbatim reset;
  std::uint32_t settle = 1;
  SharedArray<ObservationEntry> observations;
  bool fog = false;
  SharedArray<ActionEntry> actions;
  std::uint32_t repeat = 1;
  Names messages;
  SharedArray<RewardEntry> rewards;
  Verbatim info;
  Verbatim terminated;
  std::optional<std::uint32_t> time_limit;
};

/// The resource that says which episode a world is in.
struct Episode {
  SharedString environment;  ///< Empty in a world that is in none.
  std::uint64_t first_tick = 0;
  Value options;
};

void describe(Describer<AgentEntry>& type);
void describe(Describer<OptionEntry>& type);
void describe(Describer<RaysEntry>& type);
void describe(Describer<ChannelEntry>& type);
void describe(Describer<GridEntry>& type);
void describe(Describer<ImageEntry>& type);
void describe(Describer<ObservationEntry>& type);
void describe(Describer<ChoiceEntry>& type);
void describe(Describer<ActionEntry>& type);
void describe(Describer<RewardEntry>& type);
void describe(Describer<EnvironmentFile>& type);
void describe(Describer<Episode>& type);

const FileKind& environment_file_kind();

}  // namespace training
}  // namespace orrery
