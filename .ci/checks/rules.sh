#!/bin/bash
# Holds the rules to an outside engine's answers.
exec python3 .ci/rule_cases.py "$BIN/snake-lab" ../shared/rules/cases.jsonl
