import json
from pathlib import Path

HERE = Path(__file__).parent


def cases(name):
    return [json.loads(line) for line in (HERE / f"{name}.jsonl").read_text().splitlines()]
