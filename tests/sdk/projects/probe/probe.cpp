// A game that prints what the loader does to it. The words in the project's mode.txt make it do
// more, or misbehave.

#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/host/loader/game.hpp>
#include <orrery/view/render/custom_pass.hpp>
#include <orrery/world/assets/assets.hpp>
#include <orrery/world/ecs/system.hpp>
#include <orrery/world/scene/transform.hpp>

#include <csignal>
#include <cstdio>
#include <thread>

using namespace orrery;

namespace probe {

enum class Mood : std::uint8_t { calm, angry };

struct Stop {
  Vec2 place;
  SharedString label = "stop";
  Mood mood = Mood::angry;
};

struct Guard {
  float speed = 2;
  Stop home;
  SharedArray<Stop> route;
  std::optional<std::int32_t> rank;
  Entity friend_of;
  std::uint32_t steps = 0;
};

struct Marked {};

struct Alarm {
  SharedArray<Stop> seen;
};

struct Ledger {
  std::uint32_t alarms = 0;
  SharedArray<SharedString> notes;
};

struct Promote {
  Entity entity;
  std::int32_t by = 1;
};

void describe(Describer<Mood>& type) {
  type.name("Mood", "");
  type.values({"calm", "angry"});
}

void describe(Describer<Stop>& type) {
  type.name("Stop", "");
  type.field("place", &Stop::place, "");
  type.field("label", &Stop::label, "");
  type.field("mood", &Stop::mood, "");
}

void describe(Describer<Guard>& type) {
  type.name("Guard", "Walks east, and raises an alarm on every tick.");
  type.field("speed", &Guard::speed, "").unit("m/s").range(0, 9);
  type.field("home", &Guard::home, "");
  type.field("route", &Guard::route, "");
  type.field("rank", &Guard::rank, "");
  type.field("friend_of", &Guard::friend_of, "");
  type.field("steps", &Guard::steps, "");
}

void describe(Describer<Marked>& type) {
  type.name("Marked", "Made by create_world.");
}

void describe(Describer<Alarm>& type) {
  type.name("Alarm", "");
  type.field("seen", &Alarm::seen, "");
}

void describe(Describer<Ledger>& type) {
  type.name("Ledger", "");
  type.field("alarms", &Ledger::alarms, "");
  type.field("notes", &Ledger::notes, "");
}

void describe(Describer<Promote>& type) {
  type.name("guard.promote", "");
  type.field("entity", &Promote::entity, "").required();
  type.field("by", &Promote::by, "With 13, the game crashes.");
}

void patrol(Query<Transform, Guard>& guards, Read<Clock> clock, EventWriter<Alarm> alarms,
            Write<Ledger> ledger) {
  guards.each([&](Transform& transform, Guard& guard) {
    transform.position.x += guard.speed * clock->step();
    ++guard.steps;
    ++ledger->alarms;
    alarms.send({{guard.home}});
  });
}

Result<Value> promote(World& world, const Promote& order) {
  Guard* guard = world.edit<Guard>(order.entity);
  if (guard == nullptr) {
    return fail("unknown_component", "it is no guard").hint("Give it a Guard.");
  }
  if (order.by == 13) {
    std::raise(SIGSEGV);
  }
  guard->rank = guard->rank.value_or(0) + order.by;
  world.edit_resource<Ledger>().notes.edit().emplace_back("promoted");
  return Value::object({{"rank", *guard->rank}});
}

void say(std::string_view words) {
  std::fputs(format_text("probe: {}\n", words).c_str(), stderr);
}

struct Farewell {
  const char* words;
  ~Farewell() { say(words); }
};

constexpr const char* invert_shader = R"(
@group(0) @binding(0) var picture: texture_2d<f32>;
@vertex fn vertex(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4f(-f32(i & 1) * 4, f32(i >> 1) * 4 - 1, 0, 1);
}
@fragment fn fragment(@builtin(position) at: vec4f) -> @location(0) vec4f {
  return vec4f(1 - textureLoad(picture, vec2i(at.xy), 0).rgb, 1);
})";

/// Over the left half of the picture.
Result<PassRecorder> prepare_inversion(rhi::Device& device, const std::string& source) {
  say("pass prepared");
  ORRERY_TRY_ASSIGN(auto shader, device.create_shader({"invert", source}));
  ORRERY_TRY_ASSIGN(auto layout, device.create_layout({"invert", {rhi::BindingType::texture}}));
  ORRERY_TRY_ASSIGN(auto pipeline, device.create_pipeline({.label = "invert",
                                                           .shader = *shader,
                                                           .layouts = {*layout},
                                                           .color = PassInput::format}));
  return
      [&device, layout = std::move(layout), pipeline = std::move(pipeline),
       bindings = rhi::Owned<rhi::Bindings>(), farewell = std::make_unique<Farewell>("pass gone")](
          const PassInput& input, rhi::Pass& pass) mutable -> Result<> {
        ORRERY_TRY_ASSIGN(bindings, device.create_bindings({"invert", *layout, {input.picture}}));
        pass.draws.push_back({.pipeline = *pipeline, .bindings = {*bindings}, .count = 3});
        return {};
      };
}

