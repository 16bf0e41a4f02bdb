#pragma once

#include <orrery/view/render/detail/scene.hpp>
#include <orrery/view/render/detail/skin_shape.hpp>
#include <orrery/view/render/detail/table.hpp>

#include <deque>

namespace orrery::pose {
struct Repertoire;
}

namespace orrery::detail {

/// One skinned or morphed mesh of the scene.
struct SkinnedInstance {
  static constexpr std::uint32_t in_vertex_shader = UINT32_MAX;

  Entity entity;
  Entity model;
  const SkinShape* shape = nullptr;
  std::uint32_t pose = 0;                         ///< Its first word, in each tick's poses.
  std::uint32_t first_vertex = in_vertex_shader;  ///< In the buffer that compute fills.
  Bounds bounds;                                  ///< In its own space, at every fraction.
  Bounds latest;                                  ///< Of the current tick alone.
  bool moving = false;
  bool skinned = false;  ///< Whether that buffer has it as it now is.
};

/// Poses the deformed meshes of an extract, and has a compute shader move their vertices before any
/// pass draws them. Without compute, and for those past the buffer's room, the vertex shader does.
/// One that is small in every picture is posed on fewer ticks, and costs nothing between them.
///
/// The shaders read one table of words:
///
/// - A word with where the previous and the current tick's poses start, and the fraction.
/// - For each mesh, however many instances it has: a word with its counts of joints and of sets of
///   weights. Then for each vertex its position, normal and tangent, with the start and the end of
///   its morph offsets in the first two's last places, and its JointWeights. Then two words for
///   each offset: of the position, with its target's number, and of the normal.
/// - For each tick and instance: three words for each joint, and then its morph weights.
class Skins {
 public:
  void forget();
  /// An image has every pose exact, and so owes nothing to earlier frames.
  Result<> update(rhi::Device& device, const QualitySettings& settings, const Extract& extract,
                  const Assets& assets, bool is_image);
  /// The next update goes by these shots for how large things are.
  Result<> add_pass(Frame& frame, std::span<const Shot> shots, rhi::Size picture, float fraction);

  /// Null for an entity that is drawn rigid.
  [[nodiscard]] const SkinnedInstance* find(Entity entity) const;
  [[nodiscard]] bool empty() const { return instances_.empty(); }
  /// These change when the instances are others, and when any has another pose.
  [[nodiscard]] std::uint64_t arrangement() const { return arrangement_; }
  [[nodiscard]] std::uint64_t version() const { return version_; }
  /// For a pass that draws them.
  [[nodiscard]] Inputs inputs() const;

  // Of this frame.
  std::uint32_t posed = 0;
  std::uint32_t skinned_vertices = 0;

 private:
  /// The instances of one model's entity, which share a pose.
  struct Troupe {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    SharedString model;
    std::shared_ptr<const pose::Repertoire> repertoire;
    std::uint64_t posed_at = 0;  ///< A tick.
    bool due = true;
    bool has_earlier = false;  ///< Whether the previous tick's pose is there already.
  };

  struct Eye {
    Vec3 position;
    float pixels = 0;  ///< That a metre takes, at a depth of 1.
    bool orthographic = false;
  };

  const SkinShape* shape_of(const Assets& assets, std::string_view mesh, std::uint32_t node);
  /// True if they are not the same instances as before.
  bool list(const Snapshot& world, const Assets& assets);
  Result<> make_room(rhi::Device& device);
  void plan(const Extract& extract, const Assets& assets, bool exact);
  [[nodiscard]] std::uint32_t ticks_between_poses(const Snapshot& world,
                                                  const Troupe& troupe) const;
  void pose_all(const Extract& extract, bool turns_over);

  bool compute_ = false;
  float full_rate_pixels_ = 0;
  bool exact_ = false;
  TwoState<Snapshot> shown_;
  std::vector<Eye> eyes_;
  std::deque<SkinShape> shapes_;
  std::vector<SkinWord> shared_{SkinWord()};  ///< The table, up to its poses.
  std::vector<SkinnedInstance> instances_;    ///< By model, and then by entity.
  std::vector<std::uint32_t> numbers_;        ///< Of those, by Entity::index.
  std::vector<Troupe> troupes_;
  std::array<std::vector<Vec4>, 2> poses_;
  std::uint32_t current_ = 0;  ///< Which of those is the current tick's.
  std::uint64_t arrangement_ = 0;
  std::uint64_t version_ = 0;
  float fraction_ = -1;

  GpuTable table_{"skins"};
  GpuTable vertices_{"skinned vertices"};
  StreamBuffer jobs_{"skinning jobs", rhi::BufferUsage::storage};
  Resource done_;  ///< It stands for `vertices_` in the graph, which knows no kept buffers.
};

}  // namespace orrery::detail
