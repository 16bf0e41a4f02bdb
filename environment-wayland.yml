# Qt's Wayland plugins, which the editor loads and nothing is compiled against. The version is that
# of qt6-main in environment.yml, whose files the two environments share on disk.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - qt6-main=6.8.3
  - qt6-wayland=6.8.3
