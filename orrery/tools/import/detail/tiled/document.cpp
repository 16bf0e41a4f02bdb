#include <orrery/base/json/json.hpp>
#include <orrery/tools/import/detail/tiled/document.hpp>

#include <pugixml.hpp>

#include <charconv>
#include <cmath>
#include <map>
#include <ranges>

namespace orrery::tiled {
namespace {

constexpr int deepest_element = 64;
constexpr double largest_real = 1e9;

std::optional<double> parse_real(std::string_view text) {
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() && std::isfinite(number)
             ? std::optional(number)
             : std::nullopt;
}

class XmlReader {
 public:
  explicit XmlReader(std::string_view text) : text_(text) {
    for (std::size_t at = text.find('\n'); at < text.size(); at = text.find('\n', at + 1)) {
      line_ends_.push_back(static_cast<std::ptrdiff_t>(at));
    }
  }

  Result<Value> read() {
    pugi::xml_document document;
    const pugi::xml_parse_result parsed =
        document.load_buffer(text_.data(), text_.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!parsed) {
      return fail("invalid_tiled", "this is not XML: {}", parsed.description())
          .hint("Save it again from Tiled.")
          .at_line(line_at(parsed.offset));
    }
    Value root = element(document.document_element(), 0);
    root.set("type", document.document_element().name());
    if (too_deep_) {
      return fail("too_deep", "its elements nest more than {} deep", deepest_element)
          .hint("Use fewer groups.");
    }
    return root;
  }

 private:
  [[nodiscard]] int line_at(std::ptrdiff_t offset) const {
    return 1 + static_cast<int>(std::ranges::lower_bound(line_ends_, offset) - line_ends_.begin());
  }

  static Value points(std::string_view text) {
    Value list = Value::array();
    for (const auto word : std::views::split(text, ' ')) {
      if (const std::string_view point(word); !point.empty()) {
        const std::size_t comma = std::min(point.find(','), point.size());
        list.push(Value::object({{"x", point.substr(0, comma)},
                                 {"y", point.substr(std::min(comma + 1, point.size()))}}));
      }
    }
    return list;
  }

  /// The tiles of a <data> or a <chunk>.
  static Value tiles(pugi::xml_node node) {
    if (!node.child("tile")) {
      return node.child_value();
    }
    Value list = Value::array();
    for (const pugi::xml_node tile : node.children("tile")) {
      list.push(tile.attribute("gid").as_uint());
    }
    return list;
  }

  [[nodiscard]] Value attributes(pugi::xml_node node) const {
    Value object = Value::object();
    for (const pugi::xml_attribute attribute : node.attributes()) {
      object.set(attribute.name(), attribute.value());
    }
    object.set_line(line_at(node.offset_debug()));
    return object;
  }

  Value element(pugi::xml_node node, int depth) {
    Value object = attributes(node);
    too_deep_ |= depth > deepest_element;
    std::map<std::string_view, std::vector<Value>> lists;
    for (const pugi::xml_node child : node.children()) {
      if (child.type() == pugi::node_element && !too_deep_) {
        add_child(object, lists, child, depth + 1);
      }
    }
    for (auto& [key, items] : lists) {
      object.set(key, Value::array(std::move(items)));
    }
    // A property's value is its text if it has several lines.
    if (std::string_view(node.name()) == "property" && object["value"].is_null() &&
        object["properties"].is_null()) {
      object.set("value", node.child_value());
    }
    return object;
  }

  void add_child(Value& object, std::map<std::string_view, std::vector<Value>>& lists,
                 pugi::xml_node child, int depth) {
    static const std::map<std::string_view, std::string_view> listed = {{"tileset", "tilesets"},
                                                                        {"object", "objects"},
                                                                        {"tile", "tiles"},
                                                                        {"wangcolor", "colors"},
                                                                        {"wangtile", "wangtiles"}};
    const std::string_view name = child.name();
    const std::string_view parent = child.parent().name();
    if (parent == "template" || name == "tileoffset" ||
        (parent == "tile" && name == "objectgroup")) {
      object.set(name, element(child, depth));
    } else if (const auto found = listed.find(name); found != listed.end()) {
      lists[found->second].push_back(element(child, depth));
    } else if (name == "layer" || name == "objectgroup" || name == "imagelayer" ||
               name == "group") {
      lists["layers"]
          .emplace_back(element(child, depth))
          .set("type", name == "layer" ? "tilelayer" : name);
    } else if (name == "properties" || name == "animation" || name == "wangsets") {
      for (const pugi::xml_node item : child.children()) {
        lists[name].push_back(element(item, depth + 1));
      }
    } else if (name == "polygon" || name == "polyline") {
      object.set(name, points(child.attribute("points").value()));
    } else if (name == "ellipse" || name == "point" || name == "capsule") {
      object.set(name, true);
    } else if (name == "text") {
      object.set(name, Value::object({{"text", child.child_value()}}));
    } else if (name == "image") {
      copy(object, child,
           {{"source", "image"},
            {"width", "imagewidth"},
            {"height", "imageheight"},
            {"trans", "transparentcolor"}});
    } else if (name == "data") {
      copy(object, child, {{"encoding", "encoding"}, {"compression", "compression"}});
      object.set("data", tiles(child));
      for (const pugi::xml_node chunk : child.children("chunk")) {
        lists["chunks"].emplace_back(attributes(chunk)).set("data", tiles(chunk));
      }
    }
  }

