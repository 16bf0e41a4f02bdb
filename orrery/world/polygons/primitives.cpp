#include <orrery/world/polygons/detail/measure.hpp>
#include <orrery/world/polygons/detail/tidy.hpp>
#include <orrery/world/polygons/primitives.hpp>

namespace orrery::polygons {
namespace {

/// A point of the line that is turned round Y: its distance along X and along Z, and its height.
struct Station {
  Vec2 radius;
  float y = 0;
};

/// About once a metre, and a whole number of times, so that a texture meets itself.
float repeats(float distance) {
  return std::max(std::floor(distance + 0.5F), 1.0F);
}

/// The line goes from the top down, on the outside. Gives the ring of vertices at each station.
std::vector<std::vector<Index>> revolve(PolygonMesh& mesh, const Form& form,
                                        std::span<const Station> line, bool is_loop) {
  std::vector<std::vector<Index>> rings;
  std::vector<float> distances;
  for (const Station& station : line) {
    const Station& last = line[rings.empty() ? 0 : rings.size() - 1];
    distances.push_back((rings.empty() ? 0 : distances.back()) +
                        length(Vec2{station.radius.x - last.radius.x, station.y - last.y}));
    if (is_loop && &station == &line.back()) {
      rings.push_back(rings.front());
      break;
    }
    std::vector<Index>& ring = rings.emplace_back();
    for (std::uint32_t step = 0; step < form.segments; ++step) {
      const Vec2 way = on_circle(step, form.segments);
      ring.push_back(
          step > 0 && station.radius == Vec2()
              ? ring.front()
              : mesh.add_vertex(
                    Vec3{way.x * station.radius.x, station.y, -way.y * station.radius.y} + Vec3()));
    }
  }
  const float across = repeats(math::pi_f * (form.size.x + form.size.z) / 2) / float(form.segments);
  const float down = is_loop ? repeats(distances.back()) / distances.back() : 1;
  for (std::size_t ring = 1; ring < rings.size(); ++ring) {
    for (std::uint32_t step = 0; step < form.segments; ++step) {
      const auto corner = [&](std::size_t row, std::uint32_t column) {
        const float u = line[row].radius == Vec2() ? float(step) + 0.5F : float(column);
        return Corner{rings[row][column % form.segments], {u * across, distances[row] * down}};
      };
      add_loops(mesh.faces, {{corner(ring - 1, step), corner(ring, step), corner(ring, step + 1),
                              corner(ring - 1, step + 1)},
                             true,
                             true});
    }
  }
  return rings;
}

void add_frustum(PolygonMesh& mesh, const Form& form, float top) {
  const Vec3 half = form.size * 0.5F;
  const Vec2 base{half.x, half.z};
  const auto rings = revolve(mesh, form, {{{base * top, half.y}, {base, -half.y}}}, false);
  if (top > 0) {
    mesh.add_face(rings.front());
  }
  flip(mesh.add_face(rings.back()));
}

void add_ball(PolygonMesh& mesh, const Form& form) {
  const Vec3 half = form.size * 0.5F;
  std::vector<Station> line;
  for (std::uint32_t ring = 0; ring <= form.rings; ++ring) {
    const Vec2 way = on_circle(ring, 2 * form.rings);
    line.push_back({Vec2{half.x, half.z} * way.y, half.y * way.x});
  }
  revolve(mesh, form, line, false);
}

/// One that is not round is a round one stretched along Z, which keeps its faces flat.
void add_torus(PolygonMesh& mesh, const Form& form) {
  const Vec3 half = form.size * 0.5F;
  std::vector<Station> line;
  for (std::uint32_t ring = 0; ring <= form.rings; ++ring) {
    const Vec2 way = on_circle(ring, form.rings);
    const float part = 1 - form.thickness * (1 - way.x) / form.size.x;
    line.push_back({Vec2{half.x, half.z} * part, -half.y * way.y});
  }
  revolve(mesh, form, line, true);
}

/// The outline goes anticlockwise in X and Y. A side is smooth if both of its ends are `curved`.
void add_prism(PolygonMesh& mesh, std::span<const Vec2> outline, float depth,
               const std::vector<bool>& curved = {}) {
  const Index count = size_of(outline);
  for (const float z : {depth / 2, -depth / 2}) {
    std::vector<Index> end;
    for (const Vec2 point : outline) {
      end.push_back(mesh.add_vertex({point.x, point.y, z}));
    }
    mesh.add_face(end);
  }
  flip(mesh.faces.back());
  for (Index from = 0; from < count; ++from) {
    const Index to = (from + 1) % count;
    mesh.add_face({from, from + count, to + count, to}).smooth =
        !curved.empty() && curved[from] && curved[to];
  }
}

void add_stairs(PolygonMesh& mesh, const Form& form) {
  const auto corner = [&](std::uint32_t along_run, std::uint32_t up) {
    const auto part = [&](std::uint32_t step) { return double(step) / form.steps - 0.5; };
    return Vec2{float(form.size.z * part(along_run)), float(form.size.y * part(up))};
  };
  std::vector<Vec2> outline{corner(0, 0), corner(form.steps, 0)};
  for (std::uint32_t step = form.steps; step > 0; --step) {
    outline.push_back(corner(step, step));
    outline.push_back(corner(step - 1, step));
  }
  add_prism(mesh, outline, form.size.x);
  transform(mesh, {{0, 0, -1}, {0, 1, 0}, {1, 0, 0}});
}

/// A half circle on two legs, or half an ellipse where it is too low for that.
void add_arch(PolygonMesh& mesh, const Form& form) {
  const Vec3 half = form.size * 0.5F;
  const bool has_legs = form.size.y > half.x * 1.0001F;
  const float rise = has_legs ? half.x : form.size.y;
  const float spring = has_legs ? half.y - rise : -half.y;
  std::vector<Vec2> outline;
  std::vector<bool> curved;
  const auto add = [&](Vec2 point, bool is_curved) {
    outline.push_back(point);
    curved.push_back(is_curved);
  };
  // From the right foot to the left for the outside, and back for the inside.
  const auto add_curve = [&](float inset, float side) {
    if (has_legs) {
      add({side * (half.x - inset), -half.y}, false);
    }
    for (std::uint32_t step = 0; step <= form.segments; ++step) {
      const Vec2 way = on_circle(step, 2 * form.segments);
      add({side * (half.x - inset) * way.x + 0.0F, spring + (rise - inset) * way.y}, true);
    }
    if (has_legs) {
      add({-side * (half.x - inset), -half.y}, false);
    }
  };
  if (form.filled) {
    for (const Vec2 way : {Vec2{1, -1}, Vec2{1, 1}, Vec2{-1, 1}, Vec2{-1, -1}}) {
      add({half.x * way.x, half.y * way.y}, false);
    }
  } else {
    add_curve(0, 1);
  }
  add_curve(form.thickness, -1);
  add_prism(mesh, outline, form.size.z, curved);
  for (Face& face : mesh.faces) {
    face.smooth &= std::ranges::any_of(
        face.corners, [&](const Corner& it) { return mesh.vertices[it.vertex].y > -half.y; });
  }
}

Result<> check_form(const Form& form) {
  const Vec3 size = form.size;
  const auto counts = [](std::uint32_t count, std::uint32_t least) {
    return count >= least && count <= max_segments;
  };
  if (!is_finite(size) || std::min({size.x, size.y, size.z}) <= 0 || !counts(form.segments, 3) ||
      !counts(form.rings, 3) || !counts(form.steps, 1) || !(form.top >= 0 && form.top <= 1) ||
      !(form.thickness > 0) || form.kind > Form::Kind::arch) {
    return fail("out_of_range",
                "its size, segments, rings, steps, thickness or top is out of range")
        .hint("Mend the system that wrote it.");
  }
  const bool is_torus = form.kind == Form::Kind::torus;
  const float room = is_torus ? size.x / 2 : std::min(size.x / 2, size.y);
  if ((is_torus || form.kind == Form::Kind::arch) && form.thickness > room * 0.999F) {
    return fail("degenerate_mesh", "a thickness of {} leaves no opening in {} of size {}",
                form.thickness, is_torus ? "a torus" : "an arch", text_of(size))
        .hint(format_text("Keep its thickness below {}, or make it larger.", room));
  }
  return {};
}

}  // namespace

Result<PolygonMesh> make_primitive(const Form& form) {
  ORRERY_TRY(check_form(form));
  PolygonMesh mesh;
  const Vec3 half = form.size * 0.5F;
  switch (form.kind) {
    case Form::Kind::box:
      add_prism(mesh,
                {{{-half.x, -half.y}, {half.x, -half.y}, {half.x, half.y}, {-half.x, half.y}}},
                form.size.z);
      break;
    case Form::Kind::sphere:
      add_ball(mesh, form);
      break;
    case Form::Kind::cylinder:
      add_frustum(mesh, form, 1);
      break;
    case Form::Kind::cone:
      add_frustum(mesh, form, form.top < 1e-4F ? 0 : form.top);
      break;
    case Form::Kind::torus:
      add_torus(mesh, form);
      break;
    case Form::Kind::stairs:
      add_stairs(mesh, form);
      break;
    case Form::Kind::arch:
      add_arch(mesh, form);
      break;
  }
  return mesh;
}

}  // namespace orrery::polygons
