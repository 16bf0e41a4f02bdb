#include <orrery/base/core/version.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/base/platform/system.hpp>
#include <orrery/host/pack/detail/layers.hpp>
#include <orrery/host/pack/detail/pack_order.hpp>
#include <orrery/host/pack/pack_profile.hpp>
#include <orrery/host/pack/shipped_game.hpp>

#include <algorithm>

namespace orrery {
namespace {

/// It ends in the game's id, so two games of one name keep apart, and one that is renamed finds its
/// saves.
Result<std::string> default_user_folder(const Value& header) {
  const std::string data = user_data_folder();
  if (data.empty()) {
    return fail("no_home", "this user has no home folder, for saves and settings")
        .hint("Name a folder for them with --user-folder.");
  }
  const std::string id = as_folder_name(header["id"].as_string());
  const std::string ending = id.empty() ? "" : "-" + id;
  const std::vector<std::string> names =
      id.empty() ? std::vector<std::string>() : list_folder(data);
  const auto known =
      std::ranges::find_if(names, [&](const std::string& name) { return name.ends_with(ending); });
  return format_text(
      "{}/{}", data,
      known != names.end() ? *known : as_folder_name(header["name"].as_string()) + ending);
}

Result<std::vector<std::shared_ptr<const Pack>>> mount_packs(
    const std::shared_ptr<const Pack>& content, std::span<const std::string> paths) {
  std::vector<std::shared_ptr<const Pack>> packs;
  for (const std::string& path : paths) {
    const Result<PackRules> rules = PackRules::of(content);
    if (!rules) {
      return fail(rules.error()).in_file(path);
    }
    ORRERY_TRY_ASSIGN(auto pack, Pack::open(path));
    ORRERY_TRY(rules->check(*pack));
    packs.push_back(std::move(pack));
  }
  return packs;
}

Mounts mounts_of(const Value& header, const std::string& root) {
  Mounts mounts{.packages_folder = std::string(header["folders"]["packages"].as_string())};
  for (const auto& [name, folder] : header["folders"].members()) {
    mounts.folders.push_back({std::string(name.view()), std::string(folder.as_string())});
  }
  for (const auto& [name, folder] : header["packages"].members()) {
    mounts.packages.push_back(
        {std::string(name.view()), format_text("{}/{}", root, folder.as_string())});
  }
  return mounts;
}

}  // namespace

Value game_header(const Project& project, bool headless, bool control) {
  const Mounts& mounts = project.folder.mounts();
  Value folders = Value::object();
  for (const Mount& mount : mounts.folders) {
    folders.set(mount.name, mount.folder);
  }
  // A package needs a place among the game's paths, though nothing of it is there on the disk.
  Value packages = Value::object();
  const std::string root = project.folder.path() + '/';
  for (const std::string& name : list_folder(root + mounts.packages_folder)) {
    packages.set(name, format_text("{}/{}", mounts.packages_folder, name));
  }
  for (const Mount& package : mounts.packages) {
    packages.set(package.name, package.folder.starts_with(root)
                                   ? package.folder.substr(root.size())
                                   : format_text("{}/{}", mounts.packages_folder, package.name));
  }
  return Value::object({{"kind", "game"},
                        {"engine", engine_version()},
                        {"id", project.id},
                        {"name", project.name},
                        {"start_scene", project.start_scene},
                        {"tick_rate", project.tick_rate},
                        {"folders", folders},
                        {"packages", packages},
                        {"headless", headless},
                        {"control", control}});
}

Result<std::shared_ptr<const Pack>> open_game_content(const std::string& folder) {
  const std::string path = format_text("{}/{}", folder, game_content);
  if (!is_file(path)) {
    return fail("missing_file", "'{}' is not an exported game: it has no {}", folder, game_content)
        .hint("A game is the whole folder that 'orrery export' made, with `game` in it.");
  }
  ORRERY_TRY_ASSIGN(auto content, Pack::open(path));
  const Value& header = content->header();
  if (const std::uint64_t rate = header["tick_rate"].to_unsigned().value_or(0);
      header["kind"].as_string() != "game" || rate == 0 || rate > 1000) {
    return fail("wrong_kind", "this is a content pack, not a game's own content")
        .hint("Get another copy of the game.")
        .in_file(path);
  }
  return content;
}

Result<ShippedGame> open_shipped_game(const std::string& folder, const ShippedOptions& options) {
  ORRERY_TRY_ASSIGN(const auto content, open_game_content(folder));
  const Value& header = content->header();
  ORRERY_TRY_ASSIGN(std::string root, options.user_folder.empty() ? default_user_folder(header)
                                                                  : options.user_folder);
  root = absolute_path(root);

  std::vector<Error> warnings;
  std::vector<std::string> paths;
  for (const std::string& place : {folder, root}) {
    if (options.listed_packs) {
      ORRERY_TRY_ASSIGN(const auto listed,
                        detail::read_pack_order(format_text("{}/{}", place, game_packs), warnings));
      paths.append_range(listed);
    }
  }
  paths.append_range(options.more_packs);
  ORRERY_TRY_ASSIGN(const auto packs, mount_packs(content, paths));

  std::vector<std::shared_ptr<const Pack>> all = {content};
  all.append_range(packs);
  const auto layers = std::make_shared<const detail::PackLayers>(std::move(all));
  Mounts mounts = mounts_of(header, root);
  mounts.packed = layers;
  const auto guard = [](Content written) -> Result<> {
    return written == Content::output ? Result<>() : fail(shipped_refusal());
  };
  Project project{.folder = Folder(root, std::move(mounts), guard),
                  .id = std::string(header["id"].as_string()),
                  .name = std::string(header["name"].as_string()),
                  .start_scene = std::string(header["start_scene"].as_string()),
                  .tick_rate = static_cast<std::uint32_t>(header["tick_rate"].as_number()),
                  .warnings = std::move(warnings),
                  .game_folder = absolute_path(folder)};
  return ShippedGame{std::move(project), layers, packs, header["headless"].as_boolean(),
                     header["control"].as_boolean()};
}

std::string as_folder_name(std::string_view text) {
  constexpr std::size_t longest = 100;
  std::string name;
  while (!text.empty() && name.size() < longest) {
    const char32_t letter = pop_code_point(text).value_or(U'_');
    const bool awkward = letter < U' ' || std::u32string_view(U"/\\:*?\"<>|").contains(letter);
    append_utf8(name, awkward || (name.empty() && letter == U'.') ? U'_' : letter);
  }
  return name;
}

bool is_players_path(std::string_view path) {
  const std::string_view top = path.substr(0, path.find('/'));
  return is_engine_path(path) || top == "saves" || top == "player.json" || top == "bindings.json";
}

}  // namespace orrery
