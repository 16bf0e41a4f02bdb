#include <orrery/base/files/folder.hpp>
#include <orrery/host/workspace/detail/missing_sounds.hpp>
#include <orrery/world/assets/source_kind.hpp>
#include <orrery/world/ecs/world_view.hpp>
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

std::vector<Problem> missing_sounds(const Folder& project, const Value& scene,
                                    const WorldView& world) {
  std::set<std::string_view> sounds;
  const auto note = [&](const Field&, const AssetRef& asset) {
    if (source_kind(asset.path.view()) == SourceKind::sound) {
      sounds.insert(asset.path.view());
    }
    return Result<>();
  };
  for (const Entity entity : world.entities()) {
    for (const Type* type : world.components_of(entity)) {
      std::ignore = visit_assets(*type, world.get(entity, *type), note);
    }
  }
  std::vector<Problem> problems;
  each_string(scene["entities"], [&](const Value& text) {
    if (!sounds.contains(text.as_string())) {
      return;
    }
    if (const Result<std::string> found = project.locate(text.as_string()); !found) {
      problems.push_back({fail(found.error()).at_line(text.line()).error(), Severity::error, true});
    }
  });
  return problems;
}

}  // namespace orrery::detail
