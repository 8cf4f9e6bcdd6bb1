"""Compares `snake-lab step` with an outside engine's answers. Usage: SNAKE_LAB CASES"""
import json
import subprocess
import sys

lab, path = sys.argv[1:]
with open(path) as cases_file:
    text = cases_file.read()
cases = [json.loads(line) for line in text.splitlines()]
answers = subprocess.run([lab, "step"], input=text, text=True, capture_output=True, check=True).stdout.splitlines()
assert cases and len(answers) == len(cases), f"{len(answers)} answers for {len(cases)} cases"


def ordered(position):
    return sorted(position["food"]), position["snakes"]


wrong = [case["id"] for case, answer in zip(cases, answers) if ordered(json.loads(answer)) != ordered(case["after"])]
print(f"rule cases: {len(cases) - len(wrong)} passed, {len(wrong)} failed")
sys.exit(f"wrong: {' '.join(wrong)}" if wrong else 0)
