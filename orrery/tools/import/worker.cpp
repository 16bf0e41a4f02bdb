#include <orrery/base/ipc/child.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/base/platform/system.hpp>
#include <orrery/tools/import/import.hpp>
#include <orrery/tools/import/worker.hpp>

namespace orrery {
namespace {

Result<std::string> answer(std::string_view bytes, ipc::Progress progress) {
  ORRERY_TRY_ASSIGN(const ImportRequest request, decode_request(bytes));
  const Folder root = Folder::decode(request.root);
  if (request.action == ImportRequest::Action::inspect) {
    ORRERY_TRY_ASSIGN(const Value summary, inspect_asset(root, request.path));
    return write_json(summary);
  }
  ORRERY_TRY_ASSIGN(CookReply reply, import_asset(root, request.path, request.settings, progress));
  // Through a Folder, so that a link in a downloaded project's cache cannot redirect the write.
  const std::string entry = cache_entry(reply.sources, request.settings.hash());
  if (!request.cache_folder.empty() &&
      Folder(request.cache_folder).write(entry, reply.bytes, Content::output)) {
    reply.bytes.clear();
  }
  return encode_reply(reply);
}

}  // namespace

Result<> serve_imports() {
  survive_file_size_limit();
  return ipc::serve_parent(
      ipc::Role::asset_worker,
      [](std::string_view request, ipc::Progress progress) { return answer(request, progress); });
}

}  // namespace orrery
