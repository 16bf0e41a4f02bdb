// Inverse kinematics. Every solver only turns joints, towards places that it has worked out, and a
// turn between directions that have no length is no turn. So no target can make a NaN.

#include <orrery/world/ecs/world_view.hpp>
#include <orrery/world/pose/keys.hpp>
#include <orrery/world/pose/names.hpp>
#include <orrery/world/pose/pose.hpp>

namespace orrery::pose {
namespace {

constexpr int fabrik_rounds = 16;
/// A target that is further off is brought this near, which keeps squares finite.
constexpr float furthest_target = 1e9F;

/// The part of `vector` that is square to `axis`, at unit length; zero if there is none.
Vec3 across(Vec3 vector, Vec3 axis) {
  const Vec3 unit = normalize(vector);
  const Vec3 side = unit - axis * dot(unit, axis);
  return dot(side, side) > 1e-8F ? normalize(side) : Vec3();
}

class LimbSolver {
 public:
  LimbSolver(const Repertoire& repertoire, Pose& pose)
      : repertoire_(repertoire), nodes_(repertoire.model->nodes), pose_(pose) {}

  /// From the top, ending with the joint of that name. Empty if there are not so many.
  [[nodiscard]] std::vector<std::uint32_t> chain(const SharedString& name,
                                                 std::uint32_t count) const {
    std::vector<std::uint32_t> joints;
    const std::optional<std::uint32_t> tip = number_named(nodes_, name.view());
    for (std::int32_t node = tip && !name.empty() ? static_cast<std::int32_t>(*tip) : -1;
         node >= 0 && joints.size() < count; node = nodes_[node].parent) {
      joints.insert(joints.begin(), node);
    }
    return joints.size() == count ? joints : std::vector<std::uint32_t>();
  }

  [[nodiscard]] Vec3 at(std::uint32_t node) const { return pose_.places[node].origin; }

  /// By a turn in the model's space.
  void turn(std::uint32_t node, Quat change) {
    const Affine above = frame_above(node);
    // A mirror reverses the sense of a turn.
    const Vec3 axis =
        normalize(inverse(above).direction({change.x, change.y, change.z})) *
        (length({change.x, change.y, change.z}) * (above.determinant() < 0 ? -1.0F : 1.0F));
    if (is_finite(axis)) {
      Quat& own = pose_.locals[node].rotation;
      own = normalize(Quat{axis.x, axis.y, axis.z, change.w} * own);
      pose_.place(*repertoire_.model, node);
    }
  }

  void shift(std::uint32_t node, Vec3 offset) {
    if (const Vec3 local = inverse(frame_above(node)).direction(offset); is_finite(local)) {
      pose_.locals[node].position += local;
      pose_.place(*repertoire_.model, node);
    }
  }

  void aim(std::uint32_t node, std::uint32_t child, Vec3 goal) {
    turn(node, turn_between(at(child) - at(node), goal - at(node)));
  }

  void two_bone(std::span<const std::uint32_t> joints, Vec3 goal, Vec3 pole) {
    const Vec3 root = at(joints[0]);
    const Vec3 upper = at(joints[1]) - root;
    const Vec3 whole = at(joints[2]) - root;
    const float a = length(upper);
    const float b = length(whole - upper);
    const Vec3 way = normalize(goal - root, normalize(whole));
    const float reach = std::clamp(length(goal - root), math::abs(a - b), a + b);
    if (!(a > 0 && b > 0 && reach > 0)) {
      return;
    }
    const Vec3 bend = turn_between(whole, way) * across(upper, normalize(whole));
    Vec3 side;
    for (const Vec3 wish : {pole, bend, Vec3{0, 0, 1}, Vec3{0, 1, 0}}) {
      side = side == Vec3() ? across(wish, way) : side;
    }
    const float along = (a * a - b * b + reach * reach) / (2 * reach);
    const float out = math::sqrt(std::max(a * a - along * along, 0.0F));
    aim(joints[0], joints[1], root + way * along + side * out);
    aim(joints[1], joints[2], root + way * reach);
  }

  void fabrik(std::span<const std::uint32_t> joints, Vec3 goal) {
    std::vector<Vec3> points;
    std::vector<float> lengths;
    for (const std::uint32_t joint : joints) {
      lengths.push_back(points.empty() ? 0 : length(at(joint) - points.back()));
      points.push_back(at(joint));
    }
    const Vec3 root = points.front();
    const float whole = std::ranges::fold_left(lengths, 0.0F, std::plus());
    // A straight chain would stay straight for a target along it.
    const Vec3 line = normalize(goal - root);
    if (length(goal - root) < whole && across(points[1] - root, line) == Vec3()) {
      points[1] += across({0.6F, 0.48F, 0.64F}, line) * (0.1F * whole);
    }
    for (int round = 0; round < fabrik_rounds && length(points.back() - goal) > whole * 1e-4F;
         ++round) {
      points.back() = goal;
      for (std::size_t index = points.size() - 1; index > 0; --index) {
        points[index - 1] =
            points[index] + normalize(points[index - 1] - points[index]) * lengths[index];
      }
      points.front() = root;
      for (std::size_t index = 1; index < points.size(); ++index) {
        points[index] =
            points[index - 1] + normalize(points[index] - points[index - 1]) * lengths[index];
      }
    }
    for (std::size_t index = 0; index + 1 < joints.size(); ++index) {
      aim(joints[index], joints[index + 1], points[index + 1]);
    }
  }

