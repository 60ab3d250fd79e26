"""BLK-2026 as pure functions: readings to facts, facts to verdicts, and the attrition estimate."""
