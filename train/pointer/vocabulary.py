"""The code vocabulary, which the network can also write, and the comment vocabulary."""

from collections import Counter
from collections.abc import Iterable

from .examples import Example

RESERVED = [
    *("<|unknown|>", "<|start|>", "<|from|>", "<|to|>"),
    *("<|startcomment|>", "<|endcomment|>", "<|startcode|>", "<|endcode|>", "<|startfocus|>", "<|endfocus|>"),
]
UNKNOWN_ID, START_ID, FROM_ID, TO_ID = range(4)
CODE_WORDS, COMMENT_WORDS = 2000, 8000


class Vocabulary:
    def __init__(self, code: list[str], comment: list[str]) -> None:
        self.code, self.comment = code, comment
        self.words = RESERVED + code + comment
        self.writable = len(RESERVED) + len(code)
        self.ids = {word: index for index, word in enumerate(self.words)}

    @classmethod
    def count(cls, examples: list[Example]) -> "Vocabulary":
        """Counts the two apart. A word that both have is listed once, as code."""
        code = commonest(
            (e.words_of(comment=False) + [word for c in e.changes for word in c.words] for e in examples),
            CODE_WORDS,
        )
        comment = commonest(([word.lower() for word in e.words_of(comment=True)] for e in examples), COMMENT_WORDS)
        shared = set(code)
        return cls(code, [word for word in comment if word not in shared])

    def read_id(self, word: str) -> int:
        return self.ids.get(word) or self.ids.get(word.lower(), UNKNOWN_ID)

    def write_id(self, word: str) -> int:
        index = self.ids.get(word, UNKNOWN_ID)
        return index if index < self.writable else UNKNOWN_ID


def commonest(texts: Iterable[list[str]], limit: int) -> list[str]:
    """Leaves out the words of a single text: from them the network learns what to do with unknown ones."""
    counts = Counter(word for text in texts for word in dict.fromkeys(text))
    return [word for word, count in counts.most_common(limit) if count > 1]
