#pragma once

#include <orrery/view/render/detail/sensors/looks.hpp>

#include <map>

namespace orrery::detail::sensors {

/// The pipelines of sensor.wgsl, and the meshes and images that it has drawn lately.
class Equipment {
 public:
  static Result<Equipment> create(rhi::Device& device);

  /// Gives a draw the look's triangles and image.
  Result<> dress(rhi::Draw& draw, const Look& look);
  /// Drops what only it still holds, such as a mesh in one pose.
  void forget_unused();

  rhi::Owned<rhi::Layout> settings_layout;
  rhi::Owned<rhi::Pipeline> backdrop;
  rhi::Owned<rhi::Pipeline> solid;
  rhi::Owned<rhi::Pipeline> blending;
  rhi::Owned<rhi::Pipeline> covering;  ///< For a depth or a label, which cannot be blended.

 private:
  struct Triangles {
    rhi::Owned<rhi::Buffer> vertices;
    rhi::Owned<rhi::Buffer> indices;
  };
  struct Paint {
    rhi::Owned<rhi::Texture> texture;
    rhi::Owned<rhi::Sampler> sampler;
    rhi::Owned<rhi::Bindings> bindings;
  };

  explicit Equipment(rhi::Device& device) : device_(&device) {}
  Result<Triangles> upload(const Mesh& mesh);
  Result<Paint> upload(const Pattern& pattern);

  rhi::Device* device_;
  rhi::Owned<rhi::Layout> pattern_layout_;
  rhi::Owned<rhi::Shader> shader_;
  Paint white_;
  // A weak key keeps its address from being used again.
  template <class Key, class Made>
  using Cache = std::map<const Key*, std::pair<std::weak_ptr<const Key>, Made>>;
  Cache<Mesh, Triangles> meshes_;
  Cache<Pattern, Paint> paints_;
};

}  // namespace orrery::detail::sensors
