# shellcheck shell=bash
# Set-up shared by ./hearth, tests/run and .ci/run, which set `root` and then source this file.
# All of it speaks on standard error, so that standard output holds only the program's results.
: "${root:?}"
# shellcheck source=scripts/apt.sh
source "$root/scripts/apt.sh"
# shellcheck source=scripts/conda.sh
source "$root/scripts/conda.sh"

say() { printf 'hearth: %s\n' "$*" >&2; }

fail() {
  say "$@"
  exit 1
}

# Prints the packages of the named lists in scripts/packages.
packages_in() {
  local list
  for list in "$@"; do grep -v '^#' "$root/scripts/packages/$list.txt"; done
}

# Installs what is missing of those lists: by apt if it can, and else from conda-forge. Sets `origin` to say which, and
# `python` to the Python that has the packages.
# shellcheck disable=SC2034
require_packages() {
  origin=${HEARTH_PACKAGES:-}
  if [[ ! $origin ]]; then
    if ! has_conda_environment && require_from_apt "$@"; then origin=apt; else origin='conda-forge'; fi
  elif [[ $origin == apt ]]; then
    require_from_apt "$@" || exit 1
  fi

  python=python3
  case $origin in
    apt) python=/usr/bin/python3 ;; # it need not be the first on the PATH
    conda-forge) require_from_conda_forge "$@" ;;
    none) ;;
    *) fail "HEARTH_PACKAGES must be apt, conda-forge or none, not \"$origin\"" ;;
  esac
}

# Sets `package_python` to a Python with what the package needs, and these groups of pyproject.toml too.
# They come from PyPI, into a virtual environment. Call it after require_packages.
require_from_pypi() {
  package_python=$python
  if [[ $origin == none ]]; then return; fi
  local folder=$root/build-python-$origin wanted
  package_python=$folder/bin/python
  wanted=$("$python" "$root/scripts/python_requirements.py" "$@")
  if [[ -f $folder/installed.txt ]] && ! grep -qvxFf "$folder/installed.txt" <<<"$wanted"; then return; fi
  say "installing from PyPI into $folder"
  "$python" -m venv "$folder"
  "$package_python" -m pip install --quiet --no-compile --requirement /dev/stdin <<<"$wanted" >&2 ||
    fail "pip could not install them"
  echo "$wanted" >"$folder/installed.txt"
}

# Prints what CMake's choice of compilers and libraries depends on. A new driver shows as a new nvidia-smi.
toolchain() {
  echo "packages=$origin CUDACXX=${CUDACXX:-} CUDAHOSTCXX=${CUDAHOSTCXX:-} CUDAARCHS=${CUDAARCHS:-}"
  if [[ $origin == conda-forge ]]; then cksum <"$installed_specs"; fi
  local program
  while read -r program; do
    if [[ -x $program ]]; then stat --dereference --format '%s %Y' "$program"; fi
  done < <(
    type -aP nvcc nvidia-smi || true
    printf '%s\n' {"${CUDA_PATH:-}","${CUDA_HOME:-}",/usr/local/cuda*,/opt/cuda}/bin/nvcc
  ) | sort -u
}

build_folder() {
  if [[ $1 == release ]]; then echo "$root/build"; else echo "$root/build-$1"; fi
}

# Whether the build in this folder was configured with other compilers or libraries than those at hand.
toolchain_has_changed() { [[ -f $1/toolchain && $(<"$1/toolchain") != "$(toolchain)" ]]; }

# configure PRESET [CMAKE_ARGUMENT...]
configure() {
  local build
  build=$(build_folder "$1")
  if toolchain_has_changed "$build"; then
    say "the compilers, the driver or the packages have changed; building afresh"
    rm -rf "$build"/{CMakeCache.txt,build.ninja,CMakeFiles,*/CMakeFiles,*/*/CMakeFiles}
  fi
  mkdir -p "$build"
  toolchain >"$build/toolchain"
  (cd "$root" && cmake --log-level=NOTICE --preset "$@") >&2 ||
    fail "CMake could not set up the build; the cause is above. docs/install.md says what Hearth needs."
}
