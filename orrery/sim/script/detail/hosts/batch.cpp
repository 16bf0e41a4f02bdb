// The engine's side of one batch. protocol.hpp says how that goes.

#include <orrery/sim/script/detail/guest/wire.hpp>
#include <orrery/sim/script/detail/hosts/cell_writer.hpp>
#include <orrery/sim/script/script.hpp>
#include <orrery/world/ecs/game_time.hpp>

namespace orrery::detail {
namespace {

/// Each needs a process of its own, since the one that called it is still waiting.
constexpr int most_nested_batches = 8;

class Batch {
 public:
  Batch(Dispatch& dispatch, Host& host)
      : dispatch_(dispatch), port_(dispatch.port), host_(host), cells_(port_, host.memory()) {}

  Result<Progress> run(std::span<const ScriptJob> jobs) {
    ORRERY_TRY_ASSIGN(const std::size_t taken, choose(jobs));
    if (jobs_.empty()) {
      return Progress{taken};
    }
    Result<std::string> message = first_message();
    while (message && !message->empty()) {
      message = host_.exchange(*message).and_then(
          [&](const std::string& reply) { return follow(reply); });
    }
    if (!message && !failure_) {
      // Its deeds are lost with it, so only the board says how far it came.
      const std::size_t running = std::min<std::size_t>(host_.board().job, jobs_.size() - 1);
      return dispatch_.blame(*jobs_[running], message.error());
    }
    if (failure_) {
      return fail(*failure_);
    }
    const auto done = static_cast<std::size_t>(jobs_[begun_ - 1] - jobs.data() + 1);
    return begun_ == jobs_.size() ? Progress{taken} : Progress{done, true};
  }

 private:
  /// Gives how many it has looked at. A system is alone, since its columns show all before it.
  Result<std::size_t> choose(std::span<const ScriptJob> jobs) {
    for (const ScriptJob& job : jobs) {
      const std::size_t before = &job - jobs.data();
      if (!dispatch_.is_due(job)) {
        continue;
      }
      const bool is_system = job.kind == ScriptJob::Kind::system;
      Result<Value> state = dispatch_.state_for(job);
      if (!jobs_.empty() && (is_system || !state)) {
        return before;
      }
      ORRERY_TRY(state);
      if (jobs_.empty() || jobs_.back()->code != job.code) {
        if (const Result<> ready = Scripting::load(host_, *job.code, port_.catalog()); !ready) {
          return dispatch_.blame(job, ready.error());
        }
      }
      jobs_.push_back(&job);
      states_.push_back(*std::move(state));
      if (is_system) {
        return before + 1;
      }
    }
    return jobs.size();
  }

  std::string& wishes() { return host_.wishes[{jobs_[0]->code->serial, jobs_[0]->method}]; }

  Result<std::string> first_message() {
    const World& world = dispatch_.world;
    ORRERY_TRY_ASSIGN(const CellRange cells, cells_.grant(wishes(), jobs_));
    ByteWriter message;
    write_code(message, HostOrder::batch);
    message.write(dispatch_.world_number);
    message.write<std::uint8_t>(port_.read_only ? 1 : 0);
    message.write(world.tick());
    message.write(game_seconds(world));
    message.write_count(cells.offset);
    message.write_count(cells.size);
    message.write_count(jobs_.size());
    for (std::size_t i = 0; i < jobs_.size(); ++i) {
      const ScriptJob& job = *jobs_[i];
      message.write(job.code->serial);
      message.write(job.entity.bits());
      message.write_string(job.method);
      const bool carries_on = i > 0 && jobs_[i - 1]->entity == job.entity;
      message.write<std::uint8_t>(carries_on ? 0 : 1);
      if (!carries_on) {
        write_wire(message, states_[i]);
      }
      message.write_count(job.arguments.size());
      for (const Value& argument : job.arguments) {
        write_wire(message, argument);
      }
      message.write<std::uint8_t>(job.kind == ScriptJob::Kind::system ? 1 : 0);
      ORRERY_TRY(job.kind == ScriptJob::Kind::system ? write_columns(message, job) : Result<>());
    }
    host_.board().job = 0;
    return std::move(message).take();
  }

  Result<> write_columns(ByteWriter& message, const ScriptJob& job) {
    ORRERY_TRY_ASSIGN(const ScriptColumns* columns,
                      host_.columns.gather(dispatch_.world, *job.code));
    const auto offset = [&](const void* data) {
      return static_cast<const std::byte*>(data) - host_.memory().data();
    };
    message.write_count(columns->count);
    message.write_count(offset(columns->entities));
    message.write_count(columns->columns.size());
    for (const ScriptColumn& column : columns->columns) {
      message.write_count(column.field->number);
      message.write<std::uint8_t>(column.writable ? 1 : 0);
      message.write_count(offset(column.data));
    }
    return {};
  }

