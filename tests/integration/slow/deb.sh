#!/usr/bin/env bash
# The Debian package: its dependencies, and the programs, man page and completions in it.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/../support/common.sh"

expect 0 cpack --config "$(dirname "$CUDALINT")/CPackConfig.cmake" -B "$scratch/package"
expect 0 dpkg-deb --field "$scratch"/package/cudalint_*.deb Depends
for package in libclang1- libclang-common- libjansson libyaml libstdc++; do
    shows "$package"
done
dpkg-deb --extract "$scratch"/package/cudalint_*.deb "$scratch/root"
PATH=$scratch/root/usr/bin:${PATH#*:}
share=$scratch/root/usr/share

write_source bench.cu
expect 1 cudalint bench.cu
shows 'bench.cu:10:17: warning'
check_verify "$scratch/root/usr"
# Apart from the names of their sources, which assertions print, the programs know nothing of their checkout.
expect 1 grep -F -e "$PROJECT/" -e "$(dirname "$CUDALINT")/" <(strings "$scratch"/root/usr/bin/* | grep -vE '\.(c|h|inc)$')

expect 0 groff -man -ww -z "$share/man/man1/cudalint.1"
[[ -z $output ]] || fail "the man page draws warnings: $output"
expect 0 groff -man -Tascii -P-cbou -rHY=0 "$share/man/man1/cudalint.1"
for word in $(cudalint --help | grep -oE -- '--[a-z][a-z-]+') timer-misses-work; do
    shows "$word"
done

complete_bash() {
    COMP_WORDS=(cudalint "$@") COMP_CWORD=$#
    # shellcheck disable=SC1091
    source "$share/bash-completion/completions/cudalint"
    _cudalint cudalint "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
    echo "${COMPREPLY[@]}"
}

complete_fish() {
    XDG_DATA_HOME=$scratch XDG_CONFIG_HOME=$scratch XDG_DATA_DIRS=$share fish -c "complete -C 'cudalint $*'"
}

# zsh completes only on a terminal, so this types the line, a tab and Enter, and has it echoed.
complete_zsh() {
    timeout 120 zsh -fs "$share/zsh/vendor-completions" "$*" <<'EOF'
zmodload zsh/zpty
zpty shell zsh -fi
zpty -w shell "fpath=($1 \$fpath); autoload compinit; compinit -uD; cudalint() { echo got: \$@ :end }; echo ready\$((1))"
zpty -r shell seen '*ready1*'
zpty -w shell "cudalint $2"$'\t'
zpty -r shell seen '*got: [^$]*:end*'
print -r -- ${seen##*got:}
zpty -d shell
EOF
}

for shell in bash fish zsh; do
    expect 0 "complete_$shell" --write-b
    shows --write-baseline
    expect 0 "complete_$shell" --format sa
    shows sarif
    expect 0 "complete_$shell" --select timer-mis
    shows timer-misses-work
    expect 0 "complete_$shell" explain timer-mis
    shows timer-misses-work
    expect 0 "complete_$shell" -q ben
    shows bench.cu
done
