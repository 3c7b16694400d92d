value-n = the size of the ring N
value-notes = the note in balloon { $index }
