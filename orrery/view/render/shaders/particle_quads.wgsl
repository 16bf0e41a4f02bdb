// From births to quads: the twin of detail/particles/particle_quads.cpp, which has the reasons.

#include "view.wgsl"

struct CurveKey {
  size: vec2f,
  alpha: vec2f,
  color: vec4f,
  color_at: vec4f,
}

struct PathKey {
  offset: vec3f,
  age: f32,
  rotation: vec4f,
}

struct Cloud {
  origin: vec3f,
  scale: f32,
  half_extents: vec3f,
  radius: f32,
  direction: vec3f,
  spread: f32,
  gravity: vec3f,
  drag: f32,
  wind: vec3f,
  turbulence: f32,
  life: vec2f,
  speed: vec2f,
  size: vec2f,
  angle: vec2f,
  spin: vec2f,
  outward: f32,
  inherit: f32,
  turbulence_rate: f32,
  orbit: f32,
  stretch: f32,
  trail: f32,
  color: vec4f,
  other_color: vec4f,
  hollow: f32,
  frame_rate: f32,
  density: f32,
  opacity: f32,
  shape: u32,
  wraps: u32,
  planar: u32,
  facing: u32,
  blend: u32,
  frames: u32,
  frame_count: u32,
  points: u32,
  curve_keys: u32,
  path_keys: u32,
  unused: vec2f,
  curves: array<CurveKey, 8>,
  path: array<PathKey, 48>,
}

struct Births {
  seed: u32,
  first: u32,
  count: u32,
  group: u32,
  age: f32,
  interval: f32,
  first_point: u32,  // Among the quads.
}

@group(0) var<uniform> cloud: Cloud;
@group(0) var<uniform> births: Births;
@group(0) var<storage, read_write> quads: array<vec4u>;  // Three for each point: see particle.wgsl.

const full_turn = 2 * pi;

// The enumerations of particle_file.hpp.
const shape_point = 0u;
const shape_disc = 2u;
const shape_box = 3u;
const facing_velocity = 1u;
const facing_upright = 2u;
const facing_flat = 3u;
const frames_life = 0u;
const frames_loop = 2u;
const blend_alpha = 0u;
const blend_premultiplied = 2u;

const luck_life = 0u;
const luck_shown = 1u;
const luck_place = 2u;
const luck_aim = 5u;
const luck_speed = 7u;
const luck_size = 8u;
const luck_color = 9u;
const luck_angle = 10u;
const luck_spin = 11u;
const luck_frame = 12u;
const luck_wander = 13u;

struct Particle {
  seed: u32,
  age: f32,
  birthplace: vec3f,
  carried: vec3f,
  turn: vec4f,
  start: vec3f,
  velocity: vec3f,
}

struct Look {
  size: f32,
  color: vec4f,
  hides: f32,
  frame: u32,
}

var<private> own: Particle;

fn scramble(bits: u32) -> u32 {
  let state = bits * 747796405u + 2891336453u;
  let word = ((state >> ((state >> 28) + 4)) ^ state) * 277803737u;
  return (word >> 22) ^ word;
}

fn luck(which: u32) -> f32 {
  return f32(scramble(own.seed + which * 2654435769u) >> 8) / 16777216;
}

fn three_lucks(first: u32) -> vec3f {
  return vec3f(luck(first), luck(first + 1), luck(first + 2));
}

fn within(range: vec2f, part: f32) -> f32 {
  return mix(range.x, range.y, part);
}

fn turned(turn: vec4f, v: vec3f) -> vec3f {
  let across = cross(turn.xyz, v) * 2;
  return v + across * turn.w + cross(turn.xyz, across);
}

fn flattened(v: vec3f) -> vec3f {
  return vec3f(v.xy, select(v.z, 0, cloud.planar != 0));
}

fn find_birthplace() {
  var key = 0u;
  while key + 2 < cloud.path_keys && cloud.path[key + 1].age <= own.age {
    key++;
  }
  let later = cloud.path[key];
  let earlier = cloud.path[min(key + 1, cloud.path_keys - 1)];
  let seconds = max(earlier.age - later.age, 1e-9);
  let part = select(1, saturate((own.age - later.age) / seconds), earlier.age > later.age);
  own.birthplace = mix(later.offset, earlier.offset, part);
  own.carried = (later.offset - earlier.offset) * select(0, cloud.inherit / seconds, part < 1);
  let share = select(1 - part, part - 1, dot(later.rotation, earlier.rotation) < 0);
  own.turn = normalize(later.rotation * share + earlier.rotation * part);
}

