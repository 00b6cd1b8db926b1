import json

import pytest

from finetune.score import main

FUNCTIONS = {
    "java": "int f(int a) {\n  int b = a + 1;\n  return b;\n}",
    "go": "func f(a int) int {\n\tb := a + 1\n\treturn b\n}",
    "python": "def f(a):\n    b = a + 1\n    return b",
}


def scores(tmp_path, capsys, records, *flags):
    file = tmp_path / "answers.jsonl"
    file.write_text("".join(json.dumps(record) + "\r\n\r\n" for record in records), encoding="utf-8-sig")
    assert main([str(file), *flags]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize("language", FUNCTIONS)
def test_the_fix_scores_1_and_no_answer_scores_as_the_old_code(tmp_path, capsys, language):
    after = FUNCTIONS[language]
    record = {"language": language, "before": after.replace("a + 1", "0"), "after": after, "raw": "return"}

    fixed = scores(tmp_path, capsys, [{**record, "candidates": [after, "x"]}])[language]
    assert fixed["codebleu"] == 1 > fixed["unchanged_code"] > 0
    unanswered = scores(tmp_path, capsys, [{**record, "candidates": []}])[language]
    assert unanswered["codebleu"] == fixed["unchanged_code"]
    raw = scores(tmp_path, capsys, [{**record, "candidates": [after]}], "--raw")[language]
    assert raw["codebleu"] < fixed["unchanged_code"]


def test_a_data_set_without_answers_is_refused(tmp_path, capsys):
    (tmp_path / "set.jsonl").write_text('\n{"language": "java", "before": "a", "after": "b"}\n')
    assert main([str(tmp_path / "set.jsonl")]) == 2
    assert "set.jsonl:2: not a record with candidates" in capsys.readouterr().err
