#pragma once

int twice(int number);
void fail_as_planned(void);
