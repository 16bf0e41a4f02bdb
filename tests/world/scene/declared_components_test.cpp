#include <orrery/world/ecs/serialize.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/reflect/json_schema.hpp>
#include <orrery/world/scene/declared_components.hpp>
#include <orrery/world/scene/editing.hpp>
#include <tests/support/game.hpp>

namespace orrery::test {
namespace {

std::string file_declaring(std::string_view components) {
  return format_text(R"({{"kind": "components", "version": 1, "components": {{{}}}}})", components);
}

Result<std::shared_ptr<const Registry>> registry_declaring(std::string_view components) {
  auto registry = std::make_shared<Registry>();
  register_scene(*registry);
  ORRERY_TRY(declare_components(*registry, file_declaring(components)));
  ORRERY_TRY(registry->finish());
  return registry;
}

const Type& declared_type(std::string_view fields) {
  const auto registry = must(registry_declaring(format_text(R"("A": {{"fields": {}}})", fields)));
  return *must(registry->component("A"))->type;
}

/// Each type, and a value for it that is not its default.
constexpr std::pair<std::string_view, std::string_view> every_type[] = {
    {"bool", "true"},
    {"int32", "-3"},
    {"uint32", "4000000000"},
    {"int64", R"("-9007199254740993")"},
    {"uint64", R"("18446744073709551615")"},
    {"float", "0.5"},
    {"double", "0.1"},
    {"vec2", "[1.0, 2.0]"},
    {"vec3", "[1.0, 2.0, 3.0]"},
    {"vec4", "[1.0, 2.0, 3.0, 4.0]"},
    {"quat", "[0.0, 1.0, 0.0, 0.0]"},
    {"color", "[0.5, 0.25, 0.0, 1.0]"},
    {"matrix", R"({"x": [2.0, 0.0, 0.0], "y": [0.0, 2.0, 0.0], "z": [0.0, 0.0, 2.0],
                   "origin": [1.0, 2.0, 3.0]})"},
    {"string", R"("é")"},
    {"asset", R"("builtin:cube")"},
    {"bytes", R"("00ff")"},
    {"value", R"([1, {"a": "b"}])"},
    {"enum", R"("on")"}};

void declare_samples(Registry& registry) {
  std::string fields = R"("target": "entity", "targets": "list<entity>")";
  for (const auto& [type, sample] : every_type) {
    fields +=
        format_text(R"(, "one_{0}": {{"type": "{0}"{1}}}, "many_{0}": {{"type": "list<{0}>"{1}}})",
                    type, type == "enum" ? R"(, "values": ["off", "on"])" : "");
  }
  must(declare_components(registry, file_declaring(R"("All": {"fields": {)" + fields + R"(}},
      "Mover": {"needs": ["Transform", "Enemy"], "fields": {
        "speed": {"type": "float", "default": 2, "minimum": 0, "maximum": 9, "unit": "m/s"},
        "label": {"type": "string", "default": "slow"}}},
      "Enemy": {})")));
}

struct DeclaredComponents : Game {
  DeclaredComponents() : Game({declare_samples}) {}

  [[nodiscard]] Value get(Entity entity, std::string_view name) const {
    return components_value(world, entity)[name];
  }
};

std::string saved_bytes(World& world) {
  ByteWriter writer;
  write_world(writer, world.snapshot());
  return std::move(writer).take();
}

Result<> load_bytes(World& world, std::string_view bytes) {
  ByteReader reader(bytes);
  return read_world(reader, world);
}

TEST_F(DeclaredComponents, EveryTypeIsHashedAndSurvivesAForkASceneAndASavedGame) {
  const Entity entity = spawn(R"({"name": "A", "components": {"All": {}}})");
  for (const auto& [type, sample] : every_type) {
    for (const auto& [field, text] :
         {std::pair(format_text("one_{}", type), std::string(sample)),
          std::pair(format_text("many_{}", type), format_text("[{0}, {0}]", sample))}) {
      const Snapshot before = world.snapshot();
      const Value old = get(entity, "All");
      must(set(entity, format_text(R"({{"All": {{"{}": {}}}}})", field, text)));
      EXPECT_EQ(get(entity, "All")[field], json(text));
      EXPECT_NE(world.hash(), before.hash()) << field;
      EXPECT_EQ(components_value(before, entity)["All"], old) << field;
    }
  }
  must(set(entity, R"({"All": {"target": "A", "targets": ["A", null]}})"));
  const Value all = get(entity, "All");
  EXPECT_EQ(all["targets"], Value::array({entity, Value()}));

  World loaded(registry, services);
  must(load_bytes(loaded, saved_bytes(world)));
  EXPECT_EQ(components_value(loaded, entity)["All"], all);
  reload();
  EXPECT_EQ(get(find("A"), "All"), all);
}

TEST_F(DeclaredComponents, DefaultsNeedsAndRangesHold) {
  const Entity entity = spawn(R"({"components": {"Mover": {}}})");
  EXPECT_EQ(get(entity, "Mover"), json(R"({"speed": 2.0, "label": "slow"})"));
  EXPECT_EQ(get(entity, "Enemy"), Value::object());
  EXPECT_TRUE(world.has<WorldTransform>(entity));
  EXPECT_TRUE(fails(set(entity, R"({"Mover": {"speed": 10}})"), "out_of_range", {"Mover.speed"}));
  EXPECT_TRUE(fails(set(entity, R"({"Enemy": null})"), "needed_component", {"Mover"}));
  EXPECT_TRUE(fails(set(entity, R"({"All": {"one_asset": "gone.prefab"}})"), "missing_file"));
  EXPECT_EQ(json_schema(*must(registry->component("Mover"))->type)["properties"]["speed"],
            json(R"({"type": "number", "minimum": 0, "maximum": 9, "x-unit": "m/s",
                     "default": 2.0})"));
}

TEST_F(DeclaredComponents, RowsKeepTheirTextAsTheyMoveBetweenArchetypesAndPages) {
  const Type& mover = *must(registry->component("Mover"))->type;
  std::vector<Entity> entities;
  for (int i = 0; i < 2500; ++i) {
    entities.push_back(spawn(R"({"components": {"Mover": {}}})"));
    must(set(entities.back(), format_text(R"({{"Mover": {{"label": "{}"}}}})", i)));
  }
  const Snapshot before = world.snapshot();
  for (std::size_t i = 0; i + 1 < entities.size(); i += 3) {
    world.remove(entities[i], mover);
    must(set(entities[i + 1], R"({"All": {}})"));
  }
  for (std::size_t i = 0; i + 1 < entities.size(); ++i) {
    const Value label(std::to_string(i));
    ASSERT_EQ(get(entities[i], "Mover")["label"], i % 3 == 0 ? Value() : label);
    ASSERT_EQ(components_value(before, entities[i])["Mover"]["label"], label);
  }
}

TEST(DeclaredTypes, AreLaidOutAsInCAndArePackedOnlyWithoutPadding) {
  const Type& padded = declared_type(R"({"a": "bool", "b": "double", "c": "bool"})");
  EXPECT_EQ(std::tuple(padded.size, padded.fields[1].offset, padded.trivial, padded.packed),
            std::tuple(24U, 8U, true, false));
  const Type& dense = declared_type(R"({"a": "vec3", "b": "float"})");
  EXPECT_EQ(std::tuple(dense.size, dense.packed), std::tuple(16U, true));
  EXPECT_FALSE(declared_type(R"({"a": "list<bool>"})").trivial);
  EXPECT_EQ(declared_type("{}").size, 0U);
}

TEST(DeclaredTypes, AreSharedByEqualDeclarationsAndNotKeptByACheck) {
  constexpr std::string_view fields = R"({"top_gait": {"type": "enum", "values": ["a"]}})";
  // The engine's own types get their numbers when they are first used.
  declared_type(R"({"gait": {"type": "enum", "values": ["b"]}, "lame": "bool"})");
  must(check_components(Registry(), json(R"({"components": {"First": {}}})")));
  const Type& first = declared_type(fields);
  EXPECT_EQ(first.fields[0].type->name, "ATopGait");
  EXPECT_EQ(&declared_type(fields), &first);
  must(check_components(Registry(), json(R"({"components": {"OnlyChecked": {}}})")));
  EXPECT_EQ(declared_type(R"({"never_seen_before": "bool"})").index, first.index + 1);
}

TEST(DeclaredTypes, ASavedGameOutlivesChangesToTheFields) {
  // Enough rows for two pages, and a column behind the one that changes.
  const auto after = [](std::string_view from, std::string_view to) -> Result<Value> {
    constexpr auto declaration = R"("A": {{"fields": {}}}, "B": {{"fields": {{"n": "int32"}}}})";
    const auto old = must(registry_declaring(format_text(declaration, from)));
    World saved(old);
    Entity last;
    for (int i = 0; i < 1100; ++i) {
      last = spawn_entity(saved, {});
      must(set_components(saved, last, json(R"({"A": {}, "B": {"n": 5}})")));
    }
    World loaded(must(registry_declaring(format_text(declaration, to))));
    ORRERY_TRY(load_bytes(loaded, saved_bytes(saved)));
    EXPECT_EQ(components_value(loaded, last)["B"], json(R"({"n": 5})"));
    return components_value(loaded, last)["A"];
  };
  constexpr std::string_view two =
      R"({"x": {"type": "int32", "default": 1}, "y": {"type": "string", "default": "kept"}})";
  EXPECT_EQ(must(after(two, R"({"y": "string", "x": "int32"})")), json(R"({"y": "kept", "x": 1})"));
  EXPECT_EQ(must(after(two, R"({"z": {"type": "bool", "default": true}, "x": "int32"})")),
            json(R"({"z": true, "x": 1})"));
  EXPECT_EQ(must(after(two, "{}")), Value::object());
  EXPECT_EQ(must(after("{}", "{}")), Value::object());
  EXPECT_EQ(must(after("{}", two)), json(R"({"x": 1, "y": "kept"})"));
  EXPECT_TRUE(fails(after(two, R"({"x": "float"})"), "incompatible_file", {"A.x"}));
}

TEST(DeclaredTypes, AFaultHasItsLineAndAddsNothing) {
  const auto field = [](std::string_view text) {
    return format_text(R"("A": {{"fields": {{"f": {}}}}})", text);
  };
  const auto numbered = [](int count, std::string_view before, std::string_view behind) {
    std::string text;
    for (int i = 0; i < count; ++i) {
      text += format_text("{}{}{},", before, i, behind);
    }
    return text;
  };
  const std::tuple<std::string, std::string_view, std::string_view> cases[] = {
      {R"("mover": {})", "invalid_name", "'mover'"},
      {R"("Épée": {})", "invalid_name", "A to Z"},
      {R"("Transform": {})", "duplicate_name", "a component of the engine"},
      {R"("Clock": {})", "duplicate_name", "a resource of the engine"},
      {R"("Vec3": {})", "duplicate_name", "a type of the engine"},
      {R"("A": {"feilds": {}})", "unknown_field", "'fields'?"},
      {R"("A": {"fields": ["x"]})", "wrong_type", "A: fields"},
      {R"("A": {"fields": {"maxSpeed": "float"}})", "invalid_name", "max_speed"},
      {R"("A": {"needs": ["Transfrom"]})", "unknown_component", "'Transform'?"},
      {R"("A": {"needs": ["WorldTransform"]})", "derived_component", "WorldTransform"},
      {R"("A": {"version": 0})", "out_of_range", "version"},
      {field(R"("flaot")"), "unknown_value", "'float'?"},
      {field(R"("list<list<bool>>")"), "unknown_value", "cannot hold lists"},
      {field("3"), "wrong_type", "A.f"},
      {field("{}"), "missing_field", "'type'"},
      {field(R"("enum")"), "missing_field", "'values'"},
      {field(R"({"type": "enum", "values": ["a", "a"]})"), "duplicate_name", "twice"},
      {field(R"({"type": "enum", "values": ["On"]})"), "invalid_name", "'On'"},
      {field(R"({"type": "enum", "values": ["a"]})") + R"(, "AF": {})", "duplicate_name", "A.f"},
      {field(R"({"type": "string", "minimum": 1})"), "conflicting_fields", "'minimum'"},
      {field(R"({"type": "asset", "kind": "modle"})"), "unknown_value", "'model'?"},
      {field(R"({"type": "vec3", "default": 1})"), "wrong_type", "3 numbers"},
      {field(R"({"type": "float", "minimum": 1})"), "out_of_range", "Give it a 'default'"},
      {field(R"({"type": "float", "minimum": 1, "maximum": 0})"), "out_of_range", "Swap"},
      {field(R"({"type": "entity", "default": "Crate"})"), "wrong_type", "cannot name an entity"},
      {field(R"({"type": "value", "default": {"a": 1}})"), "wrong_type", "with members"},
      {field(R"({"type": "enum", "values": [)" + numbered(257, "\"v", "\"") + "]}"), "too_large",
       "256"},
      {R"("A": {"fields": {)" + numbered(65, "\"f", R"(": "bool")") + "}}", "too_large", "64"}};
  Registry registry;
  register_scene(registry);
  const std::size_t count = registry.components().size();
  for (const auto& [text, code, word] : cases) {
    EXPECT_TRUE(fails(declare_components(registry, file_declaring("\"Good\": {},\n" + text)), code,
                      {"config/components.json:2", word}))
        << text;
  }
  EXPECT_TRUE(fails(declare_components(registry, file_declaring(numbered(201, "\"C", "\": {}"))),
                    "too_large", {"200"}));
  EXPECT_EQ(registry.components().size(), count);
}

}  // namespace
}  // namespace orrery::test
