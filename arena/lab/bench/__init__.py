"""How fast fights run, as ratios taken within one run, so that the machine cancels out."""
