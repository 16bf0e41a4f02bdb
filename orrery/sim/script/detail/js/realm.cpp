// Between a script's data and JavaScript's. What has a class there goes through the hooks `make`
// and `unpack`, as its shape's name and its parts.

#include <orrery/sim/script/detail/js/realm.hpp>

#include <charconv>
#include <cmath>

namespace orrery::detail::js {
namespace {

constexpr std::int64_t largest_exact = std::int64_t{1} << 53;

Owned list_to_js(const Realm& realm, std::span<const Value> items) {
  Owned list = realm.own(JS_NewArray(realm.context));
  for (std::uint32_t i = 0; i < items.size(); ++i) {
    JS_DefinePropertyValueUint32(realm.context, list.get(), i, realm.to_js(items[i]).release(),
                                 JS_PROP_C_W_E);
  }
  return list;
}

Owned make_object(const Realm& realm, Shape shape, const Owned& parts) {
  return realm.call("make", {realm.text(shape_name(shape)).get(), parts.get()});
}

Owned map_to_js(const Realm& realm, const Value& map) {
  if (const Value* pairs = map.members().size() == 1 ? map.find("$map") : nullptr) {
    return make_object(realm, Shape::map, list_to_js(realm, pairs->items()));
  }
  Owned object = realm.own(JS_NewObject(realm.context));
  for (const auto& [key, value] : map.members()) {
    const JSAtom atom = JS_NewAtomLen(realm.context, key.view().data(), key.view().size());
    JS_DefinePropertyValue(realm.context, object.get(), atom, realm.to_js(value).release(),
                           JS_PROP_C_W_E);
    JS_FreeAtom(realm.context, atom);
  }
  return object;
}

JSValue integer_to_js(JSContext* context, const Value& value) {
  const std::optional<std::int64_t> whole = value.to_integer();
  if (!whole) {
    return JS_NewBigUint64(context, *value.to_unsigned());
  }
  return *whole >= -largest_exact && *whole <= largest_exact ? JS_NewInt64(context, *whole)
                                                             : JS_NewBigInt64(context, *whole);
}

class JsReader {
 public:
  JsReader(const Realm& realm, std::string_view name)
      : realm_(realm), context_(realm.context), path_(name) {}

  Result<Value> read(JSValue value) {
    if (JS_IsException(value) != 0) {
      JS_FreeValue(context_, JS_GetException(context_));
      return refuse("something that throws when it is read", "Keep plain data.");
    }
    if (JS_IsNull(value) != 0 || JS_IsUndefined(value) != 0) {
      return Value();
    }
    if (JS_IsBool(value) != 0) {
      return JS_ToBool(context_, value) != 0;
    }
    if (JS_IsNumber(value) != 0) {
      const double number = number_in(value);
      const bool whole = std::abs(number) <= largest_exact && number == std::floor(number) &&
                         !(number == 0 && std::signbit(number));
      return whole ? static_cast<std::int64_t>(number) : placed(number_data(number));
    }
    if (JS_IsString(value) != 0) {
      std::string text = realm_.text_of(value);
      return is_valid_utf8(text)
                 ? Result<Value>(std::move(text))
                 : refuse("a string with half a character in it", "Keep it as a Uint8Array.");
    }
    if (JS_IsBigInt(context_, value) != 0) {
      return read_big_integer(realm_.text_of(value));
    }
    if (++depth_ > max_data_depth) {
      return refuse("nested too deep", format_text("Keep it within {} levels.", max_data_depth));
    }
    Result<Value> object = read_object(value);
    --depth_;
    return object;
  }

 private:
  [[nodiscard]] Failure refuse(std::string_view what, std::string hint) const {
    return fail("script_error", "{} is {}", path_, what).hint(std::move(hint));
  }

  [[nodiscard]] Result<Value> placed(Result<Value> value) const {
    return value ? std::move(value) : refuse(value.error().message, value.error().hint);
  }

