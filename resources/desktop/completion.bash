# shellcheck shell=bash
# Commands and options come from the program's own help, so they cannot fall behind it.
_nodefit() {
    local current=${COMP_WORDS[COMP_CWORD]} words=
    if [[ $COMP_CWORD == 1 ]]; then
        words="--help --version $(nodefit --help | sed -n 's/^  \([a-z][a-z]*\) .*/\1/p')"
    elif [[ $current == -* ]]; then
        words=$(nodefit "${COMP_WORDS[1]}" --help 2>/dev/null | grep -E '^  -' | grep -oE -- '--[a-z-]+')
    elif [[ $COMP_CWORD == 2 && ${COMP_WORDS[1]} == export ]]; then
        words=$(nodefit export --help | sed -n 's/^Write the plan as \(.*\) or \(.*\)\.$/\1 \2/p' | tr -d ,)
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}
complete -o default -F _nodefit nodefit
