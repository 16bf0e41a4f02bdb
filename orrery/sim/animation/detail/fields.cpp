// The tracks of .clip files that drive reflected fields. A field has no rest value, so the lowest
// layer that has keys for it sets it in full.

#include <orrery/sim/animation/detail/parts.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/pose/keys.hpp>
#include <orrery/world/scene/field_path.hpp>
#include <orrery/world/scene/hierarchy.hpp>

#include <cmath>
#include <numeric>

namespace orrery::animation {
namespace {

using Numbers = std::vector<float>;

struct FieldTarget {
  Entity entity;
  FieldPath path;
};

Result<FieldTarget> find_field(const WorldView& world, Entity owner,
                               const pose::DrivenField& field) {
  ORRERY_TRY_ASSIGN(FieldPath path, FieldPath::parse(world.schema(), field.path.view()));
  if (field.entity.empty()) {
    return FieldTarget{owner, std::move(path)};
  }
  std::vector<std::string_view> names;
  for (const Entity entity : subtree_of(world, owner)) {
    if (const auto* identity = world.get<Identity>(entity)) {
      if (identity->name == field.entity) {
        return FieldTarget{entity, std::move(path)};
      }
      names.push_back(identity->name.view());
    }
  }
  return fail("unknown_entity", "nothing below it is called '{}'", field.entity.view())
      .hint(suggest(field.entity.view(), names));
}

Error blame_track(const WorldView& world, Entity owner, const pose::DrivenField& field,
                  const Error& error) {
  return fail(error)
      .within(format_text("{}: the track of {}", entity_label(world, owner), field.path.view()))
      .error();
}

Quat as_turn(const Numbers& parts) {
  return normalize(Quat{parts[0], parts[1], parts[2], parts[3]});
}

/// What the clips make of one field.
class FieldMix {
 public:
  /// Without `curves`, cubic keys are joined by straight lines, which cannot overshoot.
  FieldMix(bool is_rotation, bool curves) : is_rotation_(is_rotation), curves_(curves) {}

  void add(const pose::FieldKeys& keys, const pose::ClipSample& sample, LayerMode mode) {
    if (std::exchange(layer_, sample.layer) != sample.layer) {
      close_layer();
    }
    if (sample.weight > heaviest_) {
      heaviest_ = sample.weight;
      nearest_ = keys.whole[pose::key_before(keys.times, sample.time)];
    }
    if (keys.width == 0 || (!sum_.empty() && sum_.size() != keys.width)) {
      return;
    }
    Numbers value = numbers_at(keys, sample.time);
    if (mode != LayerMode::replace) {
      value = added(numbers_at(keys, 0), value);
    }
    mix_into(sum_, value, sample.weight / (coverage_ + sample.weight));
    coverage_ += sample.weight;
  }

  /// Null if no clip has keys for it.
  Value finish(bool is_integer) {
    close_layer();
    if (below_.empty()) {
      return nearest_;
    }
    Value items = Value::array();
    for (const float number : below_) {
      items.push(is_integer ? Value(std::llround(number)) : Value(number));
    }
    return nearest_.is_array() ? items : items.items().front();
  }

 private:
  [[nodiscard]] Numbers numbers_at(const pose::FieldKeys& keys, float time) const {
    Numbers value(keys.width);
    if (curves_ || keys.interpolation != Interpolation::cubic) {
      pose::sample_keys(keys.times, keys.values, keys.interpolation, time, value);
      return value;
    }
    Numbers plain;
    std::ranges::for_each(keys.whole,
                          [&](const Value& it) { plain.append_range(key_numbers(it)); });
    pose::sample_keys(keys.times, plain, Interpolation::linear, time, value);
    return value;
  }

  /// The layers below, changed as `value` differs from `base`.
  [[nodiscard]] Numbers added(const Numbers& base, Numbers value) const {
    const Numbers& below = below_.size() == value.size() ? below_ : base;
    if (is_rotation_ && value.size() == 4) {
      const Quat turn = as_turn(below) * inverse(as_turn(base)) * as_turn(value);
      return {turn.x, turn.y, turn.z, turn.w};
    }
    for (std::size_t at = 0; at < value.size(); ++at) {
      value[at] += below[at] - base[at];
    }
    return value;
  }

  void mix_into(Numbers& into, const Numbers& value, float part) const {
    if (into.size() != value.size()) {
      into = value;
    }
    const float sign =
        is_rotation_ && std::inner_product(into.begin(), into.end(), value.begin(), 0.0F) < 0 ? -1
                                                                                              : 1;
    for (std::size_t at = 0; at < value.size(); ++at) {
      into[at] += (value[at] * sign - into[at]) * part;
    }
  }

  void close_layer() {
    if (!sum_.empty()) {
      mix_into(below_, std::exchange(sum_, {}), std::min(coverage_, 1.0F));
    }
    coverage_ = 0;
    // What cannot blend goes to the highest layer that is at least half there.
    heaviest_ = std::min(heaviest_, 0.4999F);
  }

  bool is_rotation_;
  bool curves_;
  std::uint32_t layer_ = 0;
  Numbers below_;
  Numbers sum_;
  float coverage_ = 0;
  float heaviest_ = 0;
  Value nearest_;
};

Result<> drive_field(World& world, Entity owner, const pose::Repertoire& repertoire,
                     std::span<const pose::ClipSample> samples, std::uint32_t field) {
  std::vector<std::pair<const pose::FieldKeys*, const pose::ClipSample*>> drivers;
  for (const pose::ClipSample& sample : samples) {
    for (const pose::FieldKeys& keys : sample.clip->fields) {
      if (keys.field == field) {
        drivers.emplace_back(&keys, &sample);
      }
    }
  }
  if (drivers.empty()) {
    return {};
  }
  ORRERY_TRY_ASSIGN(const FieldTarget target, find_field(world, owner, repertoire.fields[field]));
  const auto write = [&](bool curves) {
    FieldMix mix(target.path.is_rotation(), curves);
    for (const auto& [keys, sample] : drivers) {
      mix.add(*keys, *sample, repertoire.layers[sample->layer].mode);
    }
    return target.path.write(world, target.entity, mix.finish(target.path.is_integer()));
  };
  // A curve may leave the field's range between keys that are inside it.
  return write(true) ? Result<>() : write(false);
}

}  // namespace

std::vector<Error> drive_fields(World& world, Entity entity, const pose::Repertoire& repertoire) {
  std::vector<pose::ClipSample> samples;
  pose::list_samples(
      {repertoire, *world.get<Animator>(entity), *world.get<AnimatorProgress>(entity)}, samples);
  std::vector<Error> problems;
  for (std::uint32_t field = 0; field < repertoire.fields.size() && world.alive(entity); ++field) {
    if (const Result<> driven = drive_field(world, entity, repertoire, samples, field); !driven) {
      problems.push_back(blame_track(world, entity, repertoire.fields[field], driven.error()));
    }
  }
  return problems;
}

std::vector<Error> missing_fields(const WorldView& world, Entity entity,
                                  const pose::Repertoire& repertoire) {
  std::vector<Error> problems;
  for (const pose::BoundClip& clip : repertoire.clips) {
    for (const pose::FieldKeys& keys : clip.fields) {
      const pose::DrivenField& field = repertoire.fields[keys.field];
      const Result<> fits = find_field(world, entity, field).and_then([&](const FieldTarget& it) {
        return it.path.check(world, it.entity, keys.whole.front());
      });
      if (!fits) {
        problems.push_back(blame_track(world, entity, field, fits.error()));
      }
    }
  }
  return problems;
}

}  // namespace orrery::animation
