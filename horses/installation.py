"""What this computer's Horses remembers beside its database, in the data folder."""
