---@meta
-- What every Lua script has, for the Lua language server. api.lua has the rest.

---@class vec2
---@field x number
---@field y number
---@field length fun(self: vec2): number
---@field normalized fun(self: vec2): vec2
---@field dot fun(self: vec2, other: vec2): number
---@field lerp fun(self: vec2, other: vec2, t: number): vec2
---@operator add(vec2): vec2
---@operator sub(vec2): vec2
---@operator mul(vec2|number): vec2
---@operator div(vec2|number): vec2
---@operator unm: vec2

---@class vec3
---@field x number
---@field y number
---@field z number
---@field length fun(self: vec3): number
---@field normalized fun(self: vec3): vec3
---@field dot fun(self: vec3, other: vec3): number
---@field cross fun(self: vec3, other: vec3): vec3
---@field lerp fun(self: vec3, other: vec3, t: number): vec3
---@operator add(vec3): vec3
---@operator sub(vec3): vec3
---@operator mul(vec3|number): vec3
---@operator div(vec3|number): vec3
---@operator unm: vec3

---@class vec4
---@field x number
---@field y number
---@field z number
---@field w number
---@field lerp fun(self: vec4, other: vec4, t: number): vec4
---@operator add(vec4): vec4
---@operator sub(vec4): vec4
---@operator mul(vec4|number): vec4
---@operator div(vec4|number): vec4

---@class color: vec4
---@field r number
---@field g number
---@field b number
---@field a number

---@class quat
---@field x number
---@field y number
---@field z number
---@field w number
---@field inverse fun(self: quat): quat
---@field lerp fun(self: quat, other: quat, t: number): quat
---@operator mul(quat): quat
---@operator mul(vec3): vec3

---@class matrix
---@field x vec3
---@field y vec3
---@field z vec3
---@field origin vec3
---@field inverse fun(self: matrix): matrix
---@operator mul(matrix): matrix
---@operator mul(vec3): vec3

---@class bytes
---@field data string

---@class asset
---@field path string

--- A whole number from 2^63 up. It can be compared for equality, and turned into text.
---@class uint64

---@type fun(x?: number, y?: number): vec2
vec2 = nil
---@type fun(x?: number, y?: number, z?: number): vec3
vec3 = nil
---@type fun(x?: number, y?: number, z?: number, w?: number): vec4
vec4 = nil
---@type fun(r: number, g: number, b: number, a?: number): color
color = nil
---@type fun(position?: vec3, rotation?: quat, scale?: vec3): matrix
matrix = nil
---@type fun(data: string): bytes
bytes = nil
---@type fun(path: string): asset
asset = nil
---@type fun(digits: string): integer|uint64
uint64 = nil

---@class QuatLibrary
---@field euler fun(yaw: number, pitch?: number, roll?: number): quat
---@field axis_angle fun(axis: vec3, angle: number): quat
---@field look_along fun(direction: vec3, up?: vec3): quat
---@overload fun(x: number, y: number, z: number, w: number): quat
quat = nil

---@type fun(x: number, low: number, high: number): number
math.clamp = nil

--- A component that it lacks is nil. Assign a table to add or merge one, and nil to remove it.
---@class Entity: Components
---@field alive boolean
---@field name string
---@field parent? Entity
---@field children Entity[]
---@field world_position vec3
---@field despawn fun(self: Entity)
---@field teleport fun(self: Entity, position: vec3)

---@type Entity
no_entity = nil

--- Each column is under its field's name, such as "Transform.position".
---@class Columns: { [string]: number[] }
---@field count integer
---@field entity fun(row: integer): Entity

--- Write `---@class Name: Script` above a script's table.
---@class Script
---@field entity Entity
---@field state table<string, any>
---@field version? integer
---@field query? { read?: string[], write?: string[], with?: string[], without?: string[] }
---@field after fun(self: Script, seconds: number, method: string, argument?: any)
---@field on_create? fun(self: Script)
---@field fixed_update? fun(self: Script, dt: number)
---@field system? fun(self: Script, dt: number, columns: Columns)
---@field on_events? fun(self: Script, events: Event[])
---@field on_destroy? fun(self: Script)
---@field update? fun(self: Script, dt: number)
---@field migrate? fun(self: Script, version: integer, old: table<string, any>)
