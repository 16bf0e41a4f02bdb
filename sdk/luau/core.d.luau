-- What every Luau script has. It is a part of orrery.d.luau, which is the file to give to luau-lsp.

declare extern type vec2 with
  x: number
  y: number
  function length(self): number
  function normalized(self): vec2
  function dot(self, other: vec2): number
  function lerp(self, other: vec2, t: number): vec2
  function __add(self, other: vec2): vec2
  function __sub(self, other: vec2): vec2
  function __mul(self, other: vec2 | number): vec2
  function __div(self, other: vec2 | number): vec2
  function __unm(self): vec2
end

declare extern type vec3 with
  x: number
  y: number
  z: number
  function length(self): number
  function normalized(self): vec3
  function dot(self, other: vec3): number
  function cross(self, other: vec3): vec3
  function lerp(self, other: vec3, t: number): vec3
  function __add(self, other: vec3): vec3
  function __sub(self, other: vec3): vec3
  function __mul(self, other: vec3 | number): vec3
  function __div(self, other: vec3 | number): vec3
  function __unm(self): vec3
end

declare extern type vec4 with
  x: number
  y: number
  z: number
  w: number
  function length(self): number
  function normalized(self): vec4
  function dot(self, other: vec4): number
  function lerp(self, other: vec4, t: number): vec4
  function __add(self, other: vec4): vec4
  function __sub(self, other: vec4): vec4
  function __mul(self, other: vec4 | number): vec4
  function __div(self, other: vec4 | number): vec4
  function __unm(self): vec4
end

declare extern type color with
  r: number
  g: number
  b: number
  a: number
  function length(self): number
  function normalized(self): color
  function dot(self, other: color): number
  function lerp(self, other: color, t: number): color
  function __add(self, other: color): color
  function __sub(self, other: color): color
  function __mul(self, other: color | number): color
  function __div(self, other: color | number): color
  function __unm(self): color
end

declare extern type quat with
  x: number
  y: number
  z: number
  w: number
  function inverse(self): quat
  function lerp(self, other: quat, t: number): quat
  function __mul(self, other: quat): quat
  function __mul(self, other: vec3): vec3
end

declare extern type matrix with
  x: vec3
  y: vec3
  z: vec3
  origin: vec3
  function inverse(self): matrix
  function __mul(self, other: matrix): matrix
  function __mul(self, point: vec3): vec3
end

declare extern type bytes with
  data: string
end

declare extern type asset with
  path: string
end

--- A whole number beyond 2^53. It can be compared for equality, and turned into text.
declare extern type int64 with
end

declare function vec2(x: number?, y: number?): vec2
declare function vec3(x: number?, y: number?, z: number?): vec3
declare function vec4(x: number?, y: number?, z: number?, w: number?): vec4
declare function color(r: number, g: number, b: number, a: number?): color
declare function matrix(position: vec3?, rotation: quat?, scale: vec3?): matrix
declare function bytes(data: string): bytes
declare function asset(path: string): asset
declare function int64(digits: string): number | int64
declare function uint64(digits: string): number | int64

declare extern type quat_library with
  euler: (yaw: number, pitch: number?, roll: number?) -> quat
  axis_angle: (axis: vec3, angle: number) -> quat
  look_along: (direction: vec3, up: vec3?) -> quat
  function __call(self, x: number, y: number, z: number, w: number): quat
end

declare quat: quat_library

--- A component that it lacks is nil. Assign a table to add or merge one, and nil to remove it.
declare extern type Entity extends Components with
  alive: boolean
  name: string
  parent: Entity?
  children: { Entity }
  world_position: vec3
  function despawn(self): ()
  function teleport(self, position: vec3): ()
end

declare no_entity: Entity

--- Each column is under its field's name, such as "Transform.position".
export type Columns = { count: number, entity: (row: number) -> Entity, [string]: { any } }

--- The first parameter of each callback. Write `type This = Self<typeof(Name.state)>`.
export type Self<State = {}> = {
  entity: Entity,
  state: State,
  after: (self: any, seconds: number, method: string, argument: any?) -> (),
}
