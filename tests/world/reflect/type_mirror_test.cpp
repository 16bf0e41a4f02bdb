#include <orrery/world/reflect/binary.hpp>
#include <orrery/world/reflect/compare.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/reflect/json_schema.hpp>
#include <orrery/world/reflect/type_mirror.hpp>
#include <tests/support/results.hpp>

namespace orrery::test::mirrors {
namespace {

enum class Tide : std::uint8_t { low, high };

/// Packed, and described in another order than it is laid out.
struct Swapped {
  float first = 1;
  std::int32_t second = 2;
};

/// Not packed, though what is described of it would be.
struct Hiding {
  float shown = 3;
  float hidden = 0;
  float also_shown = 4;
};

struct Bare {};

struct Harbour {
  bool open = true;
  Tide tide = Tide::high;
  Swapped swapped;
  SharedArray<Hiding> hidings{{}, {5}};
  SharedArray<SharedArray<SharedString>> names{{"a", "b"}};
  std::optional<Swapped> maybe;
  Affine place;
  Value notes = Value::object({{"depth", 4}});
  double depth = 7;
};

void describe(Describer<Tide>& type) {
  type.name("Tide", "");
  type.values({"low", "high"});
}

void describe(Describer<Swapped>& type) {
  type.name("Swapped", "");
  type.field("second", &Swapped::second, "");
  type.field("first", &Swapped::first, "");
}

void describe(Describer<Hiding>& type) {
  type.name("Hiding", "");
  type.field("shown", &Hiding::shown, "");
  type.field("also_shown", &Hiding::also_shown, "");
}

void describe(Describer<Bare>& type) {
  type.name("Bare", "");
}

void describe(Describer<Harbour>& type) {
  type.name("Harbour", "Has one of everything.", 3);
  type.field("open", &Harbour::open, "");
  type.field("tide", &Harbour::tide, "");
  type.field("swapped", &Harbour::swapped, "");
  type.field("hidings", &Harbour::hidings, "");
  type.field("names", &Harbour::names, "");
  type.field("maybe", &Harbour::maybe, "");
  type.field("place", &Harbour::place, "");
  type.field("notes", &Harbour::notes, "");
  type.field("depth", &Harbour::depth, "How deep.").unit("m").above(0).at_most(50);
}

std::string description_of(const Type& type) {
  ByteWriter writer;
  write_type(writer, type);
  return std::move(writer).take();
}

const Type* mirror_of(std::string_view description) {
  ByteReader reader(description);
  const Type* mirror = read_type(reader);
  EXPECT_EQ(reader.failed(), mirror == nullptr);
  return mirror;
}

std::string saved(const Type& type, const void* object) {
  ByteWriter writer;
  write_shape(writer, type);
  write_object(writer, type, object);
  return std::move(writer).take();
}

TEST(TypeMirror, ReadsHashesAndSavesAsItsOriginal) {
  const Type& original = type_of<Harbour>();
  const Type& mirror = *mirror_of(description_of(original));
  EXPECT_EQ(json_schema(mirror), json_schema(original));
  Object ours(original);
  Object theirs(mirror);
  for (const char* change :
       {"{}", R"({"maybe": {"first": 9}, "hidings": [{}, {"shown": 8}, {}], "tide": "low"})",
        R"({"maybe": null, "names": [[], ["c"]], "notes": {"more": [1]}})"}) {
    const Object before(mirror, theirs.data());
    const std::string saved_before = saved(mirror, before.data());
    must(from_value(original, ours.data(), json(change)));
    must(from_value(mirror, theirs.data(), json(change)));
    EXPECT_EQ(to_value(mirror, theirs.data()), to_value(original, ours.data()));
    EXPECT_EQ(hash_objects(mirror, theirs.data()), hash_objects(original, ours.data()));
    EXPECT_EQ(saved(mirror, theirs.data()), saved(original, ours.data()));
    EXPECT_EQ(saved(mirror, before.data()), saved_before);
  }
  EXPECT_TRUE(fails(from_value(mirror, theirs.data(), json(R"({"depth": 0})")), "out_of_range"));
}

TEST(TypeMirror, IsSharedByEqualDescriptions) {
  const Type& harbour = *mirror_of(description_of(type_of<Harbour>()));
  EXPECT_EQ(harbour.find_field("swapped")->type, mirror_of(description_of(type_of<Swapped>())));
  EXPECT_EQ(harbour.find_field("place")->type, &type_of<Affine>());
  EXPECT_EQ(mirror_of(description_of(type_of<Bare>()))->size, 0U);
}

TEST(TypeMirror, SurvivesAnyDamage) {
  const std::string whole = description_of(type_of<Harbour>());
  for (std::size_t at = 0; at < whole.size(); ++at) {
    EXPECT_EQ(mirror_of(whole.substr(0, at)), nullptr);
    std::string damaged = whole;
    damaged[at] = static_cast<char>(damaged[at] ^ 0x15);
    if (const Type* mirror = mirror_of(damaged)) {
      const Object object(*mirror);
      EXPECT_TRUE(same_object(*mirror, object.data(), Object(*mirror, object.data()).data()));
    }
  }
}

}  // namespace
}  // namespace orrery::test::mirrors
