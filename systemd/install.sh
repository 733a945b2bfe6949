#!/usr/bin/env bash
# Installs edgecount as a service, or upgrades it. See docs/appliance.md.
set -Eeuo pipefail
here=$(dirname "$(realpath "$0")")
# shellcheck source=systemd/common.sh
source "$here/common.sh"
# shellcheck source=systemd/packages.sh
source "$here/packages.sh"

readonly settings_file=/etc/edgecount.toml

usage() {
    cat <<USAGE
Usage: sudo $0 [--cpu | --gpu] [FOLDER]

Installs edgecount as a service that follows the camera's FOLDER. To upgrade, run it again from a
newer copy: the settings and the log are kept, and FOLDER can be left out.

  --cpu  Leave out TensorRT and pycuda. The default, except on a Jetson.
  --gpu  Install them. Later upgrades remember either choice.
USAGE
}

read_arguments() {
    processor='' new_folder=''
    local argument
    for argument in "$@"; do
        case $argument in
        --cpu | --gpu) processor=${argument#--} ;;
        -h | --help) usage && exit ;;
        -*) fail "There is no option $argument. Try --help." ;;
        *)
            [ -z "$new_folder" ] || fail "Give one folder. Put quotes round a name with spaces."
            [[ $argument != *[[:cntrl:]]* ]] || fail "The folder's name holds a control character."
            [ -d "$argument" ] || fail "There is no folder $argument. Mount or create it first."
            new_folder=$(realpath --no-symlinks "$argument")
            refuse_hidden "$new_folder"
            ;;
        esac
    done
    refuse_older_installation
    if [ -z "$new_folder" ] && [ ! -e "$settings_file" ]; then
        fail "Give the camera's folder: sudo $0 /path/to/frames"
    fi
}

refuse_older_installation() {
    local unit=$unit_folder/edgecount.service
    if [ -e "$program/pyvenv.cfg" ] ||
        { [ -f "$unit" ] && ! grep -qs '^# install.sh replaces' "$unit"; }; then
        fail "edgecount was installed here by hand. Upgrade it with the installer of release 0.3.0" \
            "first, then run this one."
    fi
    # They would win over the settings file in the service, but not in the checks that are made here.
    if grep -qs '^[[:space:]]*EDGECOUNT_' /etc/edgecount.env; then
        fail "/etc/edgecount.env holds EDGECOUNT_ settings. Upgrade with the installer of release" \
            "0.3.0 first, which moves them to $settings_file. Move any that it leaves yourself," \
            "and take them out of your \`systemctl edit\` changes."
    fi
}

