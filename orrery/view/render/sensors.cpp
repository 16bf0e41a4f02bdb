#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/view/render/detail/sensors/equipment.hpp>
#include <orrery/view/render/detail/sensors/gather.hpp>
#include <orrery/view/render/detail/stream_buffer.hpp>

#include <cmath>
#include <deque>

namespace orrery {
namespace {

namespace sensors = detail::sensors;

constexpr std::uint32_t longest_sheet_side = 4096;
constexpr std::size_t most_views_a_sheet = 2048;
constexpr std::size_t views_a_task = 16;

/// Where the tiles of one target are.
struct TileSheet {
  rhi::Size tile;
  std::uint32_t columns = 0;
  std::uint32_t rows = 0;

  [[nodiscard]] rhi::Size size() const { return {columns * tile.width, rows * tile.height}; }
  [[nodiscard]] rhi::Rect area(std::size_t view) const {
    const auto number = static_cast<std::uint32_t>(view);
    return {number % columns * tile.width, number / columns * tile.height, tile};
  }
  bool operator==(const TileSheet&) const = default;

  void place(std::size_t view, sensors::Setting& setting) const {
    const auto real = [](std::uint32_t pixels) { return static_cast<float>(pixels); };
    const Vec2 corner{real(area(view).x), real(area(view).y)};
    const Vec2 own{real(tile.width), real(tile.height)};
    const Vec2 whole{real(size().width), real(size().height)};
    setting.tile = {own.x / whole.x, own.y / whole.y, (2 * corner.x + own.x) / whole.x - 1,
                    1 - (2 * corner.y + own.y) / whole.y};
    setting.edges = {corner.x, corner.y, corner.x + own.x, corner.y + own.y};
  }
};

/// As many of `count` tiles as fit, about square.
TileSheet sheet_for_tiles(rhi::Size tile, std::size_t count, std::uint32_t longest_side) {
  const auto wanted = static_cast<std::uint32_t>(std::min(count, most_views_a_sheet));
  const auto square = static_cast<std::uint32_t>(std::ceil(std::sqrt(wanted)));
  const std::uint32_t columns = std::clamp(longest_side / tile.width, 1U, square);
  return {tile, columns,
          std::clamp(longest_side / tile.height, 1U, (wanted + columns - 1) / columns)};
}

void cut_out(const TileSheet& sheet, const std::uint8_t* pixels, std::size_t view, Sensed sensed,
             std::byte* out) {
  const rhi::Rect area = sheet.area(view);
  const std::size_t width = area.size.width;
  for (std::size_t row = 0; row < area.size.height; ++row, out += width * sensed_bytes(sensed)) {
    const std::uint8_t* from = pixels + ((area.y + row) * sheet.size().width + area.x) * 4;
    if (sensed != Sensed::color) {
      std::memcpy(out, from, width * 4);
      continue;
    }
    // Each pixel's fourth byte is overwritten by the next one's first.
    for (std::size_t column = 0; column + 1 < width; ++column) {
      std::memcpy(out + 3 * column, from + 4 * column, 4);
    }
    std::memcpy(out + 3 * (width - 1), from + 4 * (width - 1), 3);
  }
}

}  // namespace

struct SensorRenderer::State {
  struct Targets {
    TileSheet sheet;
    rhi::Owned<rhi::Texture> color;
    rhi::Owned<rhi::Texture> depth;
    rhi::Owned<rhi::Texture> settings;
    rhi::Owned<rhi::Bindings> bindings;
  };

  Result<const Targets*> targets_for(const TileSheet& sheet);
  Result<> add_draws(rhi::Pass& pass, const Targets& targets, rhi::Pipeline pipeline,
                     std::span<const sensors::Piece* const> pieces);
  Result<rhi::Pass> make_pass(const Targets& targets, const SensorOrder& order);
  Result<> draw_sheet(const Targets& targets, const SensorOrder& order);

