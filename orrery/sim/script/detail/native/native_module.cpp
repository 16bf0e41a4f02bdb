#include <orrery/base/platform/library.hpp>
#include <orrery/sim/script/bridge.hpp>
#include <orrery/sim/script/detail/native/native_module.hpp>
#include <orrery/sim/script/detail/native/value_table.hpp>

#include <thread>

namespace orrery::detail {
namespace {

class NativeModule final : public Interpreter {
 public:
  NativeModule(const Library& library, const RunLimits& limits, HostBoard& board)
      : Interpreter(limits), library_(library), board_(board) {
    only = this;
  }

  Result<> start() {
    const auto entry = reinterpret_cast<OrModuleEntry*>(library_.find("orrery_module"));
    module_ = entry != nullptr ? entry(&table_) : nullptr;
    if (module_ == nullptr || module_->version > OR_ABI_VERSION) {
      return fail("version_mismatch", "the library is not for version {} of the C ABI",
                  OR_ABI_VERSION)
          .hint("Build it again, with this engine's orrery_abi.h.");
    }
    before_fatal_signal([] { only->note_stack(); });
    return {};
  }

  Result<Value> describe(Port& port, const CodeName& code) override {
    values_.begin(0);
    columns_ = nullptr;
    const std::string path(code.path);
    ORRERY_TRY_ASSIGN(Value description, run(port, {.path = path.c_str()}, "the script"));
    if (description.is_null()) {
      return fail("not_a_script", "the file has no script in it")
          .hint("End it with OR_SCRIPT in C, or ORRERY_SCRIPT in C++.");
    }
    return description;
  }

  Result<Value> invoke(Port& port, const Callback& callback) override {
    values_.begin(callback.world);
    columns_ = callback.columns;
    OrCall call{.path = values_.keep(callback.code.path),
                .method = values_.keep(callback.method),
                .entity = values_.to_handle(callback.entity),
                .state = values_.add(*callback.state),
                .rows = columns_ != nullptr ? columns_->count : 0};
    for (std::size_t i = 0; i < std::min(callback.arguments.size(), std::size(call.arguments));
         ++i) {
      call.arguments[i] = values_.add(callback.arguments[i]);
    }
    return run(port, call, "state");
  }

 private:
  Result<Value> run(Port& port, const OrCall& call, std::string_view name) {
    port_ = &port;
    failed_ = false;
    error_ = {};
    const OrValue result = module_->run(&call);
    port_ = nullptr;
    if (failed_) {
      return fail(error_);
    }
    board_.frame_count = 0;
    ORRERY_TRY_ASSIGN(const Value* value, values_.find(result));
    return ValueTable::check_numbers(*value, name).transform([&] { return *value; });
  }

  void note_stack() {
    board_.frame_count = static_cast<std::uint32_t>(library_.calls_on_stack(board_.frames));
  }

  [[noreturn]] void abandon(std::string_view message) {
    board_.last_words[message.copy(board_.last_words, sizeof board_.last_words - 1)] = '\0';
    std::abort();
  }

  /// One that a script has caught and thrown on keeps the stack that it had.
  void note_failure(Error error) {
    if (error.message != error_.message) {
      note_stack();
    }
    failed_ = true;
    error_ = std::move(error);
    error_.message = error_.located_message();
    error_.file.clear();
    error_.line = 0;
  }

  /// What each function of the table does with its work.
  template <class Work>
  static auto serve(const Work& work) {
    NativeModule& self = *only;
    if (self.port_ == nullptr || std::this_thread::get_id() != self.thread_) {
      self.abandon("the engine was called from outside a callback, or from another thread");
    }
    auto result = work(self);
    using Given = decltype(result)::value_type;
    if (!result) {
      self.note_failure(std::move(result).error());
      return Given();
    }
    if constexpr (!std::is_void_v<Given>) {
      return *result;
    }
  }

  Result<OrValue> call(std::string_view name, std::span<const OrValue> handles) {
    ORRERY_TRY_ASSIGN(const CatalogFunction* function, port_->catalog().function(name));
    std::vector<Value> arguments;
    for (const OrValue handle :
         handles.first(std::min(handles.size(), function->parameters.size()))) {
      ORRERY_TRY_ASSIGN(const Value* argument, values_.find(handle));
      ORRERY_TRY(ValueTable::check_numbers(*argument, function->parameters[arguments.size()]));
      arguments.push_back(*argument);
    }
    return port_->ask(*function, arguments).transform([&](Value answer) {
      return values_.add(std::move(answer));
    });
  }

  Result<std::pair<Entity, const CatalogField*>> raw_field(OrEntity handle, std::string_view name,
                                                           std::size_t size) const {
    ORRERY_TRY_ASSIGN(const Entity entity, values_.from_handle(handle));
    ORRERY_TRY_ASSIGN(const CatalogField* field, port_->catalog().field(name));
    if (!field->raw() || field->size != size) {
      return fail("script_error", "{} is not {} plain bytes", name, size)
          .hint("Use the generated accessors.");
    }
    return std::pair(entity, field);
  }

