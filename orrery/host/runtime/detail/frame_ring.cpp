#include <orrery/host/runtime/detail/frame_ring.hpp>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>

namespace orrery::detail {
namespace {

// The memory is one word that names the spare slot, and then the slots: a width, a height and the
// pixels. Slot 0 starts as the spare.
constexpr std::size_t slot_count = 3;
constexpr std::size_t ring_header = 64;
constexpr std::size_t slot_bytes =
    ring_header + std::size_t{FrameRing::longest_side} * FrameRing::longest_side * 4;
constexpr std::size_t ring_bytes = ring_header + slot_count * slot_bytes;
constexpr std::uint32_t unread_bit = 4;

using Sides = std::array<std::uint32_t, 2>;

std::atomic_ref<std::uint32_t> spare_slot(const SharedMemory& memory) {
  return std::atomic_ref(*reinterpret_cast<std::uint32_t*>(memory.bytes().data()));
}

std::byte* slot_at(const SharedMemory& memory, std::uint32_t slot) {
  return memory.bytes().data() + ring_header + (slot & ~unread_bit) % slot_count * slot_bytes;
}

}  // namespace

Result<FrameRing> FrameRing::create() {
  ORRERY_TRY_ASSIGN(SharedMemory memory, SharedMemory::create(ring_bytes));
  return FrameRing(std::move(memory), 1);
}

Result<FrameRing> FrameRing::open(const std::string& address) {
  ORRERY_TRY_ASSIGN(SharedMemory memory, SharedMemory::open(address));
  if (memory.bytes().size() != ring_bytes) {
    return fail("version_mismatch", "the editor and the runtime differ in how they pass frames")
        .hint("Build or install Orrery again.");
  }
  return FrameRing(std::move(memory), 2);
}

void FrameRing::write(const Image& frame) {
  if (std::max(frame.width, frame.height) <= longest_side) {
    std::byte* slot = slot_at(memory_, slot_);
    const Sides sides{frame.width, frame.height};
    std::memcpy(slot, sides.data(), sizeof sides);
    std::memcpy(slot + ring_header, frame.pixels.data(), frame.pixels.size());
    slot_ = spare_slot(memory_).exchange(slot_ | unread_bit) & ~unread_bit;
  }
}

std::optional<Image> FrameRing::take() {
  if ((spare_slot(memory_).load() & unread_bit) == 0) {
    return {};
  }
  slot_ = spare_slot(memory_).exchange(slot_) & ~unread_bit;
  const std::byte* slot = slot_at(memory_, slot_);
  Sides sides{};
  std::memcpy(sides.data(), slot, sizeof sides);
  if (std::ranges::max(sides) > longest_side || std::ranges::min(sides) == 0) {
    return {};
  }
  const auto* pixels = reinterpret_cast<const std::uint8_t*>(slot + ring_header);
  return Image{sides[0], sides[1], {pixels, pixels + std::size_t{sides[0]} * sides[1] * 4}};
}

}  // namespace orrery::detail
