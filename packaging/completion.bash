# Bash completion for kiln. Where no word matches, Bash completes file names.
_kiln() {
    local current=${COMP_WORDS[COMP_CWORD]} words=''
    if ((COMP_CWORD == 1)); then
        words='check eval bake debug dap explain profile run cache g++ clang++ ccache distcc --help --version'
    elif [[ ${COMP_WORDS[1]} == cache ]]; then
        words='stats clear'
    elif [[ $current == -* ]]; then
        words='--help --host -std= -include -isystem -fconstexpr-steps= -fconstexpr-depth= -ftemplate-depth=
            -fkiln-memory= -fkiln-optimise=off -fdiagnostics-format=sarif'
        case ${COMP_WORDS[1]} in
            check) words+=' -p' ;;
            eval) words+=' -e --json' ;;
            bake) words+=' -o' ;;
            debug) words+=' --instance= --input= --run' ;;
            profile) words+=' -o --trace --run' ;;
            explain) words+=' --ir --initialisation --run' ;;
        esac
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
    if [[ ${COMPREPLY[0]:-} == *= ]]; then compopt -o nospace; fi
}
complete -o default -F _kiln kiln
