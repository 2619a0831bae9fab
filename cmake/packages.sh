# shellcheck shell=bash disable=SC2034
# Everything that the project needs, by its Debian name. Sourced by ./run and .ci/run.

server_packages=(
  g++ cmake ninja-build ccache pkg-config
  libpng-dev libhwy-dev libglm-dev libexpected-dev libfmt-dev libsqlite3-dev libzstd-dev zlib1g-dev
  libtinygltf-dev libstb-dev libcli11-dev libtomlplusplus-dev nlohmann-json3-dev libvterm-dev
  libasio-dev libssl-dev libprotobuf-dev protobuf-compiler libspdlog-dev prometheus-cpp-dev
  libutf8proc-dev libzip-dev libdeflate-dev liblz4-dev
)
game_packages=(
  "${server_packages[@]}" glslc libvulkan-dev mesa-vulkan-drivers libsdl2-dev libimgui-dev
  fonts-dejavu-core libfreetype-dev libraqm-dev libharfbuzz-dev libfribidi-dev
)
test_packages=(
  libgtest-dev libgmock-dev librapidcheck-dev vulkan-validationlayers
  xvfb xauth xdotool openbox x11-xkb-utils xkb-data assimp-utils libgl-dev libgl1-mesa-dri
)
dev_packages=(mold)
bench_packages=(libstb-dev libbullet-dev)
lint_packages=(clang-format-16 clang-16 shellcheck jq git dpkg-dev file)

install_packages() {
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    if [[ ! -f ${root:?}/build/release/build.ninja ]]; then
      echo "This system has no apt. If the build fails, install its equivalents of these" \
        "Debian packages: $*"
    fi
    return
  fi

  local installed package missing=() as_root=()
  installed=$'\n'$(dpkg-query --show --showformat='${db:Status-Status} ${Package}\n')$'\n'
  for package; do
    # Later releases provide pkg-config under another name.
    if [[ $installed != *$'\n'"installed $package"$'\n'* ]] &&
      ! { [[ $package == pkg-config ]] && command -v pkg-config >/dev/null; }; then
      missing+=("$package")
    fi
  done
  if ((${#missing[@]} == 0)); then
    return
  fi

  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "Packages are missing, and so is sudo. As root, run: apt-get install ${missing[*]}"
      return 1
    fi
    as_root=(sudo)
  fi
  echo "Installing with apt: ${missing[*]}"
  "${as_root[@]}" apt-get update -qq || echo "apt could not refresh all its lists; going on."
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --yes --no-install-recommends "${missing[@]}"
} >&2 </dev/null
