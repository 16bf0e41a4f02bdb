#include <orrery/base/core/base64.hpp>
#include <orrery/base/core/hash.hpp>
#include <orrery/world/assets/assets.hpp>
#include <orrery/world/assets/shapes.hpp>

#include <list>
#include <map>
#include <mutex>

namespace orrery {
namespace {

constexpr std::size_t hash_start = shape_reference.size() + 1;
constexpr std::size_t hash_digits = 16;

class ShapeCache final : public polygons::MeshMemory {
 public:
  polygons::SharedMesh recall(std::uint64_t key) override {
    return find<polygons::PolygonMesh>(key);
  }

  void keep(std::uint64_t key, polygons::SharedMesh mesh) override {
    constexpr std::size_t triangle_bytes = 128;
    const std::size_t bytes = triangle_bytes * triangle_count(*mesh);
    add(key, std::move(mesh), bytes);
  }

  template <class T>
  std::shared_ptr<const T> find(std::uint64_t key) {
    const std::scoped_lock lock(mutex_);
    const auto found = places_.find({key, std::is_same_v<T, ModelAsset>});
    if (found == places_.end()) {
      return nullptr;
    }
    entries_.splice(entries_.end(), entries_, found->second);
    return std::static_pointer_cast<const T>(found->second->item);
  }

  /// Gives the one that is kept, which is another if some thread was quicker.
  template <class T>
  std::shared_ptr<const T> add(std::uint64_t key, std::shared_ptr<const T> item,
                               std::size_t bytes) {
    const std::scoped_lock lock(mutex_);
    const auto [place, is_new] = places_.try_emplace({key, std::is_same_v<T, ModelAsset>});
    if (is_new) {
      place->second =
          entries_.insert(entries_.end(), {place->first, std::move(item), bytes + entry_bytes});
      bytes_ += bytes + entry_bytes;
      trim();
    }
    return std::static_pointer_cast<const T>(place->second->item);
  }

 private:
  using Key = std::pair<std::uint64_t, bool>;

  struct Entry {
    Key key;
    std::shared_ptr<const void> item;
    std::size_t bytes = 0;
  };

  static constexpr std::size_t entry_bytes = 4096;
  static constexpr std::size_t budget = std::size_t{32} << 20;
  /// However large they are, so that one large shape is not made again for each of its users.
  static constexpr std::size_t least_kept = 8;

  void trim() {
    std::size_t left = entries_.size();
    for (auto entry = entries_.begin(); bytes_ > budget && left > least_kept; --left) {
      if (entry->item.use_count() > 1) {
        ++entry;
        continue;
      }
      bytes_ -= entry->bytes;
      places_.erase(entry->key);
      entry = entries_.erase(entry);
    }
  }

  std::mutex mutex_;
  std::list<Entry> entries_;  ///< The last used comes last.
  std::map<Key, std::list<Entry>::iterator> places_;
  std::size_t bytes_ = 0;
};

ShapeCache& cache_of(const Assets& assets) {
  return **assets.derived<std::shared_ptr<ShapeCache>>(
      shape_cache_key, [] { return std::make_shared<ShapeCache>(); });
}

}  // namespace

std::string reference_to(const polygons::Recipe& recipe) {
  return format_text("{}?{}{}", shape_reference, to_hex(hash_text(recipe.bytes())),
                     to_base64(recipe.bytes()));
}

std::string recipe_in(std::string_view reference) {
  reference.remove_prefix(std::min(reference.size(), hash_start + hash_digits));
  return parse_base64(reference).value_or("");
}

std::uint64_t shape_hash(std::string_view reference) {
  return is_shape(reference) && reference.size() > hash_start
             ? parse_unsigned(reference.substr(hash_start, hash_digits), 16).value_or(0)
             : 0;
}

Result<polygons::SharedMesh> shape_polygons(const Assets& assets, std::string_view reference) {
  if (reference == shape_reference) {
    return std::make_shared<const polygons::PolygonMesh>();
  }
  return follow_recipe(recipe_in(reference), cache_of(assets));
}

Result<std::shared_ptr<const ModelAsset>> shape_model(const Assets& assets,
                                                      std::string_view reference) {
  // Not by the digits, which a damaged file may have wrong.
  const std::uint64_t key = hash_text(reference);
  ShapeCache& cache = cache_of(assets);
  if (auto known = cache.find<ModelAsset>(key)) {
    return known;
  }
  ORRERY_TRY_ASSIGN(const polygons::SharedMesh source, shape_polygons(assets, reference));
  ModelAsset model;
  model.nodes.push_back({.name = "shape", .mesh = 0});
  model.materials.push_back({.metallic = 0, .roughness = 0.6F});
  const Mesh& mesh = model.meshes.emplace_back(to_triangles(*source));
  const std::size_t bytes =
      std::span(mesh.vertices).size_bytes() + std::span(mesh.indices).size_bytes();
  return cache.add(key, std::make_shared<const ModelAsset>(std::move(model)), bytes);
}

}  // namespace orrery
