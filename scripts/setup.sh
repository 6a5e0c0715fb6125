# shellcheck shell=bash
# Set-up shared by ./hearth, tests/run and .ci/run, which set `root` and then source this file.
# All of it speaks on standard error, so that standard output holds only the program's results.
: "${root:?}"

say() { printf 'hearth: %s\n' "$*" >&2; }

# Prints the packages of the named lists in scripts/packages.
packages_in() {
  local list
  for list in "$@"; do grep -v '^#' "$root/scripts/packages/$list.txt"; done
}

# Installs what is missing of those lists on Debian, and names it on other systems that use dpkg.
require_packages() {
  command -v dpkg-query >/dev/null || return 0 # CMake will name what it lacks
  local missing sudo=()
  mapfile -t missing < <(packages_in "$@" | grep -vxFf <(
    dpkg-query --show --showformat '${db:Status-Status} ${Package}\n' | sed -n 's/^installed //p'
  ))
  ((${#missing[@]})) || return 0

  if ! grep -qsx 'ID=debian' /etc/os-release; then
    say "some packages are missing. Install them with:"
    say "  sudo apt-get install ${missing[*]}"
    exit 1
  fi
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      say "some packages are missing, and there is no sudo. As root, run:"
      say "  apt-get install ${missing[*]}"
      exit 1
    fi
    sudo=(sudo)
  fi
  say "installing with ${sudo[*]:+sudo }apt-get: ${missing[*]}"
  "${sudo[@]}" apt-get update -q >&2
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends "${missing[@]}" >&2
}

has_nvcc() {
  command -v nvcc >/dev/null || [[ -x /usr/local/cuda/bin/nvcc || -x ${CUDA_PATH:-/nonexistent}/bin/nvcc ]]
}

advise_on_cuda() {
  if has_nvcc; then return; fi
  # A card shows on the PCI bus even with no driver, and under WSL2 only through nvidia-smi.
  if grep -qsx 0x10de /sys/bus/pci/devices/*/vendor || nvidia-smi -L &>/dev/null; then
    say "there is an NVIDIA GPU but no nvcc, so this build computes on the CPU. To use the GPU, install the"
    say "CUDA Toolkit, 12 or newer, from https://developer.nvidia.com/cuda-downloads and run this again."
  fi
}

# configure PRESET [CMAKE_ARGUMENT...]
configure() {
  if ! (cd "$root" && cmake --log-level=WARNING --preset "$@") >&2; then
    say "CMake could not set up the build; what it lacks is named above. By their Debian names, Hearth needs:"
    say "  $(packages_in build | xargs)"
    say "and its tests: $(packages_in test | xargs)"
    exit 1
  fi
}
