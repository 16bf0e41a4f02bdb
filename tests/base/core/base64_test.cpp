#include <orrery/base/core/base64.hpp>

#include <gtest/gtest.h>

namespace orrery {
namespace {

TEST(Base64, PadsEachLength) {
  EXPECT_EQ(to_base64(""), "");
  EXPECT_EQ(to_base64("O"), "Tw==");
  EXPECT_EQ(to_base64("Or"), "T3I=");
  EXPECT_EQ(to_base64("Orrery"), "T3JyZXJ5");
}

TEST(Base64, EveryByteComesBack) {
  std::string bytes;
  for (int byte = 0; byte < 256; ++byte) {
    bytes += static_cast<char>(byte);
    EXPECT_EQ(parse_base64(to_base64(bytes)), bytes);
  }
}

TEST(Base64, TakesLineBreaksAndNoPaddingButNothingElse) {
  EXPECT_EQ(parse_base64("T3Jy\r\nZXJ5\n"), "Orrery");
  EXPECT_EQ(parse_base64("T3I"), "Or");
  for (const char* bad : {"T", "T3 I", "Tw==Tw==", "T3I\xff"}) {
    EXPECT_EQ(parse_base64(bad), std::nullopt) << bad;
  }
}

}  // namespace
}  // namespace orrery
