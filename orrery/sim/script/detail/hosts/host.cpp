#include <orrery/sim/script/detail/guest/wire.hpp>
#include <orrery/sim/script/detail/hosts/host.hpp>
#include <orrery/sim/script/detail/languages/builds.hpp>
#include <orrery/sim/script/detail/world_port.hpp>

namespace orrery::detail {
namespace {

using namespace std::chrono_literals;

constexpr auto longest_start = 60s;
/// A runtime may do much on a script's first use, which is none of the script's doing.
constexpr auto least_loading_time = 20s;
constexpr auto time_for_last_words = 1s;
constexpr auto usual_batch_time = 300us;

Result<ProcessOptions> host_options(const ScriptCode& code, const ScriptSetup& setup) {
  if (code.build == nullptr) {
    return ProcessOptions{.program = setup.programs + "/orrery-script-host"};
  }
  ORRERY_TRY_ASSIGN(const BuildSite site, code.build->site());
  ProcessOptions options = code.language->host(site);
  options.folder = site.folder;
  options.environment.append_range(code.build->tools().environment());
  return options;
}

std::string hello_message(const Language& language, const ApiCatalog& catalog,
                          const ScriptLimits& limits, const SharedMemory& memory) {
  ByteWriter hello;
  write_code(hello, HostOrder::hello);
  hello.write(script_api_version);
  hello.write_string(language.name);
  hello.write_count(limits.callback_time.count());
  hello.write_count(language.sandboxed() ? limits.memory : limits.host_memory);
  hello.write_string(memory.address());
  catalog.write(hello);
  return std::move(hello).take();
}

}  // namespace

Host::Host(ipc::Child child, SharedMemory memory, const ScriptCode& code,
           const ScriptLimits& limits)
    : columns(memory.bytes().subspan(columns_offset)),
      child_(std::move(child)),
      memory_(std::move(memory)),
      language_(*code.language),
      build_(code.build),
      limits_(limits) {
  child_.expect_answers_within(usual_batch_time);
}

Result<std::unique_ptr<Host>> Host::start(const ScriptCode& code, const ApiCatalog& catalog,
                                          const ScriptSetup& setup) {
  ORRERY_TRY_ASSIGN(ProcessOptions options, host_options(code, setup));
  ORRERY_TRY_ASSIGN(SharedMemory memory, SharedMemory::create(host_memory_size));
  const Deadline deadline = Deadline::after(longest_start);
  Result<ipc::Child> child =
      ipc::Child::start(std::move(options), ipc::Role::script_host, deadline);
  const Result<std::string> greeted = child.and_then([&](ipc::Child& started) {
    return started.call(hello_message(*code.language, catalog, setup.limits, memory), deadline);
  });
  if (!greeted) {
    return fail(greeted.error())
        .within(format_text("the {} host did not start", code.language->title));
  }
  return std::make_unique<Host>(*std::move(child), std::move(memory), code, setup.limits);
}

Result<Value> Host::describe(const ScriptCode& code, LoadingPort& port) {
  ByteWriter order;
  write_code(order, HostOrder::describe);
  order.write(code.serial);
  order.write_string(code.build != nullptr ? build_path(code.path) : code.path);
  std::string message = std::move(order).take();
  loading_ = true;
  while (true) {
    ORRERY_TRY_ASSIGN(const std::string reply, exchange(message));
    ByteReader reader(reply);
    const Deed deed{reader.read<std::uint8_t>()};
    loading_ = deed == Deed::ask;
    if (deed == Deed::done) {
      loaded.insert(code.serial);
      return read_wire(reader, "the script");
    }
    if (deed == Deed::failure) {
      Error error = ipc::decode_error(reader.rest());
      explain(error);
      // What failed half way may have left something behind, and would not fail in the same way.
      child_.process().kill();
      return fail(std::move(error));
    }
    reader.read<std::uint8_t>();
    reader.read_string();
    const Result<HostCall> call = read_call(reader, port.catalog());
    if (deed != Deed::ask || !call) {
      return distrust("something that is no question");
    }
    message = answer_message(false, {}, port.ask(*call->function, call->arguments));
  }
}

Result<std::string> Host::exchange(std::string_view message) {
  waiting_ = true;
  round_trips.fetch_add(1, std::memory_order_relaxed);
  Result<std::string> reply = child_.call(message, {});
  waiting_ = false;
  return reply ? std::move(reply) : fail(obituary(reply.error()));
}

Failure Host::distrust(std::string_view what) {
  child_.process().kill();
  return fail("host_crashed", "the {} host sent {}", language_.title, what)
      .hint("Look for native code that writes to memory which is not its own.");
}

void Host::explain(Error& error) {
  if (error.code == spent_host_code) {
    error.code = "script_error";
    child_.process().kill();
  }
  const std::size_t count =
      std::min<std::size_t>(std::exchange(board().frame_count, 0), std::size(board().frames));
  if (count > 0 && language_.name_frames != nullptr) {
    if (const Result<BuildSite> site = build_->site()) {
      language_.name_frames(*site, std::span(board().frames, count), error);
    }
  }
}

Error Host::obituary(const Error& cause) {
  Error error{"host_crashed",
              format_text("the {} host crashed: {}", language_.title, cause.message), cause.hint};
  std::string_view words(board().last_words, sizeof board().last_words);
  words = words.substr(0, words.find('\0'));
  if (verdict_ == Verdict::too_slow) {
    error.code = "host_stalled";
    blame_time(error, limits_.callback_time);
  } else if (verdict_ == Verdict::too_large) {
    blame_memory(error, limits_.host_memory);
  } else if (!words.empty() && is_valid_utf8(words)) {
    error = {"script_error", std::string(words)};
  }
  explain(error);
  return error;
}

void Host::look(std::chrono::milliseconds passed) {
  const std::uint32_t beats = board().beats.load(std::memory_order_relaxed);
  if (std::exchange(beats_, beats) != beats && verdict_ == Verdict::none) {
    waited_ = {};
  } else if (waiting_) {
    waited_ += passed;
  }
  if (verdict_ != Verdict::none) {
    if (waited_ > time_for_last_words) {
      child_.process().kill();
    }
    return;
  }
  // An interpreter stops its own script, and can say where. This is for when it cannot.
  std::chrono::milliseconds allowed = limits_.callback_time * (language_.sandboxed() ? 3 : 1);
  allowed = loading_ ? std::max<std::chrono::milliseconds>(allowed, least_loading_time) : allowed;
  if (waited_ > allowed) {
    verdict_ = Verdict::too_slow;
  } else if (child_.process().private_memory() > limits_.host_memory) {
    verdict_ = Verdict::too_large;
  } else {
    return;
  }
  waited_ = {};
  if (language_.name_frames != nullptr) {
    child_.process().abort();
  } else {
    child_.process().kill();
  }
}

Result<HostCall> read_call(ByteReader& reader, const ApiCatalog& catalog) {
  const auto number = reader.read<std::uint32_t>();
  if (number >= catalog.functions().size()) {
    return ipc::protocol_error("an unknown function");
  }
  HostCall call{&catalog.functions()[number], std::vector<Value>(reader.read_length())};
  for (Value& argument : call.arguments) {
    ORRERY_TRY_ASSIGN(argument, read_wire(reader, "an argument"));
  }
  return call;
}

std::string answer_message(bool voids_mirror, const CellRange& cells, const Result<Value>& answer) {
  ByteWriter message;
  write_code(message, HostOrder::answer);
  message.write<std::uint8_t>(voids_mirror ? 1 : 0);
  message.write_count(cells.offset);
  message.write_count(cells.size);
  message.write<std::uint8_t>(answer ? 1 : 0);
  answer ? write_wire(message, *answer) : message.write_raw(ipc::encode_error(answer.error()));
  return std::move(message).take();
}

}  // namespace orrery::detail