constexpr const char* letters_shader = R"(
@group(0) @binding(0) var<storage, read_write> letters: u32;
@compute @workgroup_size(1) fn compute() { letters = 0x64636261; })";

/// A task on the GPU, which starts one on the processor as it ends.
Result<> spell_on_gpu(Context& context, rhi::Device& device, rhi::GpuScope& scope) {
  ORRERY_TRY_ASSIGN(const auto shader, device.create_shader({"spell", letters_shader}));
  ORRERY_TRY_ASSIGN(const auto layout,
                    device.create_layout({"spell", {rhi::BindingType::writable_buffer}}));
  ORRERY_TRY_ASSIGN(const auto kernel,
                    device.create_kernel({"spell", *shader, "compute", {*layout}}));
  ORRERY_TRY_ASSIGN(const auto buffer,
                    device.create_buffer({"spell", rhi::BufferUsage::storage, 4}));
  ORRERY_TRY_ASSIGN(const auto bindings, device.create_bindings({"spell", *layout, {*buffer}}));
  const rhi::Pass pass{.label = "spell",
                       .dispatches = {{*kernel, {*bindings}, {1, 1}}},
                       .copies = {{.from = *buffer}}};
  const auto done = [&context](rhi::TaskResult result) {
    const std::string text(result.copies[0].begin(), result.copies[0].end());
    context.tasks().submit([text] { say("gpu gave " + text); });
  };
  return scope.submit({.passes = {pass}, .done = done}).transform([](rhi::Fence) {});
}

struct Program {
  Result<> start(Context& context) {
    mode = context.files().read("mode.txt").value_or("");
    say(format_text("start at {}", context.world().tick()));
    if (mode.contains("slow")) {
      context.tasks().submit([&context] {
        while (!context.quitting()) {
          std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(200));
        context.tasks().submit([] { say("slow task ended"); });
      });
    }
    if (mode.contains("pass")) {
      const std::string source = mode.contains("broken") ? "not WGSL" : invert_shader;
      context.add_render_pass(
          {"invert", [source](rhi::Device& device) { return prepare_inversion(device, source); }});
    }
    if (mode.contains("gpu")) {
      ORRERY_TRY(context.with_gpu(std::bind_front(spell_on_gpu, std::ref(context))));
    }
    if (mode.contains("send")) {
      say(context.send("sim.step").error().code);
      ORRERY_TRY(context.send("guard.promote", Value::object({{"entity", "Nobody"}})));
      ORRERY_TRY(context.send("guard.promote", Value::object({{"entity", "Ann"}})));
    }
    return mode.contains("refuse") ? fail("probe_refused", "not today") : Result<>();
  }

  Result<> update(Context& context) {
    const Zone zone = context.zone("probe.think");
    if (++frames == 1) {
      say("update");
    }
    if (frames == 5 && mode.contains("crash")) {
      std::raise(SIGSEGV);
    }
    if (frames == 5 && mode.contains("quit")) {
      context.request_quit();
    }
    return frames == 3 && mode.contains("send")
               ? context.send("guard.promote", Value::object({{"entity", "Ann"}, {"by", 2}}))
               : Result<>();
  }

  std::string mode;
  int frames = 0;
  Farewell farewell{"callbacks gone"};
};

}  // namespace probe

Game orrery::make_game() {
  using namespace probe;
  const auto program = std::make_shared<Program>();
  return {.declare =
              [](Registry& registry) {
                registry.add_component<Guard>().needs<Transform>();
                registry.add_component<Marked>();
                registry.add_resource<Ledger>();
                registry.add_event<Alarm>();
                registry.add_system("guard.patrol", Stage::rules, patrol);
                registry.add_command(
                    {"guard.promote", Effect::edits, "Raises a rank.", R"({"entity": "Ann"})"},
                    promote);
              },
          .create_world =
              [](World& world) {
                say("create_world");
                world.spawn(Marked());
                return Result<>();
              },
          .destroy_world =
              [](World& world) {
                say(format_text("destroy_world at {}", world.tick()));
                return Result<>();
              },
          .configure =
              [](Configuration& configuration) {
                say("configure " + configuration.title);
                configuration.quality = Quality::compatibility;
              },
          .start = [program](Context& context) { return program->start(context); },
          .update = [program](Context& context, double) { return program->update(context); },
          .shut_down =
              [](Context& context) {
                say(format_text("shut_down at {}", context.world().tick()));
                context.tasks().submit([] {
                  std::this_thread::sleep_for(std::chrono::milliseconds(50));
                  say("last task ended");
                });
              }};
}
