def twice(number):
    return number * 2  # the factor


def fail():
    raise RuntimeError("as planned")  # the fault
