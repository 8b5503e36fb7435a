# Sourced by ./kiln and by the installed command: what happens before the JVM starts.
# They set kiln_home to the absolute directory that holds include/, library/ and scripts/.

if [[ ${XDG_CACHE_HOME:-} == /* ]]; then default_cache=$XDG_CACHE_HOME/kiln; else default_cache=~/.cache/kiln; fi

# Most files hold nothing heavy, so the compiler gets the first try and Kiln starts only if that fails. Its limits are left
# alone: under lower ones it would silently initialise some variables at run time, and answer some constraints differently.
try_compiler_first() {
    export KILN_TRY_RECORD='' KILN_TRY_STATUS=''
    [[ ${KILN_ANALYSE:-} != always && ${KILN_VERIFY:-} != 1 ]] || return 0
    local wrappers=() compiler word compiles=''
    while [[ $# -gt 1 && ${1##*/} =~ ^(ccache|sccache|distcc|icecc)$ ]]; do
        wrappers+=("$1")
        shift
    done
    [[ $# -gt 0 && ${1##*/} =~ \+\+|cc|clang ]] && command -v -- "$1" >/dev/null || return 0
    compiler=$1
    shift
    local -x CPLUS_INCLUDE_PATH=$kiln_home/include${CPLUS_INCLUDE_PATH:+:$CPLUS_INCLUDE_PATH}

    for word; do
        case $word in
            # Kiln honours the user's own limits, and neither standard input nor output can be used twice.
            -fconstexpr-* | -fkiln-* | - | -o- | /dev/std* | /dev/fd/*) return 0 ;;
            # Every file of a program must get the same reflection, whatever the compiler has.
            *-std=*++26 | *-std=*++2c | -freflection) return 0 ;;
            @*)
                if [[ ! -f ${word#@} || $(<"${word#@}") =~ -fconstexpr-|-fkiln-|-freflection|\+\+2[6c]|@ ]]; then return 0; fi
                compiles+=$word
                ;;
            -E | '-###') exec "${wrappers[@]}" "$compiler" "$@" ;;
            *.cpp | *.cc | *.cxx | *.c++ | *.cp | *.C | *.CPP | c++ | -xc++) compiles+=$word ;;
        esac
    done
    [[ $compiles ]] || exec "${wrappers[@]}" "$compiler" "$@"

    # If the compiler has run into a limit on this file before, kiln.cli.launch.FirstTry decides whether it would do so again.
    if [[ ${KILN_CACHE:-} != off ]]; then
        word=${PWD//[^a-zA-Z0-9]/_}_${compiles//[^a-zA-Z0-9]/_}
        KILN_TRY_RECORD=${word:${#word} > 200 ? -200 : 0}
        [[ ! -f ${KILN_CACHE_DIR:-$default_cache}/tries/$KILN_TRY_RECORD ]] || return 0
    fi

    make_first_try ${#wrappers[@]} "${wrappers[@]}" "$compiler" "$@" && exit 0
    KILN_TRY_STATUS=$?
}

# make_first_try WRAPPER_COUNT COMMAND...: shows the compiler's messages only if it succeeds. Returns 2 if it ran into one of its
# limits, and 1 for any other failure. FirstTry calls this too, for a try that was put off.
make_first_try() {
    local command=("${@:2:$1+1}" -Wfatal-errors) messages
    shift $(($1 + 2))
    [[ -t 2 && ${TERM:-dumb} != dumb && -z ${NO_COLOR:-} ]] && command+=(-fdiagnostics-color=always)

    # A file that includes <kiln/trace.hpp> sees this directory and fails, so that Kiln gets to show its traces.
    local -x CPLUS_INCLUDE_PATH=$CPLUS_INCLUDE_PATH:$kiln_home/library/first-try
    # Otherwise distcc would repeat a failure locally, and then shun the server for a minute.
    if { messages=$(DISTCC_SKIP_LOCAL_RETRY=1 "${command[@]}" "$@" 2>&1 >&3 3>&-); } 3>&1; then
        [[ -z $messages ]] || printf '%s\n' "$messages" >&2
        return 0
    fi
    [[ $messages =~ -fconstexpr-|hit\ maximum\ step\ limit|exceeded\ maximum\ depth ]] && return 2
    return 1
}

# start_jvm JAVA FLAGS_FILE DIRECTORY ARGUMENT...: the directory holds the jar and its start-up cache.
start_jvm() {
    local user_flags
    source "${BASH_SOURCE[0]%/*}/resident.sh"
    try_resident "$@"
    # The JVM reads file names in the locale's encoding. Kiln gives the user's own setting back to the programs it starts.
    export KILN_OUTER_LC_ALL=${LC_ALL:-} LC_ALL=C.UTF-8
    read -ra user_flags <<<"${KILN_JAVA_OPTIONS:-}"
    exec "$1" "@$2" "-XX:AOTCache=$3/kiln.aot" "-Dkiln.home=$kiln_home" "-Dkiln.cache=$default_cache" "${user_flags[@]}" \
        -cp "$3/kiln.jar" kiln.cli.Main "${@:4}"
}
