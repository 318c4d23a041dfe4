"""The rules that monsters are known for (S5-28). Each is switched on by a key or a flag of any sheet."""
