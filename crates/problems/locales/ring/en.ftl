value-n = the size of the ring N
value-notes = the note in balloon { $index }
value-k = the count K
value-m = the reversal interval M