  static void copy(Value& object, pugi::xml_node from,
                   std::initializer_list<std::pair<const char*, const char*>> names) {
    for (const auto& [attribute, key] : names) {
      if (const pugi::xml_attribute found = from.attribute(attribute)) {
        object.set(key, found.value());
      }
    }
  }

  std::string_view text_;
  std::vector<std::ptrdiff_t> line_ends_;
  bool too_deep_ = false;
};

}  // namespace

Result<Value> parse_document(std::string_view bytes) {
  std::string buffer;
  const std::string_view text = decode_text(bytes, buffer);
  if (!is_valid_utf8(text)) {
    return fail("invalid_text", "this is not text").hint("Save it again from Tiled.");
  }
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  if (first != std::string_view::npos && text[first] == '<') {
    return XmlReader(text).read();
  }
  ORRERY_TRY_ASSIGN(Value root, parse_json(text));
  // Before 1.2, a file did not say what it was.
  if (root["type"].is_null() && !root["tilewidth"].is_null()) {
    root.set("type", root["layers"].is_null() ? "tileset" : "map");
  }
  return root;
}

Failure invalid(const Value& place, std::string_view message) {
  return fail("invalid_tiled", "{}", message)
      .hint("Open it in Tiled, and save it again.")
      .at_line(place.line());
}

double Members::number(const Value& object, std::string_view key, double otherwise) {
  const Value& value = object[key];
  const std::optional<double> number =
      value.is_number() ? value.as_number() : parse_real(value.as_string());
  if (!number && !value.is_null()) {
    note(invalid(object, format_text("{} must be a number, not {}", key, value.describe())));
  }
  return number.value_or(otherwise);
}

float Members::real(const Value& object, std::string_view key, float otherwise) {
  const double found = number(object, key, otherwise);
  if (std::abs(found) > largest_real) {
    note(invalid(object, format_text("{} is too large at {}", key, found)));
    return otherwise;
  }
  return static_cast<float>(found);
}

std::uint32_t Members::whole(const Value& object, std::string_view key, std::uint32_t most) {
  const double found = number(object, key);
  if (found < 0 || found > most || found != std::floor(found)) {
    note(invalid(object,
                 format_text("{} must be a whole number up to {}, not {}", key, most, found)));
    return 0;
  }
  return static_cast<std::uint32_t>(found);
}

bool Members::flag(const Value& object, std::string_view key, bool otherwise) {
  const Value& value = object[key];
  if (value.is_boolean() || value.as_string() == "true" || value.as_string() == "false") {
    return value.as_boolean() || value.as_string() == "true";
  }
  return number(object, key, otherwise ? 1 : 0) != 0;
}

Color Members::color(const Value& object, std::string_view key, Color otherwise) {
  std::string_view text = object[key].as_string();
  if (text.empty()) {
    return otherwise;
  }
  text.remove_prefix(text.starts_with('#') ? 1 : 0);
  const std::optional<std::uint64_t> bits = parse_unsigned(text, 16);
  if (!bits || (text.size() != 6 && text.size() != 8)) {
    note(invalid(object, format_text("{} is no colour: {}", key, object[key].describe())));
    return otherwise;
  }
  const auto part = [&](int shift) { return static_cast<float>(*bits >> shift & 0xff) / 255; };
  // The engine's own pow, since the result becomes part of a world.
  const auto linear = [&](int shift) {
    const float encoded = part(shift);
    return encoded < 0.04045F ? encoded / 12.92F
                              : std::min(math::pow((encoded + 0.055F) / 1.055F, 2.4F), 1.0F);
  };
  return {linear(16), linear(8), linear(0), text.size() == 8 ? part(24) : 1};
}

void Members::note(Failure failure) {
  if (outcome_) {
    outcome_ = std::move(failure);
  }
}

SharedString class_of(const Value& object) {
  return (object["class"].as_string().empty() ? object["type"] : object["class"])
      .as_shared_string();
}

}  // namespace orrery::tiled