  [[nodiscard]] double number_in(JSValue value) const {
    double number = 0;
    JS_ToFloat64(context_, &number, value);
    return number;
  }

  [[nodiscard]] Owned item(JSValue list, std::uint32_t index) const {
    return realm_.own(JS_GetPropertyUint32(context_, list, index));
  }

  [[nodiscard]] Result<Value> read_big_integer(std::string_view digits) const {
    if (const auto positive = parse_unsigned(digits)) {
      return *positive;
    }
    std::int64_t negative = 0;
    if (std::from_chars(digits.begin(), digits.end(), negative).ec == std::errc()) {
      return negative;
    }
    return refuse("a BigInt of more than 64 bits", "Keep it as a string.");
  }

  Result<Value> read_inner(const Owned& value, std::string_view step) {
    const std::size_t length = path_.size();
    path_ += step;
    Result<Value> inner = read(value.get());
    path_.resize(length);
    return inner;
  }

  Result<Value> read_list(JSValue list) {
    constexpr double most_items = 1 << 24;
    const double count = number_in(realm_.member(list, "length").get());
    if (!(count <= most_items)) {
      return refuse("too long", "Keep a list within 16 million items.");
    }
    std::vector<Value> items(static_cast<std::size_t>(count));
    for (std::uint32_t i = 0; i < items.size(); ++i) {
      ORRERY_TRY_ASSIGN(items[i], read_inner(item(list, i), "[" + std::to_string(i) + "]"));
    }
    return Value::array(std::move(items));
  }

  Result<Value> read_plain(JSValue object) {
    JSPropertyEnum* keys = nullptr;
    std::uint32_t count = 0;
    if (JS_GetOwnPropertyNames(context_, &keys, &count, object,
                               JS_GPN_STRING_MASK | JS_GPN_ENUM_ONLY) != 0) {
      return read(JS_EXCEPTION);
    }
    std::vector<std::pair<Value, Value>> entries;
    Result<Value> last;
    for (std::uint32_t i = 0; i < count && last; ++i) {
      const Owned member = realm_.own(JS_GetProperty(context_, object, keys[i].atom));
      const Result<Value> key = read(realm_.own(JS_AtomToString(context_, keys[i].atom)).get());
      last = key.and_then([&](const Value& name) {
        return read_inner(member, "." + std::string(name.as_string()));
      });
      if (last && JS_IsUndefined(member.get()) == 0) {
        entries.emplace_back(*key, *last);
      }
    }
    JS_FreePropertyEnum(context_, keys, count);
    return last ? map_data(std::move(entries)) : last;
  }

  Result<Value> read_entries(JSValue pairs) {
    ORRERY_TRY_ASSIGN(const Value flat, read_list(pairs));
    std::vector<std::pair<Value, Value>> entries;
    for (auto rest = flat.items(); rest.size() >= 2; rest = rest.subspan(2)) {
      if (const Shape key = shape_of(rest[0]);
          key != Shape::entity && (key == Shape::null || key > Shape::string)) {
        return refuse(format_text("a Map with a {} for a key", shape_name(key)),
                      "Use strings, numbers or entities for keys.");
      }
      entries.emplace_back(rest[0], rest[1]);
    }
    return map_data(std::move(entries));
  }

  Result<Value> read_object(JSValue object) {
    if (JS_IsArray(context_, object) == 1) {
      return read_list(object);
    }
    const Owned prototype = realm_.own(JS_GetPrototype(context_, object));
    if (JS_IsObject(object) != 0 &&
        (JS_IsNull(prototype.get()) != 0 ||
         JS_SameValue(context_, prototype.get(), realm_.plain_prototype.get()) != 0)) {
      return read_plain(object);
    }
    const Owned unpacked = realm_.call("unpack", {object});
    if (unpacked.threw()) {
      return read(JS_EXCEPTION);
    }
    return read_unpacked(realm_.text_of(item(unpacked.get(), 0).get()), item(unpacked.get(), 1));
  }

