#pragma once

#include <orrery/base/core/result.hpp>

#include <memory>
#include <vector>

struct hb_font_t;

namespace orrery {

class Typeface;
using Typefaces = std::vector<std::shared_ptr<const Typeface>>;

/// A font file in memory. It never changes, so any thread may use it.
class Typeface : public std::enable_shared_from_this<Typeface> {
 public:
  /// TrueType or OpenType. Of a collection, the first.
  static Result<std::shared_ptr<const Typeface>> load(std::string bytes);
  /// Open Sans, and then DejaVu Sans for what that lacks.
  static const Typefaces& built_in();

  explicit Typeface(std::string bytes);
  Typeface(const Typeface&) = delete;
  Typeface& operator=(const Typeface&) = delete;
  ~Typeface();

  [[nodiscard]] std::string_view bytes() const { return bytes_; }
  /// 0 if it has none.
  [[nodiscard]] std::uint32_t glyph_for(char32_t character) const;

 private:
  friend class Shaper;

  std::string bytes_;
  hb_font_t* font_;
};

}  // namespace orrery
