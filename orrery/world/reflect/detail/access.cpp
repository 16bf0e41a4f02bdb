#include <orrery/world/reflect/detail/access.hpp>

namespace orrery::detail {
namespace {

bool has_entities(const Value& value) {
  for (const Value& item : value.items()) {
    if (has_entities(item)) {
      return true;
    }
  }
  for (const Member& member : value.members()) {
    if (member.key.view() == entity_tag || has_entities(member.value)) {
      return true;
    }
  }
  return false;
}

}  // namespace

Result<Value> replace_entities(const Value& value,
                               FunctionRef<Result<Value>(const Value&)> replace) {
  if (!has_entities(value)) {
    return value;
  }
  Value result;
  if (const Value* tagged = tagged_entity(value)) {
    ORRERY_TRY_ASSIGN(const Value entity, tagged->is_null() ? Value() : replace(*tagged));
    result = Value::object({{entity_tag, entity}});
  } else if (value.is_array()) {
    std::vector<Value> items(value.items().begin(), value.items().end());
    for (Value& item : items) {
      ORRERY_TRY_ASSIGN(item, replace_entities(item, replace));
    }
    result = Value::array(std::move(items));
  } else {
    std::vector<Member> members(value.members().begin(), value.members().end());
    for (Member& member : members) {
      ORRERY_TRY_ASSIGN(member.value, replace_entities(member.value, replace));
    }
    result = Value::object(std::move(members));
  }
  result.set_line(value.line());
  return result;
}

}  // namespace orrery::detail
