# shellcheck shell=bash
# Shared by the scripts: installs what the build needs on Debian, builds, and finds the tools.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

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

# Sets LLVM_BIN and LLVM_MAJOR. Debian's own LLVM is installed, or made whole, if no other is found.
need_llvm() {
  local prefix
  LLVM_MAJOR=$("$root/scripts/find-llvm" --major 2>/dev/null || "$root/scripts/find-llvm" --default)
  prefix=$("$root/scripts/find-llvm" 2>/dev/null) || prefix=/usr/lib/llvm-$LLVM_MAJOR
  if [[ $prefix == "/usr/lib/llvm-$LLVM_MAJOR" ]]; then
    need_packages "llvm-$LLVM_MAJOR"{,-dev,-tools} "clang-$LLVM_MAJOR" "libclang-$LLVM_MAJOR-dev" || return
  fi
  prefix=$("$root/scripts/find-llvm") || return
  export LLVM_BIN=$prefix/bin LLVM_MAJOR
}

# Sets DXIL_PLUGIN to a fresh build, unless it names a plugin already.
build_plugin() {
  local packages=(g++ python3)
  need_llvm || return
  # Debian 12's plain rustc is too old.
  command -v cargo >/dev/null || packages+=(cargo-web ca-certificates)
  need_packages "${packages[@]}" || return
  [[ -z ${DXIL_PLUGIN-} ]] || return 0
  export DXIL_PLUGIN=${CARGO_TARGET_DIR:-$root/target}/release/libdxil.so
  [[ -e $DXIL_PLUGIN ]] || echo "building $DXIL_PLUGIN" >&2
  cargo build -q --release --locked --manifest-path "$root/Cargo.toml"
}
