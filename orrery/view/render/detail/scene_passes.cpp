#include <orrery/view/render/detail/color.hpp>
#include <orrery/view/render/detail/effects/screen_space.hpp>
#include <orrery/view/render/detail/scene_passes.hpp>

#include <algorithm>

namespace orrery::detail {
namespace {

class SceneBuilder {
 public:
  SceneBuilder(const Set& set, const SceneDraws& draws, SceneImages& images)
      : set_(set),
        frame_(set.frame),
        draws_(draws),
        drawer_(draws.drawer),
        images_(images),
        inputs_(with_reads_of(draws.land, drawer_.inputs_for(draws.meshes, draws.lit))),
        encoding_(Features().with(Feature::decode, images.features.has(Feature::decode))),
        behind_(drawer_.behind_meshes()) {}

  void build() {
    images_.color = frame_.target("scene", scene_format, size_of(draws_.view), drawer_.samples);
    if (drawer_.targets == Features()) {
      add_meshes();
      add_land();
      add_caps(CutPass::opaque);
      add_sky();
    } else {
      // Meshes come last, so that their other targets have only what is in front.
      add_land();
      add_caps(CutPass::opaque);
      add_glossy_meshes();
    }
    add_caps(CutPass::transparent);
    add_layers();
    add_sprites_and_lines();
    end_pass();
  }

 private:
  using Step = std::function<Result<>(rhi::Pass&, const Inputs&)>;

  /// Makes a pass of the steps so far, if there are any.
  void end_pass(const std::string& name = "scene", std::vector<Resource> more = {}) {
    if (steps_.empty()) {
      return;
    }
    const bool is_first = std::exchange(is_first_, false);
    if (!is_first) {
      images_.color = frame_.graph.next(images_.color);
      images_.depth = frame_.graph.next(images_.depth);
    }
    std::optional<Color> clear;
    if (const auto [r, g, b, a] = draws_.flat_color; is_first && a > 0) {
      clear = encoding_ == Features() ? draws_.flat_color
                                      : Color{encode_srgb(r), encode_srgb(g), encode_srgb(b), a};
    }
    std::vector writes{images_.color, images_.depth};
    writes.append_range(more);
    frame_.add(name, inputs_, writes,
               [=, &frame = frame_, inputs = inputs_, steps = std::exchange(steps_, {}),
                clears_depth = is_first && !draws_.has_prepass](rhi::Pass& pass) -> Result<> {
                 pass.color = {frame.texture(writes[0]), clear};
                 pass.depth = {.texture = frame.texture(writes[1]), .clear = clears_depth};
                 for (const Resource target : more) {
                   // The second says where the others hold anything.
                   pass.more_colors.push_back(
                       {frame.texture(target),
                        target == more[1] ? std::optional(Color{0, 0, 0, 0}) : std::nullopt});
                 }
                 for (const Step& step : steps) {
                   ORRERY_TRY(step(pass, inputs));
                 }
                 return {};
               });
  }

  /// In place of any of that name. It stays for the passes after.
  void provide(const Input& input) {
    std::erase_if(inputs_, [&](const Input& old) { return old.name == input.name; });
    inputs_.push_back(input);
  }

  void add_meshes() {
    steps_.emplace_back(
        [drawer = drawer_, list = draws_.meshes](rhi::Pass& pass, const Inputs& inputs) {
          return drawer.draw(pass, MeshStage::opaque, list, inputs);
        });
  }

  void add_land() {
    LandDraws land = draws_.land;
    for (LandDraw& draw : land) {
      draw.key.program.features = draw.key.program.features.with(drawer_.lit);
    }
    if (!land.empty()) {
      steps_.emplace_back([&frame = frame_, land](rhi::Pass& pass, const Inputs& inputs) {
        return record_land(frame, pass, land, inputs);
      });
    }
  }

  void add_triangle(const PipelineKey& key, std::optional<rhi::Viewport> viewport = {}) {
    steps_.emplace_back([=, &frame = frame_](rhi::Pass& pass, const Inputs& inputs) -> Result<> {
      ORRERY_TRY_ASSIGN(pass.draws.emplace_back(), frame.draw(key, inputs, 3));
      pass.draws.back().viewport = viewport;
      return {};
    });
  }

  void add_sky() {
    const bool has_mist = drawer_.lit.has(Feature::mist);
    if (draws_.flat_color.a == 0 || has_mist) {
      add_triangle({{"sky.wgsl", encoding_.with(Feature::mist, has_mist)}, behind_});
    }
  }

