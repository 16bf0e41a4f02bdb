#include <orrery/base/json/json.hpp>
#include <orrery/host/netplay/detail/inputs.hpp>
#include <orrery/world/reflect/convert.hpp>

namespace orrery::netplay {
namespace {

enum class OrderForm : std::uint8_t { text, zero, one, number, vector };

constexpr std::size_t most_batches = 1024;
constexpr std::size_t bytes_of_batches = 3000;
constexpr double order_bytes_per_second = 16'000;
/// What a batch costs beside its bytes.
constexpr double bytes_of_a_batch = 16;

std::optional<Vec2> action_value(const Action& action, const Value& value) {
  if (value.is_boolean() || value.is_number()) {
    const auto number = static_cast<float>(value.as_boolean() ? 1 : value.as_number());
    return action.type != ActionType::vector || number == 0 ? std::optional(Vec2{number, 0})
                                                            : std::nullopt;
  }
  const Result<Vec2> vector = from_value<Vec2>(value);
  return action.type == ActionType::vector && vector ? std::optional(*vector) : std::nullopt;
}

}  // namespace

std::string encode_order(const InputMap& map, std::string_view method, const Value& arguments) {
  ByteWriter writer;
  const Action* action = method == "input.set"
                             ? map.action(arguments["action"].as_string()).value_or(nullptr)
                             : nullptr;
  const std::optional<Vec2> value =
      action != nullptr ? action_value(*action, arguments["value"]) : std::nullopt;
  if (!value) {
    writer.write(std::to_underlying(OrderForm::text));
    writer.write_string(write_json(Value::array({method, arguments})));
    return std::move(writer).take();
  }
  using enum OrderForm;
  const OrderForm scalar = value->x == 1 ? one : number;
  const OrderForm form = *value == Vec2()                     ? zero
                         : action->type == ActionType::vector ? vector
                                                              : scalar;
  writer.write(std::to_underlying(form));
  writer.write_count(action - map.actions.begin());
  if (form >= number) {
    writer.write(value->x);
  }
  if (form == vector) {
    writer.write(value->y);
  }
  return std::move(writer).take();
}

std::vector<Order> decode_orders(const InputMap& map, std::string_view bytes) {
  std::vector<Order> orders;
  for (ByteReader reader(bytes); !reader.rest().empty();) {
    const OrderForm form{reader.read<std::uint8_t>()};
    if (form == OrderForm::text) {
      const Value request = parse_json(reader.read_string()).value_or(Value());
      if (request.items().size() != 2) {
        break;
      }
      orders.push_back({std::string(request.items()[0].as_string()), request.items()[1]});
      continue;
    }
    const std::uint64_t action = reader.read_count();
    Vec2 value{form == OrderForm::one ? 1.0F : 0.0F, 0};
    value.x = form >= OrderForm::number ? reader.read<float>() : value.x;
    value.y = form == OrderForm::vector ? reader.read<float>() : 0;
    if (reader.failed() || form > OrderForm::vector || action >= map.actions.size() ||
        !is_finite(Vec3{value.x, value.y, 0})) {
      break;
    }
    orders.push_back(
        {"input.set",
         Value::object({{"action", map.actions[action].name},
                        {"value", form == OrderForm::vector ? to_value(value) : Value(value.x)}})});
  }
  return orders;
}

Result<> Outbox::add(std::uint64_t tick, std::string_view order, std::string_view own_order) {
  const bool joins = open_ && batches_.back().tick == tick;
  if (order.size() + (joins ? batches_.back().orders.size() : 0) > largest_batch) {
    return fail("too_large", "a player's commands for one tick may take {} bytes", largest_batch)
        .hint("Send less, or some of it in the next tick.");
  }
  if (!joins && batches_.size() >= most_batches) {
    return fail("too_slow", "the host has yet to take {} ticks of input", most_batches)
        .hint("Wait for the connection to come back.");
  }
  if (!joins) {
    batches_.push_back({tick});
  }
  open_ = true;
  batches_.back().orders += order;
  batches_.back().own_orders += own_order;
  return {};
}

std::uint64_t Outbox::write(ByteWriter& writer, std::uint64_t first, std::uint64_t horizon) {
  open_ = false;
  const std::size_t from =
      std::clamp<std::uint64_t>(first, first_, first_ + batches_.size()) - first_;
  std::size_t to = from;
  for (std::size_t bytes = 0; to < batches_.size() && bytes < bytes_of_batches; ++to) {
    bytes += batches_[to].orders.size();
  }
  writer.write_count(first_ + from);
  writer.write_count(to - from);
  for (std::size_t i = from; i < to; ++i) {
    writer.write_count(batches_[i].tick);
    writer.write_string(batches_[i].orders);
  }
  return to < batches_.size() ? std::min(horizon, batches_[to].tick) : horizon;
}

void Outbox::settle(std::uint64_t count) {
  for (; first_ < count && batches_.size() > (open_ ? 1U : 0U); ++first_) {
    batches_.pop_front();
  }
}

std::vector<Batch> Inbox::read(ByteReader& reader, std::uint64_t latest, double now,
                               std::uint64_t& refused) {
  std::vector<Batch> fresh;
  std::uint64_t number = reader.read_count();
  for (std::size_t left = reader.read_length(2); left > 0; --left, ++number) {
    Batch batch{std::min(reader.read_count(), latest), std::string(reader.read_string())};
    if (reader.failed() || number != count_) {
      continue;
    }
    // A second ahead of its allowance it loses its orders, and two ahead it has to wait.
    const double cost =
        (static_cast<double>(batch.orders.size()) + bytes_of_a_batch) / order_bytes_per_second;
    spent_until_ = std::max(spent_until_, now);
    if (spent_until_ + cost > now + 2) {
      ++refused;
      break;
    }
    if (batch.orders.size() > largest_batch || spent_until_ + cost > now + 1) {
      ++refused;
      batch.orders.clear();
    }
    spent_until_ += batch.orders.empty() ? bytes_of_a_batch / order_bytes_per_second : cost;
    ++count_;
    fresh.push_back(std::move(batch));
  }
  return fresh;
}

}  // namespace orrery::netplay
