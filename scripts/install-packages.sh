#!/usr/bin/env bash
# Installs the Debian packages that a job needs and the machine lacks.
set -euo pipefail

case "${1:-}" in
  build)
    packages=(g++ cmake ninja-build ccache lld llvm-19-dev libzstd-dev zlib1g-dev libboost-dev
      libcli11-dev libfmt-dev nlohmann-json3-dev libgtest-dev libgmock-dev librapidcheck-dev
      libpugixml-dev libsqlite3-dev libtomlplusplus-dev sumo pkg-config libz3-dev libopenmpi-dev
      libdtl-dev libicu-dev libxxhash-dev)
    ;;
  test)
    packages=(python3 chromium graphviz sqlite3 patch python3-scipy openmpi-bin groff-base
      default-jdk-headless locales)
    ;;
  conformance)
    packages=(python3-jsonschema)
    command -v npm >/dev/null || packages+=(npm)
    ;;
  sanitize) packages=(clang-19 libclang-rt-19-dev) ;;
  lint) packages=(clang-format-19 clang-tidy-22 shellcheck python3 flake8 mypy) ;;
  bench) packages=(python3 time openmpi-bin default-jdk-headless) ;;
  deb) packages=(dpkg-dev file) ;;
  *)
    echo "usage: $0 build|test|conformance|sanitize|lint|bench|deb" >&2
    exit 2
    ;;
esac

if ! command -v apt-get >/dev/null; then
  echo "This is not Debian, so nothing is installed. Needed are the likes of: ${packages[*]}" >&2
  exit 0
fi

missing=()
for package in "${packages[@]}"; do
  if [[ "$(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null)" != installed* ]]; then
    missing+=("$package")
  fi
done
if ((${#missing[@]} == 0)); then
  exit 0
fi

as_root=()
if ((EUID != 0)); then
  if ! command -v sudo >/dev/null; then
    echo "Packages are missing, and there is no sudo. As root, run:" >&2
    echo "  apt-get update && apt-get install ${missing[*]}" >&2
    exit 1
  fi
  as_root=(sudo)
fi

echo "Installing missing packages${as_root[*]:+ with sudo}: ${missing[*]}"
# One unreachable source among several need not stop the installation.
"${as_root[@]}" apt-get update -qq || echo "Some package lists could not be updated." >&2
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
  apt-get install -y -qq --no-install-recommends "${missing[@]}"
