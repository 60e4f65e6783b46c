# shellcheck shell=bash
# Shared by the scripts: installs what the build needs on Debian, builds, and finds the tools.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
export LLVM_BIN=${LLVM_SYS_221_PREFIX:-/usr/lib/llvm-22}/bin

# Installs those of the named Debian packages that are missing.
need_packages() {
  local package missing=() sudo=(sudo)
  command -v apt-get >/dev/null || return 0
  for package; do
    [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID)) || sudo=()
  echo "installing ${missing[*]}" >&2
  "${sudo[@]}" apt-get update -qq >&2 &&
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qqy "${missing[@]}" >&2
}

# Sets DXIL_PLUGIN to a fresh build, unless it names a plugin already.
build_plugin() {
  local packages=(g++ python3)
  [[ ${LLVM_SYS_221_PREFIX-} ]] || packages+=(llvm-22 llvm-22-dev llvm-22-tools clang-22)
  # Debian 12's plain rustc is too old.
  command -v cargo >/dev/null || packages+=(cargo-web ca-certificates)
  need_packages "${packages[@]}" || return
  [[ -z ${DXIL_PLUGIN-} ]] || return 0
  export DXIL_PLUGIN=${CARGO_TARGET_DIR:-$root/target}/release/libdxil.so
  [[ -e $DXIL_PLUGIN ]] || echo "building $DXIL_PLUGIN" >&2
  cargo build -q --release --locked --manifest-path "$root/Cargo.toml"
}
