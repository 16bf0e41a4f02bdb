// The library's entry point, and all of the SDK that is not a template.

#include "orrery.hpp"

namespace orrery::sdk {
namespace {

const OrHost* host = nullptr;
const detail::Enlisted* scripts = nullptr;

void check() {
  if (*host->failed) {
    throw Error(host->take_error());
  }
}

template <class T>
T checked(T result) {
  check();
  return result;
}

std::string_view text_of(Value value, OrKind kind) {
  size_t size = 0;
  const void* data = detail::take(value, kind, &size);
  return {static_cast<const char*>(data), size};
}

// Only the engine's errors are caught. Any other exception finds no handler, and so comes here
// with its stack whole.
void report_exception() {
  try {
    if (const std::exception_ptr thrown = std::current_exception()) {
      std::rethrow_exception(thrown);
    }
  } catch (const std::exception& error) {
    host->abandon(error.what());
  } catch (...) {
    host->abandon("an exception that is no std::exception was thrown");
  }
  host->abandon("std::terminate was called");
}

OrValue run(const OrCall* call) {
  try {
    for (const detail::Enlisted* script = scripts; script != nullptr; script = script->next) {
      if (std::string_view(script->path) == call->path) {
        return script->run(*call).handle();
      }
    }
  } catch (const Error& error) {
    host->fail(error.message.c_str(), error.hint.c_str());
  }
  return {};
}

}  // namespace

void fail(const std::string& message, const std::string& hint) {
  host->fail(message.c_str(), hint.c_str());
  throw Error(host->take_error());
}

namespace detail {

Value make(OrKind kind, const void* data, size_t size) {
  return Value(checked(host->make(kind, data, size)));
}
const void* take(Value value, OrKind kind, size_t* size) {
  return checked(host->take(value.handle(), kind, size));
}

Value call(const char* function, std::initializer_list<Value> arguments) {
  static_assert(sizeof(Value) == sizeof(OrValue));
  return Value(checked(
      host->call(function, reinterpret_cast<const OrValue*>(arguments.begin()), arguments.size())));
}

void read(Entity entity, const char* field, void* bytes, size_t size) {
  host->read(entity.handle(), field, bytes, size);
  check();
}

void write(Entity entity, const char* field, const void* bytes, size_t size) {
  host->write(entity.handle(), field, bytes, size);
  check();
}

int enumerator(Value name, std::initializer_list<std::string_view> names) {
  const std::string_view text = text_of(name, OR_STRING);
  for (const std::string_view& known : names) {
    if (known == text) {
      return static_cast<int>(&known - names.begin());
    }
  }
  fail("'" + std::string(text) + "' is not one of the enumeration's values");
}

Value enumerator_name(int number, std::initializer_list<std::string_view> names) {
  if (static_cast<size_t>(number) >= names.size()) {
    fail(std::to_string(number) + " is not one of the enumeration's values");
  }
  return names.begin()[number];
}

std::string next_name(std::string_view& names) {
  std::string_view name = names.substr(0, names.find(','));
  names.remove_prefix(name.size() < names.size() ? name.size() + 1 : name.size());
  name = name.substr(0, name.find_last_not_of(" _") + 1);
  return std::string(name.substr(name.find_last_of(": &") + 1));
}

bool StateVisit::may_be_null(const std::string& name) const {
  for (const auto& [key, value] : source.entries()) {
    if (text_of(key, OR_STRING) == name) {
      return true;
    }
  }
  return false;
}

Enlisted::Enlisted(const char* file, Value (*runner)(const OrCall& call))
    : path(file), run(runner), next(std::exchange(scripts, this)) {}

Value description(Value state, const std::vector<Value>& methods, Value version,
                  const std::optional<Query>& query) {
  const Value lists = query ? Value::map({{"read", query->read},
                                          {"write", query->write},
                                          {"with", query->with},
                                          {"without", query->without}})
                            : Value();
  return Value::map(
      {{"state", state}, {"methods", methods}, {"version", version}, {"query", lists}});
}

}  // namespace detail

using detail::call;

Value::Value(std::string_view text) : Value(detail::make(OR_STRING, text.data(), text.size())) {}
Value Value::list(std::initializer_list<Value> items) {
  return detail::make(OR_LIST, items.begin(), items.size());
}

Value Value::map(std::initializer_list<std::pair<std::string_view, Value>> members) {
  std::vector<Value> entries;
  for (const auto& [key, value] : members) {
    if (!value.is_null()) {
      entries.insert(entries.end(), {Value(key), value});
    }
  }
  return detail::make(OR_MAP, entries.data(), entries.size());
}

OrKind Value::kind() const {
  return checked(host->kind(handle_));
}
Value Value::operator[](const char* key) const {
  return Value(checked(host->member(handle_, key)));
}

std::vector<std::pair<Value, Value>> Value::entries() const {
  size_t count = 0;
  const auto* values = static_cast<const OrValue*>(detail::take(*this, OR_MAP, &count));
  std::vector<std::pair<Value, Value>> pairs;
  for (size_t i = 0; i < count; i += 2) {
    pairs.emplace_back(Value(values[i]), Value(values[i + 1]));
  }
  return pairs;
}

std::string Convert<std::string>::from_value(Value value) {
  return std::string(text_of(value, OR_STRING));
}
Value Convert<Asset>::to_value(const Asset& asset) {
  return detail::make(OR_ASSET, asset.path.data(), asset.path.size());
}
Asset Convert<Asset>::from_value(Value value) {
  return {std::string(text_of(value, OR_ASSET))};
}
Value Convert<Bytes>::to_value(const Bytes& bytes) {
  return detail::make(OR_BYTES, bytes.data.data(), bytes.data.size());
}
Bytes Convert<Bytes>::from_value(Value value) {
  const std::string_view bytes = text_of(value, OR_BYTES);
  return {{bytes.begin(), bytes.end()}};
}

bool Entity::alive() const {
  return call("entity.alive", {*this}).as<bool>();
}
std::string Entity::name() const {
  return call("entity.name", {*this}).as<std::string>();
}
Entity Entity::parent() const {
  return call("entity.parent", {*this}).as<Entity>();
}
std::vector<Entity> Entity::children() const {
  return call("entity.children", {*this}).as<std::vector<Entity>>();
}
Vec3 Entity::world_position() const {
  return call("entity.world_position", {*this}).as<Vec3>();
}
void Entity::despawn() const {
  call("entity.despawn", {*this});
}
void Entity::teleport(Vec3 position) const {
  call("entity.teleport", {*this, position});
}
bool Entity::has(const char* component) const {
  return call("component.has", {*this, component}).as<bool>();
}
void Entity::add(const char* component, Value fields) const {
  call("component.add", {*this, component, fields});
}
void Entity::remove(const char* component) const {
  call("component.remove", {*this, component});
}

Entity Columns::entity(size_t row) const {
  return Entity(checked(host->row_entity(row)));
}
void* Columns::find(const char* field, const char* scalar_name, size_t size, bool writes) {
  return checked(host->column(field, scalar_name, size, writes));
}

double math::sin(double angle) {
  return host->scalar(0, angle, 0);
}
double math::cos(double angle) {
  return host->scalar(1, angle, 0);
}
double math::tan(double angle) {
  return host->scalar(2, angle, 0);
}
double math::asin(double sine) {
  return host->scalar(3, sine, 0);
}
double math::acos(double cosine) {
  return host->scalar(4, cosine, 0);
}
double math::exp(double power) {
  return host->scalar(5, power, 0);
}
double math::log(double number) {
  return host->scalar(6, number, 0);
}
double math::atan2(double y, double x) {
  return host->scalar(7, y, x);
}
double math::pow(double base, double exponent) {
  return host->scalar(8, base, exponent);
}

Quat Quat::euler(double yaw, double pitch, double roll) {
  return call("math.euler", {yaw, pitch, roll}).as<Quat>();
}
Quat Quat::axis_angle(Vec3 axis, double angle) {
  return call("math.axis_angle", {axis, angle}).as<Quat>();
}
Quat Quat::look_along(Vec3 direction, Vec3 up) {
  return call("math.look_along", {direction, up}).as<Quat>();
}
Quat Quat::operator*(Quat first) const {
  return call("math.multiply", {*this, first}).as<Quat>();
}
Vec3 Quat::operator*(Vec3 vector) const {
  return call("math.multiply", {*this, vector}).as<Vec3>();
}
Quat Quat::lerp(Quat to, double t) const {
  return call("math.slerp", {*this, to, t}).as<Quat>();
}

Matrix Matrix::from_parts(Vec3 position, Quat rotation, Vec3 scale) {
  return call("math.matrix", {position, rotation, scale}).as<Matrix>();
}
Matrix Matrix::operator*(const Matrix& first) const {
  return call("math.multiply", {*this, first}).as<Matrix>();
}
Vec3 Matrix::operator*(Vec3 point) const {
  return call("math.multiply", {*this, point}).as<Vec3>();
}
Matrix Matrix::inverse() const {
  return call("math.inverse", {*this}).as<Matrix>();
}

}  // namespace orrery::sdk

extern "C" __attribute__((visibility("default"))) const OrModule* orrery_module(
    const OrHost* host) {
  static const OrModule module = {OR_ABI_VERSION, sizeof module, orrery::sdk::run};
  orrery::sdk::host = host;
  std::set_terminate(orrery::sdk::report_exception);
  return &module;
}
