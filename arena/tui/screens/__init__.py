"""The screens of a fight and of its replay."""
