#pragma once

#include <orrery/base/core/result.hpp>
#include <orrery/base/math/vector.hpp>

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

// HLOD: one coarse mesh, with colours at its vertices, that stands for all of a cell's scenery.

namespace orrery {

class WorldView;

inline constexpr std::uint32_t max_proxy_triangles = 20'000;

struct ProxyMesh {
  Vec3 origin;  ///< In the world. The positions count from it.
  std::vector<Vec3> positions;
  std::vector<Vec3> normals;
  std::vector<Vec3> colors;
  std::vector<std::uint16_t> indices;
};

struct ProxySettings {
  float detail = 1;                ///< In metres: what is smaller is lost.
  std::uint32_t triangles = 2000;  ///< The most. To fit, it loses more.
};

/// For worlds that each hold one cell, and share their Assets. It leaves out what moves: trees with
/// a skin, an Animator, a character or a body that is not static.
class ProxyBaker {
 public:
  ProxyBaker();
  ProxyBaker(const ProxyBaker&) = delete;
  ProxyBaker& operator=(const ProxyBaker&) = delete;
  ~ProxyBaker();

  /// Of all that its proxy is made from, and of nothing else.
  Result<std::uint64_t> hash(const WorldView& cell);
  Result<ProxyMesh> bake(const WorldView& cell, Vec3 origin, const ProxySettings& settings);

 private:
  struct Sources;
  std::unique_ptr<Sources> sources_;
};

/// A .glb file with these as its meshes, in order. None may be empty.
std::string write_proxies(std::span<const ProxyMesh> meshes);

}  // namespace orrery
