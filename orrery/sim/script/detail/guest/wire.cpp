#include <orrery/sim/script/detail/guest/wire.hpp>

namespace orrery::detail {
namespace {

constexpr int vectors_shift = std::to_underlying(WireTag::vec2) - std::to_underlying(Shape::vec2);

void write_tag(ByteWriter& writer, WireTag tag) {
  writer.write(std::to_underlying(tag));
}

void write_sized(ByteWriter& writer, WireTag tag, std::string_view bytes) {
  write_tag(writer, tag);
  writer.write(static_cast<std::uint32_t>(bytes.size()));
  writer.write_raw(bytes);
}

void write_map(ByteWriter& writer, const Value& map) {
  std::uint32_t count = 0;
  each_entry(map, [&](const Value&, const Value&) { ++count; });
  write_tag(writer, WireTag::map);
  writer.write(count);
  each_entry(map, [&](const Value& key, const Value& value) {
    write_wire(writer, key);
    write_wire(writer, value);
  });
}

class WireReader {
 public:
  WireReader(ByteReader& reader, std::string_view name) : reader_(reader), name_(name) {}

  Result<Value> read() {
    const auto tag = static_cast<WireTag>(reader_.read<std::uint8_t>());
    switch (tag) {
      case WireTag::null:
        return Value();
      case WireTag::no:
      case WireTag::yes:
        return tag == WireTag::yes;
      case WireTag::integer:
        return reader_.read<std::int64_t>();
      case WireTag::big_integer:
        return reader_.read<std::uint64_t>();
      case WireTag::number:
        return placed(number_data(reader_.read<double>()));
      case WireTag::string:
      case WireTag::asset:
        return read_text(tag);
      case WireTag::bytes:
        return bytes_data(read_sized());
      case WireTag::entity:
        return entity_data(Entity::from_bits(reader_.read<std::uint64_t>()));
      case WireTag::list:
      case WireTag::map:
        return read_container(tag);
      default:
        return read_floats(tag);
    }
  }

 private:
  std::string_view read_sized() { return reader_.read_raw(reader_.read<std::uint32_t>()); }

  [[nodiscard]] Failure refuse(std::string_view what, std::string hint) const {
    std::string path(name_);
    for (const Value& key : keys_) {
      path += key.is_string() ? format_text(".{}", key.as_string())
                              : format_text("[{}]", key.describe());
    }
    return fail("script_error", "{} is {}", path, what).hint(std::move(hint));
  }

  [[nodiscard]] Result<Value> placed(Result<Value> value) const {
    return value ? std::move(value) : refuse(value.error().message, value.error().hint);
  }

  Result<Value> read_text(WireTag tag) {
    const std::string_view text = read_sized();
    if (!is_valid_utf8(text)) {
      return refuse("a string that is not UTF-8", "Keep it as bytes.");
    }
    return tag == WireTag::asset ? asset_data(text) : text;
  }

  Result<Value> read_floats(WireTag tag) {
    if (tag > WireTag::matrix) {
      reader_.fail();
      return Value();
    }
    const auto shape = static_cast<Shape>(std::to_underlying(tag) - vectors_shift);
    float parts[float_count(Shape::matrix)] = {};
    for (std::size_t i = 0; i < float_count(shape); ++i) {
      parts[i] = reader_.read<float>();
    }
    return placed(floats_data(shape, parts));
  }

  Result<Value> read_container(WireTag tag) {
    if (keys_.size() == max_data_depth) {
      return refuse("nested too deep", format_text("Keep it within {} levels.", max_data_depth));
    }
    const auto count = reader_.read<std::uint32_t>();
    std::vector<Value> items;
    std::vector<std::pair<Value, Value>> entries;
    for (std::uint32_t i = 0; i < count && !reader_.failed(); ++i) {
      keys_.emplace_back(i);
      if (tag == WireTag::map) {
        ORRERY_TRY_ASSIGN(Value key, read());
        if (const Shape shape = shape_of(key);
            shape != Shape::entity && (shape == Shape::null || shape > Shape::string)) {
          keys_.pop_back();
          return refuse(format_text("a map with a {} for a key", shape_name(shape)),
                        "Use strings, numbers or entities for keys.");
        }
        keys_.back() = std::move(key);
      }
      ORRERY_TRY_ASSIGN(Value item, read());
      if (tag == WireTag::map) {
        entries.emplace_back(std::move(keys_.back()), std::move(item));
      } else {
        items.push_back(std::move(item));
      }
      keys_.pop_back();
    }
    return tag == WireTag::map ? map_data(std::move(entries)) : Value::array(std::move(items));
  }

  ByteReader& reader_;
  std::string_view name_;
  std::vector<Value> keys_;
};

}  // namespace

void write_wire_list(ByteWriter& writer, std::size_t count) {
  write_tag(writer, WireTag::list);
  writer.write(static_cast<std::uint32_t>(count));
}

void write_wire(ByteWriter& writer, const Value& value) {
  const Shape shape = shape_of(value);
  switch (shape) {
    case Shape::null:
      return write_tag(writer, WireTag::null);
    case Shape::boolean:
      return write_tag(writer, value.as_boolean() ? WireTag::yes : WireTag::no);
    case Shape::integer:
      write_tag(writer, value.to_integer() ? WireTag::integer : WireTag::big_integer);
      return value.to_integer() ? writer.write(*value.to_integer())
                                : writer.write(*value.to_unsigned());
    case Shape::number:
      write_tag(writer, WireTag::number);
      return writer.write(number_of(value));
    case Shape::string:
      return write_sized(writer, WireTag::string, value.as_string());
    case Shape::bytes:
      return write_sized(writer, WireTag::bytes, bytes_of(value));
    case Shape::asset:
      return write_sized(writer, WireTag::asset, asset_of(value));
    case Shape::entity:
      write_tag(writer, WireTag::entity);
      return writer.write(entity_of(value).bits());
    case Shape::list:
      write_wire_list(writer, value.items().size());
      for (const Value& item : value.items()) {
        write_wire(writer, item);
      }
      return;
    case Shape::map:
      return write_map(writer, value);
    default:
      float parts[float_count(Shape::matrix)];
      floats_of(value, parts);
      write_tag(writer, static_cast<WireTag>(std::to_underlying(shape) + vectors_shift));
      writer.write_raw({reinterpret_cast<const char*>(parts), float_count(shape) * sizeof(float)});
  }
}

Result<Value> read_wire(ByteReader& reader, std::string_view name) {
  Result<Value> value = WireReader(reader, name).read();
  if (reader.failed()) {
    return fail("protocol_error", "{} cannot be read", name)
        .hint("Delete the project's cache folder, so that its scripts are built again.");
  }
  return value;
}

}  // namespace orrery::detail
