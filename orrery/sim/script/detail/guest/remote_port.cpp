#include <orrery/sim/script/detail/guest/remote_port.hpp>
#include <orrery/sim/script/detail/guest/wire.hpp>

#include <array>

namespace orrery::detail {
namespace {

/// Deeds wait for the next message only up to here, so that a loop cannot hoard them.
constexpr std::size_t most_deed_bytes = std::size_t{4} << 20;
constexpr std::size_t most_guessed = 1024;

void write_call(ByteWriter& writer, const CatalogFunction& function,
                std::span<const Value> arguments) {
  writer.write(function.number);
  writer.write_count(arguments.size());
  for (const Value& argument : arguments) {
    write_wire(writer, argument);
  }
}

Result<Value> value_in(std::span<const char> bytes) {
  ByteReader reader({bytes.data(), bytes.size()});
  return read_wire(reader, "the answer");
}

/// Whether the value is one that the engine will store as it is.
bool is_plainly_valid(const CatalogField& field, const Value& value) {
  return value.is_string() && (field.kind == TypeKind::string ||
                               std::ranges::contains(field.enumerators, value.as_string()));
}

}  // namespace

RemotePort::RemotePort(ipc::Parent& parent, const ApiCatalog& catalog, std::span<std::byte> memory)
    : parent_(parent),
      catalog_(catalog),
      memory_(memory),
      state_field_(**catalog.field("Script.state")),
      running_mark_(**catalog.component("ActiveScript")) {}

void RemotePort::begin_loading() {
  loading_ = true;
}

void RemotePort::begin_batch(ByteReader& reader) {
  loading_ = false;
  disturbed_ = false;
  read_only_ = reader.read<std::uint8_t>() != 0;
  tick_ = reader.read<std::uint64_t>();
  seconds_ = reader.read<double>();
  mirror_.clear();
  mirror_.forget_wishes();
  load_cells(reader);
}

void RemotePort::begin_job(const Callback& callback) {
  code_ = callback.code;
  entity_ = callback.entity;
  write_code(deeds_, Deed::begin);
  if (callback.method == "on_create") {
    forget_own_state();
  }
}

void RemotePort::end_job(const Value& state) {
  post_streams();
  write_code(deeds_, Deed::end);
  write_wire(deeds_, state);
  if (!state.is_null()) {
    forget_own_state();
  }
}

std::string RemotePort::finish(const Value* description) {
  streams_.clear();
  write_code(deeds_, Deed::done);
  description != nullptr ? write_wire(deeds_, *description) : mirror_.write_wishes(deeds_, false);
  return std::exchange(deeds_, {}).take();
}

std::string RemotePort::finish(const Error& error) {
  streams_.clear();
  write_code(deeds_, Deed::failure);
  deeds_.write_raw(ipc::encode_error(error));
  return std::exchange(deeds_, {}).take();
}

Result<Value> RemotePort::ask(const CatalogFunction& function, std::span<const Value> arguments) {
  if (function.manner == Manner::pure) {
    return pure_function(function.name, arguments);
  }
  if (loading_) {
    return ask_engine(function, arguments, false);
  }
  Result<Value> answer = function.manner == Manner::cached  ? ask_cached(function, arguments)
                         : function.manner == Manner::local ? ask_local(function, arguments)
                         : function.manner == Manner::posted
                             ? post(function, arguments)
                             : ask_engine(function, arguments, function.manner == Manner::edits);
  if (answer && !answer->items().empty() && shape_of(answer->items()[0]) == Shape::entity) {
    last_list_.resize(answer->items().size());
    std::ranges::transform(answer->items(), last_list_.begin(), entity_of);
  }
  return answer;
}

Result<bool> RemotePort::has(Entity entity, const CatalogComponent& component) {
  if (const auto* found =
          &component != &running_mark_ ? cell(entity, keys_.of(component)) : nullptr) {
    return found->bytes[0] != 0;
  }
  return ask_engine("component.has", {entity_data(entity), component.name}, false)
      .transform(&Value::as_boolean);
}

Result<Value> RemotePort::get(Entity entity, const CatalogField& field) {
  if (const auto* found = field.component != &running_mark_
                              ? cell(entity, CellKeys::of(field), field.component->derived)
                              : nullptr) {
    return field.raw() ? field.to_data(found->bytes.data()) : value_in(found->bytes);
  }
  return ask_engine("field.get", {entity_data(entity), field.full_name}, false);
}

Result<> RemotePort::read(Entity entity, const CatalogField& field, void* bytes) {
  if (const auto* found = field.component != &running_mark_
                              ? cell(entity, CellKeys::of(field), field.component->derived)
                              : nullptr) {
    std::memcpy(bytes, found->bytes.data(), field.size);
    return {};
  }
  return get(entity, field).transform([&](const Value& value) {
    std::ignore = field.from_data(value, bytes);
  });
}

Result<> RemotePort::write(Entity entity, const CatalogField& field, const void* bytes) {
  RawBytes checked;
  std::memcpy(&checked, bytes, field.size);
  Mirror::Cell* found = !read_only_ && !field.component->derived && field.admits(&checked)
                            ? cell(entity, CellKeys::of(field))
                            : nullptr;
  if (found == nullptr) {
    const std::string_view raw(static_cast<const char*>(bytes), field.size);
    return ask_engine("field.write", {entity_data(entity), field.full_name, bytes_data(raw)}, true)
        .transform([](const Value&) {});
  }
  std::memcpy(found->bytes.data(), &checked, field.size);
  writes_ += field.component->hooked ? 1 : 0;
  write_code(deeds_, Deed::write);
  deeds_.write(entity.bits());
  deeds_.write(field.number);
  deeds_.write_raw({found->bytes.data(), field.size});
  return limit_deeds();
}

Result<> RemotePort::set(Entity entity, const CatalogField& field, const Value& value) {
  if (RawBytes bytes; field.raw() && field.from_data(value, &bytes)) {
    return write(entity, field, &bytes);
  }
  const bool plain = is_plainly_valid(field, value);
  const bool can_wait = plain || (!field.component->hooked && field.kind >= TypeKind::blob) ||
                        (field.kind == TypeKind::entity && !field.component->hooked &&
                         shape_of(value) == Shape::entity &&
                         ask("entity.alive", {value}).value_or(false).as_boolean());
  Mirror::Cell* found = can_wait && !read_only_ && !field.component->derived
                            ? cell(entity, CellKeys::of(field))
                            : nullptr;
  if (found == nullptr) {
    return ask_engine("field.set", {entity_data(entity), field.full_name, value}, true)
        .transform([](const Value&) {});
  }
  ByteWriter encoded;
  write_wire(encoded, value);
  write_code(deeds_, Deed::set);
  deeds_.write(entity.bits());
  deeds_.write(field.number);
  deeds_.write_raw(encoded.bytes());
  // The engine may store anything else in another form.
  found->known = plain || field.kind == TypeKind::entity;
  mirror_.replace(*found, std::move(encoded).take());
  return limit_deeds();
}

Mirror::Cell* RemotePort::cell(Entity entity, std::uint32_t key, bool derived) {
  if (loading_) {
    return nullptr;
  }
  Mirror::Cell* found = mirror_.find(entity, key);
  if (found == nullptr || !found->known || (derived && found->as_of != writes_)) {
    // One that has gone stale is likely to do so again, so only a new one brings others with it.
    const auto listed = found == nullptr ? std::ranges::find(last_list_, entity) : last_list_.end();
    ByteWriter wishes;
    if (found == nullptr && entity == entity_ && !disturbed_) {
      write_own_wish(wishes, code_.serial, key);
    } else if (const std::span rest(listed, last_list_.end()); !rest.empty()) {
      write_others_wish(wishes, key, rest.first(std::min(rest.size(), most_guessed)));
    } else {
      write_others_wish(wishes, key, {&entity, 1});
    }
    found = round_trip(Deed::fetch, wishes.bytes()) ? mirror_.find(entity, key) : nullptr;
  }
  if (found == nullptr) {
    return nullptr;
  }
  entity == entity_ ? mirror_.wish_own(code_.serial, key) : mirror_.wish_other(*found);
  return found->bytes.empty() ? nullptr : found;
}

Result<Value> RemotePort::round_trip(Deed deed, std::string_view body) {
  post_streams();
  write_code(deeds_, deed);
  deeds_.write_raw(body);
  ORRERY_TRY(parent_.reply(std::exchange(deeds_, {}).take()));
  ORRERY_TRY_ASSIGN(const std::string message, parent_.next_request());
  ByteReader reader(message);
  reader.read<std::uint8_t>();
  if (reader.read<std::uint8_t>() != 0) {
    disturbed_ = true;
    mirror_.clear();
    streams_.clear();
  }
  load_cells(reader);
  if (reader.read<std::uint8_t>() == 0) {
    return fail(ipc::decode_error(reader.rest()));
  }
  return read_wire(reader, "the answer");
}

Result<Value> RemotePort::ask_engine(const CatalogFunction& function,
                                     std::span<const Value> arguments, bool edits) {
  ByteWriter wishes;
  if (edits) {
    mirror_.write_wishes(wishes, true);
  }
  ByteWriter body;
  body.write<std::uint8_t>(edits ? 1 : 0);
  body.write_string(wishes.bytes());
  write_call(body, function, arguments);
  return round_trip(Deed::ask, body.bytes());
}

Result<Value> RemotePort::ask_engine(std::string_view function,
                                     std::initializer_list<Value> arguments, bool edits) {
  return ask_engine(**catalog_.function(function), arguments, edits);
}

Result<Value> RemotePort::ask_cached(const CatalogFunction& function,
                                     std::span<const Value> arguments) {
  if (function.of_entity && arguments.size() == 1 && shape_of(arguments[0]) == Shape::entity) {
    const auto* found = cell(entity_of(arguments[0]), keys_.of(function));
    return found != nullptr ? value_in(found->bytes) : ask_engine(function, arguments, false);
  }
  ByteWriter query;
  write_call(query, function, arguments);
  // Each on_create adds this component, and ends no batch.
  if (query.bytes().contains(running_mark_.name)) {
    return ask_engine(function, arguments, false);
  }
  if (const std::string_view* known = mirror_.answer(query.bytes())) {
    return value_in(*known);
  }
  ORRERY_TRY_ASSIGN(Value answer, ask_engine(function, arguments, false));
  ByteWriter encoded;
  write_wire(encoded, answer);
  mirror_.remember(std::move(query).take(), std::move(encoded).take());
  return answer;
}

Result<Value> RemotePort::post(const CatalogFunction& function, std::span<const Value> arguments) {
  // Whether it may run in `update`, or outside it, is for the engine to say, at the script's line.
  const bool draws = function.name.starts_with("draw.") || function.name.starts_with("paint.");
  if (draws != read_only_ && !function.name.starts_with("log.")) {
    return ask_engine(function, arguments, false);
  }
  disturbed_ |= function.name == "entity.despawn";
  write_code(deeds_, Deed::post);
  write_call(deeds_, function, arguments);
  return limit_deeds().transform([] { return Value(); });
}

Result<Value> RemotePort::ask_local(const CatalogFunction& function,
                                    std::span<const Value> arguments) {
  const std::string_view name = function.name;
  if (name == "world.tick" || name == "world.time") {
    return name == "world.tick" ? Value(tick_) : Value(seconds_);
  }
  if (name.starts_with("random.")) {
    return draw_random(function, arguments);
  }
  if (!arguments.empty() && shape_of(arguments[0]) == Shape::entity) {
    const Entity entity = entity_of(arguments[0]);
    const std::string_view part = arguments.size() > 1 ? arguments[1].as_string() : "";
    if (name == "component.has") {
      ORRERY_TRY_ASSIGN(const CatalogComponent* component, catalog_.component(part));
      return has(entity, *component);
    }
    if (name == "field.get" || (name == "field.set" && arguments.size() == 3)) {
      ORRERY_TRY_ASSIGN(const CatalogField* field, catalog_.field(part));
      return name == "field.get"
                 ? get(entity, *field)
                 : set(entity, *field, arguments[2]).transform([] { return Value(); });
    }
    if (const auto matrix = name == "entity.world_position" ? world_matrix(entity) : std::nullopt) {
      return floats_data(Shape::vec3, std::bit_cast<std::array<float, 3>>(matrix->origin).data());
    }
  }
  return ask_engine(function, arguments, name == "field.set");
}

Result<Value> RemotePort::draw_random(const CatalogFunction& function,
                                      std::span<const Value> arguments) {
  if (read_only_) {
    return ask_engine(function, arguments, false);
  }
  const std::string_view name = stream_name(function.name, arguments, code_.path);
  auto stream = streams_.find(name);
  if (stream == streams_.end()) {
    ORRERY_TRY_ASSIGN(const Value state, ask("random.peek", {name}));
    stream = streams_.emplace(name, Random{*state.to_unsigned()}).first;
  }
  return draw_from(stream->second, function.name, arguments);
}

/// As the engine's does it, so that writing a Transform costs no round trip.
std::optional<Affine> RemotePort::world_matrix(Entity entity) {
  const CatalogComponent& transform = **catalog_.component("Transform");
  const Result<Value> parent = ask("entity.parent", {entity_data(entity)});
  const Result<bool> placed = has(entity, transform);
  if (!parent || !placed) {
    return std::nullopt;
  }
  const std::optional<Affine> frame =
      parent->is_null() ? std::nullopt : world_matrix(entity_of(*parent));
  if (!*placed) {
    return frame.value_or(Affine());
  }
  Vec3 position;
  Quat rotation;
  Vec3 scale;
  if (!read(entity, *transform.fields[0], &position) ||
      !read(entity, *transform.fields[1], &rotation) ||
      !read(entity, *transform.fields[2], &scale)) {
    return std::nullopt;
  }
  const Affine local = Affine::from_parts(position, rotation, scale);
  return frame ? *frame * local : local;
}

void RemotePort::load_cells(ByteReader& reader) {
  const std::size_t offset = reader.read_count();
  const std::size_t size = reader.read_count();
  mirror_.load({reinterpret_cast<char*>(memory_.data()) + offset, size}, writes_);
}

void RemotePort::post_streams() {
  for (const auto& [name, stream] : std::exchange(streams_, {})) {
    const std::array<Value, 2> arguments = {name, stream.state};
    write_code(deeds_, Deed::post);
    write_call(deeds_, **catalog_.function("random.store"), arguments);
    ByteWriter query;
    ByteWriter answer;
    write_call(query, **catalog_.function("random.peek"), std::span(arguments).first(1));
    write_wire(answer, arguments[1]);
    mirror_.remember(std::move(query).take(), std::move(answer).take());
  }
}

void RemotePort::forget_own_state() {
  if (Mirror::Cell* own = mirror_.find(entity_, CellKeys::of(state_field_))) {
    own->known = false;
  }
}

Result<> RemotePort::limit_deeds() {
  return deeds_.bytes().size() < most_deed_bytes
             ? Result<>()
             : round_trip(Deed::fetch, "").transform([](const Value&) {});
}

}  // namespace orrery::detail
