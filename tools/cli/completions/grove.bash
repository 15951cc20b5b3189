# shellcheck shell=bash
# Completion for grove. It asks the program, and so knows the options of whichever version is installed.
_grove() {
  local grove=${COMP_WORDS[0]} word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]}
  local commands command=solve choices
  commands=$("$grove" help | awk '/^Commands/ { on = 1; next } !NF { on = 0 } on { print $1 }')
  grep -qxFe "${COMP_WORDS[1]}" <<<"$commands" && command=${COMP_WORDS[1]}

  if [[ $word == -* ]]; then
    choices=$("$grove" help "$command" | grep -oE '^  (-.,)?--[a-z-]+' | grep -oE -e '--.*')
  elif [[ $before == --kernel ]]; then
    choices=$("$grove" kernels | awk '$2 != "unavailable" { print $1 }')
  elif [[ $before == --* ]]; then
    choices=$("$grove" help "$command" | awk -v option="$before" '$1 == option && $2 ~ /^[a-z0-9]+\|/ { gsub(/\|/, " ", $2); print $2 }')
  elif [[ $COMP_CWORD == 1 || $command == help ]]; then
    choices=$commands
  fi
  mapfile -t COMPREPLY < <(compgen -W "${choices:-}" -- "$word")
}
complete -o default -F _grove grove
