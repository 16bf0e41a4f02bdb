#include <orrery/base/files/files.hpp>
#include <orrery/base/json/resource.hpp>
#include <orrery/host/pack/load_all.hpp>
#include <orrery/host/pack/pack_file.hpp>
#include <orrery/host/session/session.hpp>
#include <orrery/sim/script/check_script.hpp>
#include <orrery/view/text/typeface.hpp>
#include <orrery/world/assets/source_kind.hpp>
#include <orrery/world/scene/data_file.hpp>
#include <orrery/world/sprites/sheet.hpp>
#include <orrery/world/visual/material.hpp>

namespace orrery {
namespace {

constexpr auto forget = [](const auto&) {};

Result<> load_cooked_entry(const AssetStore& store, const std::string& path) {
  switch (source_kind(path)) {
    case SourceKind::model:
      return store.model(path).transform(forget);
    case SourceKind::texture:
      return store.texture(path).transform(forget);
    case SourceKind::sound:
      return store.sound(path).transform(forget);
    default:
      return store.tiled(path).transform(forget);
  }
}

Result<> load_plain_entry(const Session& session, const std::string& path) {
  const Services& services = session.document().world.services();
  const std::string extension = file_extension(path);
  ORRERY_TRY_ASSIGN(std::string bytes, session.project().folder.read(path));
  if (extension == ".scene" || extension == ".prefab") {
    ORRERY_TRY_ASSIGN(const Document scene, session.read_scene(path));
    return scene.faults.empty() ? Result<>() : fail(scene.faults.view().front().error);
  }
  if (extension == ".material") {
    ORRERY_TRY_ASSIGN(const Resource file, parse_resource(bytes, material_kind, material_version));
    return read_material(services.get<Assets>(), file.body).transform(forget);
  }
  if (const FileKind* kind = session.registry().file_kind(path)) {
    return check_data_file(session.registry(), services.get<Assets>(), *kind, bytes);
  }
  if (extension == ".sheet") {
    return parse_sheet(services.get<Assets>(), bytes).transform(forget);
  }
  if (source_kind(path) == SourceKind::script) {
    return check_script(session.registry(), services, path, bytes).transform(forget);
  }
  if (is_font(path)) {
    return Typeface::load(std::move(bytes)).transform(forget);
  }
  return extension == ".json" ? parse_json(bytes).transform(forget) : Result<>();
}

}  // namespace

Result<Value> load_all_of(const Session& session, std::span<const std::string> packs) {
  std::size_t files = 0;
  for (const std::string& path : packs) {
    ORRERY_TRY_ASSIGN(const auto pack, Pack::open(path));
    for (const PackEntry& entry : pack->entries()) {
      const Result<> loaded = entry.form == PackEntry::Form::cooked
                                  ? load_cooked_entry(session.store(), entry.path)
                                  : load_plain_entry(session, entry.path);
      if (!loaded) {
        return fail(loaded.error()).in_file(entry.path);
      }
    }
    files += pack->entries().size();
  }
  return Value::object({{"files", files}});
}

}  // namespace orrery
