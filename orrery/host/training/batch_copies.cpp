// Copies of a batch and of its episodes: in memory, as data, and in a session.

#include <orrery/base/core/base64.hpp>
#include <orrery/host/session/session_call.hpp>
#include <orrery/host/training/detail/batch_state.hpp>

namespace orrery {
namespace {

Result<> check_whole(const training::Record& record) {
  if (record.cut) {
    return fail("too_large", "this episode is too long to play again")
        .hint(format_text("An episode keeps {} numbers of its actions. Give it a 'time_limit'.",
                          training::Record::most_numbers));
  }
  return {};
}

Value record_value(const training::Record& record) {
  return Value::object({{"seed", record.seed},
                        {"options", record.options},
                        {"actions", to_base64({reinterpret_cast<const char*>(record.actions.data()),
                                               record.actions.size() * sizeof(float)})}});
}

Failure another_game() {
  return fail("replay_diverged", "played again, an episode has come out differently")
      .hint("The project has changed since, or a script keeps something outside its state.");
}

Result<training::Record> read_record(const Value& saved, const training::Task& task,
                                     std::span<const std::size_t> played) {
  training::Record record{saved["seed"].to_unsigned().value_or(0)};
  if (saved["options"].is_null()) {
    return record;
  }
  ORRERY_TRY_ASSIGN(record.options, task.with_options(task.default_options, saved["options"]));
  const std::string bytes = parse_base64(saved["actions"].as_string()).value_or("?");
  if (bytes.size() % (sizeof(float) * task.action_width * played.size()) != 0) {
    return another_game();
  }
  record.actions.resize(bytes.size() / sizeof(float));
  bytes.copy(reinterpret_cast<char*>(record.actions.data()), bytes.size());
  for (std::size_t row = 0; row * task.action_width < record.actions.size(); ++row) {
    ORRERY_TRY(check_action(task, played[row % played.size()],
                            std::span(record.actions).subspan(row * task.action_width)));
  }
  return record;
}

}  // namespace

Result<> EnvironmentBatch::play_episode(std::size_t index, bool previous, std::string_view into) {
  State& state = *state_;
  ORRERY_TRY(state.check_index(index));
  const training::Record& record =
      previous ? state.slots[index].previous : state.slots[index].record;
  if (record.options.is_null()) {
    return fail("reset_needed", "there has been no such episode").hint("Play one first.");
  }
  ORRERY_TRY(check_whole(record));
  World start(state.course.start);
  ORRERY_TRY(state.course.begin(start, record.seed, record.options));
  return state.session.with_world(into, std::chrono::seconds(10), [&](SessionCall& call) {
    call.restart(start.snapshot());
    Timeline& timeline = call.timeline();
    call.unlocked([&] {
      Readings readings = state.task().make_readings(state.played.size());
      const std::size_t numbers = state.numbers_a_world();
      // One that failed ends on the tick before, with the input that led to the failure.
      for (std::span left(record.actions);
           !left.empty() &&
           training::take_step({state.task(), state.played, left.first(numbers), readings},
                               timeline);) {
        left = left.subspan(numbers);
      }
    });
    return Result<>();
  });
}

std::unique_ptr<EnvironmentBatch> EnvironmentBatch::fork() {
  const State& own = *state_;
  auto state =
      std::make_unique<State>(own.session, own.screen, own.course, own.played, own.readings);
  state->worlds_begun = own.worlds_begun.load();
  for (const training::Slot& slot : own.slots) {
    state->slots.push_back(
        {.world = slot.world != nullptr ? std::make_unique<World>(slot.world->snapshot()) : nullptr,
         .phase = slot.phase,
         .record = slot.record,
         .previous = slot.previous,
         .options = slot.options});
  }
  return std::unique_ptr<EnvironmentBatch>(new EnvironmentBatch(std::move(state)));
}

Result<Value> EnvironmentBatch::save() {
  Value saved = Value::array();
  for (training::Slot& slot : state_->slots) {
    ORRERY_TRY(check_whole(slot.record));
    saved.push(
        Value::object({{"options", slot.options},
                       {"episode", record_value(slot.record)},
                       {"previous", slot.previous.cut ? Value() : record_value(slot.previous)},
                       {"hash", slot.world != nullptr ? slot.world->hash() : 0}}));
  }
  return saved;
}

Result<> EnvironmentBatch::restore(const Value& saved) {
  State& state = *state_;
  if (saved.items().size() != size()) {
    return another_game();
  }
  std::vector<training::Record> records(2 * size());
  for (std::size_t index = 0; index < size(); ++index) {
    const Value& slot = saved.items()[index];
    ORRERY_TRY(set_options(index, slot["options"]));
    ORRERY_TRY_ASSIGN(records[2 * index], read_record(slot["episode"], state.task(), state.played));
    ORRERY_TRY_ASSIGN(records[2 * index + 1],
                      read_record(slot["previous"], state.task(), state.played));
  }
  std::atomic<bool> alike = true;
  ORRERY_TRY(state.run(size(), false, [&](std::size_t index) {
    const training::Record& record = records[2 * index];
    training::Slot& slot = state.slots[index];
    if (record.options.is_null()) {
      return;
    }
    state.reset_one(index, record.seed, record.options);
    for (std::span left(record.actions);
         !left.empty() && slot.phase == training::Slot::Phase::playing;
         left = left.subspan(state.numbers_a_world())) {
      state.step_one(index, left.first(state.numbers_a_world()));
    }
    slot.previous = std::move(records[2 * index + 1]);
    if (slot.world->hash() != saved.items()[index]["hash"].to_unsigned()) {
      alike = false;
    }
  }));
  return alike ? Result<>() : another_game();
}

}  // namespace orrery
