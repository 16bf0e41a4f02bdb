# The compiler and every library. ./dev installs this into the user's cache folder, under a hash of
# this file. lint/licences.toml has a row for each library that is shipped.
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Toolchain
  - ccache=4.14
  - clangxx=21.1.8
  - cmake=4.2.3
  - compiler-rt=21.1.8
  - gxx=15.3.0
  - lld=21.1.8
  - ninja=1.13.2
  - pkg-config=0.29.2
  - sysroot_linux-64=2.28
  # Window and GPU
  - libvulkan-loader=1.4.357.0
  - mesa-lavapipe=26.2.3
  - sdl3=3.4.18
  - webgpu-headers=0.0.0.2024.11.12.bac5208
  - wgpu-native=27.0.4.0
  # Simulation
  - jolt-physics=5.5.0
  - lua=5.4.8
  - quickjs=2025.09.13
  # Files
  - assimp=6.0.5
  - libjpeg-turbo=3.2.0
  - libpng=1.6.59
  - libsndfile=1.2.2
  - libsqlite=3.54.1
  - libwebp-base=1.6.0
  - meshoptimizer=1.0.1
  - openexr=3.4.15
  - pugixml=1.15
  - rapidjson=1.1.0.post20250205
  - xxhash=0.8.3
  - zlib=1.3.2
  - zstd=1.5.7
  - zstd-static=1.5.7
  # Sound
  - openal-soft=1.25.2
  # Text
  - font-ttf-dejavu=2.37
  - font-ttf-opensans=3.003
  - freetype=2.14.3
  - fribidi=1.0.17
  - harfbuzz=14.6.0
  # Command line and network
  - asio=1.36.0
  - cli11=2.7.2
  - cpp-httplib=0.43.2
  - libsodium=1.0.22
  # The editor
  - libgl-devel=1.7.0
  - qt6-advanced-docking-system=4.3.1
  - qt6-main=6.8.3
  # Tests and benchmarks
  - entt=3.16.0
  - gtest=1.18.0
