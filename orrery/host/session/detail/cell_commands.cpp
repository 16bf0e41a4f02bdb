// The commands that write a grid's files.

#include <orrery/base/core/hash.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/base/json/resource.hpp>
#include <orrery/host/session/detail/commands.hpp>
#include <orrery/sim/streaming/components.hpp>
#include <orrery/sim/streaming/proxy.hpp>
#include <orrery/sim/streaming/split.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/scene/copying.hpp>
#include <orrery/world/scene/data_file.hpp>
#include <orrery/world/scene/hierarchy.hpp>

namespace orrery::detail {
namespace {

/// An index as it is on disk.
struct CellsFile {
  std::string path;
  std::string id;
  CellIndex index;

  [[nodiscard]] std::string stem() const { return path.substr(0, path.rfind('.')); }
};

std::string fresh_file_id(const Project& project, std::string_view path) {
  return to_hex(hash_text(path, hash_text(project.id)));
}

/// With no `spelling`, it is that of the world's grid.
Result<CellsFile> open_cells(const SessionCall& call, std::string_view spelling, bool may_be_new) {
  const Project& project = call.session.project();
  const Result<ActiveGrid> grid = find_grid(call.timeline().world());
  ORRERY_TRY(spelling.empty() ? grid.transform([](const auto&) {}) : Result<>());
  ORRERY_TRY_ASSIGN(
      const std::string path,
      asset_path(project.folder, spelling.empty() ? grid->settings.source.path.view() : spelling));
  if (file_extension(path) != ".cells") {
    return fail("wrong_kind", "'{}' is not named like an index of cells", path)
        .hint("End the name with .cells.");
  }
  if (may_be_new && !project.folder.has_file(path)) {
    return CellsFile{path, fresh_file_id(project, path)};
  }
  const FileKind& kind = cell_index_kind();
  const Result<Resource> file = project.folder.read(path).and_then(
      [&](const std::string& text) { return parse_resource(text, kind.name, kind.version); });
  const Result<CellIndex> index =
      file.and_then([](const Resource& read) { return from_value<CellIndex>(read.body); });
  if (!index) {
    return fail(index.error()).in_file(path);
  }
  return CellsFile{path, file->id.empty() ? fresh_file_id(project, path) : file->id, *index};
}

Result<> save_cells(const SessionCall& call, CellsFile file) {
  std::ranges::sort(file.index.cells.edit(), {}, &CellEntry::place);
  const FileKind& kind = cell_index_kind();
  Value body = data_file_body(call.timeline().world().services().get<Assets>(),
                              Object(*kind.type, &file.index));
  // The files depend on it, so it must not follow a default.
  body.set("size", file.index.size);
  return call.session.project().folder.save(
      file.path, write_resource({file.id, body}, kind.name, kind.version));
}

struct SplitCells {
  SharedString path;
  std::optional<float> size;
  std::optional<CellPlane> plane;
  SharedArray<Entity> entities;
};

void describe(Describer<SplitCells>& type) {
  type.name("cells.split", "");
  type.field("path", &SplitCells::path,
             "A .cells file to make or add to; by default, the grid's. The cells' scenes go in a "
             "folder of that name.");
  type.field("size", &SplitCells::size, "Of a cell, for a new file; by default, 128.")
      .unit("m")
      .range(1, 100'000);
  type.field("plane", &SplitCells::plane, "For a new file: xz, or for 2D, xy.");
  type.field("entities", &SplitCells::entities, "The roots to move; by default, all scenery.");
}

/// The text of a cell's scene with these trees in it, in place of any that have their ids.
Result<std::string> with_trees(const SessionCall& call, const std::string& path,
                               std::span<const Entity> roots) {
  const Project& project = call.session.project();
  const World& world = call.timeline().world();
  Resource file{fresh_file_id(project, path), Value::object()};
  if (project.folder.has_file(path)) {
    ORRERY_TRY_ASSIGN(const std::string text, project.folder.read(path));
    ORRERY_TRY_ASSIGN(file, parse_resource(text, scene_kind, scene_version));
  }
  const Value added = copy_entities(world, roots);
  std::vector<Value> entries(std::from_range, file.body["entities"].items());
  std::erase_if(entries, [&](const Value& old) {
    return std::ranges::any_of(added["entities"].items(),
                               [&](const Value& entry) { return entry["id"] == old["id"]; });
  });
  entries.append_range(added["entities"].items());
  file.body.set("entities", Value::array(std::move(entries)));
  ORRERY_TRY(add_asset_ids(world, file.body));
  return write_resource(file, scene_kind, scene_version);
}

Result<CellsFile> prepare_split(const SessionCall& call, const SplitCells& asked) {
  ORRERY_TRY(check_is_editing(call, "cells.split"));
  const World& world = call.timeline().world();
  ORRERY_TRY_ASSIGN(CellsFile file, open_cells(call, asked.path.view(), true));
  CellIndex& index = file.index;
  if (!index.cells.empty() && (asked.size.value_or(index.size) != index.size ||
                               asked.plane.value_or(index.plane) != index.plane)) {
    return fail("conflicting_fields", "it has cells of {} m already, on the plane {}", index.size,
                to_value(index.plane).as_string())
        .hint("Leave out size and plane.")
        .in_file(file.path);
  }
  index.size = asked.size.value_or(index.size);
  index.plane = asked.plane.value_or(index.plane);
  if (const auto grid = find_grid(world); grid && grid->settings.source.path.view() != file.path) {
    return fail("ambiguous_grid", "the scene streams {} already", grid->settings.source.path.view())
        .hint("Leave out path, to add to that.");
  }
  for (const Entity entity : asked.entities) {
    if (parent_of(world, entity)) {
      return fail("out_of_range", "{} has a parent", entity_label(world, entity))
          .hint("Name the root of its tree, which goes with all below it.");
    }
  }
  return file;
}

Value edit_request(std::string_view method, std::initializer_list<Member> params) {
  return Value::object({{"method", method}, {"params", Value::object(params)}});
}

Result<Value> split_cells(SessionCall& call, const SplitCells& asked) {
  ORRERY_TRY_ASSIGN(CellsFile file, prepare_split(call, asked));
  const World& world = call.timeline().world();
  const SplitPlan plan = plan_split(world, file.index, asked.entities.view());
  // Once the files are written they reload, and the scene is built again with other handles.
  const auto id_of = [&](Entity entity) { return world.get<Identity>(entity)->id; };
  std::map<std::string, std::string> texts;
  Value edits = Value::array();
  for (const auto& [place, roots] : plan.cells) {
    if (file.index.find(place) == nullptr) {
      file.index.cells.edit().push_back(
          {place.column, place.row,
           format_text("{}/{}_{}.scene", file.stem(), place.column, place.row)});
    }
    const std::string path(file.index.find(place)->scene.view());
    Result<std::string> text = with_trees(call, path, roots);
    if (!text) {
      return fail(text.error()).in_file(path);
    }
    texts[path] = *std::move(text);
    for (const Entity root : roots) {
      edits.push(edit_request("entity.despawn", {{"entity", id_of(root)}}));
    }
  }
  Value stayed = Value::array();
  for (const auto& [root, reason] : plan.stayers) {
    stayed.push(Value::object(
        {{"entity", id_of(root)}, {"name", world.get<Identity>(root)->name}, {"reason", reason}}));
  }
  Value reply =
      Value::object({{"path", file.path},
                     {"cells", plan.cells.size()},
                     {"moved", edits.items().size()},
                     {"stayed", stayed},
                     {"note", "The cells are written. scene.save writes the scene without them."}});
  if (!find_grid(world)) {
    const Value grid = Value::object({{"CellGrid", Value::object({{"source", file.path}})}});
    edits.push(edit_request("entity.spawn", {{"name", "Cells"}, {"components", grid}}));
  }
  // The scene loses nothing until every file has it.
  for (const auto& [path, text] : texts) {
    ORRERY_TRY(call.session.project().folder.save(path, text));
  }
  ORRERY_TRY(save_cells(call, file));
  if (!edits.items().empty()) {
    ORRERY_TRY(call.call("transaction", Value::object({{"commands", edits}})));
  }
  return reply;
}

/// Calls `visit` with each cell in a world of its own, made from the files as they are now.
Result<> visit_cells(SessionCall& call, std::span<CellEntry> cells,
                     FunctionRef<Result<>(CellEntry&, const World&)> visit) {
  return call.unlocked([&]() -> Result<> {
    const std::string nothing = write_resource({"", Value::object({{"entities", Value::array()}})},
                                               scene_kind, scene_version);
    ORRERY_TRY_ASSIGN(const Document empty, call.session.build_scene("cell.scene", nothing, false));
    for (CellEntry& cell : cells) {
      ORRERY_TRY(call.check_cancelled());
      World world(empty.world);
      const Result<> visited =
          call.session.project()
              .folder.read(cell.scene.view())
              .and_then(
                  [&](const std::string& text) { return load_scene_text(world, text, scene_kind); })
              .and_then([&](const LoadedScene& loaded) {
                const auto grave = std::ranges::find(loaded.faults, true, &SceneFault::grave);
                return grave != loaded.faults.end() ? fail(grave->error) : visit(cell, world);
              });
      if (!visited) {
        return fail(visited.error())
            .within(format_text("cell {}", to_string(cell.place())))
            .in_file(cell.scene.view());
      }
    }
    return {};
  });
}

struct BakeCells {
  SharedString path;
  float detail = ProxySettings().detail;
  std::uint32_t triangles = ProxySettings().triangles;
};

void describe(Describer<BakeCells>& type) {
  type.name("cells.bake", "");
  type.field("path", &BakeCells::path, "A .cells file; by default, the grid's.");
  type.field("detail", &BakeCells::detail, "What is smaller than this is lost.")
      .unit("m")
      .range(0.01, 10'000);
  type.field("triangles", &BakeCells::triangles, "The most for a cell. To fit, it loses more.")
      .range(4, max_proxy_triangles);
}

Result<Value> bake_cells(SessionCall& call, const BakeCells& asked) {
  ORRERY_TRY_ASSIGN(CellsFile file, open_cells(call, asked.path.view(), false));
  const std::string model = file.stem() + ".proxies.glb";
  ProxyBaker baker;
  std::vector<ProxyMesh> meshes;
  std::size_t triangles = 0;
  ORRERY_TRY(visit_cells(
      call, file.index.cells.edit(), [&](CellEntry& cell, const World& world) -> Result<> {
        ORRERY_TRY_ASSIGN(cell.baked, baker.hash(world).transform(to_hex));
        ORRERY_TRY_ASSIGN(ProxyMesh mesh, baker.bake(world, file.index.corner_of(cell.place()),
                                                     {asked.detail, asked.triangles}));
        cell.proxy = mesh.indices.empty() ? "" : format_text("{}#{}", model, meshes.size());
        triangles += mesh.indices.size() / 3;
        if (!mesh.indices.empty()) {
          meshes.push_back(std::move(mesh));
        }
        return {};
      }));
  if (!meshes.empty()) {
    ORRERY_TRY(call.session.project().folder.write(model, write_proxies(meshes)));
  }
  ORRERY_TRY(save_cells(call, file));
  return Value::object({{"path", meshes.empty() ? Value() : Value(model)},
                        {"proxies", meshes.size()},
                        {"triangles", triangles}});
}

struct StaleCells {
  SharedString path;
};

void describe(Describer<StaleCells>& type) {
  type.name("cells.stale", "");
  type.field("path", &StaleCells::path, "A .cells file; by default, the grid's.");
}

Result<Value> stale_cells(SessionCall& call, const StaleCells& asked) {
  ORRERY_TRY_ASSIGN(CellsFile file, open_cells(call, asked.path.view(), false));
  const Folder& folder = call.session.project().folder;
  ProxyBaker baker;
  Value stale = Value::array();
  ORRERY_TRY(visit_cells(
      call, file.index.cells.edit(), [&](const CellEntry& cell, const World& world) -> Result<> {
        ORRERY_TRY_ASSIGN(const std::uint64_t hash, baker.hash(world));
        const std::string_view proxy = cell.proxy.view();
        const bool lost =
            proxy.contains('#') && !folder.has_file(proxy.substr(0, proxy.rfind('#')));
        if (lost || cell.baked.view() != to_hex(hash)) {
          stale.push(
              Value::object({{"column", cell.column}, {"row", cell.row}, {"scene", cell.scene}}));
        }
        return {};
      }));
  return Value::object({{"cells", stale}});
}

}  // namespace

void register_cell_commands(Registry& registry) {
  add_session_command<SplitCells>(
      registry,
      {"cells.split", Effect::hosts,
       "Moves the scene's scenery into a scene for each cell, and gives it a CellGrid.",
       R"({"path": "world/land.cells", "size": 64})"},
      split_cells);
  add_session_command<BakeCells>(
      registry,
      {"cells.bake", Effect::hosts,
       "Makes each cell's proxy: one coarse mesh that is drawn while it is not loaded.",
       R"({"detail": 0.5})"},
      bake_cells);
  add_session_command<StaleCells>(
      registry,
      {"cells.stale", Effect::hosts,
       "Lists the cells whose proxies are missing, or no longer look like them.", "{}",
       Role::observer},
      stale_cells);
}

}  // namespace orrery::detail
