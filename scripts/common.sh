# Sourced by the other scripts: finds the project and cargo, and installs what is missing.
# shellcheck shell=bash disable=SC2034

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
version=$(sed -n 's/^version = "\(.*\)"/\1/p' "$root/Cargo.toml")

say() { printf 'tickhopper: %s\n' "$*" >&2; }
has() { command -v "$1" >/dev/null 2>&1; }

has cargo || PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin
has cargo || { say "Rust is missing. See https://rustup.rs"; exit 1; }

# A command, or else a library as pkg-config knows it.
present() {
    case $1 in
        sdl2 | allegro-5 | SDL2_gfx) has pkg-config && pkg-config --exists "$1" ;;
        *) has "$1" ;;
    esac
}

# The packages that bring it, for apt-get, dnf, pacman, zypper and brew.
packages() {
    case $1 in
        cc) echo "gcc libc6-dev|gcc|gcc|gcc|" ;;
        c++) echo "g++|gcc-c++|gcc|gcc-c++|" ;;
        sdl2) echo "libsdl2-dev pkg-config|SDL2-devel pkgconf|sdl2 pkgconf|SDL2-devel pkgconf|sdl2 pkgconf" ;;
        Xvfb) echo "xvfb|xorg-x11-server-Xvfb|xorg-server-xvfb|xorg-x11-server-Xvfb|" ;;
        setxkbmap) echo "x11-xkb-utils|setxkbmap|xorg-setxkbmap|setxkbmap|" ;;
        allegro-5) echo "liballegro5-dev|allegro5-devel|allegro|liballegro5_2-devel|" ;;
        SDL2_gfx) echo "libsdl2-gfx-dev|SDL2_gfx-devel|sdl2_gfx|libSDL2_gfx-devel|" ;;
        x86_64-w64-mingw32-gcc) echo "gcc-mingw-w64-x86-64|mingw64-gcc|mingw-w64-gcc|mingw64-cross-gcc|" ;;
        x86_64-w64-mingw32-g++) echo "g++-mingw-w64-x86-64|mingw64-gcc-c++|mingw-w64-gcc|mingw64-cross-gcc-c++|" ;;
        wine) echo "wine wine64|wine|wine|wine|" ;;
        python3) echo "python3|python3|python|python3|" ;;
        *) echo "$1|$1|$1|$1|$1" ;;
    esac
}

# Installs those of its arguments that are missing, and says so first.
need() {
    local missing=() thing manager column=0 list=() more sudo=()
    for thing in "$@"; do present "$thing" || missing+=("$thing"); done
    [ ${#missing[@]} -gt 0 ] || return 0

    for manager in apt-get dnf pacman zypper brew ""; do
        column=$((column + 1))
        if has "$manager"; then break; fi
    done
    for thing in "${missing[@]}"; do
        read -ra more <<<"$(packages "$thing" | cut -d'|' -f$column)"
        [ ${#more[@]} -gt 0 ] || { say "please install these, and run this again: ${missing[*]}"; exit 1; }
        list+=("${more[@]}")
    done
    if [ "$(id -u)" != 0 ] && [ "$manager" != brew ]; then
        has sudo || { say "as root, please install these with $manager: ${list[*]}"; exit 1; }
        sudo=(sudo)
    fi

    say "installing with ${sudo[*]:+sudo }$manager: ${list[*]}"
    case $manager in
        apt-get)
            "${sudo[@]}" apt-get update -qq || say "the package lists could not be updated; trying with the old ones"
            "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${list[@]}"
            ;;
        dnf | zypper) "${sudo[@]}" "$manager" install -y "${list[@]}" ;;
        pacman) "${sudo[@]}" pacman -S --needed --noconfirm "${list[@]}" ;;
        brew) brew install "${list[@]}" ;;
    esac >&2
}

# Installs SDL, and sets `sdl_options` to what cargo needs. A system's SDL that is too old is built from source instead,
# with the headers that its package has brought.
need_sdl() {
    need cc sdl2
    sdl_options=()
    pkg-config --atleast-version=2.26 sdl2 && return
    say "SDL $(pkg-config --modversion sdl2) is older than 2.26, so a newer one is built in"
    need c++ cmake make
    sdl_options=(--features bundled)
}
