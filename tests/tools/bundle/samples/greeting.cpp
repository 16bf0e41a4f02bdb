#include <string>

extern "C" const char* farewell();

std::string greeting() {
  return std::string("hello; ") + farewell();
}