  Result<void*> column(std::string_view name, std::string_view scalar, std::size_t size,
                       bool writes) const {
    for (const ScriptColumn& column :
         columns_ != nullptr ? std::span(columns_->columns) : std::span<const ScriptColumn>()) {
      const CatalogField& field = *column.field;
      if (field.full_name != name || (writes && !column.writable)) {
        continue;
      }
      if (field.scalar_name() != scalar || field.size != size) {
        return fail(
                   "script_error", "the column {} holds {}", name,
                   float_count(field.shape()) > 0 ? shape_name(field.shape()) : field.scalar_name())
            .hint("Ask for it as that type.");
      }
      return column.data;
    }
    return fail("script_error", "there is no column {} to {}", name, writes ? "write" : "read")
        .hint("Name it in the script's query, and ask for it in the system callback.");
  }

  Result<OrEntity> row_entity(std::size_t row) const {
    if (columns_ == nullptr || row >= columns_->count) {
      return fail("script_error", "there is no row {}", row)
          .hint("Rows go from 0 up to their count.");
    }
    return values_.to_handle(columns_->entities[row]);
  }

  static OrHost make_table(const bool* failed);

  /// The ABI's functions take no context, and a host has one library.
  static inline NativeModule* only = nullptr;

  const Library library_;
  HostBoard& board_;
  const std::thread::id thread_ = std::this_thread::get_id();
  bool failed_ = false;
  const OrHost table_ = make_table(&failed_);
  const OrModule* module_ = nullptr;
  ValueTable values_;
  Port* port_ = nullptr;
  const ScriptColumns* columns_ = nullptr;
  Error error_;
};

OrHost NativeModule::make_table(const bool* failed) {
  using Self = NativeModule&;
  return {
      .version = OR_ABI_VERSION,
      .size = sizeof(OrHost),
      .failed = failed,
      .take_error =
          [] {
            only->failed_ = false;
            const Error& error = only->error_;
            return OrError{only->values_.keep(error.code), only->values_.keep(error.message),
                           only->values_.keep(error.hint)};
          },
      .fail =
          [](const char* message, const char* hint) {
            serve([&](Self) -> Result<> {
              return fail("script_error", "{}", std::string_view(message))
                  .hint(hint != nullptr ? hint : "");
            });
          },
      .abandon = [](const char* message) { only->abandon(message); },
      .make =
          [](OrKind kind, const void* data, std::size_t size) {
            return serve([&](Self self) { return self.values_.make(kind, data, size); });
          },
      .kind =
          [](OrValue handle) {
            return serve([&](Self self) {
              return self.values_.find(handle).transform(
                  [](const Value* value) { return static_cast<OrKind>(shape_of(*value)); });
            });
          },
      .take =
          [](OrValue handle, OrKind kind, std::size_t* size) {
            return serve([&](Self self) { return self.values_.take(handle, kind, size); });
          },
      .member =
          [](OrValue handle, const char* key) {
            return serve([&](Self self) {
              return self.values_.find(handle).transform(
                  [&](const Value* map) { return self.values_.add((*map)[key]); });
            });
          },
      .allocate =
          [](std::size_t size) {
            return serve([&](Self self) -> Result<void*> { return self.values_.allocate(size); });
          },
      .call =
          [](const char* function, const OrValue* arguments, std::size_t count) {
            return serve([&](Self self) { return self.call(function, {arguments, count}); });
          },
      .read =
          [](OrEntity entity, const char* field, void* bytes, std::size_t size) {
            serve([&](Self self) {
              return self.raw_field(entity, field, size).and_then([&](auto at) {
                return self.port_->read(at.first, *at.second, bytes);
              });
            });
          },
      .write =
          [](OrEntity entity, const char* field, const void* bytes, std::size_t size) {
            serve([&](Self self) {
              return self.raw_field(entity, field, size).and_then([&](auto at) {
                return self.port_->write(at.first, *at.second, bytes);
              });
            });
          },
      .column =
          [](const char* field, const char* scalar, std::size_t size, bool writes) {
            return serve([&](Self self) { return self.column(field, scalar, size, writes); });
          },
      .row_entity =
          [](std::size_t row) { return serve([&](Self self) { return self.row_entity(row); }); },
      .scalar = bridge_scalar};
}

}  // namespace

Result<std::unique_ptr<Interpreter>> open_native_module(const char* library,
                                                        const RunLimits& limits, HostBoard& board) {
  ORRERY_TRY_ASSIGN(const Library opened, Library::open(library));
  auto module = std::make_unique<NativeModule>(opened, limits, board);
  ORRERY_TRY(module->start());
  return module;
}

}  // namespace orrery::detail
