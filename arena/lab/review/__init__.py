"""The review of a fight: where its win chance went, and how much of that was dice and how much choices."""
