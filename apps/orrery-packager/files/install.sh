#!/usr/bin/env bash
# Copies the Orrery that it is a part of into a prefix, or removes one from there.
#
# A prefix is shared with other programs. share/orrery/files.txt lists what is Orrery's, and no
# other file is ever replaced or removed. A file is listed before it arrives, so a run that is cut
# short can be repeated.
set -euo pipefail
export LC_ALL=C

list=share/orrery/files.txt
entry=share/applications/orrery.desktop
here=$(realpath "$(dirname "$(realpath "${BASH_SOURCE[0]}")")/../..")

die() {
  echo "install: $*" >&2
  exit 1
}

usage() {
  cat <<'END'
usage: install.sh [--prefix DIR]           install or upgrade; by default in ~/.local
       install.sh --remove [--prefix DIR]  remove an installation; by default the one with this file
END
}

# What the installation in the prefix has, if there is one.
installed_files() {
  if [[ -f $prefix/$list ]]; then
    sed -E '\#^/|(^|/)\.\.(/|$)|^$#d' "$prefix/$list" | sort -u
  fi
}

# Takes paths on standard input. Of the folders that this empties, only Orrery's own go.
remove_files() {
  local files
  mapfile -t files
  ((${#files[@]} > 0)) || return 0
  (
    cd "$prefix"
    rm -f -- "${files[@]}"
    printf '%s\n' "${files[@]%/*}" | sort -ru | while IFS= read -r folder; do
      while [[ $folder == */[Oo]rrery* ]] && rmdir -- "$folder" 2>/dev/null; do
        folder=${folder%/*}
      done
    done
  )
}

refuse_to_replace_others() {
  local file
  while IFS= read -r file; do
    if [[ -e $prefix/$file || -L $prefix/$file ]]; then
      die "$prefix/$file is not from an installation of Orrery. Move it, or choose another --prefix."
    fi
  done < <(comm -23 "$here/$list" <(installed_files))
}

# A desktop's PATH may lack the prefix, so the entry has whole paths. Exec is escaped twice: as a
# quoted argument, and then as any value is.
write_desktop_entry() {
  local program icon
  program=$(sed -e 's/[\\"`$]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g' <<<"$prefix/bin/orrery-launcher")
  icon=$prefix/share/icons/hicolor/scalable/apps/orrery.svg
  grep -Ev '^(Exec|Icon)=' "$here/$entry"
  printf 'Exec="%s"\nIcon=%s\n' "$program" "${icon//\\/\\\\}"
}

# Renaming, unlike writing, does no harm to a program that is running.
move_into_place() {
  local folder
  while IFS= read -r folder; do
    mkdir -p -- "$prefix/$folder"
    find "$incoming/$folder" -maxdepth 1 -type f -exec mv -f -t "$prefix/$folder" -- {} +
  done < <(sed 's|/[^/]*$||' "$here/$list" | sort -u)
}

install_files() {
  [[ $prefix != "$here" ]] || die "this copy is in $prefix already. Name another --prefix."
  refuse_to_replace_others
  # All is copied first, so that a full disk leaves the old version whole.
  incoming=$(mkdir -p -- "$prefix" && mktemp -d "$prefix/.orrery-XXXXXXXX") ||
    die "cannot write to $prefix. Choose another --prefix, such as ~/.local."
  trap 'rm -rf -- "$incoming"' EXIT
  (cd "$here" && xargs -d '\n' cp --parents -t "$incoming" -- <"$list") ||
    die "cannot copy Orrery into $prefix, so nothing was changed."
  write_desktop_entry >"$incoming/$entry"

  installed_files | comm -23 - "$here/$list" | remove_files
  mkdir -p -- "$prefix/${list%/*}"
  mv -f -- "$incoming/$list" "$prefix/$list"
  move_into_place
  echo "Orrery is installed in $prefix."
  [[ :$PATH: == *":$prefix/bin:"* ]] || echo "Add $prefix/bin to your PATH to run 'orrery' by name."
}

wrong_usage() {
  usage >&2
  exit 2
}

prefix=
remove=false
while (($# > 0)); do
  case $1 in
    --prefix=?*) prefix=${1#*=} ;;
    --prefix)
      prefix=${2:-}
      [[ -n $prefix ]] || wrong_usage
      shift
      ;;
    --remove) remove=true ;;
    -h | --help) usage && exit ;;
    *) wrong_usage ;;
  esac
  shift
done

if $remove; then
  prefix=$(realpath -m -- "${prefix:-$here}")
  [[ -f $prefix/$list ]] || die "there is no installation of Orrery in $prefix."
  installed_files | grep -Fvx "$list" | remove_files
  remove_files <<<"$list"
  echo "Orrery is removed from $prefix. Projects and settings stay."
else
  prefix=$(realpath -m -- "${prefix:-$HOME/.local}")
  install_files
fi