  /// Does what the host has done. Gives the answer that it waits for, or nothing if it has ended.
  Result<std::string> follow(std::string_view reply) {
    for (ByteReader reader(reply); !reader.rest().empty();) {
      const Deed deed{reader.read<std::uint8_t>()};
      if (deed == Deed::begin ? begun_ == jobs_.size() : begun_ == 0) {
        break;
      }
      if (deed == Deed::ask || deed == Deed::fetch) {
        return answer(deed, reader);
      }
      if (deed == Deed::failure) {
        Error error = ipc::decode_error(reader.rest());
        host_.explain(error);
        note(fail(std::move(error)));
        return "";
      }
      if (deed == Deed::done) {
        wishes() = reader.rest();
        return "";
      }
      if (!repeat(deed, reader)) {
        break;
      }
    }
    return host_.distrust("a message that cannot be read");
  }

  /// False if it cannot be read. After a failure, the rest is read and not done.
  bool repeat(Deed deed, ByteReader& reader) {
    if (deed == Deed::begin) {
      begin_next();
      return true;
    }
    if (deed == Deed::end) {
      Result<Value> state = read_wire(reader, "state");
      note(state && !failure_ ? end_job(*state) : Result<>());
      return state.has_value();
    }
    if (deed == Deed::post) {
      const Result<HostCall> call = read_call(reader, port_.catalog());
      if (call && !failure_) {
        note(port_.ask(*call->function, call->arguments).transform([](const Value&) {}));
      }
      return call.has_value();
    }
    const Entity entity = Entity::from_bits(reader.read<std::uint64_t>());
    const auto number = reader.read<std::uint32_t>();
    if (number >= port_.catalog().fields().size()) {
      return false;
    }
    const CatalogField& field = port_.catalog().fields()[number];
    if (deed == Deed::write && field.raw()) {
      const std::string_view bytes = reader.read_raw(field.size);
      note(reader.failed() || failure_ ? Result<>() : port_.write(entity, field, bytes.data()));
      return !reader.failed();
    }
    const Result<Value> value = read_wire(reader, field.full_name);
    note(value && !failure_ ? port_.set(entity, field, *value) : Result<>());
    return deed == Deed::set && value.has_value();
  }

  void begin_next() {
    const ScriptJob& job = *jobs_[begun_++];
    if (failure_) {
      return;
    }
    // The host's own last job may have changed it.
    if (job.kind != ScriptJob::Kind::create) {
      states_[begun_ - 1] = *dispatch_.state_for(job);
    }
    dispatch_.begin(job, states_[begun_ - 1]);
  }

  Result<> end_job(const Value& state) {
    const ScriptJob& job = *jobs_[begun_ - 1];
    if (!state.is_null()) {
      if (shape_of(state) != Shape::map || state.find("$map") != nullptr) {
        return fail("script_error", "state must be a map whose keys are names")
            .hint("Keep it in the form that the script declares.");
      }
      dispatch_.keep_state(job, states_[begun_ - 1], state);
    }
    return job.kind == ScriptJob::Kind::system ? host_.columns.scatter(dispatch_.world, *job.code)
                                               : Result<>();
  }

  Result<std::string> answer(Deed deed, ByteReader& reader) {
    const auto from_now = std::span(jobs_).subspan(begun_ - 1);
    Result<Value> result;
    Result<CellRange> cells;
    bool voids = false;
    if (deed == Deed::fetch) {
      cells = cells_.grant(reader.rest(), from_now);
    } else if (!failure_) {
      const bool may_edit = reader.read<std::uint8_t>() != 0;
      const std::string_view afterwards = reader.read_string();
      const Result<HostCall> call = read_call(reader, port_.catalog());
      if (!call) {
        return host_.distrust("a question that cannot be read");
      }
      port_.take_written();
      result = port_.ask(*call->function, call->arguments);
      voids = port_.take_written() && may_edit;
      if (voids) {
        cells_.start_again();
        cells = cells_.grant(afterwards, from_now.first(1));
      }
    }
    note(cells.transform([](const CellRange&) {}));
    return failure_ ? answer_message(true, {}, fail(*failure_))
                    : answer_message(voids, *cells, result);
  }

  /// The first failure is the batch's, whatever the script makes of it.
  void note(const Result<>& outcome) {
    if (!outcome && !failure_) {
      failure_ = dispatch_.blame(*jobs_[begun_ - 1], outcome.error()).error();
    }
  }

  Dispatch& dispatch_;
  WorldPort& port_;
  Host& host_;
  CellWriter cells_;
  std::vector<const ScriptJob*> jobs_;
  std::vector<Value> states_;
  std::size_t begun_ = 0;
  std::optional<Error> failure_;
};

}  // namespace

Result<Progress> run_batch(Dispatch& dispatch, std::span<const ScriptJob> jobs) {
  thread_local int nesting = 0;
  if (nesting == most_nested_batches) {
    return fail("script_error", "more than {} hosted scripts are despawning each other at once",
                most_nested_batches)
        .hint("Use the entity's own despawn, which waits until the callback has returned.")
        .in_file(jobs[0].code->path);
  }
  const Result<HostPool::Lease> host =
      dispatch.scripting.hosts->lend(*jobs[0].code, dispatch.use(), dispatch.port.catalog());
  if (!host) {
    return dispatch.blame(jobs[0], host.error());
  }
  ++nesting;
  Result<Progress> done = Batch(dispatch, **host).run(jobs);
  --nesting;
  return done;
}

}  // namespace orrery::detail
