#include <orrery/sim/script/check_script.hpp>
#include <orrery/sim/script/detail/vm_pool.hpp>
#include <orrery/world/assets/assets.hpp>

namespace orrery {

Result<std::vector<Error>> check_script(std::string_view path, std::string_view text,
                                        const ScriptLimits& limits) {
  if (!limits.enabled) {
    return {};
  }
  std::string buffer;
  const TextAsset asset{std::string(decode_text(text, buffer))};
  detail::VmPool pool(limits);
  const detail::VmPool::Lease vm(pool, detail::VmPool::Use::view);
  return vm->misspelt_callbacks(path, asset);
}

}  // namespace orrery
