"""Compiles each Python file that is named, runs none, and reports as a C compiler would."""

import sys


def main(paths: list[str]) -> int:
    for path in paths:
        try:
            with open(path, encoding="utf-8-sig") as file:
                compile(file.read(), path, "exec", dont_inherit=True)
        except SyntaxError as error:
            print(f"{path}:{error.lineno or 1}: error: {error.msg}\n{error.text or ''}")
            return 1
        except (ValueError, RecursionError, MemoryError) as error:
            print(f"{path}:1: error: {error}")
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
