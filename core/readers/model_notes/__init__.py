"""The `model-notes` reader: a model names each event and quotes its words, and code finds the values in them."""

from .method import Method
from .prompt import PROMPT

METHOD = Method(PROMPT)
