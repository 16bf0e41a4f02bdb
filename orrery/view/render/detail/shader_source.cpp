#include <orrery/base/core/embedded.hpp>
#include <orrery/view/render/detail/shader_source.hpp>
#include <orrery/view/render/detail/wgsl_text.hpp>

#include <algorithm>
#include <ranges>

namespace orrery::detail {

std::span<const EmbeddedFile> embedded_shaders();

namespace {

constexpr std::string_view engine_folder = "engine:/";
constexpr std::size_t most_shader_files = 256;

Failure bad_directive(std::string_view what) {
  return fail("shader_error", "{}", what)
      .hint(R"(A shader may have #include "file.wgsl", #define, #if, #else and #endif.)");
}

rhi::BindingType binding_type(std::string_view declaration) {
  using enum rhi::BindingType;
  // The first that matches counts.
  constexpr std::pair<std::string_view, rhi::BindingType> signs[] = {
      {"<uniform>", uniform_buffer},
      {"read_write>", writable_buffer},
      {"<storage", storage_buffer},
      {"rgba16float", float_storage_texture},
      {": texture_storage", storage_texture},
      {": texture_depth", depth_texture},
      {": texture_multisampled", multisampled_texture},
      {": texture_2d<u32>", integer_texture},
      {": texture_2d", texture},
      {": unfiltered_texture", unfiltered_texture},
      {": sampler_comparison", comparison_sampler}};
  for (const auto& [sign, type] : signs) {
    if (declaration.contains(sign)) {
      return type;
    }
  }
  return sampler;
}

/// With no "." or ".." in it, so that one file has one name.
std::string beside(std::string_view file, std::string_view relative) {
  std::string path(file.substr(0, file.rfind('/') + 1));
  for (const auto range : std::views::split(relative, '/')) {
    const std::string_view part(range);
    if (part == ".." && !path.empty() && !path.ends_with("../")) {
      path.erase(path.rfind('/', path.size() - 2) + 1);
    } else if (part != "." && !part.empty()) {
      path += format_text("{}/", part);
    }
  }
  return path.substr(0, path.size() - 1);
}

class Preprocessor {
 public:
  Preprocessor(ShaderRequest request, ProjectReader read)
      : request_(std::move(request)), read_(read) {}

  Result<ShaderSource> run() {
    source_.custom = request_.custom;
    ORRERY_TRY(include(format_text("{}{}", engine_folder, request_.file)));
    return std::move(source_);
  }

 private:
  struct Branch {
    bool taken = false;
    int line = 0;
  };

  struct File {
    std::string path;
    bool is_engine = false;
    int line = 0;
    std::vector<Branch> branches;
  };

  Result<std::string> text_of(const File& file) const {
    if (!file.is_engine) {
      return read_(file.path).transform(without_comments);
    }
    const auto files = embedded_shaders();
    const auto found = std::ranges::find(
        files, std::string_view(file.path).substr(engine_folder.size()), &EmbeddedFile::path);
    if (found == files.end()) {
      return bad_directive(format_text("the engine has no '{}'", file.path));
    }
    return std::string(found->bytes);
  }

  Result<> include(const std::string& path) {
    if (std::ranges::contains(source_.files, path)) {
      return {};
    }
    if (source_.files.size() == most_shader_files) {
      return bad_directive(format_text("it is made of more than {} files", most_shader_files));
    }
    File file{path, path.starts_with(engine_folder)};
    ORRERY_TRY_ASSIGN(const std::string text, text_of(file));
    const auto number = static_cast<std::uint32_t>(source_.files.size());
    source_.files.push_back(path);
    for (const auto range : std::views::split(text, '\n')) {
      ++file.line;
      const std::string_view line(range);
      Result<> done;
      if (const std::string_view bare = trimmed(line); bare.starts_with('#')) {
        done = obey(file, bare);
      } else if (std::ranges::all_of(file.branches, &Branch::taken)) {
        source_.origins.push_back({number, file.line});
        done = emit(file, line);
      }
      if (!done) {
        return done.error().line > 0 ? done : at(done.error(), path, file.line);
      }
    }
    if (!file.branches.empty()) {
      return at(bad_directive("this #if has no #endif").error(), path, file.branches.back().line);
    }
    return {};
  }

  static Failure at(Error error, const std::string& path, int line) {
    error.message = error.file.empty() ? error.message : error.located_message();
    error.file = path;
    error.line = line;
    return fail(std::move(error));
  }

