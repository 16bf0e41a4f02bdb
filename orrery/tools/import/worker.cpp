#include <orrery/base/ipc/child.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/host/cook/request.hpp>
#include <orrery/tools/import/import.hpp>
#include <orrery/tools/import/worker.hpp>
#include <orrery/world/assets/cooked.hpp>

namespace orrery {
namespace {

Result<std::string> answer(std::string_view bytes) {
  ORRERY_TRY_ASSIGN(const ImportRequest request, decode_request(bytes));
  const Folder root = Folder::decode(request.root);
  if (request.action == ImportRequest::Action::inspect) {
    ORRERY_TRY_ASSIGN(const Value summary, inspect_asset(root, request.path));
    return write_json(summary);
  }
  return import_model(root, request.path).and_then(encode_cooked_model);
}

}  // namespace

Result<> serve_imports() {
  return ipc::serve_parent(ipc::Role::asset_worker,
                           [](std::string_view request) { return answer(request); });
}

}  // namespace orrery
