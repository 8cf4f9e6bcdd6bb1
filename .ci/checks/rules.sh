#!/bin/bash
# Compares the rules with an outside engine's answers, which are not part of the project.
cases=../shared/rules/cases.jsonl
if [[ ! -f $cases ]]; then
	echo "SKIPPED: the rule cases are not at $cases"
	exit 0
fi
exec python3 .ci/rule_cases.py "$BIN/snake-lab" $cases
