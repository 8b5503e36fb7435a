# Sourced before the JVM starts: hands `kiln check` to a resident JVM, whose compiled code is already warm.
# It keeps nothing else between runs, so it cannot serve a stale header. kiln.resident.Server describes the protocol.

# try_resident JAVA FLAGS_FILE DIRECTORY ARGUMENT...: exits with the command's status, or returns if it must run on its own.
try_resident() {
    [[ ${4:-} == check && ${KILN_RESIDENT:-} != off && -z ${KILN_JAVA_OPTIONS:-} ]] || return 0
    local word number lock home=${XDG_RUNTIME_DIR:-${TMPDIR:-/tmp}}/kiln-$UID
    for word in "${@:4}"; do
        # These name the caller's own descriptors.
        [[ $word != - && $word != */dev/* && $word != */proc/self/* ]] || return 0
    done
    [[ -d $home ]] || mkdir -m 700 "$home" 2>/dev/null || return 0
    [[ -O $home && ! -L $home ]] || return 0

    # A resident runs one command at a time, so parallel commands each take their own.
    for number in 1 2 3 4; do
        { exec {lock}>"$home/$number.lock"; } 2>/dev/null || return 0
        if flock -n "$lock" 2>/dev/null; then
            converse "$home/$number" "$@"
            exec {lock}>&-
            return 0
        fi
        exec {lock}>&-
    done
}

# converse SLOT JAVA FLAGS_FILE DIRECTORY ARGUMENT...
converse() {
    local slot=$1 requests replies writer frame server='' interrupted='' attempt
    [[ -p $slot.requests && -p $slot.replies ]] || mkfifo "$slot.requests" "$slot.replies" 2>/dev/null || return 0
    # With a writer of our own the pipe opens at once; without it, the end of the replies means that no resident is there.
    exec {requests}<>"$slot.requests" {writer}<>"$slot.replies" {replies}<"$slot.replies" {writer}>&-
    for attempt in running new; do
        if [[ $attempt == new ]]; then start_resident "$slot" "${@:2:3}" || break; fi
        printf '%s\0' "$$ $requests $(($# - 4)) $4 $default_cache" >&"$requests"
        while IFS= read -r -d '' frame; do
            case $frame in
                "started $$ "*)
                    server=${frame##* }
                    trap 'interrupted=yes; kill -INT "$server" 2>/dev/null || true' INT
                    ;;
                "refused $$") break 2 ;;
                *) [[ $server ]] && relay "$frame" ;;
            esac
        done <&"$replies"
        [[ -z $interrupted ]] || exit 130
        if [[ $server ]]; then
            echo "kiln: error: the resident process ended unexpectedly; KILN_RESIDENT=off does without it" >&2
            exit 3
        fi
        # Take back the request if nobody read it.
        while read -r -t 0 <&"$requests"; do read -r -d '' frame <&"$requests"; done
    done
    exec {requests}>&- {replies}<&-
}

relay() {
    case $1 in
        1*) printf '%s' "${1:1}" ;;
        2*) printf '%s' "${1:1}" >&2 ;;
        "exit "*) exit "${1#exit }" ;;
    esac
}

# The resident holds none of the caller's descriptors, or a build would wait for it.
start_resident() (
    exec <>"$1.requests" 1<>"$1.replies" 2>/dev/null
    for descriptor in /proc/self/fd/*; do
        descriptor=${descriptor##*/}
        ((descriptor < 3)) || exec {descriptor}>&-
    done
    cd /
    LC_ALL=C.UTF-8 exec setsid -f "$2" "@$3" "-XX:AOTCache=$4/kiln.aot" "-Dkiln.home=$kiln_home" "-Dkiln.cache=$default_cache" \
        -cp "$4/kiln.jar" kiln.resident.Server "$4 $default_cache"
)
