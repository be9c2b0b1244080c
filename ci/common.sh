# shellcheck shell=bash
# What the scripts here share. They source it from the top of the checkout.

heading() {
    printf '\n== %s\n' "$*"
}

# install_missing [PACKAGE]...: these and what a build needs. Asks for root only if one is missing.
install_missing() {
    set -- gcc libc6-dev cmake ninja-build libuv1-dev libjansson-dev libsqlite3-dev zlib1g-dev "$@"
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian; assuming that it has the like of: $*" >&2
        return
    fi
    local package missing=()
    for package; do
        if [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed* ]]; then
            missing+=("$package")
        fi
    done
    ((${#missing[@]})) || return 0

    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    # A CI machine is thrown away, so dpkg need not wait for each file to reach the disk.
    if [[ -n ${CI:-} ]]; then
        apt+=(-o Dpkg::Options::=--force-unsafe-io)
    fi
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "There is no sudo. As root, run: apt-get install ${missing[*]}" >&2
            return 1
        fi
        apt=(sudo "${apt[@]}")
    fi
    heading "Installing ${missing[*]}"
    # One dead source fails the update; the install says whether that mattered.
    "${apt[@]}" update || true
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}"
}

# For the starters. A compiler that came from elsewhere will do.
install_compilers() {
    local packages=(g++)
    command -v javac >/dev/null || packages+=(default-jdk-headless)
    command -v rustc >/dev/null || packages+=(rustc)
    install_missing "${packages[@]}"
}

# build DIRECTORY CMAKE-OPTION...: optimized. The generator comes from the environment, since -G
# would refuse a directory that the user has set up with another.
build() {
    heading "Building into $1/"
    CMAKE_GENERATOR=Ninja cmake -S . -DCMAKE_BUILD_TYPE=Release --log-level=WARNING -B "$@"
    cmake --build "$1" --parallel "$(nproc)"
}
