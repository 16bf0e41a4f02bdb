#include <orrery/base/json/json.hpp>
#include <orrery/host/training/batch.hpp>
#include <orrery/tools/python/detail/objects.hpp>

namespace orrery::python {
namespace {

Value address_of(const auto& array) {
  return reinterpret_cast<std::uintptr_t>(array.data());
}

Result<std::size_t> index_in(const Value& value) {
  const std::optional<std::uint64_t> index = value.to_unsigned();
  return index
             ? Result<std::size_t>(*index)
             : fail("out_of_range", "{} is not a count, or the number of a world", value.describe())
                   .hint("Give a whole number that is not negative.");
}

class HeldBatch final : public Held {
 public:
  HeldBatch(std::shared_ptr<Engine> engine, std::unique_ptr<EnvironmentBatch> batch)
      : engine_(std::move(engine)), batch_(std::move(batch)) {}

  Result<Value> answer(std::string_view verb, const Question& question) override {
    const Value& fields = question.fields;
    if (verb == "describe") {
      return describe();
    }
    if (verb == "reset") {
      return reset(fields["resets"].items());
    }
    if (verb == "fork") {
      return release(std::make_unique<HeldBatch>(engine_, batch_->fork()));
    }
    if (verb == "save") {
      return batch_->save();
    }
    if (verb == "restore") {
      return batch_->restore(fields["saved"]).transform([] { return Value(); });
    }
    if (verb == "options") {
      for (std::size_t index = 0; const Value& options : fields["options"].items()) {
        ORRERY_TRY(batch_->set_options(index++, options));
      }
      return Value();
    }
    ORRERY_TRY_ASSIGN(const std::size_t index, index_in(fields["index"]));
    if (verb == "play") {
      return batch_->play_episode(index, fields["previous"].as_boolean(), question.text("world"))
          .transform([] { return Value(); });
    }
    ORRERY_TRY_ASSIGN(World* const world, batch_->world(index));
    return look(verb, *world, question);
  }

  Result<Value> step(std::span<const float> actions, bool restarts) override {
    return batch_->step(actions, restarts).transform([&] { return failures(); });
  }

 private:
  [[nodiscard]] Value describe() const {
    const Readings& readings = batch_->readings();
    Value observations = Value::array();
    for (const std::vector<std::byte>& array : readings.observations) {
      observations.push(address_of(array));
    }
    return Value::object({{"spaces", batch_->spaces()},
                          {"observations", observations},
                          {"rewards", address_of(readings.rewards)},
                          {"terminated", address_of(readings.terminated)},
                          {"truncated", address_of(readings.truncated)},
                          {"info", address_of(readings.info)},
                          {"masks", address_of(readings.masks)}});
  }

  [[nodiscard]] Value failures() const {
    Value all = batch_->failures().empty() ? Value() : Value::array();
    for (const auto& [index, error] : batch_->failures()) {
      all.push(Value::array({index, error_to_value(error)}));
    }
    return all;
  }

  /// Each is [world, seed, options].
  Result<Value> reset(std::span<const Value> asked) {
    std::vector<EnvironmentBatch::Reset> resets;
    for (const Value& one : asked) {
      const std::span<const Value> parts = one.items();
      ORRERY_TRY_ASSIGN(const std::size_t index, index_in(parts.size() == 3 ? parts[0] : Value()));
      if (!parts[1].is_null() && !parts[1].to_unsigned()) {
        return fail("out_of_range", "the seed cannot be {}", parts[1].describe())
            .hint("Give a whole number from 0 to 2^64 - 1.");
      }
      resets.push_back({index, parts[1].to_unsigned(), parts[2]});
    }
    return batch_->reset(resets).transform([&] { return failures(); });
  }

  Result<Value> look(std::string_view verb, World& world, const Question& question) {
    if (verb == "state") {
      return Value::object({{"tick", world.tick()},
                            {"hash", to_hex(world.hash())},
                            {"seed", world.resource<RandomStreams>().seed}});
    }
    if (verb == "columns") {
      return read_columns(world, question);
    }
    if (verb != "picture") {
      return unknown_verb(verb);
    }
    ORRERY_TRY_ASSIGN(const rhi::Size size, parse_size(question.text("size")));
    ORRERY_TRY_ASSIGN(const Extract extract, still_extract(world));
    ORRERY_TRY_ASSIGN(const Image image, engine_->screen->picture(extract, size));
    question.reply_bytes.assign(image.pixels.begin(), image.pixels.end());
    return Value();
  }

  std::shared_ptr<Engine> engine_;
  std::unique_ptr<EnvironmentBatch> batch_;
};

}  // namespace

Result<Value> open_batch(std::shared_ptr<Engine> engine, const Question& question) {
  BatchOptions options{question.text("environment")};
  ORRERY_TRY_ASSIGN(options.worlds, index_in(question.fields["worlds"]));
  for (const Value& agent : question.fields["agents"].items()) {
    options.agents.emplace_back(agent.as_string());
  }
  ORRERY_TRY_ASSIGN(auto batch, EnvironmentBatch::open(*engine->session, *engine->screen, options));
  return Held::release(std::make_unique<HeldBatch>(std::move(engine), std::move(batch)));
}

}  // namespace orrery::python
