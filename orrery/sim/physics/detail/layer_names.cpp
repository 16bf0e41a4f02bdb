#include <orrery/sim/physics/detail/layer_names.hpp>
#include <orrery/sim/physics/layers.hpp>
#include <orrery/world/assets/assets.hpp>
#include <orrery/world/ecs/services.hpp>

namespace orrery::physics {
namespace {

Result<std::vector<std::string>> declared_layers(const Assets& assets) {
  const auto file = assets.text(physics_settings_path);
  if (!file && file.error().code == "missing_file") {
    return std::vector{std::string(default_layer)};
  }
  ORRERY_TRY(file);
  return read_physics_layers((*file)->text);
}

Result<> check_layer(const Assets& assets, std::string_view name) {
  return assets.check_once(format_text("layer {}", name), [&] -> Result<> {
    ORRERY_TRY_ASSIGN(const std::vector<std::string> declared, declared_layers(assets));
    if (std::ranges::contains(declared, name)) {
      return {};
    }
    const std::vector<std::string_view> names(std::from_range, declared);
    return fail("unknown_layer", "there is no layer '{}'", name)
        .hint(format_text(R"({} To add it, list it in {}: {{"kind": "physics", "version": 1, )"
                          R"("layers": ["{}"]}}.)",
                          suggest(name, names), physics_settings_path, name));
  });
}

}  // namespace

bool accepts(const LayerMask& mask, const SharedString& layer) {
  const std::string_view own = layer.empty() ? default_layer : layer.view();
  bool has_list = false;
  bool listed = false;
  for (const SharedString& entry : mask) {
    if (!entry.view().starts_with('!')) {
      has_list = true;
      listed |= entry.view() == own;
    } else if (entry.view().substr(1) == own) {
      return false;
    }
  }
  return listed || !has_list;
}

Result<> check_layers(const Services& services, const SharedString& layer, const LayerMask& mask) {
  const auto* assets = layer.empty() && mask.empty() ? nullptr : services.find<Assets>();
  if (assets == nullptr) {
    return {};
  }
  if (!layer.empty()) {
    ORRERY_TRY(check_layer(*assets, layer.view()));
  }
  for (const SharedString& entry : mask) {
    ORRERY_TRY(check_layer(*assets, entry.view().substr(entry.view().starts_with('!') ? 1 : 0)));
  }
  return {};
}

}  // namespace orrery::physics
