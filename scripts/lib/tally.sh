# shellcheck shell=bash
# Shared by the scripts: runs suites, and adds up their results in one closing line.

passed=0 failed=0

# suite PASSED FAILED COMMAND...
# PASSED and FAILED are Perl patterns that match the counts in the command's output. A command that
# fails with no failure counted, or that passes nothing, counts as one failure.
suite() {
  local log status=0 good bad
  log=$(mktemp)
  echo "== ${*:3}"
  "${@:3}" 2>&1 | tee "$log" || status=$?
  good=$({ grep -oP "$1" "$log" || true; } | awk '{ n += $1 } END { print n + 0 }')
  bad=$({ grep -oP "$2" "$log" || true; } | awk '{ n += $1 } END { print n + 0 }')
  rm "$log"
  ((bad || (good && !status))) || bad=1
  passed=$((passed + good)) failed=$((failed + bad))
}

# For a command that closes with "N passed, N failed", after any label.
plain_suite() {
  suite '^([\w-]+: )?\K\d+(?= passed, \d+ failed)' '^([\w-]+: )?\d+ passed, \K\d+(?= failed)' "$@"
}

close_tally() {
  echo "${1:+$1: }$passed passed, $failed failed"
  ((failed == 0))
}
