#include <cstdio>
#include <string>

std::string greeting();

int main() {
  std::puts(greeting().c_str());
}
