#include <orrery/base/files/files.hpp>
#include <orrery/base/json/resource.hpp>
#include <orrery/sim/streaming/detail/cell_reader.hpp>
#include <orrery/world/assets/source_kind.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <orrery/world/scene/scene_file.hpp>
#include <orrery/world/scene/trees.hpp>

namespace orrery::detail {
namespace {

/// Counts the entities that entries will make, and so loads the models and prefabs that they name.
/// What does not load counts for nothing: making the entities reports it.
class EntityCounter {
 public:
  explicit EntityCounter(const Assets& assets) : assets_(assets) {}

  std::uint64_t count(const Value& scene) {
    std::uint64_t entities = 0;
    for (const Value& entry : scene["entities"].items()) {
      const Value& components = entry["components"];
      entities += 1 + count_file(components["Model"]["source"].as_string()) +
                  count_file(components["Prefab"]["source"].as_string());
      if (const std::string_view mesh = components["MeshRenderer"]["mesh"].as_string();
          !mesh.empty()) {
        std::ignore = assets_.mesh(mesh);
      }
    }
    return entities;
  }

 private:
  std::uint64_t count_file(std::string_view path) {
    // One that contains itself finds its own 0.
    const auto [known, is_new] = counts_.try_emplace(std::string(path));
    if (!is_new || path.empty()) {
      return known->second;
    }
    if (source_kind(path) == SourceKind::model) {
      const auto model = assets_.model(path);
      return known->second = model ? (*model)->nodes.size() : 0;
    }
    const Result<Value> prefab =
        assets_.text(path).and_then([](const auto& file) { return parse_json(file->text); });
    return known->second = prefab ? count(*prefab) : 0;
  }

  const Assets& assets_;
  std::map<std::string, std::uint64_t> counts_;
};

Result<std::size_t> root_entry(std::span<const Value> entries,
                               const std::map<std::string_view, std::size_t>& known,
                               std::size_t at) {
  for (std::uint32_t depth = 0; entries[at]["parent"].is_string(); ++depth) {
    const Value& parent = entries[at]["parent"];
    // A part of a model or a prefab has its owner's id before its own.
    std::string_view name = parent.as_string();
    while (!known.contains(name) && name.contains('/')) {
      name = name.substr(0, name.rfind('/'));
    }
    if (!known.contains(name)) {
      return fail("unknown_entity", "this cell has no entity '{}' to be a parent",
                  parent.as_string())
          .hint("An entity and its parent must be in one cell.")
          .at_line(parent.line());
    }
    if (depth > max_hierarchy_depth) {
      return fail("hierarchy_cycle", "'{}' is its own ancestor, or too deep", parent.as_string())
          .hint("Give one of those entities no parent.")
          .at_line(parent.line());
    }
    at = known.at(name);
  }
  return at;
}

Result<CellContent> read_cell(const Assets& assets, std::string_view path) {
  ORRERY_TRY_ASSIGN(const auto text, assets.text(path));
  ORRERY_TRY_ASSIGN(const Resource file, parse_resource(text->text, scene_kind, scene_version));
  const std::span entries = file.body["entities"].items();
  if (!file.body["entities"].is_array() || !std::ranges::all_of(entries, &Value::is_object)) {
    return fail("wrong_type", "entities must be an array of objects")
        .hint(R"(An empty scene has "entities": [].)")
        .at_line(file.body["entities"].line());
  }
  CellContent content{.assets = file.body["assets"]};
  const std::vector<std::string> keys = entry_keys(entries);
  std::map<std::string_view, std::size_t> known;
  for (std::size_t at = 0; at < entries.size(); ++at) {
    Value entry = entries[at];
    if (entry["id"].as_string().empty()) {
      entry.set("id", to_hex(hash_text(keys[at], hash_text(path))));
    }
    known[entries[at]["id"].as_string()] = at;
    known.emplace(entries[at]["name"].as_string(), at);
    content.entries.push_back({std::move(entry)});
  }
  known.erase("");
  for (std::size_t at = 0; at < entries.size(); ++at) {
    ORRERY_TRY_ASSIGN(const std::size_t root, root_entry(entries, known, at));
    content.entries[at].root = content.entries[root].entry["id"].as_shared_string();
  }
  // Not the file's own length, which would go by how its lines end.
  content.cost = write_json(file.body["entities"]).size() +
                 bytes_an_entity * EntityCounter(assets).count(file.body);
  return content;
}

}  // namespace

CellReader& CellReader::of(const Assets& assets) {
  return **assets.derived<std::unique_ptr<CellReader>>(
      "cell reader", [&] { return std::make_unique<CellReader>(assets); });
}

CellReader::Slot& CellReader::slot_of(std::string_view path) {
  const auto found = slots_.find(path);
  return found != slots_.end() ? found->second : slots_[std::string(path)];
}

void CellReader::read_ahead(std::span<const SharedString> paths) {
  const std::scoped_lock lock(mutex_);
  queue_.clear();
  for (const SharedString& path : paths) {
    Slot& slot = slot_of(path.view());
    slot.used = ++uses_;
    if (slot.content == nullptr && !slot.error && !slot.reading) {
      queue_.push_back(path);
    }
  }
  if (queue_.empty()) {
    return;
  }
  if (!thread_.joinable()) {
    thread_ = std::jthread([this](const std::stop_token& stop) { work(stop); });
  }
  changed_.notify_all();
}

void CellReader::work(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [&] { return !queue_.empty(); }) && !stop.stop_requested()) {
    const SharedString path = std::move(queue_.front());
    queue_.pop_front();
    lock.unlock();
    std::ignore = content(path.view());
    lock.lock();
  }
}

Result<std::shared_ptr<const CellContent>> CellReader::content(std::string_view path) {
  std::unique_lock lock(mutex_);
  Slot& slot = slot_of(path);
  changed_.wait(lock, [&] { return !slot.reading; });
  if (slot.content == nullptr && !slot.error) {
    slot.reading = true;
    lock.unlock();
    Result<CellContent> read = read_cell(assets_, path);
    if (!read) {
      assets_.watch(path);
    }
    lock.lock();
    slot.reading = false;
    slot.cost = read ? read->cost : 0;
    if (read) {
      let_go_of_oldest();
      slot.content = std::make_shared<const CellContent>(*std::move(read));
      ++parsed_;
    } else {
      // It stays an error until a reload, or a rewind would find the file there.
      slot.error = fail(read.error()).in_file(path).error();
    }
    changed_.notify_all();
  }
  slot.used = ++uses_;
  if (slot.error) {
    return fail(*slot.error);
  }
  return slot.content;
}

void CellReader::let_go_of_oldest() {
  if (parsed_ >= most_parsed) {
    const auto last_use = [](const auto& entry) {
      return entry.second.content != nullptr ? entry.second.used : UINT64_MAX;
    };
    std::ranges::min_element(slots_, {}, last_use)->second.content = nullptr;
    --parsed_;
  }
}

std::uint64_t CellReader::cost(std::string_view path) {
  if (const std::scoped_lock lock(mutex_); const auto known = slot_of(path).cost) {
    return *known;
  }
  return content(path).transform([](const auto& read) { return read->cost; }).value_or(0);
}

bool CellReader::is_news(std::string subject) {
  const std::scoped_lock lock(mutex_);
  return told_.insert(std::move(subject)).second;
}

}  // namespace orrery::detail
