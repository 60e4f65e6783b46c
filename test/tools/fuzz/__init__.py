"""Random shaders and mutants, checked against the oracle."""
