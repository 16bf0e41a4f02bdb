#include <orrery/view/quality/quality.hpp>

#include <algorithm>

namespace orrery {
namespace {

struct EffectNeeds {
  Quality tier;
  bool many_bindings = true;
};

/// In the order of RenderEffect.
constexpr std::array<EffectNeeds, render_effect_names.size()> effect_needs{{
    {Quality::compatibility, false},
    {Quality::compatibility, false},
    {Quality::low},
    {Quality::low, false},
    {Quality::balanced},
    {Quality::balanced},
    {Quality::balanced},
    {Quality::high},
    {Quality::high},
    {Quality::high},
    {Quality::high},
    {Quality::high},
    {Quality::high},
}};

}  // namespace

Result<RenderEffects> parse_render_effects(std::span<const SharedString> names) {
  RenderEffects effects;
  for (const SharedString& name : names) {
    const auto* found = std::ranges::find(render_effect_names, name.view());
    if (found == render_effect_names.end()) {
      return fail("unknown_value", "there is no effect '{}'", name.view())
          .hint(suggest(name.view(), render_effect_names));
    }
    effects.set(static_cast<RenderEffect>(found - render_effect_names.begin()));
  }
  return effects;
}

std::string why_left_out(RenderEffect effect, Quality quality, const rhi::AdapterInfo& adapter) {
  const auto [tier, many_bindings] = effect_needs[static_cast<std::size_t>(effect)];
  const auto lacks = [&](std::string_view what) {
    return format_text("it needs {}, which {} on {} lacks", what, adapter.name,
                       name_of(adapter.api));
  };
  if (tier > Quality::compatibility && !adapter.compute) {
    return lacks("compute shaders");
  }
  if (many_bindings && !adapter.many_bindings) {
    return lacks("32 textures and 16 storage buffers in one shader");
  }
  if (effect == RenderEffect::meshlets && !adapter.indirect) {
    return lacks("indirect draws");
  }
  return quality < tier ? format_text("it starts at the quality '{}'", name_of(tier)) : "";
}

}  // namespace orrery
