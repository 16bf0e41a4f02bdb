#pragma once

#include <orrery/base/core/function_ref.hpp>
#include <orrery/base/core/result.hpp>
#include <orrery/view/rhi/descriptors.hpp>

#include <map>

// WGSL with a few additions:
//
//     #include "file.wgsl"      once, from the folder of the file that names it
//     #define NAME [TEXT]       the text then stands for the name
//     #if A || !B && C          whether names are defined; with #else and #endif
//     @group(0) var ...         bindings are numbered in order, and their types noted
//
// In the engine's files, `#include CUSTOM` is the project's file. The names that a project's files
// declare get the prefix `project_`, so that none can clash with one of the engine's, now or later.

namespace orrery::detail {

struct ShaderRequest {
  std::string_view file;  ///< Under shaders/.
  std::map<std::string, std::string, std::less<>> defines;
  std::string custom;  ///< A path in the project.
};

struct ShaderSource {
  struct Origin {
    std::uint32_t file = 0;
    int line = 0;
  };

  struct Group {
    std::vector<std::string> names;
    std::vector<rhi::BindingType> types;
  };

  std::string text;
  std::vector<Group> groups;
  std::vector<std::string> files;
  std::vector<Origin> origins;  ///< For each line of the text.
  std::string custom;

  /// Turns a compiler's complaint about the text into a `shader_error` at the file and line.
  [[nodiscard]] Error locate(const Error& complaint) const;
};

using ProjectReader = FunctionRef<Result<std::string>(const std::string& path)>;

Result<ShaderSource> preprocess(ShaderRequest request, ProjectReader read);

}  // namespace orrery::detail