refuse_hidden() {
    case $(realpath --canonicalize-missing "$1")/ in
    /tmp/* | /var/tmp/*)
        fail "The service has temporary folders of its own, so it cannot see $1. Use another place."
        ;;
    esac
}

usual_processor() {
    if [ -s "$program/processor" ]; then
        cat "$program/processor"
    elif is_jetson; then
        echo gpu
    else
        echo cpu
    fi
}

as_service() {
    runuser --user edgecount -- env --ignore-environment --chdir / PATH="$PATH" LANG=C.UTF-8 \
        HOME="$state" XDG_CACHE_HOME="${cache%/*}" CUDA_CACHE_PATH="$cache/cuda" \
        EDGECOUNT_CONFIG="${settings:-}" sh -c 'umask 007; exec "$@"' - "$@"
}

add_user() {
    local group
    for group in edgecount video render; do
        getent group "$group" >/dev/null || groupadd --system "$group"
    done
    getent passwd edgecount >/dev/null ||
        useradd --system --gid edgecount --home-dir "$state" --shell /usr/sbin/nologin edgecount
    usermod --append --groups video,render edgecount
}

can_read() { as_service test -r "$1" -a -x "$1"; }

refuse_unreadable() {
    local quoted
    can_read "$1" && return
    printf -v quoted %q "$1"
    fail "The edgecount user cannot read $1. \`namei -l $quoted\` shows which folder shuts it out;" \
        "docs/appliance.md says how to let it in."
}

# Each release has a venv of its own, so that a failure here leaves the running one as it was.
build_release() {
    say "Installing the program and its libraries"
    local wanted=("$scratch/source")
    mkdir -p "$program/releases" "$scratch/source"
    release=$(mktemp --directory "$program/releases/$(date +%Y%m%d)-XXXX")
    chmod 755 "$release"
    python3 -m venv "$release"
    # From a copy, because pip would leave root's files in the user's clone.
    cp -R "$here"/../{pyproject.toml,README.md,edgecount,engines} "$scratch/source"
    if [ "$processor" = gpu ] && is_jetson; then
        link_tensorrt_into "$release"
        wanted+=(pycuda)
    elif [ "$processor" = gpu ]; then
        wanted=("$scratch/source[gpu]")
    fi
    [ "$processor" = cpu ] || say "pycuda is compiled here, which takes some minutes the first time"
    pip_install --upgrade pip # Ubuntu 22.04's can crash while it resolves.
    pip_install "${wanted[@]}"
}

pip_install() {
    PATH=$cuda/bin:$PATH "$release/bin/python" -I -m pip install --quiet "$@" \
        >"$scratch/pip.log" 2>&1 && return
    cat "$scratch/pip.log" >&2
    fail "pip failed; its reason is above. It needs the network and 1 GB of free space."
}

make_own_folders() {
    install --directory --owner edgecount --group edgecount --mode 2770 "$state"
    install --directory --owner edgecount --group edgecount --mode 0700 "$cache"
}

draft_settings() {
    local found
    settings=$settings_file.new
    found=$(env --ignore-environment HOME="$state" PYTHONUTF8=1 "$release/bin/python" \
        "$here/configure.py" "$settings_file" ${new_folder:+"$new_folder"} 2>&1) || fail "$found"
    { read -r folder && read -r log && read -r reports && read -r backend; } <<<"$found"
    as_service test -r "$settings" ||
        fail "The edgecount user cannot read $settings_file. Run: chmod a+r $settings_file"
    # A share that is away must not hold up an upgrade.
    can_read "$folder" || warn "The service cannot read $folder now, and will wait for it."
}

prepare_outputs() {
    local place
    outputs=("$(dirname "$log")" ${reports:+"$reports"})
    for place in "${outputs[@]}"; do
        refuse_hidden "$place"
        [[ $(realpath -m "$place")/ != "$(realpath -m "$folder" | sed 's,/$,,')"/* ]] ||
            fail "$place is inside the camera's folder, which must stay read-only." \
                "Give a narrower folder, or change $settings_file."
        if [ ! -e "$place" ] && ! as_service mkdir -p "$place" 2>/dev/null; then
            [ ! -d "$(dirname "$place")" ] ||
                install --directory --owner edgecount --group edgecount --mode 2770 "$place"
        fi
    done
    as_service test -w "${outputs[0]}" ||
        fail "The edgecount user cannot write in ${outputs[0]}, where $settings_file puts the log."
    [ -z "$reports" ] || as_service test -w "$reports" ||
        warn "The edgecount user cannot write reports in $reports now."
    as_service mkdir -p "${outputs[0]}/backups"
    # So that what staff make there is the group's too, whatever their umask.
    as_service find "$state" -type d -user edgecount \
        -exec setfacl --default --modify group::rwx,other::--- {} + ||
        warn "$state has no access lists. Staff should run \`umask 007\` before edgecount."
}

build_engine() {
    [ "$processor" = gpu ] && [ "$backend" != cpu ] || return 0
    say "Building the TensorRT engine, and checking it against the CPU"
    as_service "$release/bin/edgecount" build-engine >/dev/null ||
        fail "The GPU cannot be used; the reason is above. Put that right, or give --cpu."
}

check_log() {
    [ -s "$log" ] || return 0
    # 3 is its word for a fault that it could report, such as a stopped camera.
    as_service "$release/bin/edgecount" status >/dev/null || [ $? -eq 3 ] ||
        fail "This release cannot use the log; the reason is above. See docs/appliance.md."
}

# The new release may upgrade the log, and an older one could not then open it.
copy_log() {
    [ -s "$log" ] || return 0
    local copy=${outputs[0]}/backups/before-upgrade.db
    say "Copying the log to $copy"
    as_service "$release/bin/edgecount" backup "$copy" >/dev/null ||
        fail "The log could not be copied; the reason and the remedy are above."
}

install_units() {
    local unit place
    for unit in "${services[@]}" "${timers[@]}"; do
        install --mode 644 "$here/$unit" "$unit_folder/$unit"
    done
    for unit in "${services[@]}"; do
        mkdir -p "$unit_folder/$unit.d"
        {
            echo "# Written by install.sh from db and reports in $settings_file."
            echo "[Service]"
            for place in "${outputs[@]}"; do
                # The dash lets the service start while a share is away.
                [[ $place/ == "$state"/* ]] ||
                    sed -E 's/["\]/\\&/g; s/%/%%/g; s/.*/ReadWritePaths="-&"/' <<<"$place"
            done
        } >"$unit_folder/$unit.d/$paths_drop_in"
    done
    systemctl daemon-reload
}

