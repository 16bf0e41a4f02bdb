#pragma once

#include <stdexcept>

inline int twice(int number) {
  return number * 2;  // the factor
}

inline void fail_as_planned() {
  throw std::runtime_error("as planned");  // the fault
}
