#include <orrery/view/render/detail/sheets.hpp>

#include <cmath>

namespace orrery::detail {
namespace {

struct GpuSheet {
  Vec4 origin;
  Vec4 across;
  Vec4 down;
};

Vec4 corners(const ui::Area& area) {
  return {area.low.x, area.low.y, area.high.x, area.high.y};
}

Vec4 padded(Vec3 vector) {
  return {vector.x, vector.y, vector.z, 0};
}

bool is_image(const ui::Mark& mark) {
  return mark.kind >= ui::Mark::Kind::image;
}

Result<GpuQuad> quad_for(const ui::Mark& mark, GlyphAtlas& atlas) {
  GpuQuad quad{corners(mark.area),
               corners(mark.clip),
               corners(mark.region),
               mark.color,
               mark.border > 0 ? mark.border_color : mark.color,
               {mark.radius, mark.border, mark.softness, static_cast<float>(mark.kind)}};
  if (mark.face != nullptr) {
    ORRERY_TRY_ASSIGN(const Glyph glyph, atlas.find(*mark.face, mark.id, mark.radius, mark.area.low,
                                                    mark.kind == ui::Mark::Kind::halo));
    quad.area = corners(glyph.area);
    quad.region = corners(glyph.region);
  }
  return quad;
}

}  // namespace

void Sheets::want(std::shared_ptr<const ui::Drawing> drawing, TextureStream& stream,
                  const Assets& assets) {
  filled_ &= drawing == drawing_;
  drawing_ = std::move(drawing);
  for (const std::string& path :
       drawing_ ? std::span(drawing_->images) : std::span<const std::string>()) {
    stream.want(assets, {path, TextureStream::Use::color});
  }
}

Result<> Sheets::fill(rhi::Device& device, const ui::Drawing& drawing, Quads& quads) {
  std::vector<GpuQuad> made;
  quads.runs.clear();
  for (std::uint32_t sheet = 0; sheet < drawing.sheets.size(); ++sheet) {
    for (const ui::Mark& mark : drawing.sheets[sheet].marks) {
      if (!atlas_) {
        ORRERY_TRY_ASSIGN(atlas_, GlyphAtlas::create(device));
      }
      const std::uint32_t image = is_image(mark) ? mark.id : no_image;
      const Run* last = quads.runs.empty() ? nullptr : &quads.runs.back();
      // A run is left out while its image loads, so one that has begun without takes none.
      if (last == nullptr || last->sheet != sheet || (is_image(mark) && last->image != image)) {
        quads.runs.push_back({sheet, image, static_cast<std::uint32_t>(made.size())});
      }
      ORRERY_TRY_ASSIGN(made.emplace_back(), quad_for(mark, *atlas_));
      ++quads.runs.back().count;
    }
  }
  if (!made.empty()) {
    ORRERY_TRY_ASSIGN(quads.buffer, quads.stream.upload<GpuQuad>(device, made));
  }
  return {};
}

Result<> Sheets::prepare(rhi::Device& device, const Fixtures& fixtures, const TextureStream& stream,
                         const Extract& extract, const ui::Drawing& texts) {
  static const ui::Drawing nothing;
  const ui::Drawing& drawing = drawing_ ? *drawing_ : nothing;
  const auto fill_both = [&]() -> Result<> {
    ORRERY_TRY(filled_ ? Result<>() : fill(device, drawing, widgets_));
    filled_ = true;
    return fill(device, texts, texts_);
  };
  ORRERY_TRY(fill_both());
  if (atlas_ && atlas_->overflowed()) {
    // Earlier frames have filled it with glyphs that this one may not need.
    atlas_->clear();
    filled_ = false;
    ORRERY_TRY(fill_both());
  }
  fixtures_ = &fixtures;
  images_.clear();
  for (const std::string& path : drawing.images) {
    images_.push_back(stream.find({path, TextureStream::Use::color}).texture);
  }
  poses_.clear();
  for (const ui::Sheet& sheet : drawing.sheets) {
    poses_.push_back(ui::sheet_pose(extract, sheet.stands_at));
  }
  return {};
}

void Sheets::add_call(std::vector<Call>& calls, const Quads& quads, const Run& run,
                      Uniform sheet) const {
  const rhi::Texture image = run.image != no_image ? images_[run.image] : *fixtures_->no_texture;
  if (image && atlas_) {
    calls.push_back({{{"sheet", sheet},
                      {"atlas", atlas_->texture()},
                      {"image", image},
                      {"smooth_sampler", *fixtures_->smooth_sampler}},
                     quads.buffer,
                     run});
  }
}

Result<> Sheets::record(Frame& frame, rhi::Pass& pass, const PipelineKey& key,
                        std::span<const Call> calls) {
  for (const auto& [inputs, buffer, run] : calls) {
    ORRERY_TRY_ASSIGN(rhi::Draw draw, frame.draw(key, inputs, 6));
    draw.streams = {buffer};
    draw.first_instance = run.first;
    draw.instance_count = run.count;
    pass.draws.push_back(draw);
  }
  return {};
}

std::optional<Resource> Sheets::add_layer(Frame& frame, rhi::Size size, bool always) const {
  constexpr rhi::Format format = rhi::Format::rgba8_srgb;
  const Uniform screen = frame.uniform(GpuSheet{{-1, 1, 0, 1},
                                                {2 / static_cast<float>(size.width), 0, 0, 0},
                                                {0, -2 / static_cast<float>(size.height), 0, 0}});
  std::vector<Call> calls;
  for (const Run& run : texts_.runs) {
    add_call(calls, texts_, run, screen);
  }
  for (const Run& run : widgets_.runs) {
    if (!drawing_->sheets[run.sheet].stands_at) {
      add_call(calls, widgets_, run, screen);
    }
  }
  if (calls.empty() && !always) {
    return {};
  }
  const Resource layer = frame.target("interface", format, size);
  frame.add("interface", {}, {layer}, [=, &frame](rhi::Pass& pass) {
    pass.color = {frame.texture(layer), Color{0, 0, 0, 0}};
    const Raster over{.vertices = Vertices::glyphs, .color = format, .blend = rhi::Blend::over};
    return record(frame, pass, {{"quad.wgsl"}, over}, calls);
  });
  return layer;
}

void Sheets::add_to_scene(Frame& frame, const GpuView& view, SceneImages& images) const {
  std::vector<Run> runs;
  std::ranges::copy_if(widgets_.runs, std::back_inserter(runs), [&](const Run& run) {
    return drawing_->sheets[run.sheet].stands_at != Entity();
  });
  if (runs.empty()) {
    return;
  }
  images.has_edges = true;
  std::ranges::stable_sort(runs, std::greater(), [&](const Run& run) {
    return dot(poses_[run.sheet].origin - view.eye, view.forward);
  });
  std::vector<Call> calls;
  for (const Run& run : runs) {
    const ui::Sheet& sheet = drawing_->sheets[run.sheet];
    const Affine& pose = poses_[run.sheet];
    const Vec3 across = (sheet.billboard ? normalize(view.right) * length(pose.x) : pose.x) *
                        sheet.metres_per_pixel;
    const Vec3 down =
        (sheet.billboard ? normalize(view.up) * length(pose.y) : pose.y) * -sheet.metres_per_pixel;
    const Vec3 corner = pose.origin - view.eye - across * sheet.center.x - down * sheet.center.y;
    add_call(calls, widgets_, run,
             frame.uniform(GpuSheet{padded(corner), padded(across), padded(down)}));
  }
  for (Call& call : calls) {
    call.inputs.push_back({"view", images.view});
  }
  const Raster over{
      .vertices = Vertices::glyphs,
      .color = scene_format,
      .blend = rhi::Blend::over,
      .depth = rhi::DepthState{scene_depth_format, rhi::Compare::greater_equal, false},
      .samples = std::get<rhi::TextureDescriptor>(frame.graph.descriptor(images.color)).samples};
  const Resource color = images.color = frame.graph.next(images.color);
  const Resource depth = images.depth;
  const Features features =
      Features().with(Feature::blended).with(Feature::decode, images.features.has(Feature::decode));
  frame.add("panels", {{"depths", depth}}, {color}, [=, &frame](rhi::Pass& pass) {
    pass.color = {frame.texture(color)};
    pass.depth = {.texture = frame.texture(depth), .clear = false};
    return record(frame, pass, {{"quad.wgsl", features}, over}, calls);
  });
}

}  // namespace orrery::detail
