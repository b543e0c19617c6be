#!/bin/sh
# Puts Tickhopper in this user's applications menu. With --remove, takes it out. Records and settings stay.
set -eu
here=$(dirname "$0")
program=$HOME/.local/bin/tickhopper
share=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$share/applications/tickhopper.desktop
icon=$share/icons/hicolor/256x256/apps/tickhopper.png

case "$*" in
    "")
        install -D "$here/tickhopper" "$program"
        install -D -m 644 "$here/tickhopper.png" "$icon"
        install -D -m 644 "$here/tickhopper.desktop" "$entry"
        # A menu's PATH may lack ~/.local/bin. An entry has escapes of its own, and then sed has.
        escaped=$(printf %s "$program" | sed -e 's/["`$\\]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g' -e 's/[\\&|]/\\&/g')
        sed -i "s|^Exec=.*|Exec=\"$escaped\"|" "$entry"
        echo "Tickhopper is in your applications menu, and at $program"
        ;;
    --remove)
        rm -f "$program" "$entry" "$icon"
        echo "Tickhopper is removed. Your records and settings stay."
        ;;
    *)
        echo "usage: install.sh [--remove]" >&2
        exit 2
        ;;
esac
