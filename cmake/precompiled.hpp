// The standard headers that most files end up with. precompile.cmake says which builds use this.

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cmath>
#include <deque>
#include <expected>
#include <format>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <ranges>
#include <span>
#include <string>
#include <thread>
#include <vector>

#ifdef GTEST_LINKED_AS_SHARED_LIBRARY
#include <gtest/gtest.h>
#endif
