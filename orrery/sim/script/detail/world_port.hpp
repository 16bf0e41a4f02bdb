#pragma once

#include <orrery/sim/script/detail/script_code.hpp>
#include <orrery/sim/script/snippet.hpp>
#include <orrery/world/commands/registry.hpp>
#include <orrery/world/ecs/world.hpp>
#include <orrery/world/overlay/overlay.hpp>

namespace orrery {
class Assets;
}

namespace orrery::detail {

/// The world itself. What a host does comes through here too, so the rules are in one place.
class WorldPort final : public Port {
 public:
  WorldPort(World& world, const ApiCatalog& catalog) : world_(world), catalog_(catalog) {}

  // Who is calling. These change from one callback to the next.
  Entity entity;
  std::string_view path;
  const ScriptCode* code = nullptr;   ///< Null in a snippet.
  Overlay* overlay = nullptr;         ///< Only in `update`.
  SnippetOutcome* snippet = nullptr;  ///< For what a snippet prints and looks up.
  ScriptDebugger* debugger = nullptr;
  bool read_only = false;

  [[nodiscard]] const ApiCatalog& catalog() const override { return catalog_; }
  using Port::ask;
  Result<Value> ask(const CatalogFunction& function, std::span<const Value> arguments) override;
  Result<bool> has(Entity owner, const CatalogComponent& component) override;
  Result<Value> get(Entity owner, const CatalogField& field) override;
  Result<> set(Entity owner, const CatalogField& field, const Value& value) override;
  Result<> read(Entity owner, const CatalogField& field, void* bytes) override;
  Result<> write(Entity owner, const CatalogField& field, const void* bytes) override;

  [[nodiscard]] World& world() const { return world_; }
  [[nodiscard]] Result<> check_alive(Entity owner) const;
  /// Whatever changes the world asks this first.
  Result<> check_writable();
  /// Whether anything has asked that since the last call.
  bool take_written() { return std::exchange(written_, false); }

  Result<Value> command(std::string_view name, const Value& parameters);
  /// Likewise, without its result.
  Result<Value> order(std::string_view name, const Value& parameters);

  /// It is despawned when the callback has returned.
  void doom(Entity owner) { doomed_.push_back(owner); }
  [[nodiscard]] bool has_doomed() const { return !doomed_.empty(); }
  std::vector<Entity> take_doomed() { return std::exchange(doomed_, {}); }

 private:
  [[nodiscard]] Result<const void*> component_of(Entity owner, const CatalogField& field) const;
  [[nodiscard]] Failure absence(Entity owner, const CatalogComponent& component) const;
  Result<const void*> component_to_set(Entity owner, const CatalogField& field);

  World& world_;
  const ApiCatalog& catalog_;
  std::vector<Entity> doomed_;
  bool written_ = false;
};

/// CatalogField::admits, with the reason. `component` is the one that the bytes are meant for.
Result<> check_raw(const CatalogField& field, const void* component, void* bytes);

/// What a script reaches while it loads: its own files, and nothing of any world.
class LoadingPort final : public Port {
 public:
  /// Files come from `code`. With `assets`, one that is not there yet is read and added to `found`.
  LoadingPort(const ApiCatalog& catalog, const ScriptCode& code, const Assets* assets = nullptr)
      : catalog_(catalog), code_(code), assets_(assets) {}

  Sources found;

  [[nodiscard]] const ApiCatalog& catalog() const override { return catalog_; }
  Result<Value> ask(const CatalogFunction& function, std::span<const Value> arguments) override;
  Result<bool> has(Entity /*owner*/, const CatalogComponent& /*component*/) override;
  Result<Value> get(Entity /*owner*/, const CatalogField& /*field*/) override;
  Result<> set(Entity /*owner*/, const CatalogField& /*field*/, const Value& /*value*/) override;
  Result<> read(Entity /*owner*/, const CatalogField& /*field*/, void* /*bytes*/) override;
  Result<> write(Entity /*owner*/, const CatalogField& /*field*/, const void* /*bytes*/) override;

 private:
  Result<Value> read_source(std::string_view path);

  const ApiCatalog& catalog_;
  const ScriptCode& code_;
  const Assets* assets_;
};

}  // namespace orrery::detail
