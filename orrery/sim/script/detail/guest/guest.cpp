#include <orrery/sim/script/detail/api/api.hpp>
#include <orrery/sim/script/detail/guest/guest.hpp>
#include <orrery/sim/script/detail/guest/wire.hpp>

namespace orrery::detail {

Result<std::unique_ptr<Guest>> Guest::connect() {
  ORRERY_TRY_ASSIGN(ipc::Parent parent, ipc::Parent::connect(ipc::Role::script_host));
  auto guest = std::make_unique<Guest>(std::move(parent));
  const Result<> greeted = guest->greet();
  ORRERY_TRY(guest->parent_.reply(greeted.transform([] { return std::string(); })));
  ORRERY_TRY(greeted);
  return guest;
}

Result<> Guest::greet() {
  ORRERY_TRY_ASSIGN(const std::string hello, parent_.next_request());
  ByteReader reader(hello);
  reader.read<std::uint8_t>();
  if (const auto version = reader.read<std::uint32_t>(); version != script_api_version) {
    return fail("version_mismatch", "the engine has version {} of the script API, and its host {}",
                version, script_api_version)
        .hint("Build or install Orrery again, so that all its programs are of one release.");
  }
  language_ = reader.read_string();
  limits_.callback_time = std::chrono::milliseconds(reader.read_count());
  limits_.memory = reader.read_count();
  ORRERY_TRY_ASSIGN(memory_, SharedMemory::open(std::string(reader.read_string())));
  catalog_.read(reader);
  port_.emplace(parent_, catalog_, memory_->bytes());
  return {};
}

const Guest::Job* Guest::next() {
  if (jobs_left_ == 0 && !take_order()) {
    return nullptr;
  }
  board().job.store(jobs_done_, std::memory_order_relaxed);
  board().beats.fetch_add(1, std::memory_order_relaxed);
  if (job_.describes) {
    return &job_;
  }
  if (const Result<> read = read_job(); !read) {
    finish(fail(read.error()));
    return next();
  }
  return &job_;
}

void Guest::finish(const Result<Value>& outcome) {
  // If the engine has gone, next() finds that out.
  if (!outcome || job_.describes) {
    jobs_left_ = 0;
    std::ignore =
        parent_.reply(outcome ? port_->finish(&*outcome) : port_->finish(outcome.error()));
    return;
  }
  const bool changed = !job_.callback.read_only && *outcome != state_;
  port_->end_job(changed ? *outcome : Value());
  if (changed) {
    state_ = *outcome;
  }
  ++jobs_done_;
  if (--jobs_left_ == 0 || port_->disturbed()) {
    jobs_left_ = 0;
    std::ignore = parent_.reply(port_->finish());
  }
}

Result<> Guest::take_order() {
  ORRERY_TRY_ASSIGN(order_, parent_.next_request());
  rest_ = ByteReader(order_);
  job_ = {.describes = HostOrder{rest_.read<std::uint8_t>()} == HostOrder::describe};
  jobs_done_ = 0;
  if (job_.describes) {
    const auto serial = rest_.read<std::uint64_t>();
    job_.callback.code = {paths_[serial] = rest_.read_string(), serial};
    port_->begin_loading();
    return {};
  }
  job_.callback.world = rest_.read<std::uint32_t>();
  port_->begin_batch(rest_);
  job_.callback.read_only = port_->read_only();
  jobs_left_ = rest_.read_count();
  return {};
}

Result<> Guest::read_job() {
  Callback& callback = job_.callback;
  callback.code.serial = rest_.read<std::uint64_t>();
  callback.code.path = paths_[callback.code.serial];
  callback.entity = Entity::from_bits(rest_.read<std::uint64_t>());
  callback.method = rest_.read_string();
  port_->begin_job(callback);
  // With none, the entity's last job has just left it.
  if (rest_.read<std::uint8_t>() != 0) {
    ORRERY_TRY_ASSIGN(state_, read_wire(rest_, "state"));
  }
  arguments_.resize(rest_.read_length());
  for (Value& argument : arguments_) {
    ORRERY_TRY_ASSIGN(argument, read_wire(rest_, "the argument"));
  }
  callback.state = &state_;
  callback.arguments = arguments_;
  callback.columns = nullptr;
  if (rest_.read<std::uint8_t>() != 0) {
    read_columns();
    callback.columns = &columns_;
  }
  return {};
}

void Guest::read_columns() {
  std::byte* const memory = memory_->bytes().data();
  columns_.count = rest_.read_count();
  columns_.entities = reinterpret_cast<const Entity*>(memory + rest_.read_count());
  columns_.columns.resize(rest_.read_length());
  for (ScriptColumn& column : columns_.columns) {
    column.field = &catalog_.fields()[rest_.read_count()];
    column.writable = rest_.read<std::uint8_t>() != 0;
    column.data = memory + rest_.read_count();
  }
}

}  // namespace orrery::detail
