#pragma once

#include <orrery/host/workspace/problem.hpp>
#include <orrery/world/ecs/world_view.hpp>

namespace orrery {
class AssetLibrary;
class Registry;
}  // namespace orrery

namespace orrery::detail {

/// Something that is probably wrong with a game. Its error's hint is the fix.
struct Symptom {
  Problem problem;
  Entity entity;
};

class Findings {
 public:
  /// The game will fail.
  void error(const Failure& failure, Entity entity = {}) { add({failure.error()}, entity); }
  /// It will run, but not as was probably meant.
  void warn(const Failure& failure, Entity entity = {}) {
    add({failure.error(), Severity::warning}, entity);
  }
  /// One fault can be met in several ways. It is listed once.
  void add(Problem problem, Entity entity = {});

  [[nodiscard]] bool empty() const { return findings_.empty(); }
  /// Errors first.
  [[nodiscard]] std::vector<Symptom> sorted() const;

 private:
  std::vector<Symptom> findings_;
};

void diagnose_view(const WorldView& world, Findings& findings);
void diagnose_effects(const WorldView& world, Findings& findings);
void diagnose_bodies(const WorldView& world, Findings& findings);
/// Animation, foliage and cells.
void diagnose_living(const WorldView& world, Findings& findings);
void diagnose_navigation(const Snapshot& world, Findings& findings);
void diagnose_gameplay(const WorldView& world, Findings& findings);
void diagnose_numbers(const WorldView& world, Findings& findings);
void diagnose_names(const WorldView& world, Findings& findings);
void diagnose_sounds(const AssetLibrary& library, const WorldView& now, const WorldView& ahead,
                     Findings& findings);

void register_diagnose(Registry& registry);

}  // namespace orrery::detail
