#pragma once

#include <orrery/view/render/custom_pass.hpp>
#include <orrery/view/render/detail/frame.hpp>

namespace orrery::detail {

class CustomPasses {
 public:
  void add(CustomPass pass) { passes_.push_back({std::move(pass)}); }

  /// Adds each to the frame, in order, and gives the picture that the last one leaves.
  Result<Resource> draw_over(Frame& frame, Resource picture, const Viewpoint& viewpoint);

 private:
  struct Prepared {
    CustomPass pass;
    PassRecorder recorder;
  };

  std::vector<Prepared> passes_;
};

}  // namespace orrery::detail