fn place_in_shape() -> vec3f {
  let dice = three_lucks(luck_place);
  if cloud.shape == shape_point || cloud.shape == shape_box {
    return flattened((dice * 2 - 1) * cloud.half_extents) * f32(cloud.shape == shape_box);
  }
  let way = vec2f(cos(full_turn * dice.x), sin(full_turn * dice.x));
  let hollow = cloud.hollow;
  if cloud.shape == shape_disc || cloud.planar != 0 {
    return select(vec3f(way.x, 0, way.y), vec3f(way, 0), cloud.planar != 0) *
           (cloud.radius * sqrt(mix(hollow * hollow, 1, dice.y)));
  }
  let height = 2 * dice.z - 1;
  let ring = way * sqrt(1 - height * height);
  return vec3f(ring.x, height, ring.y) *
         (cloud.radius * pow(max(mix(hollow * hollow * hollow, 1, dice.y), 1e-12), 1.0 / 3));
}

fn aim() -> vec3f {
  let axis = cloud.direction;
  if cloud.planar != 0 {
    let angle = (2 * luck(luck_aim) - 1) * cloud.spread;
    return flattened(axis) * cos(angle) + vec3f(-axis.y, axis.x, 0) * sin(angle);
  }
  let along = mix(1, cos(cloud.spread), luck(luck_aim));
  let around = full_turn * luck(luck_aim + 1);
  let side = unit(cross(axis, select(vec3f(1, 0, 0), vec3f(0, 1, 0), abs(axis.y) < 0.9)));
  return axis * along +
         (side * cos(around) + cross(axis, side) * sin(around)) * sqrt(saturate(1 - along * along));
}

fn set_off() {
  own.start = place_in_shape();
  own.velocity = aim() * within(cloud.speed, luck(luck_speed)) + unit(own.start) * cloud.outward;
}

fn wander_at(age: f32) -> vec3f {
  let phase = full_turn * three_lucks(luck_wander);
  let angle = full_turn * cloud.turbulence_rate * (0.6 + 0.8 * three_lucks(luck_wander + 3)) * age;
  return flattened(0.7 * (sin(angle + phase) - sin(phase)) +
                   0.3 * (sin(2.3 * angle + 3 * phase) - sin(3 * phase))) * cloud.turbulence;
}

fn place_at(age: f32) -> vec3f {
  let slowed = cloud.drag * age;
  var fall = 0.5 - slowed * (1.0 / 6 - slowed * (1.0 / 24 - slowed / 120));
  if slowed >= 0.25 {
    fall = (slowed - 1 + exp(-slowed)) / (slowed * slowed);
  }
  let coast = age * (1 - slowed * fall);
  var local = own.start + own.velocity * coast;
  if cloud.orbit != 0 {
    let axis = select(vec3f(0, 1, 0), vec3f(0, 0, 1), cloud.planar != 0);
    local = turned(vec4f(axis * sin(cloud.orbit * age / 2), cos(cloud.orbit * age / 2)), local);
  }
  var way = turned(own.turn, local) + (cloud.gravity + cloud.wind * cloud.drag) * (age * age * fall);
  if cloud.turbulence > 0 {
    way += wander_at(age);
  }
  return cloud.origin + own.birthplace + own.carried * coast + way * cloud.scale;
}

fn velocity_at(age: f32) -> vec3f {
  return (place_at(age + 0.01) - place_at(age)) * 100;
}

fn wrapped_axes() -> vec3<bool> {
  return cloud.half_extents * f32(cloud.wraps) > vec3f(0);
}

fn wrapping(place: vec3f) -> vec3f {
  let side = max(2 * cloud.half_extents, vec3f(1e-9));
  return select(vec3f(0), -side * floor(place / side + 0.5), wrapped_axes());
}

fn sight_to(place: vec3f) -> vec3f {
  return select(unit(place), view.forward, view.orthographic != 0);
}

fn thinnest_at(place: vec3f) -> f32 {
  return 3 * length(view.up) * spread_at(max(dot(place, view.forward), 1e-3)) / view.height;
}

fn clearance(center: vec3f, size: f32) -> f32 {
  let margin = 1 - abs(center) / max(cloud.half_extents, vec3f(1e-9));
  let inside = select(vec3f(1), saturate(margin * 5), wrapped_axes());
  let depth = dot(center, view.forward) - view.near;
  return inside.x * inside.y * inside.z *
         select(saturate(depth / max(size, 0.5)), 1, view.orthographic != 0);
}