  Result<> obey(File& file, std::string_view directive) {
    const auto [word, rest] = first_word(directive.substr(1));
    const bool active = std::ranges::all_of(file.branches, &Branch::taken);
    if (word == "if") {
      ORRERY_TRY_ASSIGN(const bool taken, holds(rest));
      file.branches.push_back({taken, file.line});
    } else if ((word == "else" || word == "endif") && file.branches.empty()) {
      return bad_directive(format_text("this #{} has no #if", word));
    } else if (word == "else") {
      file.branches.back().taken = !file.branches.back().taken;
    } else if (word == "endif") {
      file.branches.pop_back();
    } else if (word == "define" && !first_word(rest).first.empty()) {
      if (const auto [name, text] = first_word(rest); active) {
        defines_of(file)[std::string(name)] = substitute(text, defines_of(file));
      }
    } else if (word == "include" && rest == "CUSTOM" && file.is_engine) {
      return active ? include_custom() : Result<>();
    } else if (word == "include" && rest.size() > 2 && rest[0] == '"' && rest.back() == '"') {
      return active ? include(beside(file.path, rest.substr(1, rest.size() - 2))) : Result<>();
    } else {
      return bad_directive(format_text("'{}' is not understood", directive));
    }
    return {};
  }

  /// A project neither sees the engine's names nor changes them.
  Defines& defines_of(const File& file) {
    return file.is_engine ? request_.defines : project_defines_;
  }

  Result<bool> holds(std::string_view condition) const {
    const Defines& defines = in_project_ ? project_defines_ : request_.defines;
    bool any = false;
    for (const auto choice : std::views::split(condition, std::string_view("||"))) {
      bool all = true;
      for (const auto term : std::views::split(std::string_view(choice), std::string_view("&&"))) {
        const std::string_view text = trimmed(std::string_view(term));
        const bool negated = text.starts_with('!');
        const auto [name, rest] = first_word(text.substr(negated ? 1 : 0));
        if (name.empty() || !rest.empty()) {
          return bad_directive(format_text("#if takes names, with !, && and ||, not '{}'", text));
        }
        all &= defines.contains(name) != negated;
      }
      any |= all;
    }
    return condition.empty() ? Result<bool>(bad_directive("this #if has no condition")) : any;
  }

  Result<> include_custom() {
    const std::size_t start = source_.text.size();
    in_project_ = true;
    const Result<> included = include(request_.custom);
    in_project_ = false;
    if (!included) {
      // Without a line, the error would be put down to the engine's file.
      return included.error().line > 0 ? included : at(included.error(), request_.custom, 1);
    }
    const std::string renamed = prefix_declared_names(source_.text.substr(start), project_prefix);
    source_.text.replace(start, std::string::npos, renamed);
    return {};
  }

  Result<> emit(const File& file, std::string_view line) {
    if (!file.is_engine) {
      const std::string text = substitute(line, project_defines_);
      if (text.contains('@')) {
        return fail("shader_error", "a project's shader declares no bindings or entry points")
            .hint("Remove what starts with '@'. docs/shaders.md lists what a shader can read.");
      }
      source_.text += text;
    } else if (line.starts_with("@group(")) {
      const std::size_t number = line[7] - '0';
      source_.groups.resize(std::max(source_.groups.size(), number + 1));
      ShaderSource::Group& group = source_.groups[number];
      const std::string_view head = line.substr(0, line.find(':'));
      source_.text += format_text("@binding({}) {}", group.names.size(), line);
      group.names.emplace_back(head.substr(head.rfind(' ') + 1));
      group.types.push_back(binding_type(line));
    } else {
      source_.text += line;
    }
    source_.text += '\n';
    return {};
  }

  ShaderRequest request_;
  ProjectReader read_;
  ShaderSource source_;
  Defines project_defines_;
  bool in_project_ = false;
};

}  // namespace

Error ShaderSource::locate(const Error& complaint) const {
  const Diagnosis diagnosis = read_diagnosis(complaint.message);
  Error error{"shader_error", diagnosis.text, "Mend the shader. docs/shaders.md has examples."};
  // Of the lines that it points at, the last in the project is the most exact.
  for (const std::size_t line : diagnosis.lines) {
    if (line - 1 < origins.size()) {
      const std::string& file = files[origins[line - 1].file];
      if (!file.starts_with(engine_folder) || (error.line == 0 && custom.empty())) {
        error.file = file;
        error.line = origins[line - 1].line;
      }
    }
  }
  if (error.line == 0 && !custom.empty()) {
    error.file = custom;
    error.hint =
        "A material's shader needs 'fn surface(in: Fragment, base: Surface) -> Surface', and a "
        "post "
        "pass needs 'fn post(in: Pixel) -> vec3f'.";
  }
  return error;
}

Result<ShaderSource> preprocess(ShaderRequest request, ProjectReader read) {
  return Preprocessor(std::move(request), read).run();
}

}  // namespace orrery::detail