  rhi::Device& device;
  std::optional<sensors::Equipment> equipment;
  std::deque<Targets> recent_targets;
  std::deque<sensors::Gatherer> gatherers;
  std::vector<sensors::Copy> copies;
  detail::StreamBuffer copies_buffer{"sensor copies", rhi::BufferUsage::vertex};
};

Result<const SensorRenderer::State::Targets*> SensorRenderer::State::targets_for(
    const TileSheet& sheet) {
  constexpr std::size_t most_kept = 6;
  if (const auto known = std::ranges::find(recent_targets, sheet, &Targets::sheet);
      known != recent_targets.end()) {
    return &*known;
  }
  if (recent_targets.size() == most_kept) {
    recent_targets.pop_front();
  }
  using enum rhi::Format;
  constexpr auto target = rhi::TextureUsage::target;
  Targets made{sheet};
  ORRERY_TRY_ASSIGN(made.color, device.create_texture({"sensor", target, rgba8, sheet.size()}));
  ORRERY_TRY_ASSIGN(made.depth, device.create_texture({"sensor", target, depth32, sheet.size()}));
  const rhi::Size words{sizeof(sensors::Setting) / sizeof(Vec4), sheet.columns * sheet.rows};
  ORRERY_TRY_ASSIGN(
      made.settings,
      device.create_texture({.label = "sensor settings", .format = rgba32_uint, .size = words}));
  ORRERY_TRY_ASSIGN(made.bindings, device.create_bindings(
                                       {"sensor", *equipment->settings_layout, {*made.settings}}));
  return &recent_targets.emplace_back(std::move(made));
}

Result<> SensorRenderer::State::add_draws(rhi::Pass& pass, const Targets& targets,
                                          rhi::Pipeline pipeline,
                                          std::span<const sensors::Piece* const> pieces) {
  const sensors::Piece* first = nullptr;
  for (const sensors::Piece* piece : pieces) {
    if (first != nullptr && first->look == piece->look &&
        (first->contained ? piece->contained : first->view() == piece->view())) {
      ++pass.draws.back().instance_count;
    } else {
      first = piece;
      rhi::Draw& draw = pass.draws.emplace_back(pipeline);
      draw.bindings[0] = *targets.bindings;
      draw.first_instance = static_cast<std::uint32_t>(copies.size());
      if (!piece->contained) {
        draw.viewport = {{.size = targets.sheet.size()}, targets.sheet.area(piece->view())};
      }
      ORRERY_TRY(equipment->dress(draw, *piece->look));
    }
    copies.push_back(piece->copy);
  }
  return {};
}

Result<rhi::Pass> SensorRenderer::State::make_pass(const Targets& targets,
                                                   const SensorOrder& order) {
  std::vector<const sensors::Piece*> solid;
  std::vector<const sensors::Piece*> blended;
  for (const sensors::Gatherer& gatherer : gatherers) {
    for (const sensors::Piece& piece : gatherer.solid) {
      solid.push_back(&piece);
    }
    for (const sensors::Piece& piece : gatherer.blended) {
      blended.push_back(&piece);
    }
  }
  std::ranges::stable_sort(solid, {}, [](const sensors::Piece* piece) {
    return std::pair(!piece->contained, piece->look->rank);
  });
  rhi::Pass pass{.label = "sensors",
                 .color = {*targets.color, Color()},
                 .depth = {*targets.depth, false},
                 .draws = {{.pipeline = *equipment->backdrop,
                            .bindings = {*targets.bindings},
                            .count = 6,
                            .instance_count = static_cast<std::uint32_t>(order.views.size())}}};
  copies.clear();
  ORRERY_TRY(add_draws(pass, targets, *equipment->solid, solid));
  ORRERY_TRY(add_draws(pass, targets,
                       order.sensed == Sensed::color ? *equipment->blending : *equipment->covering,
                       blended));
  ORRERY_TRY_ASSIGN(const rhi::Buffer buffer, copies_buffer.upload<sensors::Copy>(device, copies));
  for (rhi::Draw& draw : std::span(pass.draws).subspan(1)) {
    draw.streams[1] = buffer;
  }
  return pass;
}

Result<> SensorRenderer::State::draw_sheet(const Targets& targets, const SensorOrder& order) {
  const std::size_t count = order.views.size();
  const std::size_t tasks = (count + views_a_task - 1) / views_a_task;
  std::vector<sensors::Setting> settings(count);
  gatherers.resize(std::max(gatherers.size(), tasks));
  detail::each_index(order.scheduler, tasks, 1, [&](std::size_t task) {
    for (std::size_t view = task * views_a_task; view < std::min((task + 1) * views_a_task, count);
         ++view) {
      settings[view] =
          gatherers[task].add(order, order.views[view], static_cast<std::uint32_t>(view));
      targets.sheet.place(view, settings[view]);
    }
  });
  const rhi::Size words{sizeof(sensors::Setting) / sizeof(Vec4), static_cast<std::uint32_t>(count)};
  ORRERY_TRY(device.write(*targets.settings, {.size = words}, std::as_bytes(std::span(settings))));
  ORRERY_TRY_ASSIGN(const rhi::Pass pass, make_pass(targets, order));
  ORRERY_TRY(device.submit({&pass, 1}));
  ORRERY_TRY_ASSIGN(const std::vector<std::uint8_t> pixels, device.read(*targets.color));
  detail::each_index(order.scheduler, count, views_a_task, [&](std::size_t view) {
    cut_out(targets.sheet, pixels.data(), view, order.sensed, order.views[view].pixels);
  });
  return {};
}

SensorRenderer::SensorRenderer(rhi::Device& device) : state_(std::make_unique<State>(device)) {}

SensorRenderer::~SensorRenderer() = default;

Result<> SensorRenderer::draw(const SensorOrder& order) {
  State& state = *state_;
  if (!state.equipment) {
    ORRERY_TRY_ASSIGN(state.equipment, sensors::Equipment::create(state.device));
  }
  const std::uint32_t side = std::min(longest_sheet_side, state.device.adapter().max_texture_size);
  for (std::span left = order.views; !left.empty();) {
    const TileSheet sheet = sheet_for_tiles(order.size, left.size(), side);
    SensorOrder part = order;
    part.views =
        left.first(std::min<std::size_t>(left.size(), std::size_t{sheet.columns} * sheet.rows));
    left = left.subspan(part.views.size());
    ORRERY_TRY_ASSIGN(const State::Targets* targets, state.targets_for(sheet));
    const Result<> drawn = state.draw_sheet(*targets, part);
    std::ranges::for_each(state.gatherers, &sensors::Gatherer::clear);
    state.equipment->forget_unused();
    ORRERY_TRY(drawn);
  }
  return {};
}

}  // namespace orrery
