"""Templates, styles, drawings and scripts."""