  /// With the targets of gloss.wgsl, and all that reads those.
  void add_glossy_meshes() {
    const bool is_deferred = drawer_.targets.has(Feature::deferred);
    const rhi::Size size = size_of(draws_.view);
    constexpr std::array<std::string_view, 3> names{"normals", "colors", "rests"};
    Inputs gloss = draws_.lit;
    std::vector<Resource> targets;
    for (std::size_t index = 0; index < (is_deferred ? 3U : 2U); ++index) {
      targets.push_back(frame_.target(std::string(names[index]), more_color_formats[index], size,
                                      drawer_.samples));
      gloss.push_back({names[index], targets.back()});
    }
    end_pass();
    add_meshes();
    end_pass(is_deferred ? "deferred surfaces" : "scene", targets);

    const Features features = drawer_.lit.with(drawer_.targets).with(images_.features);
    gloss.push_back({"depths", images_.depth});
    if (is_deferred) {
      Inputs inputs = gloss;
      inputs.push_back({"scene", images_.color});
      images_.color =
          frame_.filter("deferred light", {"deferred.wgsl", features}, std::move(inputs),
                        frame_.graph.create(rhi::TextureDescriptor{
                            "lit scene", rhi::TextureUsage::storage_target, scene_format, size}));
    }
    add_sky();
    if (frame_.settings.effects.has(RenderEffect::reflections)) {
      end_pass();
      gloss.back().source = images_.depth;
      add_reflections(frame_, *set_.scene.reflections, features, std::move(gloss), images_);
    }
  }

  void add_caps(CutPass kind) {
    const Frustum frustum(draws_.view, false);
    for (std::uint8_t set = 1; set <= drawer_.cuts.sets().size(); ++set) {
      const auto& [cutters, bounds] = drawer_.cuts.carving(set, kind);
      if (!drawer_.cuts.sets()[set - 1].look.capped || bounds.empty() ||
          !drawer_.has_solids(set, kind) ||
          !frustum.touches({bounds.center(), bounds.half_extents()})) {
        continue;
      }
      end_pass();
      const rhi::Viewport viewport{{.size = size_of(draws_.view)}, pixels_of(draws_.view, bounds)};
      const Resource windings = frame_.target("windings", scene_format, viewport.area.size);
      const Inputs inputs = drawer_.inputs_for(draws_.meshes, {{"view", images_.view}});
      frame_.add("cut windings", inputs, {windings},
                 [=, drawer = drawer_, list = draws_.meshes](rhi::Pass& pass) -> Result<> {
                   pass.color = {drawer.frame.texture(windings), Color{0, 0, 0, 0}};
                   ORRERY_TRY(drawer.draw_windings(pass, set, kind, list, inputs));
                   std::ranges::for_each(pass.draws,
                                         [&](rhi::Draw& draw) { draw.viewport = viewport; });
                   return {};
                 });

      inputs_.insert(inputs_.end(), {{"windings", windings}, {"cutters", cutters}});
      add_triangle(drawer_.cap_pipeline(kind), viewport);
      end_pass("cut caps");
      inputs_.resize(inputs_.size() - 2);
    }
  }

  void add_layers() {
    for (std::span rest(draws_.layers); !rest.empty();) {
      const auto end = std::ranges::find_if(rest.subspan(1), &Layer::needs_backdrop);
      const bool is_glass = rest.front().needs_backdrop;
      if (is_glass) {
        end_pass();
        std::ranges::for_each(add_backdrop(frame_, set_.fixtures, images_),
                              [&](const Input& it) { provide(it); });
      }
      steps_.emplace_back([drawer = drawer_, layers = std::vector(rest.begin(), end)](
                              rhi::Pass& pass, const Inputs& inputs) {
        return drawer.draw_layers(pass, MeshStage::blended, layers, inputs);
      });
      if (is_glass) {
        end_pass("glass");
      }
      rest = {end, rest.end()};
    }
  }

  void add_sprites_and_lines() {
    const auto count = static_cast<std::uint32_t>(set_.scene.lines.size());
    if (draws_.is_capture || (steps_.empty() && count == 0 && set_.sprites.count() == 0)) {
      return;
    }
    steps_.emplace_back([=, &frame = frame_, sprites = draws_.sprites, encoding = encoding_,
                         raster = behind_, view = images_.view,
                         lines = set_.lines](rhi::Pass& pass, const Inputs& inputs) -> Result<> {
      ORRERY_TRY(sprites.record(frame, pass, encoding, raster, view));
      if (count > 0) {
        Raster over = raster;
        over.vertices = Vertices::lines;
        over.blend = rhi::Blend::over;
        ORRERY_TRY_ASSIGN(pass.draws.emplace_back(),
                          frame.draw({{"line.wgsl", encoding}, over}, inputs, 6));
        pass.draws.back().streams = {lines};
        pass.draws.back().instance_count = count;
      }
      return {};
    });
  }

  const Set& set_;
  Frame& frame_;
  const SceneDraws& draws_;
  const MeshDrawer& drawer_;
  SceneImages& images_;
  Inputs inputs_;
  Features encoding_;
  Raster behind_;
  std::vector<Step> steps_;
  bool is_first_ = true;  ///< Until then, `images_` has versions that are yet to be written.
};

}  // namespace

void add_scene(const Set& set, const SceneDraws& draws, SceneImages& images) {
  SceneBuilder(set, draws, images).build();
}

}  // namespace orrery::detail
