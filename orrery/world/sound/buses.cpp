#include <orrery/base/files/files.hpp>
#include <orrery/base/json/resource.hpp>
#include <orrery/world/assets/assets.hpp>
#include <orrery/world/ecs/world_view.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/sound/buses.hpp>
#include <orrery/world/sound/detail/parts.hpp>

namespace orrery {

void describe(Describer<BusEffect::Type>& type) {
  type.name("BusEffectType", "What an effect does.");
  type.values({"low_pass", "high_pass", "echo", "compressor", "reverb"});
}

void describe(Describer<BusEffect>& type) {
  type.name("effect", "Changes all that passes through a bus.");
  type.field("type", &BusEffect::type, "What it does.").required();
  type.field("frequency", &BusEffect::frequency, "Where it starts to cut.")
      .only_for({"low_pass", "high_pass"})
      .range(10, 20'000);
  type.field("delay", &BusEffect::delay, "Between echoes.").only_for({"echo"}).range(0.001, 2);
  type.field("feedback", &BusEffect::feedback, "Each echo, against the one before.")
      .only_for({"echo"})
      .range(0, 0.95);
  type.field("wet", &BusEffect::wet, "How much is added.").only_for({"echo", "reverb"}).range(0, 1);
  type.field("threshold", &BusEffect::threshold, "The level above which it acts.")
      .only_for({"compressor"})
      .range(0.001, 1);
  type.field("ratio", &BusEffect::ratio, "Decibels in for one out, above the threshold.")
      .only_for({"compressor"})
      .range(1, 100);
  type.field("decay", &BusEffect::decay, "As a ReverbZone's.").only_for({"reverb"}).range(0.1, 20);
  type.field("damping", &BusEffect::damping, "Likewise.").only_for({"reverb"}).range(0, 1);
}

namespace {

constexpr std::size_t most_buses = 32;
constexpr std::size_t most_effects = 8;

struct BusEntry {
  SharedString name;
  SharedString parent;
  float volume = 1;
  std::optional<bool> pauses;
  std::optional<std::uint32_t> voices;
  SharedArray<BusEffect> effects;
};

void describe(Describer<BusEntry>& type) {
  type.name("bus", "");
  type.field("name", &BusEntry::name, "A new one, or one of the four that there are.").required();
  type.field("parent", &BusEntry::parent, "The bus that it plays into; by default, master.");
  type.field("volume", &BusEntry::volume, "Multiplies its samples.").range(0, 4);
  type.field("pauses", &BusEntry::pauses, "With the game; by default, as its parent does.");
  type.field("voices", &BusEntry::voices, "The most sounds at once, here and below.")
      .range(1, most_voices);
  type.field("effects", &BusEntry::effects, "In order.");
}

struct AudioFile {
  SharedArray<BusEntry> buses;
};

void describe(Describer<AudioFile>& type) {
  type.name("AudioSettings", "");
  type.field("buses", &AudioFile::buses, "In any order.");
}

Failure unknown_bus(std::string_view name, std::span<const std::string_view> known) {
  return fail("unknown_bus", "there is no bus '{}'", name)
      .hint(format_text("{} Buses are declared in {}.", suggest(name, known), audio_settings_path));
}

/// A bus on its way into the tree.
struct Planned {
  BusEntry entry;
  int line = 0;
};

Result<> check_entry(const BusEntry& entry, const Value& written) {
  if (entry.name.empty()) {
    return fail("invalid_name", "a bus has an empty name").hint("Give it one.");
  }
  if (entry.name == "master" && !entry.parent.empty()) {
    return fail("hierarchy_cycle", "the master bus plays into no other").hint("Remove its parent.");
  }
  const auto reverbs = std::ranges::count(entry.effects, BusEffect::Type::reverb, &BusEffect::type);
  if (entry.effects.size() > most_effects || reverbs > 1) {
    return fail("too_large", "a bus may have {} effects, and one reverb among them", most_effects)
        .hint("Remove some.");
  }
  for (const Value& effect : written["effects"].items()) {
    for (const auto& [key, value] : effect.members()) {
      const auto& kinds = type_of<BusEffect>().find_field(key.view())->only_for;
      if (!kinds.empty() && !std::ranges::contains(kinds, effect["type"].as_string())) {
        return fail("unknown_field", "{} has no '{}'", effect["type"].as_string(), key.view())
            .hint(format_text("That is a field of {}. Remove it.", kinds.front()))
            .at_line(value.line());
      }
    }
  }
  return {};
}

/// The four that there always are, as the file changes them, and then the file's own.
Result<std::vector<Planned>> plan_buses(const Value& body) {
  ORRERY_TRY_ASSIGN(const AudioFile file, from_value<AudioFile>(body));
  std::vector<Planned> plan;
  for (const Bus& bus : AudioSettings().buses) {
    plan.push_back({{.name = bus.name, .voices = bus.voices}});
    if (!bus.pauses) {
      plan.back().entry.pauses = false;
    }
  }
  for (std::size_t i = 0; i < file.buses.size(); ++i) {
    const Value& written = body["buses"].items()[i];
    Planned next{file.buses[i], std::max(written.line(), 1)};
    if (const Result<> valid = check_entry(next.entry, written); !valid) {
      return fail(valid.error()).at_line(next.line);
    }
    const auto known =
        std::ranges::find(plan, next.entry.name, [](const Planned& it) { return it.entry.name; });
    if (known == plan.end() && plan.size() == most_buses) {
      return fail("too_large", "a project may have {} buses", most_buses)
          .hint("Remove some.")
          .at_line(next.line);
    }
    if (known == plan.end()) {
      plan.push_back(std::move(next));
    } else if (known->line != 0) {
      return fail("duplicate_name", "two buses are named '{}'", next.entry.name.view())
          .hint("Remove one.")
          .at_line(next.line);
    } else {
      next.entry.pauses = next.entry.pauses ? next.entry.pauses : known->entry.pauses;
      next.entry.voices = next.entry.voices ? next.entry.voices : known->entry.voices;
      *known = std::move(next);
    }
  }
  return plan;
}

Result<AudioSettings> grow_tree(std::vector<Planned> plan) {
  std::vector<std::string_view> names;
  names.reserve(plan.size());
  for (const Planned& bus : plan) {
    names.push_back(bus.entry.name.view());
  }
  for (const auto& [entry, line] : plan) {
    if (!entry.parent.empty() && !std::ranges::contains(names, entry.parent.view())) {
      return unknown_bus(entry.parent.view(), names).at_line(line);
    }
  }
  AudioSettings settings;
  settings.buses.clear();
  while (!plan.empty()) {
    const auto next = std::ranges::find_if(plan, [&](const Planned& bus) {
      return bus.entry.parent.empty() || settings.find(bus.entry.parent.view());
    });
    if (next == plan.end()) {
      return fail("hierarchy_cycle", "bus '{}' does not lead to the master, but round in a circle",
                  plan.front().entry.name.view())
          .hint("Give one of the buses in the circle another parent.")
          .at_line(plan.front().line);
    }
    const BusEntry& entry = next->entry;
    const std::size_t parent = settings.find(entry.parent.view()).value_or(0);
    const bool inherited = settings.buses.empty() || settings.buses[parent].pauses;
    settings.buses.push_back({std::string(entry.name.view()), parent, entry.volume,
                              entry.pauses.value_or(inherited), entry.voices.value_or(most_voices),
                              std::vector(entry.effects.begin(), entry.effects.end())});
    plan.erase(next);
  }
  return settings;
}

}  // namespace

std::optional<std::size_t> AudioSettings::find(std::string_view bus) const {
  const auto found = std::ranges::find(buses, bus, &Bus::name);
  return found != buses.end() ? std::optional<std::size_t>(found - buses.begin()) : std::nullopt;
}

Result<AudioSettings> parse_audio_settings(std::string_view text) {
  const Result<AudioSettings> settings =
      parse_resource(text, "audio", 1)
          .and_then([](const Resource& file) { return plan_buses(file.body); })
          .and_then(grow_tree);
  return settings ? settings : fail(settings.error()).in_file(audio_settings_path);
}

Result<AudioSettings> read_audio_settings(const Folder& project) {
  if (!project.has_file(audio_settings_path)) {
    return AudioSettings();
  }
  return project.read(audio_settings_path).and_then(parse_audio_settings);
}

Result<> detail::check_bus(const WorldView& world, std::string_view name) {
  static const AudioSettings defaults;
  const auto* assets = world.services().find<Assets>();
  if (assets == nullptr || defaults.find(name)) {
    return {};
  }
  return assets->check_once(format_text("bus {}", name), [&] -> Result<> {
    const auto file = assets->text(audio_settings_path);
    const Result<AudioSettings> settings = file ? parse_audio_settings((*file)->text) : defaults;
    if (!settings || settings->find(name) || (!file && file.error().code != "missing_file")) {
      return {};
    }
    std::vector<std::string_view> names;
    for (const Bus& bus : settings->buses) {
      names.push_back(bus.name);
    }
    return unknown_bus(name, names);
  });
}

}  // namespace orrery
