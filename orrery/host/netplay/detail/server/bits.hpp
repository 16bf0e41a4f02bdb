#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

// Numbers of any width, packed from the lowest bit of the first byte.

namespace orrery::netplay {

constexpr std::uint64_t low_bits(std::uint64_t bits, int count) {
  return count < 64 ? bits & ((std::uint64_t{1} << count) - 1) : bits;
}

class BitWriter {
 public:
  /// `bits` has none set above `count`.
  void write(std::uint64_t bits, int count) {
    const int used = static_cast<int>(size_ % 64);
    words_.back() |= bits << used;
    if (used + count >= 64) {
      words_.push_back(used > 0 ? bits >> (64 - used) : 0);
    }
    size_ += count;
  }

  /// An exponential Golomb code, for a number below 2^63. Those below 2^order take order + 1 bits.
  void write_small(std::uint64_t number, int order = 0) {
    const std::uint64_t shifted = number + (std::uint64_t{1} << order);
    const int width = std::bit_width(shifted) - 1;
    write(std::uint64_t{1} << (width - order), width - order + 1);
    write(low_bits(shifted, width), width);
  }

  void write_bytes(std::string_view bytes) {
    for (const char byte : bytes) {
      write(static_cast<std::uint8_t>(byte), 8);
    }
  }

  void append(const BitWriter& other, std::size_t from, std::size_t to) {
    while (from < to) {
      const int count = static_cast<int>(std::min(to - from, 64 - from % 64));
      write(low_bits(other.words_[from / 64] >> from % 64, count), count);
      from += count;
    }
  }

  void clear() {
    words_.assign(1, 0);
    size_ = 0;
  }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::string_view bytes() const {
    return {reinterpret_cast<const char*>(words_.data()), (size_ + 7) / 8};
  }

 private:
  std::vector<std::uint64_t> words_ = {0};
  std::size_t size_ = 0;
};

/// Like a ByteReader, it gives zeros once it has failed.
class BitReader {
 public:
  explicit BitReader(std::string_view bytes) : bytes_(bytes) {}

  std::uint64_t read(int count) {
    if (static_cast<std::size_t>(count) > left()) {
      fail();
      return 0;
    }
    std::uint64_t bits = 0;
    for (int done = 0; done < count;) {
      const int skipped = static_cast<int>(at_ % 8);
      const int taken = std::min(count - done, 8 - skipped);
      bits |= low_bits(static_cast<std::uint8_t>(bytes_[at_ / 8]) >> skipped, taken) << done;
      done += taken;
      at_ += taken;
    }
    return bits;
  }

  std::uint64_t read_small(int order = 0) {
    int width = order;
    for (; !failed_ && read(1) == 0; ++width) {
      failed_ |= width == 63;
    }
    return failed_ ? 0 : (std::uint64_t{1} << width | read(width)) - (std::uint64_t{1} << order);
  }

  std::string read_bytes(std::uint64_t count) {
    std::string bytes;
    failed_ |= count > left() / 8;
    for (; count > 0 && !failed_; --count) {
      bytes += static_cast<char>(read(8));
    }
    return bytes;
  }

  void fail() { failed_ = true; }
  [[nodiscard]] bool failed() const { return failed_; }

 private:
  [[nodiscard]] std::size_t left() const { return failed_ ? 0 : bytes_.size() * 8 - at_; }

  std::string_view bytes_;
  std::size_t at_ = 0;
  bool failed_ = false;
};

}  // namespace orrery::netplay
