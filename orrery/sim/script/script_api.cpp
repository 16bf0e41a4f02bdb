#include <orrery/sim/script/script_api.hpp>

namespace orrery {
namespace {

// clang-format off
constexpr ScriptApiEntry entries[] = {
    {"on_create", "Script:on_create()",
     "Runs once, in the entity's first tick, before any fixed_update of that tick.",
     "function Script:on_create() self.state.home = self.entity.Transform.position end"},
    {"fixed_update", "Script:fixed_update(dt)", "Runs every tick, before physics. dt is in seconds.",
     "function Script:fixed_update(dt) self.state.age = (self.state.age or 0) + dt end"},
    {"on_events", "Script:on_events(events)",
     "Runs after physics, in a tick that has events for this entity. Each has a type and that event's fields.",
     "function Script:on_events(events)\n"
     "  for _, event in ipairs(events) do\n"
     "    if event.type == 'Message' and event.name == 'alarm' then print(event.data) end\n"
     "  end\n"
     "end"},
    {"on_destroy", "Script:on_destroy()", "Runs when the entity is despawned or loses its script.",
     "function Script:on_destroy() world.send('gone', self.entity.name) end"},
    {"update", "Script:update(dt)", "Runs once a frame. It can read and draw, and cannot change the simulation.",
     "function Script:update(dt) draw.text('tick ' .. world.tick(), vec2(0, 0)) end"},

    {"self.entity", "self.entity -> entity", "The entity that runs this script.", "print(self.entity.name)"},
    {"self.state", "self.state -> table",
     "All that a script remembers. The script's own `state` table gives the defaults.",
     "self.state.count = (self.state.count or 0) + 1"},
    {"self:after", "self:after(seconds, method, argument?)", "Calls a method of this script later, rounded to ticks.",
     "function Script:on_create() self:after(0.05, 'ring', 3) end\n"
     "function Script:ring(times) print('ring', times) end"},

    {"world.find", "world.find(name) -> entity or nil", "The entity with this name or id. A shared name is an error.",
     "local door = world.find('Door')"},
    {"world.with", "world.with(component, ...) -> list", "The entities that have all of these components.",
     "for _, entity in ipairs(world.with('Transform', 'Script')) do print(entity.name) end"},
    {"world.spawn", "world.spawn{name?, parent?, prefab?, components?} -> entity", "Makes an entity, as entity.spawn does.",
     "world.spawn{ name = 'Spark', components = { Transform = { position = vec3(0, 2, 0) } } }"},
    {"world.add_scene", "world.add_scene(path, position?) -> entity", "Adds a scene below a new root, as scene.add does.",
     "local room = world.add_scene('scenes/room.scene', vec3(10, 0, 0))"},
    {"world.change_scene", "world.change_scene(path)",
     "Starts the next tick in another scene. Only Persistent entities carry over.",
     "world.change_scene('scenes/room.scene')"},
    {"world.send", "world.send(name, data?, to?)", "Sends a Message to one entity's script, or to every script.",
     "world.send('opened', { by = self.entity })"},
    {"world.call", "world.call(command, params) -> table", "Runs any command that needs no session.",
     "print(world.call('entity.query', { with = { 'Script' } }).total)"},
    {"world.tick", "world.tick() -> integer", "Ticks since the start.", "local blink = world.tick() % 30 < 15"},
    {"world.time", "world.time() -> number", "Seconds since the start.", "local height = math.sin(world.time())"},

    {"entity.COMPONENT", "entity.Transform -> component or nil",
     "Any component, whose fields can be read and set. Assign a table to add or merge one, and nil to remove it.",
     "self.entity.Transform.position = vec3(0, 1, 0)\n"
     "self.entity.MeshRenderer = { mesh = 'builtin:sphere' }"},
    {"entity.alive", "entity.alive -> boolean", "False once it is despawned, and for no_entity.",
     "assert(self.entity.alive)"},
    {"entity.name", "entity.name -> string", "Read-only.", "print(self.entity.name)"},
    {"entity.parent", "entity.parent -> entity or nil", "Read-only; entity.reparent changes it.",
     "local is_root = self.entity.parent == nil"},
    {"entity.children", "entity.children -> list", "Read-only.", "print(#self.entity.children)"},
    {"entity.world_position", "entity.world_position -> vec3", "Where it is in the world. Read-only.",
     "print(self.entity.world_position.y)"},
    {"entity:teleport", "entity:teleport(position)", "Moves it, with no movement drawn in between.",
     "self.entity:teleport(vec3(0, 5, 0))"},
    {"entity:despawn", "entity:despawn()", "Despawns it, and its children, when this callback returns.",
     "self.entity:despawn()"},
    {"no_entity", "no_entity", "The default for a key of state that will hold an entity.",
     "self.state.target = no_entity"},

    {"input.value", "input.value(action) -> number or vec2", "An action of config/input.json.",
     "local sideways = input.value('move').x"},
    {"input.held", "input.held(action) -> boolean", "Whether it is away from rest.",
     "if input.held('jump') then print('held') end"},
    {"input.pressed", "input.pressed(action) -> boolean", "True in one tick for each press.",
     "if input.pressed('jump') then print('pressed') end"},
    {"input.released", "input.released(action) -> boolean", "True in one tick for each release.",
     "if input.released('jump') then print('released') end"},

    {"physics.raycast", "physics.raycast(origin, direction, distance?, options?) -> hit or nil",
     "The nearest hit, with entity, name, point, normal and distance. The options are mask, ignore, triggers and limit.",
     "local hit = physics.raycast(vec3(0, 9, 0), vec3(0, -1, 0), 20, { ignore = { self.entity } })\n"
     "if hit then print(hit.name, hit.point.y) end"},
    {"physics.raycast_all", "physics.raycast_all(origin, direction, distance?, options?) -> list",
     "Up to 100 hits, the nearest first.", "print(#physics.raycast_all(vec3(0, 9, 0), vec3(0, -1, 0)))"},
    {"physics.shape_cast", "physics.shape_cast(collider, origin, direction, distance?, options?) -> hit or nil",
     "What a shape would hit first. The collider is a table of Collider's fields.",
     "local hit = physics.shape_cast({ shape = 'sphere', radius = 0.3 }, vec3(0, 9, 0), vec3(0, -1, 0))"},
    {"physics.overlap", "physics.overlap(collider, position, options?) -> list", "Up to 100 hits, the deepest first.",
     "for _, hit in ipairs(physics.overlap({ shape = 'sphere', radius = 4 }, vec3(0, 0, 0))) do print(hit.name) end"},
    {"physics.batch", "physics.batch{raycasts?, shape_casts?, overlaps?} -> table",
     "Many queries at once, as physics.batch takes them. Each gets a list of hits.",
     "local found = physics.batch{ raycasts = { { origin = vec3(0, 9, 0), direction = vec3(0, -1, 0) } } }\n"
     "print(#found.raycasts[1])"},
    {"physics.impulse", "physics.impulse(entity, impulse, point?)", "Strikes a dynamic body, by default at its centre of mass.",
     "self.entity.RigidBody = {}\nphysics.impulse(self.entity, vec3(0, 5, 0))"},
    {"physics.angular_impulse", "physics.angular_impulse(entity, impulse)", "Sets it spinning.",
     "self.entity.RigidBody = {}\nphysics.angular_impulse(self.entity, vec3(0, 2, 0))"},
    {"physics.force", "physics.force(entity, force, point?)", "Pushes it for this tick.",
     "self.entity.RigidBody = {}\nphysics.force(self.entity, vec3(10, 0, 0))"},
    {"physics.torque", "physics.torque(entity, torque)", "Turns it for this tick.",
     "self.entity.RigidBody = {}\nphysics.torque(self.entity, vec3(0, 3, 0))"},
    {"physics.mass", "physics.mass(entity) -> number, vec3", "Its mass, and where its centre of mass is in the world.",
     "self.entity.RigidBody = { mass = 3 }\nassert(physics.mass(self.entity) == 3)"},
    {"physics2d", "physics2d.NAME", "Each function of physics, with vec2s and Collider2D's fields. A turn is a number.",
     "local hit = physics2d.raycast(vec2(0, 9), vec2(0, -1))"},

    {"vec2", "vec2(x, y) -> vec2", "Vectors are immutable, and have +, -, *, / and ==.", "assert(vec2(1, 2).y == 2)"},
    {"vec3", "vec3(x, y, z) -> vec3", "+Y is up, and -Z is forward.", "assert(vec3(1, 2, 3) * 2 == vec3(2, 4, 6))"},
    {"vec4", "vec4(x, y, z, w) -> vec4", "Also a colour, with r, g, b and a.", "assert(vec4(1, 0.5, 0, 1).g == 0.5)"},
    {"vector:length", "vector:length() -> number", "How long it is.", "assert(vec2(3, 4):length() == 5)"},
    {"vector:normalized", "vector:normalized() -> vector", "The same direction with length 1. Zero stays zero.",
     "assert(vec3(0, 2, 0):normalized() == vec3(0, 1, 0))"},
    {"vector:dot", "vector:dot(other) -> number", "The dot product.", "assert(vec2(1, 2):dot(vec2(3, 4)) == 11)"},
    {"vector:cross", "vector:cross(other) -> vec3", "The cross product of two vec3s.",
     "assert(vec3(1, 0, 0):cross(vec3(0, 1, 0)) == vec3(0, 0, 1))"},
    {"vector:lerp", "vector:lerp(other, t) -> vector", "Blends two vectors, or two rotations.",
     "assert(vec2(0, 0):lerp(vec2(4, 0), 0.25).x == 1)"},
    {"quat", "quat(x, y, z, w) -> quat", "A rotation. a * b joins two, and q * vec3 turns a vector.",
     "assert(quat(0, 0, 0, 1) * vec3(1, 2, 3) == vec3(1, 2, 3))"},
    {"quat.euler", "quat.euler(yaw, pitch?, roll?) -> quat", "From angles in radians.",
     "self.entity.Transform.rotation = quat.euler(math.pi / 2)"},
    {"quat.axis_angle", "quat.axis_angle(axis, angle) -> quat", "A turn about an axis.",
     "local tilt = quat.axis_angle(vec3(1, 0, 0), 0.2)"},
    {"quat.look_along", "quat.look_along(direction, up?) -> quat", "Turns -Z towards a direction.",
     "self.entity.Transform.rotation = quat.look_along(vec3(1, 0, 0))"},
    {"quat:inverse", "quat:inverse() -> quat", "The turn that undoes it.", "local back = quat.euler(1):inverse()"},

    {"math", "math.NAME", "Lua's own. The trigonometry, exp, log and ^ give the same bits on every machine.",
     "local side = math.sqrt(2) * math.cos(math.pi / 4)"},
    {"math.clamp", "math.clamp(x, low, high) -> number", "The nearest number in that range.",
     "assert(math.clamp(7, 0, 5) == 5)"},
    {"math.random", "math.random(low?, high?) -> number", "Draws from a seeded stream in the world, one for each script file.",
     "local die = math.random(1, 6)"},
    {"string", "string.NAME", "Lua's own, without dump.", "print(string.format('%d / %d', 3, 5))"},
    {"table", "table.NAME", "Lua's own. Its sort is stable.", "local list = { 3, 1, 2 } table.sort(list)"},
    {"utf8", "utf8.NAME", "Lua's own.", "assert(utf8.len('né') == 2)"},
    {"pairs", "pairs(table)", "Goes in sorted order, as next does. Lua's other basic functions are there too.",
     "for key, value in pairs({ b = 2, a = 1 }) do print(key, value) end"},

    {"print", "print(...)", "The same as log.info.", "print('score', 10)"},
    {"log.debug", "log.debug(...)", "Writes a line that is hidden by default.", "log.debug('thinking')"},
    {"log.info", "log.info(...)", "Writes to the log, unless the tick is being replayed.", "log.info('ready')"},
    {"log.warning", "log.warning(...)", "Writes a warning.", "log.warning('no way out')"},
    {"log.error", "log.error(...)", "Writes an error, and carries on.", "log.error('lost the key')"},
    {"draw.line", "draw.line(from, to, color?)", "In update: a line in the world, for one frame.",
     "function Script:update() draw.line(vec3(0, 0, 0), self.entity.world_position, vec4(1, 0, 0, 1)) end"},
    {"draw.text", "draw.text(text, anchor, size?, color?)", "In update: text for one frame. The anchor goes from 0 to 1.",
     "function Script:update() draw.text('Paused', vec2(0.5, 0.5), 48) end"},
};
// clang-format on

}  // namespace

std::span<const ScriptApiEntry> script_api() {
  return entries;
}

}  // namespace orrery