switch_to_release() {
    say "Starting the service"
    stage=switching
    stop_units
    mkdir -p "$program/bin"
    ln --symbolic --force "$release/bin/edgecount" "$program/bin/edgecount"
    ln --symbolic --force "$program/bin/edgecount" /usr/local/bin/edgecount
    install --mode 755 "$here/uninstall.sh" "$program"
    install --mode 644 "$here/common.sh" "$program"
    echo "$processor" >"$program/processor"
    mv "$settings" "$settings_file"
    settings=$settings_file
    install_units
    systemctl enable --quiet edgecount.service "${timers[@]}"
    sync --file-system "$program" "$unit_folder"
    systemctl start "${timers[@]}"
    if ! systemctl start edgecount.service; then
        service_messages >&2
        fail "The service did not start, and will try again every 15 seconds. Its reason is above."
    fi
    stage=started
}

service_messages() {
    journalctl --sync
    journalctl --quiet --output cat \
        "_SYSTEMD_INVOCATION_ID=$(systemctl show --value --property InvocationID edgecount)"
}

remove_other_releases() {
    find "$program/releases" -mindepth 1 -maxdepth 1 ! -path "$release" -exec rm -rf {} +
}

report() {
    local messages
    messages=$(service_messages)
    # The engine was built outside the unit's sandbox, so only this shows that it runs inside.
    if [ "$processor" = gpu ] && [[ $messages =~ "Using the CPU"(:|, because) ]]; then
        echo "$messages" >&2
        fail "The service is running, but on the CPU. Its reason is above; see docs/appliance.md."
    fi
    cat <<DONE

$("$release/bin/edgecount" --version) is following $folder, and starts at every boot.
  Settings  $settings_file
  Log       $log
  Reports   ${reports:-none}
To let someone use it, run this, and have them log in again:
  sudo usermod --append --groups edgecount ${SUDO_USER:-NAME}
They can then run \`edgecount status\`, and \`edgecount doctor\` to check the machine.
DONE
}

clean_up() {
    local status=$?
    rm -rf "$scratch"
    if [ "$status" -ne 0 ] && [ "$stage" = preparing ]; then
        rm -rf ${release:+"$release"} ${settings:+"$settings"}
        if [ -e "$program/bin/edgecount" ]; then
            echo "The installed release was left as it was." >&2
        elif [ -d "$state" ]; then
            # Every user's commands would look for their log there.
            find "$state" -type d -empty -delete
        fi
    elif [ "$status" -ne 0 ] && [ "$stage" = switching ]; then
        echo "Put that right, then run the installer again." >&2
    fi
}

read_arguments "$@"
take_the_machine
cd /
stage=preparing release='' settings='' scratch=$(mktemp --directory)
trap clean_up EXIT
trap 'fail "Interrupted."' HUP INT TERM
trap '[ "$BASH_SUBSHELL" -gt 0 ] || fail "This step failed: $BASH_COMMAND"' ERR
processor=${processor:-$(usual_processor)}

add_user
[ -z "$new_folder" ] || refuse_unreadable "$new_folder"
require_python
[ "$processor" = cpu ] || require_gpu_packages
build_release
make_own_folders
draft_settings
prepare_outputs
build_engine
check_log
copy_log
switch_to_release
remove_other_releases
report
