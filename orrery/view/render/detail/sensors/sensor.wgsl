// Each view is a tile of one target. A pixel is a colour, or the four bytes of a depth or a label.

// A row for each view: its Setting, of gather.hpp.
@group(0) @binding(0) var settings: texture_2d<u32>;
@group(1) @binding(0) var pattern: texture_2d<f32>;
@group(1) @binding(1) var pattern_sampler: sampler;

const from_world = 0u;     // Three rows of a matrix.
const lens = 3u;           // The scale of X and Y; 1 if it is orthographic; Sensed.
const depth = 4u;          // Clip Z is x * Z + y. Then near and far.
const tile = 5u;           // From the view's clip space to the target's: a scale, and an offset.
const edges = 6u;          // Its left, top, right and bottom, in pixels.
const sun_exposure = 7u;
const sunlight_fog = 8u;
const sky_ambient = 9u;
const horizon_flat = 10u;  // The last is 1 for a flat background.
const ground = 11u;
const flat_color = 12u;
const lamps = 13u;         // Three words each. The last parts are its range, and two cosines.

const one_sided = 1u;
const mirrored = 2u;
const unlit = 4u;
const blended = 8u;
const second_uv = 16u;

fn word(view: u32, number: u32) -> vec4f {
  return bitcast<vec4f>(textureLoad(settings, vec2u(number, view), 0));
}

fn bytes_of(bits: u32) -> vec4f {
  return vec4f((vec4u(bits) >> vec4u(0, 8, 16, 24)) & vec4u(255)) / 255;
}

fn to_srgb(color: vec3f) -> vec3f {
  let light = saturate(color);
  return select(1.055 * pow(light, vec3f(1 / 2.4)) - 0.055, 12.92 * light, light < vec3f(0.0031308));
}

// Colours stay as they are up to a shoulder, and beyond it come towards white.
fn exposed(light: vec3f, view: u32) -> vec3f {
  let color = light * word(view, sun_exposure).w;
  let peak = max(max(color.r, color.g), max(color.b, 0.76));
  return color * ((1 - 0.0576 / (peak - 0.52)) / peak);
}

fn sky_towards(up: f32, view: u32) -> vec3f {
  let far_colour = select(word(view, ground).rgb, word(view, sky_ambient).rgb, up > 0);
  return mix(word(view, horizon_flat).rgb, far_colour, sqrt(saturate(abs(up) * select(8.0, 1.0, up > 0))));
}

struct Backdrop {
  @builtin(position) clip: vec4f,
  @location(0) way: vec3f,
  @location(1) @interpolate(flat) view: u32,
}

@vertex
fn place_backdrop(@builtin(vertex_index) corner: u32, @builtin(instance_index) view: u32) -> Backdrop {
  let at = vec2f(vec2u(0x32u >> corner, 0x2cu >> corner) & vec2u(1)) * 2 - 1;
  let scale = word(view, lens);
  let aside = at / scale.xy * (1 - scale.z);
  let way = aside.x * word(view, from_world).xyz + aside.y * word(view, from_world + 1).xyz -
            word(view, from_world + 2).xyz;
  let place = word(view, tile);
  return Backdrop(vec4f(at * place.xy + place.zw, 0, 1), way, view);
}

@fragment
fn paint_backdrop(in: Backdrop) -> @location(0) vec4f {
  let sensed = word(in.view, lens).w;
  if sensed != 0 {
    return bytes_of(select(0u, bitcast<u32>(word(in.view, depth).w), sensed == 1));
  }
  if word(in.view, horizon_flat).w != 0 {
    return vec4f(to_srgb(word(in.view, flat_color).rgb), 1);
  }
  return vec4f(to_srgb(exposed(sky_towards(normalize(in.way).y, in.view), in.view)), 1);
}

struct Corner {
  @location(0) position: vec3f,
  @location(1) normal: vec3f,
  @location(2) uv: vec4f,
  @location(3) color: vec4f,
}

struct Copy {
  @location(4) row_x: vec4f,
  @location(5) row_y: vec4f,
  @location(6) row_z: vec4f,
  @location(7) color: vec4f,
  @location(8) emissive_cutoff: vec4f,
  @location(9) uv_axes: vec4f,
  @location(10) uv_offset: vec2f,
  @location(11) view_flags: u32,
  @location(12) label: u32,
}

