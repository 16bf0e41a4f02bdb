#include <orrery/base/files/files.hpp>
#include <orrery/base/files/folder.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/tools/bundle/detail/origins.hpp>

#include <algorithm>

namespace orrery::detail {
namespace {

/// `path`, and each folder that it is in apart from "/", the nearest first.
std::vector<std::string> ancestors_of(const std::string& path) {
  std::vector<std::string> folders;
  for (std::string folder = absolute_path(path); folder.size() > 1; folder = parent_path(folder)) {
    folders.push_back(folder);
  }
  return folders;
}

/// Null if it cannot be read: its files then count as of unknown origin.
Value read_record_file(const std::string& path) {
  return read_file(path).and_then(parse_json).value_or(Value());
}

void read_licences(const std::string& path, std::vector<LicenceText>& texts) {
  for (const std::string& name : list_folder(path)) {
    read_licences(format_text("{}/{}", path, name), texts);
  }
  Result<std::string> text = read_file(path);
  if (text && std::ranges::find(texts, *text, &LicenceText::text) == texts.end()) {
    texts.push_back({std::string(file_name(path)), *std::move(text)});
  }
}

std::string with_system_folders(std::string_view text, std::string_view environment) {
  std::string changed;
  for (std::size_t at = 0; (at = text.find(environment)) != std::string_view::npos;) {
    changed += text.substr(0, at);
    text.remove_prefix(at + environment.size());
    changed += text.starts_with("/etc") || text.starts_with("/var") ? "" : "/usr";
  }
  return changed.append(text);
}

}  // namespace

std::string environment_of(const std::string& path) {
  for (const std::string& folder : ancestors_of(path)) {
    if (is_folder(folder + "/conda-meta")) {
      return folder;
    }
  }
  return {};
}

void scrub_environment(std::string& bytes, std::string_view environment, bool binary) {
  if (environment.size() <= std::string_view("/usr").size()) {
    return;
  }
  if (!binary) {
    bytes = with_system_folders(bytes, environment);
    return;
  }
  for (std::size_t at = 0; (at = bytes.find(environment, at)) != std::string::npos;) {
    const std::size_t size = std::min(bytes.find('\0', at), bytes.size()) - at;
    std::string changed = with_system_folders({bytes.data() + at, size}, environment);
    changed.resize(size);
    at += changed.copy(bytes.data() + at, size);
  }
}

// Conda's records and an installation's have the same members, apart from where the texts are.
Origins::Root Origins::read_root(const std::string& folder) {
  Root root;
  const auto add = [&](const Value& json) {
    Record record{{.name = std::string(json["name"].as_string()),
                   .version = std::string(json["version"].as_string()),
                   .licence = std::string(json["license"].as_string())}};
    for (const Member& text : json["texts"].members()) {
      record.party.texts.push_back(
          {std::string(text.key.view()), std::string(text.value.as_string())});
    }
    if (const Value& unpacked = json["extracted_package_dir"]; unpacked.is_string()) {
      record.unread.push_back(format_text("{}/info/licenses", unpacked.as_string()));
    }
    for (const Value& file : json["files"].items()) {
      std::string path = format_text("{}/{}", folder, file.as_string());
      if (file.as_string().starts_with("share/licenses/")) {
        record.unread.push_back(path);
      }
      root.owners.emplace(std::move(path), root.records.size());
    }
    root.records.push_back(std::move(record));
  };
  const Value installed = read_record_file(format_text("{}/{}", folder, records_path));
  std::ranges::for_each(installed["packages"].items(), add);
  for (const std::string& name : list_folder(folder + "/conda-meta")) {
    if (name.ends_with(".json")) {
      add(read_record_file(format_text("{}/conda-meta/{}", folder, name)));
    }
  }
  return root;
}

ThirdParty Origins::complete(Root& root, Record& record) {
  for (const std::string& path : std::exchange(record.unread, {})) {
    read_licences(path, record.party.texts);
  }
  // Of a package that is split in parts, as libfreetype6 is of freetype, only one may have them.
  for (Record& whole : root.records) {
    if (record.party.texts.empty() && record.party.name != whole.party.name &&
        record.party.name.contains(whole.party.name) &&
        record.party.version == whole.party.version) {
      record.party.texts = complete(root, whole).texts;
    }
  }
  return record.party;
}

std::vector<Origins::Root*> Origins::roots_over(const std::string& path) {
  std::vector<Root*> roots;
  for (const std::string& folder : ancestors_of(path)) {
    const auto [entry, added] = roots_.try_emplace(folder);
    if (added) {
      entry->second = read_root(folder);
    }
    roots.push_back(&entry->second);
  }
  return roots;
}

std::optional<ThirdParty> Origins::owner_of(const std::string& file) {
  const std::string path = absolute_path(file);
  for (Root* root : roots_over(parent_path(path))) {
    if (const auto owner = root->owners.find(path); owner != root->owners.end()) {
      return complete(*root, root->records[owner->second]);
    }
  }
  return std::nullopt;
}

std::optional<ThirdParty> Origins::named(std::string_view name, const std::string& path) {
  for (Root* root : roots_over(path)) {
    for (Record& record : root->records) {
      if (record.party.name == name) {
        return complete(*root, record);
      }
    }
  }
  return std::nullopt;
}

std::string records_text(std::span<const ThirdParty> parties) {
  Value packages = Value::array();
  for (const ThirdParty& party : parties) {
    Value texts = Value::object();
    for (const LicenceText& text : party.texts) {
      std::string key = text.name;
      for (int number = 2; texts.find(key) != nullptr; ++number) {
        key = format_text("{} ({})", text.name, number);
      }
      texts.set(key, text.text);
    }
    packages.push(Value::object(
        {{"name", party.name},
         {"version", party.version},
         {"license", party.licence},
         {"files", Value::array(std::vector<Value>(party.files.begin(), party.files.end()))},
         {"texts", texts}}));
  }
  return write_json(Value::object({{"packages", packages}}), JsonStyle::pretty);
}

std::string notices_text(std::span<const ThirdParty> parties) {
  const auto title = [](const ThirdParty& party) {
    return format_text("{}{}{}: {}", party.name, party.version.empty() ? "" : " ", party.version,
                       party.licence);
  };
  std::string text =
      "This software includes the following work by others. Each library under the LGPL is a file\n"
      "of its own, which you may replace.\n\n";
  for (const ThirdParty& party : parties) {
    text += format_text("  {}\n", title(party));
  }
  for (const ThirdParty& party : parties) {
    for (const LicenceText& licence : party.texts) {
      text +=
          format_text("\n{:=<80}\n{}\n{}\n\n{}\n", "", title(party), licence.name, licence.text);
    }
  }
  return text;
}

}  // namespace orrery::detail
