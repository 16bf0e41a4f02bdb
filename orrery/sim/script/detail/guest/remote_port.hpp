#pragma once

#include <orrery/base/ipc/child.hpp>
#include <orrery/sim/script/detail/guest/interpreter.hpp>
#include <orrery/sim/script/detail/guest/mirror.hpp>

namespace orrery::detail {

/// The world, as a script in a host reaches it. Whatever is unusual, and whatever would fail, it
/// leaves to the engine, so that there is one wording of each error.
class RemotePort final : public Port {
 public:
  RemotePort(ipc::Parent& parent, const ApiCatalog& catalog, std::span<std::byte> memory);

  /// Until the next batch, it asks the engine everything.
  void begin_loading();
  /// Reads the part of a batch that comes before its jobs.
  void begin_batch(ByteReader& reader);
  void begin_job(const Callback& callback);
  /// With null if the state is unchanged.
  void end_job(const Value& state);
  /// Whether the jobs after this one must be sent again.
  [[nodiscard]] bool disturbed() const { return disturbed_; }
  [[nodiscard]] bool read_only() const { return read_only_; }

  /// The message that ends a batch, or with a description the loading of a script.
  std::string finish(const Value* description = nullptr);
  std::string finish(const Error& error);

  [[nodiscard]] const ApiCatalog& catalog() const override { return catalog_; }
  using Port::ask;
  Result<Value> ask(const CatalogFunction& function, std::span<const Value> arguments) override;
  Result<bool> has(Entity entity, const CatalogComponent& component) override;
  Result<Value> get(Entity entity, const CatalogField& field) override;
  Result<> set(Entity entity, const CatalogField& field, const Value& value) override;
  Result<> read(Entity entity, const CatalogField& field, void* bytes) override;
  Result<> write(Entity entity, const CatalogField& field, const void* bytes) override;

 private:
  /// Null if the engine must be asked.
  Mirror::Cell* cell(Entity entity, std::uint32_t key, bool derived = false);
  Result<Value> round_trip(Deed deed, std::string_view body);
  Result<Value> ask_engine(const CatalogFunction& function, std::span<const Value> arguments,
                           bool edits);
  Result<Value> ask_engine(std::string_view function, std::initializer_list<Value> arguments,
                           bool edits);
  Result<Value> ask_cached(const CatalogFunction& function, std::span<const Value> arguments);
  Result<Value> ask_local(const CatalogFunction& function, std::span<const Value> arguments);
  Result<Value> post(const CatalogFunction& function, std::span<const Value> arguments);
  Result<Value> draw_random(const CatalogFunction& function, std::span<const Value> arguments);
  std::optional<Affine> world_matrix(Entity entity);
  void load_cells(ByteReader& reader);
  void post_streams();
  void forget_own_state();
  Result<> limit_deeds();

  ipc::Parent& parent_;
  const ApiCatalog& catalog_;
  const CellKeys keys_{catalog_};
  std::span<std::byte> memory_;
  const CatalogField& state_field_;
  const CatalogComponent& running_mark_;

  Mirror mirror_;
  ByteWriter deeds_;
  std::map<std::string, Random, std::less<>> streams_;  ///< Drawn from since the last message.
  std::vector<Entity> last_list_;  ///< A script that reads one of these will read the rest.
  std::uint32_t writes_ = 0;
  std::uint64_t tick_ = 0;
  double seconds_ = 0;
  CodeName code_;
  Entity entity_;
  bool loading_ = true;
  bool read_only_ = false;
  bool disturbed_ = false;
};

}  // namespace orrery::detail
