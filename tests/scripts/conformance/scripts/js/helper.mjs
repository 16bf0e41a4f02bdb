export function twice(number) {
  return number * 2; // the factor
}

export function fail() {
  throw new Error("as planned"); // the fault
}
