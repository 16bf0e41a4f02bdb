#pragma once

#include <orrery/base/json/json.hpp>

namespace orrery {

/// Is shown the tokens of each object in one long array, of which no Value is then made. Nothing
/// checks them for a repeated key.
class ItemReader {
 public:
  virtual void open(bool is_array) = 0;
  virtual void close() = 0;
  virtual void key(std::string_view name) = 0;
  virtual void string(std::string_view text) = 0;
  /// Null, a boolean or a number.
  virtual void scalar(const Value& value) = 0;
  /// After an item's last close(), with its text. False ends the parse.
  virtual bool end_item(std::string_view source) = 0;

 protected:
  ~ItemReader() = default;
};

/// Like parse_json, for an object whose member `key` is an array of objects. They go to `reader`,
/// and the array comes back empty. It fails with `cancelled` on an item that is refused or is no
/// object.
Result<Value> parse_json_items(std::string_view text, std::string_view key, ItemReader& reader);

}  // namespace orrery
