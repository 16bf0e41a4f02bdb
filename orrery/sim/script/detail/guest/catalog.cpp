#include <orrery/sim/script/detail/guest/catalog.hpp>

#include <cmath>
#include <ranges>

namespace orrery::detail {
namespace {

template <class T>
T load_raw(const void* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

template <class T>
bool store_raw(void* bytes, T value) {
  std::memcpy(bytes, &value, sizeof value);
  return true;
}

template <class Integer>
bool store_integer(void* bytes, const Value& value) {
  if (const auto whole = value.to_integer()) {
    return std::in_range<Integer>(*whole) && store_raw(bytes, static_cast<Integer>(*whole));
  }
  const auto big = value.to_unsigned();
  return big && std::in_range<Integer>(*big) && store_raw(bytes, static_cast<Integer>(*big));
}

template <class Number>
bool is_in_range(const CatalogField& field, const void* bytes) {
  const auto number = load_raw<Number>(bytes);
  const auto within = [&](double wide) {
    return (field.minimum_excluded ? wide > field.minimum : wide >= field.minimum) &&
           wide <= field.maximum;
  };
  if constexpr (std::is_same_v<Number, float>) {
    // As in a scene, a float at the edge is judged by its shortest decimal.
    return math::is_finite(number) && ((number > field.minimum && number < field.maximum) ||
                                       within(Value(number).as_number()));
  } else {
    return std::isfinite(static_cast<double>(number)) && within(static_cast<double>(number));
  }
}

template <class T>
Result<const T*> find_named(const std::map<std::string_view, const T*>& known,
                            std::string_view name, std::string_view code, std::string_view what) {
  if (const auto found = known.find(name); found != known.end()) {
    return found->second;
  }
  return fail(code, "there is no {} '{}'", what, name)
      .hint(suggest(name, std::ranges::to<std::vector>(std::views::keys(known))));
}

void write_names(ByteWriter& writer, std::span<const std::string> names) {
  writer.write_count(names.size());
  for (const std::string& name : names) {
    writer.write_string(name);
  }
}

std::vector<std::string> read_names(ByteReader& reader) {
  std::vector<std::string> names(reader.read_length());
  for (std::string& name : names) {
    name = reader.read_string();
  }
  return names;
}

void write_flags(ByteWriter& writer, std::initializer_list<bool> flags) {
  for (const bool flag : flags) {
    writer.write<std::uint8_t>(flag ? 1 : 0);
  }
}

void read_flags(ByteReader& reader, std::initializer_list<bool*> flags) {
  for (bool* flag : flags) {
    *flag = reader.read<std::uint8_t>() != 0;
  }
}

}  // namespace

Shape CatalogField::shape() const {
  if (kind >= TypeKind::vec2) {
    return static_cast<Shape>(std::to_underlying(Shape::vec2) + std::to_underlying(kind) -
                              std::to_underlying(TypeKind::vec2));
  }
  return kind == TypeKind::boolean   ? Shape::boolean
         : kind >= TypeKind::float32 ? Shape::number
                                     : Shape::integer;
}

std::string_view CatalogField::scalar_name() const {
  constexpr std::string_view names[] = {"bool",   "int32", "uint32", "int64",
                                        "uint64", "float", "double"};
  return kind >= TypeKind::vec2 ? "float" : names[std::to_underlying(kind)];
}

bool CatalogField::admits(void* bytes) const {
  switch (kind) {
    case TypeKind::boolean:
      return load_raw<std::uint8_t>(bytes) <= 1;
    case TypeKind::int32:
      return is_in_range<std::int32_t>(*this, bytes);
    case TypeKind::uint32:
      return is_in_range<std::uint32_t>(*this, bytes);
    case TypeKind::int64:
      return is_in_range<std::int64_t>(*this, bytes);
    case TypeKind::uint64:
      return is_in_range<std::uint64_t>(*this, bytes);
    case TypeKind::float64:
      return is_in_range<double>(*this, bytes);
    default:
      break;
  }
  for (std::size_t at = 0; at < size; at += sizeof(float)) {
    if (!is_in_range<float>(*this, static_cast<const std::byte*>(bytes) + at)) {
      return false;
    }
  }
  if (kind != TypeKind::quaternion) {
    return true;
  }
  const std::optional<Quat> rotation = as_rotation(load_raw<Quat>(bytes));
  return rotation && store_raw(bytes, *rotation);
}

Value CatalogField::to_data(const void* bytes) const {
  switch (kind) {
    case TypeKind::boolean:
      return load_raw<std::uint8_t>(bytes) != 0;
    case TypeKind::int32:
      return load_raw<std::int32_t>(bytes);
    case TypeKind::uint32:
      return load_raw<std::uint32_t>(bytes);
    case TypeKind::int64:
      return load_raw<std::int64_t>(bytes);
    case TypeKind::uint64:
      return load_raw<std::uint64_t>(bytes);
    case TypeKind::float32:
      return number_data(load_raw<float>(bytes)).value_or(Value());
    case TypeKind::float64:
      return number_data(load_raw<double>(bytes)).value_or(Value());
    default:
      float parts[4];
      std::memcpy(parts, bytes, size);
      return floats_data(shape(), parts).value_or(Value());
  }
}

bool CatalogField::from_data(const Value& value, void* bytes) const {
  switch (kind) {
    case TypeKind::boolean:
      return value.is_boolean() && store_raw(bytes, value.as_boolean());
    case TypeKind::int32:
      return store_integer<std::int32_t>(bytes, value);
    case TypeKind::uint32:
      return store_integer<std::uint32_t>(bytes, value);
    case TypeKind::int64:
      return store_integer<std::int64_t>(bytes, value);
    case TypeKind::uint64:
      return store_integer<std::uint64_t>(bytes, value);
    case TypeKind::float32:
      return value.is_number() &&
             std::abs(value.as_number()) <= std::numeric_limits<float>::max() &&
             store_raw(bytes, static_cast<float>(value.as_number()));
    case TypeKind::float64:
      return value.is_number() && store_raw(bytes, value.as_number());
    default:
      if (shape_of(value) != shape()) {
        return false;
      }
      float parts[4];
      floats_of(value, parts);
      std::memcpy(bytes, parts, size);
      return true;
  }
}

Result<const CatalogField*> CatalogComponent::field(std::string_view field_name) const {
  for (const CatalogField* candidate : fields) {
    if (candidate->name == field_name) {
      return candidate;
    }
  }
  std::vector<std::string_view> names(fields.size());
  std::ranges::transform(fields, names.begin(), &CatalogField::name);
  return fail("unknown_field", "{} has no field '{}'", name, field_name)
      .hint(names.empty() ? "It has none at all." : suggest(field_name, names));
}

void ApiCatalog::add(CatalogComponent component) {
  component.number = static_cast<std::uint32_t>(components_.size());
  const CatalogComponent& added = components_.emplace_back(std::move(component));
  components_by_name_[added.name] = &added;
}

void ApiCatalog::add(CatalogField field) {
  CatalogComponent& component = components_.back();
  field.number = static_cast<std::uint32_t>(fields_.size());
  field.component = &component;
  field.full_name = component.name + "." + field.name;
  const CatalogField& added = fields_.emplace_back(std::move(field));
  component.fields.push_back(&added);
  fields_by_name_[added.full_name] = &added;
}

void ApiCatalog::add(CatalogFunction function) {
  function.number = static_cast<std::uint32_t>(functions_.size());
  const CatalogFunction& added = functions_.emplace_back(std::move(function));
  functions_by_name_[added.name] = &added;
}

Result<const CatalogComponent*> ApiCatalog::component(std::string_view name) const {
  return find_named(components_by_name_, name, "unknown_component", "component");
}

Result<const CatalogField*> ApiCatalog::field(std::string_view full_name) const {
  if (const auto found = fields_by_name_.find(full_name); found != fields_by_name_.end()) {
    return found->second;
  }
  const std::size_t dot = full_name.find('.');
  ORRERY_TRY_ASSIGN(const CatalogComponent* owner, component(full_name.substr(0, dot)));
  if (dot == std::string_view::npos) {
    return fail("unknown_field", "'{}' names no field", full_name)
        .hint("Write it like 'Transform.position'.");
  }
  return owner->field(full_name.substr(dot + 1));
}

Result<const CatalogFunction*> ApiCatalog::function(std::string_view name) const {
  return find_named(functions_by_name_, name, "script_error", "function");
}

void ApiCatalog::write(ByteWriter& writer) const {
  writer.write_count(components_.size());
  for (const CatalogComponent& component : components_) {
    writer.write_string(component.name);
    write_flags(writer, {component.derived, component.hooked});
    writer.write_count(component.fields.size());
    for (const CatalogField* field : component.fields) {
      writer.write_string(field->name);
      writer.write(std::to_underlying(field->kind));
      writer.write(field->size);
      writer.write(field->minimum);
      writer.write(field->maximum);
      write_flags(writer, {field->minimum_excluded});
      write_names(writer, field->enumerators);
    }
  }
  writer.write_count(functions_.size());
  for (const CatalogFunction& function : functions_) {
    writer.write_string(function.name);
    writer.write(std::to_underlying(function.manner));
    write_names(writer, function.parameters);
    write_flags(writer, {function.named, function.variadic, function.internal, function.of_entity});
  }
}

void ApiCatalog::read(ByteReader& reader) {
  for (std::size_t components = reader.read_length(); components > 0; --components) {
    CatalogComponent component{.name = std::string(reader.read_string())};
    read_flags(reader, {&component.derived, &component.hooked});
    add(std::move(component));
    for (std::size_t fields = reader.read_length(); fields > 0; --fields) {
      CatalogField field{.name = std::string(reader.read_string()),
                         .kind = TypeKind{reader.read<std::uint8_t>()},
                         .size = reader.read<std::uint32_t>(),
                         .minimum = reader.read<double>(),
                         .maximum = reader.read<double>()};
      read_flags(reader, {&field.minimum_excluded});
      field.enumerators = read_names(reader);
      add(std::move(field));
    }
  }
  for (std::size_t functions = reader.read_length(); functions > 0; --functions) {
    CatalogFunction function{.name = std::string(reader.read_string()),
                             .manner = Manner{reader.read<std::uint8_t>()},
                             .parameters = read_names(reader)};
    read_flags(reader,
               {&function.named, &function.variadic, &function.internal, &function.of_entity});
    add(std::move(function));
  }
}

}  // namespace orrery::detail
