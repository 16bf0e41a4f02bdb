#include "helper.h"

#include <orrery.h>

int twice(int number) {
  return number * 2;  // the factor
}

void fail_as_planned(void) {
  or_fail("as planned");  // the fault
}
