#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/reflect/verbatim.hpp>
#include <orrery/world/scene/detail/declared_field.hpp>

namespace orrery::detail {
namespace {

constexpr std::size_t most_enum_values = 256;

/// AssetKind by its order. A declared field of the first kind takes any file; see load_any_asset.
enum class DeclaredAssetKind : std::uint8_t { any, model, mesh, geometry, picture };
static_assert(std::to_underlying(DeclaredAssetKind::picture) ==
              std::to_underlying(AssetKind::picture));

void describe(Describer<DeclaredAssetKind>& type) {
  type.name("DeclaredAssetKind", "");
  type.values({"any", "model", "mesh", "geometry", "picture"});
}

struct FieldDeclaration {
  SharedString type;
  Verbatim initial;
  SharedString doc;
  SharedString unit;
  std::optional<double> minimum;
  std::optional<double> maximum;
  SharedArray<SharedString> values;
  std::optional<DeclaredAssetKind> kind;
};

void describe(Describer<FieldDeclaration>& type) {
  type.name("field", "");
  type.field("type", &FieldDeclaration::type, "Such as float or list<vec3>.").required();
  type.field("default", &FieldDeclaration::initial, "");
  type.field("doc", &FieldDeclaration::doc, "");
  type.field("unit", &FieldDeclaration::unit, "");
  type.field("minimum", &FieldDeclaration::minimum, "");
  type.field("maximum", &FieldDeclaration::maximum, "");
  type.field("values", &FieldDeclaration::values, "");
  type.field("kind", &FieldDeclaration::kind, "");
}

template <class... Types>
std::vector<const Type*> types_of() {
  return {&type_of<Types>()...};
}

std::string_view declared_name(const Type& type) {
  if (&type == &type_of<Affine>()) {
    return "matrix";
  }
  return type.kind == TypeKind::blob ? "bytes" : std::string_view(type.name);
}

/// Null for "enum", which has a type of its own each time.
Result<const Type*> type_named(std::string_view name) {
  if (name == "enum") {
    return nullptr;
  }
  std::vector<std::string_view> names = {"enum"};
  for (const Type* type :
       types_of<bool, std::int32_t, std::uint32_t, std::int64_t, std::uint64_t, float, double, Vec2,
                Vec3, Vec4, Quat, Color, Affine, Entity, SharedString, AssetRef, Blob, Value>()) {
    if (names.emplace_back(declared_name(*type)) == name) {
      return type;
    }
  }
  if (name.starts_with("list<") && name.ends_with('>')) {
    return fail("unknown_value", "a list cannot hold lists")
        .hint("Use the type value, which holds any data.");
  }
  return fail("unknown_value", "there is no type '{}'", name)
      .hint(suggest(name, names) + " A list is written like list<vec3>.");
}

Result<std::vector<std::string>> enum_values(const Value& given) {
  if (given.items().empty()) {
    return fail("missing_field", "an enum needs 'values'")
        .hint(R"(Write it like {"type": "enum", "values": ["idle", "walking"]}.)");
  }
  if (given.items().size() > most_enum_values) {
    return fail("too_large", "an enum may have {} values, not {}", most_enum_values,
                given.items().size())
        .hint("Use a string or a number.");
  }
  std::vector<std::string> values;
  for (const Value& item : given.items()) {
    if (const Result<> named = check_snake_case("a value", item.as_string()); !named) {
      return fail(named.error()).at_line(item.line());
    }
    if (std::ranges::contains(values, item.as_string())) {
      return fail("duplicate_name", "'{}' is among its values twice", item.as_string())
          .hint("Remove one.")
          .at_line(item.line());
    }
    values.emplace_back(item.as_string());
  }
  return values;
}

/// A key that would have no effect is a mistake.
Result<> check_keys_apply(const Value& given, TypeKind kind) {
  const bool numeric = (kind >= TypeKind::int32 && kind <= TypeKind::vec4) ||  //
                       kind == TypeKind::color;
  struct Rule {
    std::string_view key;
    bool applies;
    std::string_view to;
  };
  for (const Rule& rule : {Rule{"minimum", numeric, "numbers, vectors and colours"},
                           Rule{"maximum", numeric, "numbers, vectors and colours"},
                           Rule{"values", kind == TypeKind::enumeration, "an enum"},
                           Rule{"kind", kind == TypeKind::asset, "an asset"}}) {
    if (!rule.applies && !given[rule.key].is_null()) {
      return fail("conflicting_fields", "'{}' is for {}, not for {}", rule.key, rule.to,
                  given["type"].as_string())
          .hint(format_text("Remove '{}', or change the type.", rule.key))
          .at_line(given[rule.key].line());
    }
  }
  return {};
}

/// It is always read as data would be, since a scene that is saved with it must load again.
Result<Object> read_default(Field field, const Value& given) {
  if (field.type->kind == TypeKind::value && !given.members().empty()) {
    return fail("wrong_type", "the default of a value cannot be an object with members")
        .hint("A scene could never remove one. Declare them as fields, or start from {}.");
  }
  const auto no_entity = [](const Value&) -> Result<Entity> {
    return fail("wrong_type", "a default cannot name an entity")
        .hint("Leave the default out, and set the field in the scene.");
  };
  Object initial(*field.type);
  field.name = "default";
  const Result<> read =
      field_from_value({.name = "field"}, field, initial.data(),
                       given.is_null() ? to_value(*field.type, initial.data()) : given, no_entity);
  if (!read) {
    return given.is_null() ? fail(read.error()).hint("Give it a 'default' that is in its range.")
                           : fail(read.error());
  }
  return initial;
}

Result<const Type*> make_field_type(RuntimeStruct& owner, std::string_view component,
                                    const Member& field, TypeNames& names) {
  const Value& given = field.value;
  std::string_view name = given["type"].as_string();
  const bool is_list = name.starts_with("list<") && name.ends_with('>');
  if (is_list) {
    name = name.substr(5, name.size() - 6);
  }
  const Result<const Type*> named = type_named(name);
  if (!named) {
    return fail(named.error()).at_line(given["type"].line());
  }
  const Type* type = *named;
  ORRERY_TRY(check_keys_apply(given, type != nullptr ? type->kind : TypeKind::enumeration));
  if (type == nullptr) {
    ORRERY_TRY_ASSIGN(auto values, enum_values(given["values"]));
    ORRERY_TRY_ASSIGN(const std::string own_name,
                      names.claim_for_enumeration(component, field.key.view()));
    type = &owner.enumeration(own_name, std::move(values));
  }
  return is_list ? &owner.list_of(*type) : type;
}

}  // namespace

Result<> declare_field(RuntimeStruct& type, std::string_view component, const Member& field,
                       TypeNames& names) {
  ORRERY_TRY(check_snake_case("a field", field.key.view()));
  Value given = field.value;
  if (given.is_string()) {
    given = Value::object({{"type", field.value}});
  }
  ORRERY_TRY_ASSIGN(const auto declared, from_value<FieldDeclaration>(given));
  Field made{.name = std::string(field.key.view()),
             .doc = std::string(declared.doc.view()),
             .unit = std::string(declared.unit.view()),
             .asset_kind = static_cast<AssetKind>(declared.kind.value_or(DeclaredAssetKind::any))};
  ORRERY_TRY_ASSIGN(made.type, make_field_type(type, component, {field.key, given}, names));
  made.minimum = declared.minimum.value_or(made.minimum);
  made.maximum = declared.maximum.value_or(made.maximum);
  if (made.minimum > made.maximum) {
    return fail("out_of_range", "its minimum, {}, is above its maximum, {}", made.minimum,
                made.maximum)
        .hint("Swap them.");
  }
  ORRERY_TRY_ASSIGN(Object initial, read_default(made, declared.initial.value));
  type.add_field(std::move(made), std::move(initial));
  return {};
}

}  // namespace orrery::detail
