#include <orrery/world/pose/names.hpp>

namespace orrery::pose {

Failure unknown_name(std::string_view code, std::string_view owner, std::string_view name,
                     std::span<const std::string_view> known) {
  const std::string_view kind = code.substr(code.find('_') + 1);
  return fail(code, "{} has no {} '{}'", owner, kind, name)
      .hint(known.empty() ? format_text("It has no {}s with names.", kind) : suggest(name, known));
}

}  // namespace orrery::pose
