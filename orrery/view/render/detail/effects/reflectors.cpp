#include <orrery/view/render/detail/effects/ladder.hpp>
#include <orrery/view/render/detail/effects/reflectors.hpp>

#include <bit>

namespace orrery::detail {
namespace {

constexpr std::uint32_t reflectors_across = 4;
constexpr std::uint32_t smallest_reflector_rung = 8;

/// reflectors.wgsl
struct GpuReflectors {
  struct Reflector {
    GpuRegion region;
    Vec2 corner;
  };

  std::array<Reflector, 16> list;
  std::uint32_t count = 0;
  float size = 0;
  float last_level = 0;
};

rhi::Rect reflector_area(std::size_t slot, std::uint32_t side) {
  const auto number = static_cast<std::uint32_t>(slot);
  const rhi::Size size = ladder_size({2 * side, 2 * side});
  return {number % reflectors_across * size.width, number / reflectors_across * size.height, size};
}

}  // namespace

void Reflectors::assign_slots(const ProbeWork& work) {
  struct Seen {
    const Placed<ReflectionProbe>* probe;
    GpuRegion region;
  };
  std::vector<Seen> seen;
  for (const Placed<ReflectionProbe>& probe : work.scene.reflection_probes) {
    const auto region = GpuRegion::of(probe.place, probe.value.size, probe.value.fade);
    if (work.sees(region.box(region.fade))) {
      seen.push_back({&probe, region});
    }
  }
  std::ranges::stable_sort(seen, {},
                           [&](const Seen& it) { return work.distance(it.region.box()); });
  seen.resize(std::min(seen.size(), slots_.size()));
  for (Slot& slot : slots_) {
    slot.wanted =
        std::ranges::any_of(seen, [&](const Seen& it) { return it.probe->entity == slot.entity; });
  }
  for (const auto& [probe, region] : seen) {
    auto slot = std::ranges::find(slots_, probe->entity, &Slot::entity);
    if (slot == slots_.end()) {
      slot = std::ranges::min_element(
          slots_, {}, [](const Slot& it) { return std::pair(it.wanted, it.drawn_in); });
      *slot = {.entity = probe->entity, .wanted = true};
    }
    slot->stale |=
        slot->region.center != region.center || (probe->value.live && slot->looks != work.looks);
    slot->region = region;
  }
}

Result<> Reflectors::draw_face(const ProbeWork& work, std::size_t slot, Capture capture) {
  Frame& frame = work.frame;
  Slot& own = slots_[slot];
  if (std::exchange(drawing_, slot) != slot || face_ == 0) {
    face_ = 0;
    own.stale = false;
    own.looks = work.looks;
  }
  constexpr std::array axes{Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}};
  const Affine place = facing(own.region.center, axes[face_ / 2] * (face_ % 2 == 0 ? 1.0F : -1.0F));
  ORRERY_TRY_ASSIGN(const Resource light,
                    capture({place.origin, place.rotation(), {.fov = math::pi_f / 2}}, side_));
  faces_now_ =
      frame.filter("probe face", {"copy.wgsl"}, {{"source", light}}, frame.graph.next(faces_now_),
                   rhi::Rect{face_ * side_, 0, {side_, side_}});
  frame.graph.keep(faces_now_);
  face_ = (face_ + 1) % 6;
  if (face_ != 0) {
    return {};
  }
  std::vector<Resource> rungs;
  for (std::uint32_t size = 2 * side_; size >= smallest_reflector_rung; size /= 2) {
    rungs.push_back(frame.filter(
        "probe map", {"reflector_map.wgsl", Features().with(Feature::soft, !rungs.empty())},
        {{"source", rungs.empty() ? faces_now_ : rungs.back()},
         {"view", frame.uniform(GpuView())},
         {"smooth_sampler", *work.fixtures.smooth_sampler}},
        scene_format, {size, size}));
  }
  const rhi::Rect area = reflector_area(slot, side_);
  maps_now_ = fill_ladder(frame, "probe map", rungs, frame.graph.next(maps_now_), area.x, area.y);
  frame.graph.keep(maps_now_);
  own.ready = true;
  own.drawn_in = frames_;
  return {};
}

Result<> Reflectors::update(const ProbeWork& work, Capture capture) {
  Frame& frame = work.frame;
  ++frames_;
  const auto count = static_cast<std::uint32_t>(
      std::min(std::bit_ceil(work.scene.reflection_probes.size()), GpuReflectors().list.size()));
  side_ = std::clamp(std::bit_ceil(size_of(work.views.back()).height / 3), 32U,
                     frame.settings.finest ? 512U : 256U);
  const rhi::Rect last = reflector_area(count - 1, side_);
  ORRERY_TRY(
      faces_.fit(frame.device, frame.filtered("probe faces", scene_format, {6 * side_, side_})));
  ORRERY_TRY_ASSIGN(const bool empty,
                    maps_.fit(frame.device, frame.filtered("probe maps", scene_format,
                                                           {last.x + last.size.width,
                                                            last.y + last.size.height})));
  if (empty) {
    slots_.assign(count, {});
    face_ = 0;
  }
  faces_now_ = faces_.import_into(frame);
  maps_now_ = maps_.import_into(frame);
  assign_slots(work);

  bool has_drawn = false;
  for (std::size_t slot = 0; slot < slots_.size(); ++slot) {
    if (const Slot& it = slots_[slot]; it.wanted && (!it.ready || (it.stale && work.at_once))) {
      face_ = 0;
      has_drawn = true;
      do {
        ORRERY_TRY(draw_face(work, slot, capture));
      } while (face_ != 0);
    }
  }
  const auto next = std::ranges::min_element(
      slots_, {}, [](const Slot& it) { return std::pair(!it.wanted || !it.stale, it.drawn_in); });
  if (has_drawn || (face_ == 0 && !(next->wanted && next->stale))) {
    return {};
  }
  return draw_face(work, face_ != 0 ? drawing_ : next - slots_.begin(), capture);
}

Inputs Reflectors::inputs_for(Frame& frame, const GpuView& view) const {
  const Frustum frustum(view, false);
  GpuReflectors seen{
      .size = static_cast<float>(2 * side_),
      .last_level = static_cast<float>(std::countr_zero(2 * side_ / smallest_reflector_rung))};
  for (std::size_t index = 0; index < slots_.size(); ++index) {
    if (const Slot& slot = slots_[index];
        slot.wanted && slot.ready && frustum.touches(slot.region.box(slot.region.fade))) {
      const rhi::Rect area = reflector_area(index, side_);
      seen.list[seen.count++] = {slot.region.seen_from(view.eye),
                                 {static_cast<float>(area.x), static_cast<float>(area.y)}};
    }
  }
  std::ranges::stable_sort(std::span(seen.list).first(seen.count), {},
                           [](const auto& it) { return length(it.region.half()); });
  return {{"reflectors", frame.uniform(seen)}, {"reflector_maps", maps_now_}};
}

}  // namespace orrery::detail
