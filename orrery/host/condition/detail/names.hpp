#pragma once

#include <orrery/base/core/function_ref.hpp>
#include <orrery/base/core/result.hpp>
#include <orrery/base/core/value.hpp>

#include <map>
#include <set>

namespace orrery {
class WorldView;
}

namespace orrery::detail {

/// `*` in the pattern stands for any text.
bool matches_pattern(std::string_view pattern, std::string_view name);

/// What a condition has looked for in the course of a run, and whether it was ever there.
class Names {
 public:
  /// Of the clause that is looking, for the errors.
  void set_line(int line) { line_ = line; }

  /// `explain` makes the error for a key that is missing. It is called only now and then, since a
  /// suggestion costs more than a tick should.
  void note(const std::string& key, bool found, FunctionRef<Error()> explain);

  /// The live entities that a handle, an id or a name stands for.
  std::vector<Entity> entities(const WorldView& world, const std::string& reference);
  /// Likewise with those that it has stood for, which an event or a field may still name.
  const std::set<Entity>& entities_ever(const WorldView& world, const std::string& reference);
  /// Notes whether any entity's name matches.
  void note_pattern(const WorldView& world, const std::string& pattern);

  void want_message(const std::string& name) { wanted_messages_.emplace(name, line_); }
  void saw_message(std::string_view name);

  [[nodiscard]] Result<> check_all_seen(const WorldView& world) const;

 private:
  struct Record {
    bool seen = false;
    std::uint64_t misses = 0;
    Error error;
  };

  [[nodiscard]] Result<> check_messages(const WorldView& world) const;

  int line_ = 0;
  std::map<std::string, Record> records_;
  std::map<std::string, std::set<Entity>> entities_ever_;
  std::map<std::string, int> wanted_messages_;  ///< With the line of each.
  std::set<std::string, std::less<>> seen_messages_;
};

}  // namespace orrery::detail
