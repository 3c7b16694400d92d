error = error
place = { $file }, line { $line }, column { $column }
unwritable = the output cannot be written: { $reason }
the-input = the text
