#include <orrery/base/files/folder.hpp>
#include <orrery/host/workspace/detail/missing_media.hpp>
#include <orrery/world/assets/source_kind.hpp>
#include <orrery/world/ecs/world_view.hpp>
#include <orrery/world/gui/module.hpp>
#include <orrery/world/reflect/asset_ref.hpp>
#include <orrery/world/reflect/compare.hpp>

#include <set>

namespace orrery::detail {
namespace {

void each_string(const Value& value, FunctionRef<void(const Value&)> visit) {
  if (value.is_string()) {
    visit(value);
  }
  for (const Value& item : value.items()) {
    each_string(item, visit);
  }
  for (const Member& member : value.members()) {
    each_string(member.value, visit);
  }
}

}  // namespace

std::vector<Problem> missing_media(const Folder& project, const Value& scene,
                                   const WorldView& world) {
  std::set<std::string_view> media;
  for (const Entity entity : world.entities()) {
    for (const Type* type : world.components_of(entity)) {
      const bool is_of_widget = std::ranges::contains(widget_types(), type);
      std::ignore =
          visit_assets(*type, world.get(entity, *type), [&](const Field&, const AssetRef& asset) {
            if (!asset.path.empty() &&
                (is_of_widget || source_kind(asset.path.view()) == SourceKind::sound)) {
              media.insert(asset.path.view());
            }
            return Result<>();
          });
    }
  }
  std::vector<Problem> problems;
  each_string(scene["entities"], [&](const Value& text) {
    if (!media.contains(text.as_string())) {
      return;
    }
    if (const Result<std::string> found = project.locate(text.as_string()); !found) {
      problems.push_back({fail(found.error()).at_line(text.line()).error(), Severity::error, true});
    }
  });
  return problems;
}

}  // namespace orrery::detail
