"""The actions, reactions and compelled turns that the traits of monsters bring into a fight (S5-28)."""
