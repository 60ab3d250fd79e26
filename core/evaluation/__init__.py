"""The evaluation: recorded runs on labelled corpora, their scores, and the paired test."""
