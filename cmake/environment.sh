# shellcheck shell=bash disable=SC2154  # ./dev sets $root, $cache and $preset
# Installs the conda environments that ./dev works in, outside the checkout so that clones share them.

micromamba_url=${ORRERY_MICROMAMBA_URL:-https://github.com/mamba-org/micromamba-releases/releases/download/2.9.0-0/micromamba-linux-64}
micromamba_sha256=366cd9cd8be14df1ab8ed50352a82111082a36686b2d389fdb79a92c3fafb3e3

die() {
  echo "dev: $*" >&2
  exit 1
}

download_micromamba() {
  local target=$1 partial=$1.partial
  echo "dev: downloading micromamba" >&2
  if command -v curl >/dev/null; then
    curl --fail --location --silent --show-error --output "$partial" "$micromamba_url"
  else
    wget --quiet --output-document "$partial" "$micromamba_url"
  fi || die "cannot download $micromamba_url. Install micromamba, mamba or conda, or set" \
    "ORRERY_MICROMAMBA_URL to a mirror."
  if [[ $(sha256sum <"$partial") != "$micromamba_sha256  -" ]]; then
    rm -f "$partial"
    die "$micromamba_url does not have the expected SHA-256, so it was deleted without being run."
  fi
  chmod +x "$partial"
  mv "$partial" "$target"
}

# create_environment FILE PREFIX
create_environment() {
  local own=$cache/micromamba-${micromamba_sha256:0:12}
  if command -v micromamba >/dev/null; then
    micromamba create --yes --quiet --file "$1" --prefix "$2"
  elif command -v mamba >/dev/null; then
    mamba env create --yes --quiet --file "$1" --prefix "$2"
  elif command -v conda >/dev/null; then
    conda env create --quiet --file "$1" --prefix "$2"
  else
    [[ -x $own ]] || download_micromamba "$own"
    "$own" create --yes --quiet --root-prefix "$cache/mamba" --file "$1" --prefix "$2"
  fi
}

# Where the environment that FILE describes goes. Comments are not hashed, so rewording one
# installs nothing.
environment_prefix() {
  echo "$cache/env-$(grep -v '^ *#' "$root/$1" | sha256sum | cut -c1-12)"
}

# Sets $prefix to the environment that FILE describes, and installs it if this is its first use.
ensure_environment() {
  local file=$root/$1
  prefix=$(environment_prefix "$1")
  [[ -e $prefix/.complete ]] && return
  [[ $(uname -sm) == "Linux x86_64" ]] || die "Orrery builds on x86-64 Linux; this is $(uname -sm)."
  mkdir -p "$cache"
  (
    flock 9
    [[ -e $prefix/.complete ]] && exit
    echo "dev: installing $1 into $prefix" >&2
    rm -rf "$prefix"
    create_environment "$file" "$prefix" >&2 ||
      die "cannot install $1. To see why, run: micromamba create --dry-run --name try --file $1"
    touch "$prefix/.complete"
  ) 9>"$prefix.lock"
}

use_toolchain() {
  ensure_environment environment.yml
  export ORRERY_ENV=$prefix PATH=$prefix/bin:$PATH
  export CCACHE_DIR=${CCACHE_DIR:-$cache/ccache} CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1
  export CCACHE_SLOPPINESS=pch_defines,time_macros
  # Another environment's flags would change the code, and with it perhaps the hashes.
  unset CFLAGS CXXFLAGS CPPFLAGS LDFLAGS
}

use_tools() {
  ensure_environment environment-tools.yml
  export ORRERY_TOOLS=$prefix PATH=$prefix/bin:$PATH PYTHONDONTWRITEBYTECODE=1
}

# The editor looks for Qt's plugins at one place from its folder, in a build as in an installation.
use_qt_plugins() {
  ensure_environment environment-wayland.yml
  export ORRERY_WAYLAND_ENV=$prefix
  mkdir -p "$root/build/$preset/lib/orrery"
  ln -sfn "$prefix/lib/qt6/plugins" "$root/build/$preset/lib/orrery/plugins"
}
