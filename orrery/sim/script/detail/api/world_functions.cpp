// The world as a whole: finding and making entities, time, events, chance, files, logs and drawing.

#include <orrery/base/log/log.hpp>
#include <orrery/sim/script/debugger.hpp>
#include <orrery/sim/script/detail/api/functions.hpp>
#include <orrery/sim/script/detail/script_run.hpp>
#include <orrery/sim/script/detail/world_port.hpp>
#include <orrery/world/assets/assets.hpp>
#include <orrery/world/ecs/game_time.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/query_base.hpp>

#include <cmath>

namespace orrery::detail {
namespace {

constexpr std::size_t most_timers = 10'000;
// These are held outside the machine, where its limit on memory does not reach.
constexpr std::size_t most_lines_printed = 1000;
constexpr std::size_t longest_line_printed = 4096;
constexpr std::size_t most_lookups = 1000;

void note_lookup(SnippetOutcome& snippet, std::string name, Result<> found) {
  std::vector<NameLookup>& lookups = snippet.lookups;
  if (const auto known = std::ranges::find(lookups, name, &NameLookup::name);
      known != lookups.end()) {
    known->found = found ? found : known->found;
  } else if (lookups.size() < most_lookups) {
    lookups.push_back({std::move(name), std::move(found)});
  }
}

void keep_line(std::vector<std::string>& printed, std::string_view line) {
  if (printed.size() < most_lines_printed) {
    printed.push_back(format_text("{}{}", line.substr(0, longest_line_printed),
                                  line.size() > longest_line_printed ? "... (cut)" : ""));
  } else if (printed.size() == most_lines_printed) {
    printed.push_back(format_text("... (cut at {} lines)", most_lines_printed));
  }
}

Result<Value> find_by_name(const Invocation& call) {
  ORRERY_TRY_ASSIGN(const std::string_view name, call.text(0));
  const Result<Entity> entity = find_entity(call.port.world(), name);
  if (!entity && entity.error().code == "ambiguous_name") {
    return fail(entity.error());
  }
  if (call.port.snippet != nullptr && call.port.read_only) {
    note_lookup(*call.port.snippet, format_text("entity {}", name),
                entity.transform([](Entity) {}));
  }
  return entity.value_or(Entity());
}

/// Takes a table's label and a key, and, if the table lacks that key, a hint.
Result<Value> note_key(const Invocation& call) {
  const std::string_view label = call[0].as_string();
  const std::string_view key = call[1].as_string();
  Result<> found;
  if (call[2].is_string()) {
    found =
        fail("unknown_field", "{} has no key '{}'", label, key)
            .hint(std::string(call[2].as_string().empty() ? "It is empty." : call[2].as_string()));
  }
  if (call.port.snippet != nullptr) {
    note_lookup(*call.port.snippet, format_text("{}.{}", label, key), std::move(found));
  }
  return Value();
}

Result<Value> entities_with(const Invocation& call) {
  const WorldView& world = call.port.world();
  ORRERY_TRY_ASSIGN(const auto names, call.get<SharedArray<SharedString>>(0));
  std::vector<Term> terms;
  for (const SharedString& name : names) {
    ORRERY_TRY_ASSIGN(const ComponentInfo* component, world.schema().component(name.view()));
    terms.push_back({component->type, Term::Kind::with});
  }
  ORRERY_TRY_ASSIGN(const QueryBase query, QueryBase::make(world, std::move(terms)));
  std::vector<Entity> entities = query.entities();
  std::ranges::sort(entities);
  return Value::array(std::vector<Value>(entities.begin(), entities.end()));
}

Result<Value> call_any_command(const Invocation& call) {
  return call.text(0).and_then([&](auto name) { return call.port.command(name, call[1]); });
}

Result<Value> entity_made_by(const Invocation& call, std::string_view command) {
  return call.port.command(command, call.named()).transform([](const Value& result) {
    return result["entity"];
  });
}

Result<Value> add_timer(const Invocation& call) {
  WorldPort& port = call.port;
  ORRERY_TRY(port.check_writable());
  ORRERY_TRY_ASSIGN(const double seconds, call.get<double>(0));
  ORRERY_TRY_ASSIGN(const std::string_view method, call.text(1));
  if (port.code != nullptr && !port.code->methods.contains(method)) {
    const std::vector<std::string_view> known(port.code->methods.begin(), port.code->methods.end());
    return fail("script_error", "cannot call '{}' later: the script has no such method", method)
        .hint(suggest(method, known));
  }
  if (port.code == nullptr || !(seconds >= 0 && seconds < 1e9)) {
    return fail("script_error", "cannot call '{}' after {} seconds", method, seconds)
        .hint("Give a time from 0 up, and the name of a method of this script.");
  }
  World& world = port.world();
  const double ticks = std::max(std::round(seconds * world.resource<Clock>().rate), 1.0);
  if (auto* run = world.edit<ScriptRun>(port.entity)) {
    if (run->timers.size() == most_timers) {
      return fail("script_error", "this entity has {} timers waiting", most_timers)
          .hint("Count ticks in state instead.");
    }
    run->timers.edit().push_back(
        {world.tick() + static_cast<std::uint64_t>(ticks), method, call[2]});
  }
  return Value();
}

Result<Value> draw_random(const Invocation& call) {
  ORRERY_TRY(call.port.check_writable());
  const std::string_view name = stream_name(call.function.name, call.arguments, call.port.path);
  return draw_from(call.port.world().edit_resource<RandomStreams>().stream(name),
                   call.function.name, call.arguments);
}

// A host draws for itself, between these two.

Result<Value> peek_stream(const Invocation& call) {
  RandomStreams copy = call.port.world().resource<RandomStreams>();
  return copy.stream(call[0].as_string()).state;
}

Result<Value> store_stream(const Invocation& call) {
  ORRERY_TRY(call.port.check_writable());
  call.port.world().edit_resource<RandomStreams>().stream(call[0].as_string()).state =
      call[1].to_unsigned().value_or(0);
  return Value();
}

Result<Value> asset_text(const Invocation& call) {
  ORRERY_TRY_ASSIGN(const std::string_view path, call.text(0));
  return call.port.world().services().get<Assets>().text(path).transform(
      [](const auto& file) { return Value(file->text); });
}

Result<Value> refuse_import(const Invocation& /*call*/) {
  return fail("script_error", "a file can be imported only while a script is being loaded")
      .hint("Move the import to the top of the file.");
}

Result<Value> write_line(const WorldPort& port, Severity severity, const Value& text, int line) {
  const World& world = port.world();
  const bool repeats =
      world.replaying() ||
      (port.debugger != nullptr && (port.debugger->repeating() || port.debugger->halted()));
  if (port.snippet != nullptr) {
    keep_line(port.snippet->printed, text.as_string());
  } else if (const Log* log = repeats ? nullptr : world.services().find<Log>()) {
    Value fields = Value::object({{"script", port.path}});
    if (line > 0) {
      fields.set("line", line);
    }
    fields.set("entity", port.entity);
    fields.set("tick", world.tick());
    log->write(severity, "script", text.as_string(), std::move(fields));
  }
  return Value();
}

template <Severity Level>
Result<Value> log_at(const Invocation& call) {
  ORRERY_TRY(call.text(0));
  return write_line(call.port, Level, call[0], 0);
}

Result<Value> log_with_line(const Invocation& call) {
  const auto level = std::clamp<std::int64_t>(call[0].to_integer().value_or(1), 0, 3);
  return write_line(call.port, static_cast<Severity>(level), call[1],
                    static_cast<int>(call[2].to_integer().value_or(0)));
}

Result<Overlay*> overlay_of(const Invocation& call) {
  if (call.port.overlay == nullptr) {
    return fail("script_error", "draw works only in update")
        .hint("Move this into update, or use a Line or Text component.");
  }
  return call.port.overlay;
}

Result<Value> draw_line(const Invocation& call) {
  ORRERY_TRY_ASSIGN(Overlay* const overlay, overlay_of(call));
  ORRERY_TRY_ASSIGN(const Vec3 from, call.get<Vec3>(0, Vec3()));
  ORRERY_TRY_ASSIGN(const Vec3 to, call.get<Vec3>(1, Vec3()));
  ORRERY_TRY_ASSIGN(const Color color, call.get<Color>(2, Color()));
  overlay->lines.push_back({from, to, color});
  return Value();
}

Result<Value> draw_text(const Invocation& call) {
  ORRERY_TRY_ASSIGN(Overlay* const overlay, overlay_of(call));
  ORRERY_TRY_ASSIGN(const std::string_view text, call.text(0));
  ORRERY_TRY_ASSIGN(const Vec2 anchor, call.get<Vec2>(1, Vec2()));
  ORRERY_TRY_ASSIGN(const float size, call.get<float>(2, Overlay::Text().size));
  ORRERY_TRY_ASSIGN(const Color color, call.get<Color>(3, Color()));
  overlay->texts.push_back({std::string(text), anchor, size, color});
  return Value();
}

}  // namespace

void add_world_functions(std::vector<FunctionEntry>& entries) {
  using enum Manner;
  using Call = const Invocation&;
  entries.append_range(std::initializer_list<FunctionEntry>{
      {"world.find(name: string) -> entity?", cached,
       "The entity with this name or id. A shared name is an error.", find_by_name},
      {"world.with(components...: string) -> list<entity>", cached,
       "The entities that have all of these components, by rising handle.", entities_with},
      {"world.spawn{name: string?, components: map?, parent: entity?, prefab: string?} -> entity",
       edits, "Makes an entity, as entity.spawn does.",
       [](Call call) { return entity_made_by(call, "entity.spawn"); }},
      {"world.add_scene(path: string, position: vec3?) -> entity", edits,
       "Adds a scene below a new root, as scene.add does.",
       [](Call call) { return entity_made_by(call, "scene.add"); }},
      {"world.change_scene(path: string)", edits,
       "Starts the next tick in another scene. Only Persistent entities carry over.",
       [](Call call) { return call.port.order("scene.change", call.named()); }},
      {"world.send(name: string, data: any?, to: entity?)", posted,
       "Sends a Message to one entity's script, or to every script.",
       [](Call call) { return call.port.order("event.send", call.named()); }},
      {"world.call(command: string, params: map?) -> map", edits,
       "Runs any command that needs no session.", call_any_command},
      {"world.tick() -> int64", local, "Ticks since the start.",
       [](Call call) -> Result<Value> { return call.port.world().tick(); }},
      {"world.time() -> double", local, "Seconds of game time since the start.",
       [](Call call) -> Result<Value> { return game_seconds(call.port.world()); }},
      {"random.number(stream: string?) -> double", local,
       "From 0 up to 1, out of a seeded stream in the world. Each script file has its own.",
       draw_random},
      {"random.integer(low: int64, high: int64, stream: string?) -> int64", local,
       "From low to high, with both of them.", draw_random},
      {"assets.text(path: string) -> string", cached,
       "A text file of the project, as it was when the run first read it.", asset_text},
      {"log.debug(text: string)", posted, "Writes a line that is hidden by default.",
       log_at<Severity::debug>},
      {"log.info(text: string)", posted, "Writes to the log, unless the tick is being replayed.",
       log_at<Severity::info>},
      {"log.warning(text: string)", posted, "Writes a warning.", log_at<Severity::warning>},
      {"log.error(text: string)", posted, "Writes an error, and carries on.",
       log_at<Severity::error>},
      {"draw.line(from: vec3, to: vec3, color: color?)", posted,
       "In update: a line in the world, for one frame.", draw_line},
      {"draw.text(text: string, anchor: vec2, size: float?, color: color?)", posted,
       "In update: text for one frame. The anchor goes from 0 to 1.", draw_text},

      {"log.write(level: int32, text: string, line: int32)", posted, "", log_with_line},
      {"random.peek(stream: string) -> uint64", cached, "", peek_stream},
      {"random.store(stream: string, state: uint64)", posted, "", store_stream},
      {"script.after(seconds: double, method: string, argument: any?)", posted, "", add_timer},
      {"snippet.note_key(label: string, key: string, hint: string?)", reads, "", note_key},
      {"source.read(path: string) -> string", reads, "", refuse_import},
  });
}

}  // namespace orrery::detail