  Result<Value> read_unpacked(std::string_view kind, const Owned& parts) {
    const auto part = [&](std::uint32_t index) {
      return number_in(item(parts.get(), index).get());
    };
    for (const Shape shape :
         {Shape::vec2, Shape::vec3, Shape::vec4, Shape::quat, Shape::color, Shape::matrix}) {
      if (kind == shape_name(shape)) {
        float floats[float_count(Shape::matrix)] = {};
        for (std::uint32_t i = 0; i < float_count(shape); ++i) {
          floats[i] = static_cast<float>(part(i));
        }
        return placed(floats_data(shape, floats));
      }
    }
    if (kind == "entity" || kind == "foreign") {
      const Entity entity{static_cast<std::uint32_t>(part(0)), static_cast<std::uint32_t>(part(1))};
      return kind == "entity" ? Result<Value>(entity_data(entity)) : foreign_entity(entity);
    }
    if (kind == "bytes") {
      std::size_t size = 0;
      const std::uint8_t* data = JS_GetArrayBuffer(context_, &size, parts.get());
      return data != nullptr ? bytes_data({reinterpret_cast<const char*>(data), size})
                             : read(JS_EXCEPTION);
    }
    if (kind == "asset") {
      return read(parts.get()).transform([](const Value& path) {
        return asset_data(path.as_string());
      });
    }
    return kind == "map"
               ? read_entries(parts.get())
               : refuse(kind,
                        "Only numbers, strings, booleans, vectors, entities, and arrays, plain "
                        "objects and Maps of them can be kept or passed on.");
  }

  const Realm& realm_;
  JSContext* context_;
  std::string path_;
  std::size_t depth_ = 0;
};

}  // namespace

std::string Realm::text_of(JSValue value) const {
  std::size_t size = 0;
  const char* letters = JS_ToCStringLen(context, &size, value);
  if (letters == nullptr) {
    JS_FreeValue(context, JS_GetException(context));
    return "";
  }
  std::string copy(letters, size);
  JS_FreeCString(context, letters);
  return copy;
}

Owned Realm::call(const char* hook, std::initializer_list<JSValue> arguments) const {
  return own(JS_Call(context, member(hooks.get(), hook).get(), JS_UNDEFINED,
                     static_cast<int>(arguments.size()), const_cast<JSValue*>(arguments.begin())));
}

Owned Realm::to_js(const Value& value) const {
  const Shape shape = shape_of(value);
  switch (shape) {
    case Shape::null:
      return own(JS_NULL);
    case Shape::boolean:
      return own(JS_NewBool(context, value.as_boolean() ? 1 : 0));
    case Shape::integer:
      return own(integer_to_js(context, value));
    case Shape::number:
      return own(JS_NewFloat64(context, number_of(value)));
    case Shape::string:
      return text(value.as_string());
    case Shape::bytes: {
      const std::string bytes = bytes_of(value);
      const auto* data = reinterpret_cast<const std::uint8_t*>(bytes.data());
      return make_object(*this, shape, own(JS_NewArrayBufferCopy(context, data, bytes.size())));
    }
    case Shape::asset:
      return make_object(*this, shape, text(asset_of(value)));
    case Shape::entity: {
      const Value parts[] = {entity_of(value).index, entity_of(value).generation};
      return make_object(*this, shape, list_to_js(*this, parts));
    }
    case Shape::list:
      return list_to_js(*this, value.items());
    case Shape::map:
      return map_to_js(*this, value);
    default:
      float floats[float_count(Shape::matrix)];
      floats_of(value, floats);
      const Owned parts = own(JS_NewArray(context));
      for (std::uint32_t i = 0; i < float_count(shape); ++i) {
        JS_DefinePropertyValueUint32(context, parts.get(), i, JS_NewFloat64(context, floats[i]),
                                     JS_PROP_C_W_E);
      }
      return make_object(*this, shape, parts);
  }
}

Result<Value> Realm::from_js(JSValue value, std::string_view name) const {
  return JsReader(*this, name).read(value);
}

}  // namespace orrery::detail::js
