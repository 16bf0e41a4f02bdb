# What tests, linters, profiling, training and hosted script languages need, and the first game does not.
# ./dev installs it beside environment.yml.
channels:
  - conda-forge
  - nodefaults
dependencies:
  # From 22, clang-tidy skips system headers, which halves its time. It needs that Clang's headers.
  - clang-22=22.1.0
  - clang-tools=22.1.0
  - cryptography=50.0.2
  - dotnet-sdk=10.0.401
  - gymnasium=1.2.3
  - mcp=1.28.1
  - mypy=1.20.0
  - numpy=2.5.4
  - openapi-spec-validator=0.8.4
  - openjdk=25.0.1
  - php=8.5.9
  - pillow=12.3.0
  - pip=26.2.1
  - pytest=9.1.1
  - python=3.12.15
  - ray-core=2.54.0
  - ruff=0.16.9
  - shellcheck=0.11.0
  - tracy-profiler-client=0.13.1