  /// Runs `solve`, and keeps `weight` of what it does to those joints.
  template <class Solve>
  void partly(std::span<const std::uint32_t> joints, float weight, const Solve& solve) {
    std::vector<Quat> before;
    std::ranges::for_each(joints, [&](auto it) { before.push_back(pose_.locals[it].rotation); });
    solve();
    for (std::size_t index = 0; index < joints.size() && weight < 1; ++index) {
      Quat& own = pose_.locals[joints[index]].rotation;
      own = lerp(before[index], own, weight);
    }
    pose_.place(*repertoire_.model, joints.front());
  }

  void look(const LookAt& wish, Vec3 goal) {
    const std::vector<std::uint32_t> joints = chain(wish.joint, wish.joints);
    if (joints.empty()) {
      return;
    }
    const std::uint32_t head = joints.back();
    Affine rest;
    for (auto node = static_cast<std::int32_t>(head); node >= 0; node = nodes_[node].parent) {
      rest = repertoire_.rest[node].matrix() * rest;
    }
    const Vec3 own_forward = inverse(rest).direction(wish.forward);
    const auto needed = [&](Vec3 direction) {
      return turn_between(pose_.places[head].direction(own_forward), direction);
    };
    const Quat whole = needed(goal - at(head));
    const float angle = 2 * math::acos(std::min(math::abs(whole.w), 1.0F));
    const float part = wish.weight * (angle > wish.max_angle ? wish.max_angle / angle : 1);
    const Vec3 gaze = lerp(Quat(), whole, part) * pose_.places[head].direction(own_forward);
    for (std::size_t index = 0; index < joints.size(); ++index) {
      // The head moves as those above it turn, so a look that is not limited is aimed afresh.
      turn(joints[index], lerp(Quat(), needed(part == 1 ? goal - at(head) : gaze),
                               1 / static_cast<float>(joints.size() - index)));
    }
  }

  void stand(const FootPlacement& placement, std::span<const FootContact> contacts,
             const Affine& to_model) {
    const Vec3 up = to_model.direction({0, 1, 0});
    std::vector<std::vector<std::uint32_t>> legs;
    std::vector<Affine> ankles;
    float lowest = placement.reach;
    for (std::size_t foot = 0; foot < std::min(contacts.size(), placement.feet.size()); ++foot) {
      legs.push_back(chain(placement.feet[foot], 3));
      ankles.push_back(legs.back().empty() ? Affine() : pose_.places[legs.back().back()]);
      lowest = std::min(lowest, contacts[foot].height);
    }
    if (const auto pelvis = chain(placement.pelvis, 1); !pelvis.empty() && !legs.empty()) {
      shift(pelvis[0], up * (lowest * placement.weight));
    }
    for (std::size_t foot = 0; foot < legs.size(); ++foot) {
      if (legs[foot].empty()) {
        continue;
      }
      const std::uint32_t ankle = legs[foot].back();
      two_bone(legs[foot], ankles[foot].origin + up * (contacts[foot].height * placement.weight),
               {});
      const Quat lean = lerp(Quat(), turn_between(up, to_model.direction(contacts[foot].normal)),
                             placement.tilt * placement.weight);
      turn(ankle, lean * ankles[foot].rotation() * inverse(pose_.places[ankle].rotation()));
    }
  }

 private:
  [[nodiscard]] Affine frame_above(std::uint32_t node) const {
    return nodes_[node].parent >= 0 ? pose_.places[nodes_[node].parent] : Affine();
  }

  const Repertoire& repertoire_;
  const std::vector<ModelNode>& nodes_;
  Pose& pose_;
};

}  // namespace

bool has_inverse_kinematics(const WorldView& world, Entity entity) {
  return world.has<InverseKinematics>(entity) || world.has<LookAt>(entity) ||
         world.has<FootPlacement>(entity);
}

void solve_limbs(const WorldView& world, Entity entity, const Repertoire& repertoire,
                 Locator locate, Pose& pose) {
  if (!has_inverse_kinematics(world, entity)) {
    return;
  }
  const Affine to_model = inverse(locate(world, entity));
  // Nothing, for a target that has gone.
  const auto goal_of = [&](Entity target, Vec3 point) -> std::optional<Vec3> {
    const Vec3 goal = to_model.point(target ? locate(world, target).point(point) : point);
    const float size = std::max({math::abs(goal.x), math::abs(goal.y), math::abs(goal.z)});
    if ((target && !world.alive(target)) || !is_finite(goal)) {
      return {};
    }
    return size > furthest_target ? goal * (furthest_target / size) : goal;
  };
  LimbSolver solver(repertoire, pose);
  const auto* progress = world.get<AnimatorProgress>(entity);
  if (const auto* feet = world.get<FootPlacement>(entity);
      feet != nullptr && progress != nullptr && feet->weight > 0) {
    solver.stand(*feet, progress->feet.view(), to_model);
  }
  if (const auto* look = world.get<LookAt>(entity); look != nullptr && look->weight > 0) {
    if (const std::optional<Vec3> goal = goal_of(look->target, look->point)) {
      solver.look(*look, *goal);
    }
  }
  const auto* limbs = world.get<InverseKinematics>(entity);
  for (const IkChain& chain : limbs != nullptr ? limbs->chains : SharedArray<IkChain>()) {
    const bool is_limb = chain.solver == IkSolver::two_bone;
    const std::vector<std::uint32_t> joints =
        solver.chain(chain.joint, is_limb ? 3 : chain.bones + 1);
    if (const std::optional<Vec3> goal = goal_of(chain.target, chain.point);
        goal && !joints.empty() && chain.weight > 0) {
      solver.partly(joints, chain.weight, [&] {
        return is_limb ? solver.two_bone(joints, *goal, chain.pole) : solver.fabrik(joints, *goal);
      });
    }
  }
}

}  // namespace orrery::pose
