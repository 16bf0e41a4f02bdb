# What tests, linters and profiling need, and playing does not. ./dev installs it beside environment.yml.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - mypy=1.20.0
  - pillow=12.3.0
  - pytest=9.1.1
  - python=3.12.15
  - ruff=0.16.9
  - shellcheck=0.11.0
  - tracy-profiler-client=0.13.1
