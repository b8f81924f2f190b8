"""From a paste or a file to a card, runners or names, all by one road.

`sheet` cuts text into cells. A purpose's own *layout* makes a `Grid` of those, and guesses each
column's role. `reading` applies the host's corrections, and the purpose then *finishes* with rows
that are known by role. Whatever is in doubt on the way goes to an `Interview`.
"""
