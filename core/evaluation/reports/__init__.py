"""What the evaluation tells a person: scores, fixed comparisons, the probe, cost and the brief."""
