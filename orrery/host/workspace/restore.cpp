#include <orrery/base/core/hash.hpp>
#include <orrery/base/platform/system.hpp>
#include <orrery/host/workspace/detail/project_files.hpp>
#include <orrery/host/workspace/restore.hpp>

#include <map>

namespace orrery {

Result<Value> describe_backups(const Folder& project, std::string_view path) {
  std::string spelt;
  if (!path.empty()) {
    ORRERY_TRY_ASSIGN(spelt, detail::permitted_path(project, path, detail::Use::read));
  }
  std::map<std::string, int> counts;
  Value rows = Value::array();
  for (const Backup& backup : list_backups(project, spelt)) {
    const std::chrono::system_clock::time_point time{std::chrono::microseconds(backup.time)};
    rows.push(Value::object({{"path", backup.path},
                             {"backup", ++counts[backup.path]},
                             {"time", utc_text(time)},
                             {"size", backup.size}}));
  }
  return rows;
}

Result<Value> restore_backup(const Folder& project, std::string_view path, std::size_t number) {
  ORRERY_TRY_ASSIGN(const std::string spelt,
                    detail::permitted_path(project, path, detail::Use::write));
  const std::vector<Backup> backups = list_backups(project, spelt);
  if (number == 0 || number > backups.size()) {
    return fail("no_backup", "this file has no backup {}: it has {}", number, backups.size())
        .hint("file.backups, or 'orrery restore DIR', lists them. A save over a file makes one.")
        .in_file(spelt);
  }
  ORRERY_TRY_ASSIGN(const std::string bytes, project.read(backups[number - 1].copy));
  ORRERY_TRY(project.save(spelt, bytes));
  return Value::object(
      {{"path", spelt}, {"size", bytes.size()}, {"hash", to_hex(hash_text(bytes))}});
}

}  // namespace orrery
