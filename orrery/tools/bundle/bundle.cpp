#include <orrery/base/core/embedded.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/base/files/folder.hpp>
#include <orrery/base/platform/file.hpp>
#include <orrery/tools/bundle/bundle.hpp>
#include <orrery/tools/bundle/detail/elf_file.hpp>
#include <orrery/tools/bundle/detail/library_search.hpp>
#include <orrery/tools/bundle/detail/origins.hpp>

#include <algorithm>
#include <array>
#include <filesystem>
#include <set>

namespace orrery {

namespace detail {
std::span<const EmbeddedFile> luau_licences();
}

namespace {

namespace fs = std::filesystem;

constexpr auto compiled_into_engine = std::to_array<std::string_view>(
    {"asio", "cli11", "cpp-httplib", "font-ttf-dejavu", "font-ttf-opensans", "harfbuzz", "quickjs",
     "rapidjson", "webgpu-headers", "xxhash", "zstd"});

std::string joined(const std::string& folder, std::string_view name) {
  return (fs::path(folder) / name).lexically_normal().native();
}

/// It is as long as the old one, so that it can be written in that one's place.
std::string guest_name(const std::string& name) {
  return name.starts_with("lib") && !belongs_to_machine(name) ? "orr" + name.substr(3) : name;
}

/// How a binary at `path` in a bundle names one of the bundle's folders.
std::string from_origin(const std::string& path, const std::string& folder) {
  const fs::path way =
      fs::path(joined("/", folder)).lexically_relative(parent_path(joined("/", path)));
  return way == "." ? "$ORIGIN" : "$ORIGIN/" + way.native();
}

Result<detail::ElfFile> read_binary(const std::string& source) {
  ORRERY_TRY_ASSIGN(const std::string bytes, read_file(source));
  Result<detail::ElfFile> file = detail::ElfFile::parse(bytes);
  return file ? std::move(file) : fail(file.error()).in_file(source);
}

Result<std::vector<std::string>> folders_searched_by(const std::string& binary) {
  ORRERY_TRY_ASSIGN(const detail::ElfFile file, read_binary(binary));
  return detail::expand_run_path(file.run_path(), binary);
}

/// The paths of the wanted files below `root`/`below`. `open` is the folders that lead there, to
/// which a link may go back.
void list_wanted(const std::string& root, const std::string& below,
                 FunctionRef<bool(std::string_view)> wanted, std::set<std::string> open,
                 std::vector<std::string>& files) {
  if (!open.insert(absolute_path(joined(root, below))).second) {
    return;
  }
  for (const std::string& name : list_folder(joined(root, below))) {
    const std::string path = joined(below, name);
    if (!wanted(path)) {
      continue;
    }
    if (is_folder(joined(root, path))) {
      list_wanted(root, path, wanted, open, files);
    } else if (is_file(joined(root, path))) {
      files.push_back(path);
    }
  }
}

}  // namespace

struct Bundle::State {
  /// What a binary is added with.
  struct Setting {
    std::string libraries;
    /// The folders that its users search. A library with no run path leans on theirs.
    std::vector<std::string> inherited;
    /// If it comes with a folder: where that is, where it goes, and where each library in it goes.
    std::string tree_source;
    std::string tree_path;
    std::map<std::string, std::string> tree_libraries;
    bool renames = false;
  };

  Result<> write(const std::string& path, std::string_view bytes, bool executable) const;
  Result<> add_binary(const std::string& source, const std::string& path, const Setting& setting);
  Result<> add_needed(const std::string& name, const std::string& user, const Setting& setting);
  /// False if no record tells of `source`.
  bool note_origin(const std::string& source, const std::string& path);
  ThirdParty& note(const ThirdParty& party);

