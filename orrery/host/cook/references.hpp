#pragma once

#include <orrery/base/core/function_ref.hpp>
#include <orrery/base/files/folder.hpp>

#include <string>
#include <vector>

namespace orrery {

/// Where a JSON file names an asset: a string that ends like one, or an object of "path" and "id".
struct Reference {
  std::string file;
  int line = 0;
  std::string path;  ///< As it is written, without the "#2" of a mesh. It may be empty.
  std::string id;    ///< It may be empty.
};

Result<std::vector<Reference>> read_references(const Folder& root, const std::string& file);

// These two keep a file's comments and layout where they can, and keep a backup of it.

/// Lets `change` alter the path or the id that each reference has. True if the file changed.
Result<bool> rewrite_references(const Folder& root, const std::string& file,
                                FunctionRef<void(Reference&)> change);
Result<> rewrite_resource_id(const Folder& root, const std::string& file, std::string_view id);

}  // namespace orrery
