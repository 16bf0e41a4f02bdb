#include <orrery/sim/script/detail/guest/wire.hpp>
#include <orrery/sim/script/detail/native/value_table.hpp>

#include <cmath>

namespace orrery::detail {
namespace {

static_assert(OR_NUMBER == static_cast<int>(Shape::number) &&
              OR_MAP == static_cast<int>(Shape::map));

template <class T>
T object_at(const void* data) {
  T object;
  std::memcpy(&object, data, sizeof object);
  return object;
}

bool has_nan(const Value& value) {
  return (value.kind() == Value::Kind::number && std::isnan(value.as_number())) ||
         std::ranges::any_of(value.items(), has_nan) ||
         std::ranges::any_of(value.members(), has_nan, &Member::value);
}

/// Whether the value will do where a `wanted` is asked for.
bool stands_for(const Value& value, Shape wanted) {
  const Shape shape = shape_of(value);
  const std::size_t floats = float_count(wanted);
  return shape == wanted || (wanted == Shape::number && shape == Shape::integer) ||
         (wanted == Shape::entity && shape == Shape::null) ||
         (wanted == Shape::asset && shape == Shape::string) ||
         (wanted == Shape::list && value == Value::object()) ||
         (floats > 0 && floats <= 4 &&
          (float_count(shape) == floats || value.items().size() == floats));
}

}  // namespace

void ValueTable::begin(std::uint32_t world) {
  ++round_;
  world_ = world;
  values_.clear();
  blocks_.clear();
}

OrValue ValueTable::add(Value value) {
  if (value.is_null()) {
    return {};
  }
  values_.push_back(std::move(value));
  return {std::uint64_t{round_} << 32 | values_.size()};
}

Result<const Value*> ValueTable::find(OrValue handle) const {
  static const Value none;
  const std::size_t index = static_cast<std::uint32_t>(handle.handle) - std::size_t{1};
  if (handle.handle != 0 && (handle.handle >> 32 != round_ || index >= values_.size())) {
    return fail("script_error", "a value is used after its callback has returned")
        .hint("Keep it in the script's state.");
  }
  return handle.handle != 0 ? &values_[index] : &none;
}

OrEntity ValueTable::to_handle(Entity entity) const {
  return {entity.index, entity.generation, entity ? world_ : 0};
}

Result<Entity> ValueTable::from_handle(OrEntity handle) const {
  const Entity entity{handle.index, handle.generation};
  return entity && handle.world != world_ ? foreign_entity(entity) : Result<Entity>(entity);
}

Result<OrValue> ValueTable::make(OrKind kind, const void* data, std::size_t size) {
  const std::string_view text(static_cast<const char*>(data), size);
  const auto made = [&] -> Result<Value> {
    switch (kind) {
      case OR_NULL:
        return Value();
      case OR_BOOL:
        return object_at<std::uint8_t>(data) != 0;
      case OR_INT:
        return object_at<std::int64_t>(data);
      case OR_UINT:
        return object_at<std::uint64_t>(data);
      case OR_NUMBER:
        return number_data(object_at<double>(data)).value_or(Value(object_at<double>(data)));
      case OR_STRING:
      case OR_ASSET:
        if (!is_valid_utf8(text)) {
          return fail("script_error", "a string that is not UTF-8").hint("Keep it as bytes.");
        }
        return kind == OR_ASSET ? asset_data(text) : text;
      case OR_BYTES:
        return bytes_data(text);
      case OR_ENTITY:
        return from_handle(object_at<OrEntity>(data)).transform(entity_data);
      case OR_LIST:
      case OR_MAP:
        return make_container(kind, {static_cast<const OrValue*>(data), size});
      default:
        return floats_data(static_cast<Shape>(std::min(kind, OR_MATRIX)),
                           static_cast<const float*>(data));
    }
  };
  return made().transform([&](Value value) { return add(std::move(value)); });
}

Result<Value> ValueTable::make_container(OrKind kind, std::span<const OrValue> handles) const {
  std::vector<Value> items;
  for (const OrValue handle : handles) {
    ORRERY_TRY_ASSIGN(const Value* item, find(handle));
    items.push_back(*item);
  }
  std::vector<std::pair<Value, Value>> entries;
  for (std::size_t i = 0; kind == OR_MAP && i + 1 < items.size(); i += 2) {
    if (std::ranges::contains(entries, items[i], &std::pair<Value, Value>::first)) {
      return fail("script_error", "a map has the key {} twice", items[i].describe())
          .hint("Give it once.");
    }
    entries.emplace_back(items[i], items[i + 1]);
  }
  return kind == OR_MAP ? map_data(std::move(entries)) : Value::array(std::move(items));
}

Result<const void*> ValueTable::take(OrValue handle, OrKind kind, std::size_t* size) {
  ORRERY_TRY_ASSIGN(const Value* found, find(handle));
  const Value& value = *found;
  const Shape wanted = kind >= OR_UINT ? Shape::integer : static_cast<Shape>(kind);
  if (const auto whole = kind == OR_INT ? value.to_integer() : std::nullopt) {
    return keep_object(*whole);
  }
  if (const auto whole = kind == OR_UINT ? value.to_unsigned() : std::nullopt) {
    return keep_object(*whole);
  }
  if (wanted == Shape::integer || !stands_for(value, wanted)) {
    return fail("script_error", "expected {}{}, and got {}", kind == OR_UINT ? "unsigned " : "",
                shape_name(wanted),
                value.is_number() ? value.describe() : shape_name(shape_of(value)))
        .hint("Check the value's kind first.");
  }
  if (float_count(wanted) > 0) {
    auto* parts = static_cast<float*>(allocate(float_count(wanted) * sizeof(float)));
    if (value.is_array()) {
      floats_of(Value::object({{shape_tag(wanted), value}}), parts);
    } else {
      floats_of(value, parts);
    }
    return parts;
  }
  if (wanted == Shape::list || wanted == Shape::map) {
    return take_items(value, size);
  }
  if (wanted == Shape::boolean || wanted == Shape::number || wanted == Shape::entity) {
    return wanted == Shape::boolean  ? keep_object(value.as_boolean())
           : wanted == Shape::number ? keep_object(number_of(value))
                                     : keep_object(to_handle(entity_of(value)));
  }
  const std::string text = wanted == Shape::bytes ? bytes_of(value) : std::string(asset_of(value));
  if (size != nullptr) {
    *size = text.size();
  }
  return keep(text);
}

const void* ValueTable::take_items(const Value& value, std::size_t* size) {
  std::vector<OrValue> handles;
  for (const Value& item : value.items()) {
    handles.push_back(add(item));
  }
  each_entry(value, [&](const Value& key, const Value& item) {
    handles.insert(handles.end(), {add(key), add(item)});
  });
  if (size != nullptr) {
    *size = handles.size();
  }
  auto* items = static_cast<OrValue*>(allocate(handles.size() * sizeof(OrValue)));
  std::ranges::copy(handles, items);
  return items;
}

void* ValueTable::allocate(std::size_t size) {
  return blocks_.emplace_back(std::make_unique<std::byte[]>(size + 1)).get();
}

const char* ValueTable::keep(std::string_view text) {
  auto* copy = static_cast<char*>(allocate(text.size()));
  text.copy(copy, text.size());
  return copy;
}

Result<> ValueTable::check_numbers(const Value& value, std::string_view name) {
  if (!has_nan(value)) {
    return {};
  }
  ByteWriter writer;
  write_wire(writer, value);
  ByteReader reader(writer.bytes());
  return read_wire(reader, name).transform([](const Value&) {});
}

}  // namespace orrery::detail