  std::string folder;
  std::set<std::string> libraries_added;
  detail::Origins origins;
  std::map<std::pair<std::string, std::string>, ThirdParty> parties;  ///< By name and version.
};

// Nothing is flushed: a bundle may have thousands of files, and is of no use until it has them all.
Result<> Bundle::State::write(const std::string& path, std::string_view bytes,
                              bool executable) const {
  if (path.empty() || path.starts_with('/') || joined(path, "").starts_with("..")) {
    return fail("invalid_path", "'{}' is not inside the bundle", path)
        .hint("Give a relative path.");
  }
  const std::string target = joined(folder, path);
  ORRERY_TRY(make_folder(parent_path(target)));
  std::error_code error;
  fs::remove(target, error);
  ORRERY_TRY_ASSIGN(File file, File::open(target, File::Mode::create));
  fs::permissions(target, static_cast<fs::perms>(executable ? 0755 : 0644), error);
  return file.write(0, bytes);
}

Result<> Bundle::State::add_binary(const std::string& source, const std::string& path,
                                   const Setting& setting) {
  ORRERY_TRY_ASSIGN(detail::ElfFile file, read_binary(source));
  Setting onward{setting.libraries, detail::expand_run_path(file.run_path(), source)};
  onward.renames = setting.renames;
  std::set<std::string> environments{detail::environment_of(source)};
  std::vector<std::string> run_path;
  const auto look_in = [&](const std::string& place) {
    if (std::string entry = from_origin(path, place); !std::ranges::contains(run_path, entry)) {
      run_path.push_back(std::move(entry));
    }
  };
  for (const std::string& searched : onward.inherited) {
    environments.insert(detail::environment_of(searched));
    if (!setting.tree_source.empty() && (searched + "/").starts_with(setting.tree_source + "/")) {
      look_in(setting.tree_path + searched.substr(setting.tree_source.size()));
    }
  }
  onward.inherited.insert(onward.inherited.end(), setting.inherited.begin(),
                          setting.inherited.end());
  for (const std::string& name : file.needed()) {
    if (const auto own = setting.tree_libraries.find(name); own != setting.tree_libraries.end()) {
      look_in(parent_path(own->second));
    } else if (!belongs_to_machine(name)) {
      ORRERY_TRY(add_needed(name, source, onward));
    }
  }
  look_in(setting.libraries);
  if (setting.renames) {
    file.rename_libraries(guest_name);
  }

  std::string entries;
  for (const std::string& entry : run_path) {
    entries += entries.empty() ? entry : ":" + entry;
  }
  if (Result<> set = file.set_run_path(entries); !set) {
    return fail(set.error()).in_file(source);
  }
  std::string bytes = std::move(file).write();
  for (const std::string& environment : environments) {
    detail::scrub_environment(bytes, environment, true);
  }
  return write(path, bytes, true);
}

Result<> Bundle::State::add_needed(const std::string& name, const std::string& user,
                                   const Setting& setting) {
  const std::string path = joined(setting.libraries, setting.renames ? guest_name(name) : name);
  if (libraries_added.contains(path)) {
    return {};
  }
  const Result<std::string> source = detail::find_library(name, setting.inherited);
  if (!source) {
    return fail(source.error()).in_file(user);
  }
  libraries_added.insert(path);
  if (Result<> added = add_binary(*source, path, setting); !added) {
    libraries_added.erase(path);
    return added;
  }
  if (!note_origin(*source, path)) {
    note({.name = name, .licence = "unknown"}).files.push_back(path);
  }
  // SDL loads this by name, and refuses Wayland if it is older than the one it was built with.
  return name == "libSDL3.so.0" && !setting.renames
             ? add_needed("libxkbcommon.so.0", *source, setting)
             : Result<>();
}

bool Bundle::State::note_origin(const std::string& source, const std::string& path) {
  const std::optional<ThirdParty> owner = origins.owner_of(source);
  if (owner) {
    note(*owner).files.push_back(joined("", path));
  }
  return owner.has_value();
}

ThirdParty& Bundle::State::note(const ThirdParty& party) {
  return parties.try_emplace({party.name, party.version}, party).first->second;
}

Bundle::Bundle(std::string folder) : state_(std::make_unique<State>()) {
  state_->folder = std::move(folder);
}

Bundle::Bundle(Bundle&& other) noexcept = default;
Bundle& Bundle::operator=(Bundle&& other) noexcept = default;
Bundle::~Bundle() = default;

Result<> Bundle::add_binary(const std::string& source, const std::string& path,
                            const std::string& libraries) {
  ORRERY_TRY(state_->add_binary(source, path, {libraries}));
  state_->libraries_added.insert(joined("", path));
  state_->note_origin(source, path);
  return {};
}

Result<> Bundle::add_guest(const std::string& source, const std::string& path,
                           const std::string& libraries) {
  return state_->add_binary(source, path, {.libraries = libraries, .renames = true});
}

Result<> Bundle::add_library(const std::string& name, const std::string& user,
                             const std::string& libraries) {
  if (belongs_to_machine(name)) {
    return fail("invalid_binary", "{} is a part of the C library or of a GPU driver", name)
        .hint("Leave it to the machine that runs the bundle.");
  }
  ORRERY_TRY_ASSIGN(std::vector<std::string> folders, folders_searched_by(user));
  return state_->add_needed(name, user, {libraries, std::move(folders)});
}

Result<> Bundle::add_file(const std::string& source, const std::string& path) {
  ORRERY_TRY_ASSIGN(std::string bytes, read_file(source));
  // Another format may keep the lengths of its strings.
  if (!bytes.contains('\0')) {
    detail::scrub_environment(bytes, detail::environment_of(source), false);
  }
  std::error_code ignored;
  const fs::perms executable = fs::status(source, ignored).permissions() & fs::perms::owner_exec;
  ORRERY_TRY(state_->write(path, bytes, executable != fs::perms::none));
  state_->note_origin(source, path);
  return {};
}

Result<> Bundle::add_folder(const std::string& source, const std::string& path,
                            const std::string& libraries,
                            FunctionRef<bool(std::string_view)> wanted) {
  if (!is_folder(source)) {
    return fail("missing_file", "there is no such folder").hint("Check the path.").in_file(source);
  }
  std::vector<std::string> files;
  list_wanted(source, "", wanted, {}, files);
  std::erase_if(files, [](const std::string& file) { return belongs_to_machine(file_name(file)); });
  State::Setting setting{
      .libraries = libraries, .tree_source = absolute_path(source), .tree_path = path};
  for (const std::string& file : files) {
    setting.tree_libraries.emplace(file_name(file), joined(path, file));
  }
  for (const std::string& file : files) {
    const std::string from = joined(source, file);
    const std::string to = joined(path, file);
    if (detail::is_binary_file(from)) {
      ORRERY_TRY(state_->add_binary(from, to, setting));
      state_->note_origin(from, to);
    } else {
      ORRERY_TRY(add_file(from, to));
    }
  }
  return {};
}

Result<> Bundle::credit_engine(const std::string& program) {
  for (const std::string_view package : compiled_into_engine) {
    ORRERY_TRY(credit(package, program));
  }
#ifdef ORRERY_WITH_LUAU
  ThirdParty luau{.name = "luau", .licence = "MIT"};
  for (const auto& [name, text] : detail::luau_licences()) {
    luau.texts.push_back({std::string(name), std::string(text)});
  }
  credit(luau);
#endif
  return {};
}

Result<> Bundle::credit(std::string_view package, const std::string& user) {
  ORRERY_TRY_ASSIGN(const std::vector<std::string> folders, folders_searched_by(user));
  for (const std::string& folder : folders) {
    if (const std::optional<ThirdParty> party = state_->origins.named(package, folder)) {
      state_->note(*party);
      return {};
    }
  }
  return fail("missing_library", "no record tells of the licence of {}, which is in this", package)
      .hint("Build or install Orrery again.")
      .in_file(user);
}

void Bundle::credit(const ThirdParty& party) {
  state_->note(party);
}

std::vector<ThirdParty> Bundle::third_parties() const {
  std::vector<ThirdParty> parties;
  for (const auto& [key, party] : state_->parties) {
    const std::set<std::string> files(party.files.begin(), party.files.end());
    parties.push_back(party);
    parties.back().files.assign(files.begin(), files.end());
  }
  return parties;
}

Result<> Bundle::write_notices(const std::string& path) const {
  return state_->write(path, detail::notices_text(third_parties()), false);
}

Result<> Bundle::write_records() const {
  return state_->write(std::string(detail::records_path), detail::records_text(third_parties()),
                       false);
}

}  // namespace orrery
