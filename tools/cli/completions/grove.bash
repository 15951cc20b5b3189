# shellcheck shell=bash
# Completion for grove. It asks the program, and so knows the options of whichever version is installed.
_grove() {
  local word words=() answer files
  # Bash makes three words of --format=pbm.
  for word in "${COMP_WORDS[@]:1:COMP_CWORD}"; do [[ $word == = ]] || words+=("$word"); done
  [[ $word == = ]] && words+=("")
  mapfile -t answer < <("${COMP_WORDS[0]/#\~\//$HOME/}" --complete "${words[@]}" 2>/dev/null)

  COMPREPLY=("${answer[@]:1}")
  if [[ ${answer[0]-} == programs ]]; then
    mapfile -t COMPREPLY < <(compgen -c -- "${words[-1]}")
    compopt -o filenames 2>/dev/null
  elif [[ ${answer[0]-files} != files ]]; then
    compopt +o default 2>/dev/null
  elif ((${#COMPREPLY[@]})); then # with none, Bash offers the files by itself
    mapfile -t files < <(compgen -f -- "${words[-1]}")
    ((${#files[@]})) && compopt -o filenames 2>/dev/null
    COMPREPLY+=("${files[@]}")
  fi
  return 0
}
complete -o default -F _grove grove
