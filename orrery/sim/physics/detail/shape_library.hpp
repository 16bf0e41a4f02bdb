#pragma once

#include <orrery/base/core/function_ref.hpp>
#include <orrery/sim/physics/detail/shapes.hpp>

#include <map>
#include <mutex>

namespace orrery {
class Services;
class WorldView;
struct Terrain;
}  // namespace orrery

namespace orrery::physics {

/// Makes the shapes of bodies, and keeps those that are dear to make, so that a fork need not make
/// its level again. Many worlds share one, on any threads. It never affects a result.
class ShapeLibrary {
 public:
  /// For a record that has passed check_record. Its scale and offsets are built in.
  Result<ShapeRef> shape(const Services& services, const BodyRecord& record);
  /// Likewise for one that was just made from this world, which may be a terrain's.
  Result<ShapeRef> shape(const WorldView& world, const BodyRecord& record);
  /// 0 if the source cannot be read.
  std::uint64_t source_hash(const Services& services, std::string_view source);

 private:
  using GeometryRef = std::shared_ptr<const Geometry>;

  struct Source {
    std::string name;
    std::weak_ptr<const void> asset;
    GeometryRef geometry;
  };

  Result<GeometryRef> geometry(const Services& services, std::string_view source);
  Result<ShapeRef> centred(const Services& services, const BodyRecord& record, Vec3 scale);
  Result<ShapeRef> remembered(std::uint64_t key, FunctionRef<Result<ShapeRef>()> make);

  std::mutex mutex_;
  std::multimap<const void*, Source> sources_;
  std::map<std::uint64_t, ShapeRef> shapes_;
  std::size_t tidy_at_ = 0;
};

Result<ShapeRef> terrain_shape(const Services& services, const Terrain& terrain);

/// Whether ShapeLibrary::shape gives the same for both.
bool same_shape(const BodyRecord& a, const BodyRecord& b);

}  // namespace orrery::physics