fn look_at(lived: f32, center: vec3f) -> Look {
  var growth = cloud.curves[0].size.y;
  var amount = cloud.curves[0].alpha.y;
  var shade = cloud.curves[0].color;
  for (var key = 1u; key < cloud.curve_keys; key++) {
    let last = cloud.curves[key - 1];
    let next = cloud.curves[key];
    let starts = vec3f(last.size.x, last.alpha.x, last.color_at.x);
    let ends = vec3f(next.size.x, next.alpha.x, next.color_at.x);
    let past = saturate((lived - starts) / max(ends - starts, vec3f(1e-6)));
    growth = mix(growth, next.size.y, past.x);
    amount = mix(amount, next.alpha.y, past.y);
    shade = mix(shade, next.color, past.z);
  }
  let size = within(cloud.size, luck(luck_size)) * growth * cloud.scale;
  let color = mix(cloud.color, cloud.other_color, luck(luck_color)) * shade;
  let premultiplied = cloud.blend == blend_premultiplied;
  amount *= select(saturate(color.a), 1, premultiplied) * cloud.opacity * clearance(center, size);
  let count = f32(cloud.frame_count);
  let played = select(0, own.age * cloud.frame_rate, cloud.frames == frames_loop);
  let frame = select(luck(luck_frame) * count + played, min(lived * count, count - 1),
                     cloud.frames == frames_life);
  return Look(size, vec4f(color.rgb, amount),
              select(f32(cloud.blend == blend_alpha), color.a, premultiplied),
              u32(frame) % cloud.frame_count);
}

fn write_point(point: u32, center: vec3f, right: vec3f, up: vec3f, look: Look, faded: f32) {
  let root = sqrt(max(look.color.rgb, vec3f(0))) / 16;
  quads[3 * point] = vec4u(bitcast<vec3u>(center), look.frame | pack2x16unorm(vec2f(0, look.hides)));
  quads[3 * point + 1] = vec4u(bitcast<vec3u>(right), pack2x16unorm(root.rg));
  quads[3 * point + 2] = vec4u(bitcast<vec3u>(up), pack2x16unorm(vec2f(root.b, look.color.a * faded)));
}

fn write_billboard(point: u32, center: vec3f, look: Look) {
  let drawn = max(look.size, thinnest_at(center));
  let thinned = look.size / drawn;
  let sight = sight_to(center);
  var right = unit(view.right);
  var up = unit(view.up);
  if cloud.facing == facing_velocity {
    let velocity = velocity_at(own.age);
    let seen = velocity - sight * dot(velocity, sight);
    let streak = length(seen) * cloud.stretch;
    up = unit(seen + up * 1e-4);
    write_point(point, center, cross(sight, up) * (drawn / 2), up * ((drawn + streak) / 2), look,
                thinned * (look.size + streak) / (drawn + streak));
    return;
  }
  if cloud.facing == facing_upright {
    up = vec3f(0, 1, 0);
    right = unit(cross(sight, up) + right * 1e-4);
  } else if cloud.facing == facing_flat {
    right = turned(own.turn, vec3f(1, 0, 0));
    up = turned(own.turn, vec3f(0, 0, -1));
  }
  let angle = within(cloud.angle, luck(luck_angle)) + within(cloud.spin, luck(luck_spin)) * own.age;
  let way = vec2f(cos(angle), sin(angle)) * (drawn / 2);
  write_point(point, center, right * way.x + up * way.y, up * way.x - right * way.y, look,
              thinned * thinned);
}

@compute @workgroup_size(128)
fn compute(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= births.count {
    return;
  }
  let first = births.first_point + id.x * cloud.points;
  own.seed = scramble(births.seed + scramble(births.first + id.x));
  own.age = max(births.age - f32(id.x / births.group) * births.interval, 0);
  let life = within(cloud.life, luck(luck_life));
  if own.age > life || luck(luck_shown) >= cloud.density {
    for (var word = 0u; word < 3 * cloud.points; word++) {
      quads[3 * first + word] = vec4u(0);
    }
    return;
  }
  find_birthplace();
  set_off();
  let head = place_at(own.age);
  let shift = wrapping(head);
  let look = look_at(own.age / life, head + shift);
  write_billboard(first, head + shift, look);
#if TRAILS
  for (var joint = 1u; joint < cloud.points; joint++) {
    let along = f32(joint - 1) / f32(cloud.points - 2);
    let age = own.age - along * min(cloud.trail, own.age);
    let place = place_at(age) + shift;
    let side = unit(cross(velocity_at(age), -sight_to(place)));
    let width = look.size * (1 - along);
    let drawn = max(width, thinnest_at(place));
    write_point(first + joint, place, side * (drawn / 2), vec3f(0), look, (1 - along) * width / drawn);
  }
#endif
}
