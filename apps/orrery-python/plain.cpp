#include <orrery/tools/python/library.hpp>

extern "C" const orrery::PythonTable* orrery_python(const char* programs) {
  return &orrery::python_table(programs, nullptr);
}
