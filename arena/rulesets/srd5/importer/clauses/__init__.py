"""The clauses of an action's prose that the importer understands, by subject."""
