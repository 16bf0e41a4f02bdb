#include <orrery/base/core/entity.hpp>
#include <orrery/base/core/text.hpp>

namespace orrery {

std::string to_string(Entity entity) {
  return format_text("{}v{}", entity.index, entity.generation);
}

std::optional<Entity> parse_entity(std::string_view text) {
  const std::size_t split = text.find('v');
  if (split == std::string_view::npos) {
    return std::nullopt;
  }
  const auto index = parse_unsigned(text.substr(0, split));
  const auto generation = parse_unsigned(text.substr(split + 1));
  if (!index || !generation || *index > UINT32_MAX || *generation > UINT32_MAX) {
    return std::nullopt;
  }
  return Entity{static_cast<std::uint32_t>(*index), static_cast<std::uint32_t>(*generation)};
}

}  // namespace orrery