struct Surface {
  @builtin(position) clip: vec4f,
  @location(0) place_depth: vec4f,
  @location(1) normal: vec3f,
  @location(2) uv: vec2f,
  @location(3) color: vec4f,
  @location(4) @interpolate(flat) emissive_cutoff: vec4f,
  @location(5) @interpolate(flat) marks: vec3u,  // Its view, its flags and its label.
}

@vertex
fn place_surface(corner: Corner, copy: Copy) -> Surface {
  let view = copy.view_flags >> 8;
  let local = vec4f(corner.position, 1);
  let place = vec4f(dot(copy.row_x, local), dot(copy.row_y, local), dot(copy.row_z, local), 1);
  let seen = vec3f(dot(word(view, from_world), place), dot(word(view, from_world + 1), place),
                   dot(word(view, from_world + 2), place));
  let scale = word(view, lens);
  let w = mix(-seen.z, 1.0, scale.z);
  let square = word(view, tile);
  let range = word(view, depth);
  // The cofactors keep a normal at right angles to a surface that is stretched.
  let normal = vec3f(dot(cross(copy.row_y.xyz, copy.row_z.xyz), corner.normal),
                     dot(cross(copy.row_z.xyz, copy.row_x.xyz), corner.normal),
                     dot(cross(copy.row_x.xyz, copy.row_y.xyz), corner.normal));
  let uv = select(corner.uv.xy, corner.uv.zw, (copy.view_flags & second_uv) != 0);
  return Surface(vec4f(seen.xy * scale.xy * square.xy + square.zw * w, range.x * seen.z + range.y, w),
                 vec4f(place.xyz, -seen.z), normal,
                 copy.uv_axes.xy * uv.x + copy.uv_axes.zw * uv.y + copy.uv_offset,
                 corner.color * copy.color, copy.emissive_cutoff,
                 vec3u(view, copy.view_flags, copy.label));
}

fn light_on(place: vec3f, normal: vec3f, view: u32) -> vec3f {
  var direct = word(view, sunlight_fog).rgb * max(dot(normal, word(view, sun_exposure).xyz), 0);
  for (var number = lamps; number < lamps + 12; number += 3) {
    let lamp = word(view, number);
    if lamp.w == 0 {
      break;
    }
    let color = word(view, number + 1);
    let aim = word(view, number + 2);
    let span = max(distance(lamp.xyz, place), 0.05);
    let way = (lamp.xyz - place) / span;
    let fade = saturate(1 - pow(span / lamp.w, 4.0));
    direct += color.rgb * (max(dot(normal, way), 0) * fade * fade / (span * span) *
                           smoothstep(color.w, aim.w, -dot(way, aim.xyz)));
  }
  let sky = word(view, sky_ambient);
  let above = mix(sky.rgb, word(view, horizon_flat).rgb, 0.4);
  return direct / 3.14159265 + sky.w * mix(word(view, ground).rgb, above, 0.5 + 0.5 * normal.y);
}

@fragment
fn paint_surface(in: Surface, @builtin(front_facing) anticlockwise: bool) -> @location(0) vec4f {
  let color = in.color * textureSample(pattern, pattern_sampler, in.uv);
  let view = in.marks.x;
  let flags = in.marks.y;
  let box = word(view, edges);
  let sensed = word(view, lens).w;
  let blends = (flags & blended) != 0;
  let least_alpha = select(in.emissive_cutoff.w, 0.5, blends && sensed != 0);
  if any(in.clip.xy < box.xy) || any(in.clip.xy > box.zw) || color.a < least_alpha ||
     ((flags & one_sided) != 0 && anticlockwise == ((flags & mirrored) != 0)) {
    discard;
  }
  if sensed != 0 {
    return bytes_of(select(in.marks.z, bitcast<u32>(in.place_depth.w), sensed == 1));
  }
  var shown = color.rgb;
  if (flags & unlit) == 0 {
    let normal = normalize(in.normal) * select(-1.0, 1.0, anticlockwise);
    let lit = shown * light_on(in.place_depth.xyz, normal, view) + in.emissive_cutoff.rgb;
    let clear = exp(-word(view, sunlight_fog).w * in.place_depth.w);
    shown = exposed(mix(word(view, horizon_flat).rgb, lit, clear), view);
  }
  return vec4f(to_srgb(shown), 1) * select(1.0, saturate(color.a), blends);
}
