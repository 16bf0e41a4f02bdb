#include <orrery/base/json/json.hpp>
#include <orrery/host/sweep/detail/variation.hpp>
#include <orrery/host/timeline/timeline.hpp>
#include <orrery/sim/script/script.hpp>
#include <orrery/sim/script/snippet.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/scene/prefab.hpp>

#include <map>
#include <ranges>

namespace orrery::sweeping {
namespace {

class VariedFiles final : public PackedFiles {
 public:
  explicit VariedFiles(std::map<std::string, Value, std::less<>> files)
      : files_(std::move(files)), paths_(std::from_range, std::views::keys(files_)) {}

  [[nodiscard]] std::span<const std::string> paths() const override { return paths_; }
  [[nodiscard]] Result<std::string> read(std::string_view path) const override {
    return write_json(files_.find(path)->second, JsonStyle::pretty);
  }

 private:
  std::map<std::string, Value, std::less<>> files_;
  std::vector<std::string> paths_;
};

std::pair<std::string_view, std::string_view> first_step(std::string_view path) {
  const std::size_t dot = path.find('.');
  return {path.substr(0, dot), dot == std::string_view::npos ? "" : path.substr(dot + 1)};
}

/// `whole` with `value` at the end of the path. Only with `adds` may the last key be a new one,
/// which whoever reads the result will then judge.
Result<Value> replaced(Value whole, std::string_view path, const Value& value, bool adds) {
  if (path.empty()) {
    return value;
  }
  const auto [step, rest] = first_step(path);
  std::vector<std::string_view> known;
  std::vector<Value> items(std::from_range, whole.items());
  const std::size_t axis = step.size() == 1 ? std::string_view("xyzw").find(step) : SIZE_MAX;
  for (std::size_t index = 0; index < items.size(); ++index) {
    const std::string_view name = whole.items()[index]["name"].as_string();
    if (name == step || index == axis || parse_unsigned(step) == index) {
      ORRERY_TRY_ASSIGN(items[index], replaced(items[index], rest, value, adds));
      return Value::array(std::move(items));
    }
    known.insert(known.end(), name.empty() ? 0 : 1, name);
  }
  if (whole.find(step) != nullptr || (whole.is_object() && adds && rest.empty())) {
    ORRERY_TRY_ASSIGN(const Value inner, replaced(whole[step], rest, value, adds));
    whole.set(step, inner);
    return whole;
  }
  for (const Member& member : whole.members()) {
    known.push_back(member.key.view());
  }
  return fail("unknown_field", "there is no '{}' in {}", step, whole.describe())
      .hint(known.empty() ? "Check its 'field'." : suggest(step, known));
}

Result<> vary_entity(Timeline& timeline, const SweepParameter& parameter, const Value& value) {
  World& world = timeline.world();
  const auto [name, path] = first_step(parameter.field.view());
  ORRERY_TRY_ASSIGN(const Entity entity, find_entity_near(world, {}, parameter.entity));
  ORRERY_TRY_ASSIGN(const ComponentInfo* component, world.schema().component(name));
  const void* stored = world.get(entity, *component->type);
  if (stored == nullptr || path.empty()) {
    return fail("missing_component", "{} has no field {}", parameter.entity.view(),
                parameter.field.view())
        .hint("Name one of its components and then a field, such as Transform.position.x.");
  }
  const std::string_view field = first_step(path).first;
  ORRERY_TRY(component->type->field(field));
  Value fields = to_value(*component->type, stored);
  const bool scripted = component->type == &type_of<Script>();
  if (scripted) {
    ORRERY_TRY_ASSIGN(const Value state, script_state(world, entity));
    // Only the key that varies is set, so that the others keep their types.
    const std::string_view key = first_step(first_step(path).second).first;
    ORRERY_TRY(replaced(state, key, {}, false));
    fields.set("state", Value::object({{key, plain_value(state[key])}}));
  }
  ORRERY_TRY_ASSIGN(fields, replaced(fields, path, value, !scripted));
  ORRERY_TRY_ASSIGN(const Command* set, registry_of(world).command("entity.set"));
  const Value components = Value::object({{name, Value::object({{field, fields[field]}})}});
  return timeline
      .edit(*set, Value::object({{"entity", parameter.entity}, {"components", components}}))
      .transform([](const Value&) {});
}

Failure in_parameter(Error error, const SweepParameter& parameter) {
  error.line = error.file.empty() ? 0 : error.line;
  return fail(std::move(error)).within(format_text("the parameter '{}'", parameter.name.view()));
}

Result<> vary_file(const Folder& folder, const SweepParameter& parameter, const Value& value,
                   std::map<std::string, Value, std::less<>>& files) {
  ORRERY_TRY_ASSIGN(const std::string path, folder.spell(parameter.file.view()));
  Result<Value> varied =
      files.contains(path) ? files[path] : folder.read(path).and_then(parse_json);
  varied = varied ? replaced(*varied, parameter.field.view(), value, true) : varied;
  if (!varied) {
    return fail(varied.error()).in_file(path);
  }
  files[path] = *varied;
  return {};
}

}  // namespace

Result<Project> vary_files(const Project& project, const Plan& plan, std::size_t row) {
  std::map<std::string, Value, std::less<>> files;
  for (std::size_t number = 0; number < plan.file().parameters.size(); ++number) {
    const SweepParameter& parameter = plan.file().parameters[number];
    const Result<> varied = parameter.file.empty() ? Result<>()
                                                   : vary_file(project.folder, parameter,
                                                               plan.value(row, number), files);
    if (!varied) {
      return in_parameter(varied.error(), parameter);
    }
  }
  Project varied = project;
  if (!files.empty()) {
    Mounts mounts = project.folder.mounts();
    mounts.packed = std::make_shared<VariedFiles>(std::move(files));
    const auto as_before = [own = project.folder](Content content) {
      return own.check_writable(".", content);
    };
    varied.folder = Folder(project.folder.path(), std::move(mounts), as_before);
  }
  return varied;
}

Result<> vary_entities(Timeline& timeline, const Plan& plan, std::size_t row) {
  for (std::size_t number = 0; number < plan.file().parameters.size(); ++number) {
    const SweepParameter& parameter = plan.file().parameters[number];
    const Result<> varied = parameter.entity.empty()
                                ? Result<>()
                                : vary_entity(timeline, parameter, plan.value(row, number));
    if (!varied) {
      return in_parameter(varied.error(), parameter);
    }
  }
  return {};
}

}  // namespace orrery::sweeping
