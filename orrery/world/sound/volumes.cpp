#include <orrery/world/commands/registry.hpp>
#include <orrery/world/ecs/world.hpp>
#include <orrery/world/sound/detail/parts.hpp>
#include <orrery/world/sound/volumes.hpp>

namespace orrery {
namespace {

constexpr std::string_view bus_doc = "master, music, effects, ui, or one from config/audio.json.";

struct GetVolume {
  SharedString bus;
};

void describe(Describer<GetVolume>& type) {
  type.name("audio.volume", "");
  type.field("bus", &GetVolume::bus, bus_doc).required();
}

Result<Value> get_volume(World& world, const GetVolume& parameters) {
  ORRERY_TRY(detail::check_bus(world, parameters.bus.view()));
  return Value::object({{"bus", parameters.bus},
                        {"volume", world.resource<BusVolumes>().of(parameters.bus.view())}});
}

Result<Value> set_volume(World& world, const BusVolumes::Entry& parameters) {
  ORRERY_TRY(detail::check_bus(world, parameters.bus.view()));
  world.edit_resource<BusVolumes>().set(parameters.bus.view(), parameters.volume);
  return get_volume(world, {parameters.bus});
}

}  // namespace

float BusVolumes::of(std::string_view bus) const {
  const auto* found =
      std::ranges::find(entries, bus, [](const Entry& it) { return it.bus.view(); });
  return found != entries.end() ? found->volume : 1;
}

void BusVolumes::set(std::string_view bus, float volume) {
  const auto name = [](const Entry& entry) { return entry.bus.view(); };
  std::vector<Entry> kept(std::from_range, entries);
  std::erase_if(kept, [&](const Entry& entry) { return name(entry) == bus; });
  if (volume != 1) {
    kept.insert(std::ranges::lower_bound(kept, bus, {}, name), {bus, volume});
  }
  entries = std::move(kept);
}

void describe(Describer<BusVolumes::Entry>& type) {
  type.name("BusVolume", "The player's volume for a bus.");
  type.field("bus", &BusVolumes::Entry::bus, bus_doc).required();
  type.field("volume", &BusVolumes::Entry::volume, "Multiplies the samples of all on that bus.")
      .range(0, 1)
      .required();
}

void describe(Describer<BusVolumes>& type) {
  type.name("BusVolumes", "The player's volumes.");
  type.field("entries", &BusVolumes::entries, "Those that are not 1, sorted by bus.");
}

void detail::register_volumes(Registry& registry) {
  registry.add_resource<BusVolumes>();
  registry.add_command({"audio.set_volume", Effect::inputs,
                        "Sets the player's volume for a bus. It lasts through a change of scene.",
                        R"({"bus": "music", "volume": 0.5})"},
                       set_volume);
  registry.add_command(
      {"audio.volume", Effect::reads,
       "Gives the player's volume for a bus, which is 1 until it is set.", R"({"bus": "music"})"},
      get_volume);
}

}  // namespace orrery
