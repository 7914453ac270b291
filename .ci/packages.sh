# Shared by the scripts of this folder.

desktop_packages=(
    python3-numpy python3-pil
    xvfb openbox xdotool x11-utils tiled pulseaudio pulseaudio-utils
    libgl1 libegl1 libgl1-mesa-dri libglx-mesa0 libxkbcommon-x11-0 libxcursor1 libxi6 libxrandr2
)

install_packages() {
    if dpkg -s "$@" >/dev/null 2>&1; then
        return
    fi
    local as_root=()
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}
