// The part of Skins that knows which instances there are, and that drives the GPU.

#include <orrery/view/render/detail/skins.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/pose/pose.hpp>

#include <bit>
#include <cmath>

namespace orrery::detail {
namespace {

constexpr std::uint64_t skinned_vertex_bytes = 32;
constexpr std::uint64_t most_skinned_bytes = std::uint64_t{256} << 20;
constexpr std::uint32_t most_workgroups = 65535;
constexpr std::uint32_t skin_workgroup = 64;  // As in skin.wgsl.

template <class... Components>
bool share_columns(const Snapshot& a, const Snapshot& b) {
  return a && (... && a.shares_pages(b, type_of<Components>()));
}

bool give_the_same_poses(const Snapshot& a, const Snapshot& b) {
  return share_columns<DeformedMesh, MorphWeights, Animator, AnimatorProgress, InverseKinematics,
                       LookAt, FootPlacement, WorldTransform>(a, b);
}

}  // namespace

void Skins::forget() {
  shown_ = {};
  shapes_.clear();
  shared_.resize(1);
  instances_.clear();
  numbers_.clear();
  troupes_.clear();
  ++arrangement_;
}

const SkinnedInstance* Skins::find(Entity entity) const {
  const std::uint32_t number = entity.index < numbers_.size() ? numbers_[entity.index] : UINT32_MAX;
  return number < instances_.size() && instances_[number].entity == entity ? &instances_[number]
                                                                           : nullptr;
}

Inputs Skins::inputs() const {
  if (empty()) {
    return {};
  }
  Inputs all{table_.as("skins")};
  if (compute_) {
    all.insert(all.end(), {vertices_.as("skinned"), {"", done_}});
  }
  return all;
}

Result<> Skins::update(rhi::Device& device, const QualitySettings& settings, const Extract& extract,
                       const Assets& assets, bool is_image) {
  posed = 0;
  full_rate_pixels_ = settings.pose_pixels;
  if (std::exchange(compute_, settings.compute) != settings.compute) {
    forget();
  }
  const Snapshot& now = extract.ticks.current();
  const bool rearranged =
      !share_columns<DeformedMesh, MeshRenderer>(shown_.current(), now) && list(now, assets);
  if (empty()) {
    shown_ = extract.ticks;
    return {};
  }
  if (!rearranged && (exact_ || !is_image) && give_the_same_poses(shown_.current(), now) &&
      give_the_same_poses(shown_.previous(), extract.ticks.previous())) {
    return {};
  }
  // A frame that follows on from the last starts from its poses.
  const bool follows = !rearranged && !is_image && now.tick() > shown_.current().tick() &&
                       now.tick() > extract.ticks.previous().tick();
  const bool turns_over =
      follows && give_the_same_poses(shown_.current(), extract.ticks.previous());
  ORRERY_TRY(rearranged ? make_room(device) : Result<>());
  exact_ = !follows;
  plan(extract, assets, exact_);
  for (Troupe& troupe : troupes_) {
    troupe.has_earlier = follows && (turns_over || troupe.posed_at < shown_.current().tick());
  }
  current_ ^= 1;
  pose_all(extract, turns_over);
  shown_ = extract.ticks;
  ++version_;
  fraction_ = -1;
  for (const std::uint32_t half : {current_, current_ ^ 1}) {
    if (half == current_ || !turns_over) {
      ORRERY_TRY(
          table_.write<Vec4>(device, shared_.size() + half * poses_[0].size(), poses_[half]));
    }
  }
  return {};
}

const SkinShape* Skins::shape_of(const Assets& assets, std::string_view mesh, std::uint32_t node) {
  const Result<MeshAsset> asset = assets.mesh(mesh);
  // The entity may have been given another mesh.
  if (!asset || node >= asset->model->nodes.size() || asset->mesh().vertices.empty() ||
      std::cmp_not_equal(asset->model->nodes[node].mesh, asset->index)) {
    return nullptr;
  }
  const auto found = std::ranges::find_if(shapes_, [&](const SkinShape& it) {
    return it.asset.model == asset->model && it.node == node;
  });
  return found != shapes_.end() ? &*found : &shapes_.emplace_back(*asset, node, shared_);
}

bool Skins::list(const Snapshot& world, const Assets& assets) {
  std::vector<SkinnedInstance> found;
  std::map<std::pair<std::string_view, std::uint32_t>, const SkinShape*> known;
  Query<const DeformedMesh, const MeshRenderer>(world).each(
      [&](Entity entity, const DeformedMesh& deformed, const MeshRenderer& look) {
        const auto [shape, is_new] = known.try_emplace({look.mesh.path.view(), deformed.node});
        if (is_new) {
          shape->second = shape_of(assets, look.mesh.path.view(), deformed.node);
        }
        if (look.visible && shape->second != nullptr) {
          found.push_back({entity, deformed.model, shape->second});
        }
      });
  const auto identity = [](const SkinnedInstance& it) {
    return std::tuple(it.model, it.entity, it.shape);
  };
  std::ranges::sort(found, {}, identity);
  if (std::ranges::equal(found, instances_, {}, identity, identity)) {
    return false;
  }
  instances_ = std::move(found);
  ++arrangement_;
  troupes_.clear();
  numbers_.clear();
  for (std::uint32_t index = 0; index < instances_.size(); ++index) {
    const SkinnedInstance& instance = instances_[index];
    numbers_.resize(std::max<std::size_t>(numbers_.size(), instance.entity.index + 1), UINT32_MAX);
    numbers_[instance.entity.index] = index;
    if (index == 0 || instances_[index - 1].model != instance.model ||
        instances_[index - 1].shape->asset.model != instance.shape->asset.model) {
      const std::string_view mesh = world.get<MeshRenderer>(instance.entity)->mesh.path.view();
      troupes_.push_back({.first = index, .model = pose::model_of_mesh(mesh)});
    }
    ++troupes_.back().count;
  }
  return true;
}

Result<> Skins::make_room(rhi::Device& device) {
  const std::uint64_t room =
      compute_
          ? std::min(most_skinned_bytes, device.adapter().max_buffer_size) / skinned_vertex_bytes
          : 0;
  std::uint32_t words = 0;
  std::uint32_t vertices = 0;
  for (SkinnedInstance& instance : instances_) {
    instance.pose = std::exchange(words, words + instance.shape->pose_words);
    if (const std::uint32_t count = instance.shape->vertex_count();
        vertices + count <= room && count <= most_workgroups * skin_workgroup) {
      instance.first_vertex = std::exchange(vertices, vertices + count);
    }
  }
  poses_.fill(std::vector<Vec4>(words));
  ORRERY_TRY(
      table_.reserve(device, (shared_.size() + 2 * poses_[0].size()) * sizeof(SkinWord), compute_));
  ORRERY_TRY(table_.write<SkinWord>(device, 0, shared_));
  if (compute_) {
    ORRERY_TRY(vertices_.reserve(device, vertices * skinned_vertex_bytes, true));
  }
  return {};
}

Result<> Skins::add_pass(Frame& frame, std::span<const Shot> shots, rhi::Size picture,
                         float fraction) {
  skinned_vertices = 0;
  done_ = {};
  eyes_.clear();
  if (empty()) {
    return {};
  }
  for (const Shot& shot : shots) {
    const Camera& lens = shot.viewpoint.camera;
    const float span = lens.orthographic() ? lens.height : 2 * std::tan(lens.fov / 2);
    const std::uint32_t height = shot.texture ? shot.texture->height : picture.height;
    eyes_.push_back(
        {shot.viewpoint.position, static_cast<float>(height) / span, lens.orthographic()});
  }
  const bool has_moved = std::exchange(fraction_, fraction) != fraction;
  const auto start = [&](std::uint32_t half) {
    return static_cast<std::uint32_t>(shared_.size() + half * poses_[0].size());
  };
  const SkinWord header{start(current_ ^ 1), start(current_),
                        std::bit_cast<std::uint32_t>(fraction)};
  ORRERY_TRY(has_moved ? table_.write<SkinWord>(frame.device, 0, {&header, 1}) : Result<>());

  using Job = std::array<std::uint32_t, 2>;
  std::map<std::uint32_t, std::pair<const SkinShape*, std::vector<Job>>> by_shape;
  for (SkinnedInstance& it : instances_) {
    if (it.first_vertex != SkinnedInstance::in_vertex_shader &&
        (!std::exchange(it.skinned, true) || (it.moving && has_moved))) {
      auto& [shape, list] = by_shape[it.shape->first_word];
      shape = it.shape;
      list.push_back({it.first_vertex, it.pose});
      skinned_vertices += shape->vertex_count();
    }
  }
  if (by_shape.empty()) {
    return {};
  }
  std::vector<Job> jobs;
  std::vector<std::pair<Uniform, rhi::Size>> runs;
  for (const auto& [word, batch] : by_shape) {
    const std::uint32_t vertices = batch.first->vertex_count();
    for (std::span rest(batch.second); !rest.empty();) {
      const auto count = std::min(static_cast<std::uint32_t>(rest.size()), most_workgroups);
      runs.emplace_back(
          frame.uniform(SkinWord{word, vertices, static_cast<std::uint32_t>(jobs.size())}),
          rhi::Size{divide_up(vertices, skin_workgroup), count});
      jobs.append_range(rest.first(count));
      rest = rest.subspan(count);
    }
  }
  ORRERY_TRY_ASSIGN(const rhi::Buffer list, jobs_.upload<Job>(frame.device, jobs));
  const Inputs given{table_.as("skins"), vertices_.as("skinned"), {"jobs", list}};
  done_ = frame.storage("skinned", 0);
  frame.add("skin", given, {done_}, [=, &frame](rhi::Pass& pass) -> Result<> {
    for (const auto& [batch, workgroups] : runs) {
      Inputs all = given;
      all.push_back({"batch", batch});
      ORRERY_TRY(frame.dispatch(pass, {"skin.wgsl", frame.features()}, "compute", all, workgroups));
    }
    return {};
  });
  return {};
}

}  // namespace orrery::detail
