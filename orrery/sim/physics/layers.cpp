#include <orrery/base/json/resource.hpp>
#include <orrery/sim/physics/layers.hpp>
#include <orrery/world/reflect/convert.hpp>

namespace orrery {
namespace {

struct PhysicsSettings {
  SharedArray<SharedString> layers;
};

Result<> check_settings(const PhysicsSettings& settings) {
  for (const SharedString& layer : settings.layers) {
    if (layer.empty() || layer.view().starts_with('!')) {
      return fail("out_of_range", "'{}' cannot be the name of a layer", layer.view())
          .hint("Use one that is not empty, and does not start with '!'.");
    }
    if (std::ranges::count(settings.layers, layer) > 1) {
      return fail("duplicate_name", "two layers are named '{}'", layer.view()).hint("Remove one.");
    }
  }
  return {};
}

void describe(Describer<PhysicsSettings>& type) {
  type.name("PhysicsSettings", "What config/physics.json holds.");
  type.field("layers", &PhysicsSettings::layers, R"(The names of layers, besides "default".)");
  type.check<check_settings>();
}

}  // namespace

Result<std::vector<std::string>> read_physics_layers(std::string_view text) {
  const Result<PhysicsSettings> settings =
      parse_resource(text, "physics", 1).and_then([](const Resource& resource) {
        return from_value<PhysicsSettings>(resource.body);
      });
  if (!settings) {
    return fail(settings.error()).in_file(physics_settings_path);
  }
  std::vector<std::string> layers = {std::string(default_layer)};
  for (const SharedString& layer : settings->layers) {
    if (layer.view() != default_layer) {
      layers.emplace_back(layer.view());
    }
  }
  return layers;
}

}  // namespace orrery
