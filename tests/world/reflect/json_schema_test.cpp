#include <orrery/world/reflect/describe.hpp>
#include <orrery/world/reflect/json_schema.hpp>
#include <tests/support/results.hpp>

namespace orrery {
namespace {

using test::json;

enum class Size : std::uint8_t { small, large };

void describe(Describer<Size>& type) {
  type.name("Size", "");
  type.values({"small", "large"});
}

struct Order {
  Entity buyer;
  Entity payer;
  float weight = 0.5F;
  std::uint32_t count = 1;
  std::uint64_t seed = 0;
  std::optional<Size> size;
  Color color;
  SharedArray<Vec2> route;
  Value note;
};

void describe(Describer<Order>& type) {
  type.name("Order", "What is wanted.");
  type.field("buyer", &Order::buyer, "Who.").required();
  type.field("payer", &Order::payer, "");
  type.field("weight", &Order::weight, "How heavy.").unit("kg").above(0).at_most(2.5);
  type.field("count", &Order::count, "").at_most(9);
  type.field("seed", &Order::seed, "");
  type.field("size", &Order::size, "");
  type.field("color", &Order::color, "");
  type.field("route", &Order::route, "").at_least(-1);
  type.field("note", &Order::note, "");
}

Value property(std::string_view name) {
  return json_schema(type_of<Order>())["properties"][name];
}

TEST(JsonSchema, AStructIsAClosedObject) {
  Value schema = json_schema(type_of<Order>());
  EXPECT_EQ(schema["properties"].members().size(), 9U);
  schema.erase("properties");
  EXPECT_EQ(schema, json(R"({"type": "object", "description": "What is wanted.",
                             "required": ["buyer"], "additionalProperties": false})"));
}

TEST(JsonSchema, NumbersHaveTheirRangesUnitsAndDefaults) {
  EXPECT_EQ(property("weight"), json(R"({"type": "number", "exclusiveMinimum": 0, "maximum": 2.5,
      "description": "How heavy.", "x-unit": "kg", "default": 0.5})"));
  EXPECT_EQ(property("count"),
            json(R"({"type": "integer", "minimum": 0, "maximum": 9, "default": 1})"));
  EXPECT_EQ(property("seed"), json(R"({"type": ["integer", "string"], "pattern": "^[0-9]+$",
                                       "minimum": 0, "default": 0})"));
}

TEST(JsonSchema, NullIsAllowedWhereItIsTaken) {
  EXPECT_EQ(property("buyer"), json(R"({"type": "string", "description": "Who."})"));
  EXPECT_EQ(property("payer"), json(R"({"type": ["string", "null"]})"));
  EXPECT_EQ(property("size"),
            json(R"({"type": ["string", "null"], "enum": ["small", "large", null]})"));
  EXPECT_EQ(property("note"), Value::object());
}

TEST(JsonSchema, ARangeReachesTheNumbersInsideVectors) {
  EXPECT_EQ(property("route")["items"], json(R"({"type": "array",
      "items": {"type": "number", "minimum": -1}, "minItems": 2, "maxItems": 2})"));
  EXPECT_EQ(property("color")["minItems"], Value(3));
  EXPECT_EQ(property("color")["maxItems"], Value(4));
}

}  // namespace
}  // namespace orrery
